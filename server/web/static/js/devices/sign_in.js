// Hands in the key from the link's fragment, or one that is typed.
import { post } from "../shared/api.js";
import { onSubmit } from "../shared/forms.js";

const atDoor = location.pathname === "/sign-in"; // otherwise this stands in for the page that was asked for

async function signIn(key) {
  const next = new URLSearchParams(location.search).get("next");
  const answer = await post("/ui/sign-in", { key, next });
  if (atDoor) location.replace(answer.next);
  else location.reload();
}

async function followLink() {
  const key = atDoor && location.hash.slice(1);
  if (!key) return;
  const main = document.querySelector("main");
  main.hidden = true;
  history.replaceState(null, "", location.pathname + location.search);
  try {
    await signIn(key);
  } catch (refused) {
    Object.assign(document.querySelector("#sign-in-problem"), { textContent: refused.message, hidden: false });
    main.hidden = false;
  }
}

const form = document.querySelector("#sign-in");
if (form) onSubmit(form, ({ key }) => signIn(key));
addEventListener("hashchange", followLink);
followLink();
