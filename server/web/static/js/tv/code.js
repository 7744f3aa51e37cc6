// The television's way in.

import { post } from "../shared/api.js";
import { onSubmit } from "../shared/forms.js";

onSubmit(document.getElementById("code-form"), async ({ code }) => {
  await post("/ui/screen-code", { code });
  location.reload();
});
