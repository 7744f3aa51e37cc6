// Entries that the dealer makes outside a round, and the small forms that ask for them.

import { newId, post } from "../shared/api.js";
import { openDialog } from "../shared/dialogs.js";
import { el } from "../shared/dom.js";
import { onSubmit } from "../shared/forms.js";

export function addEntry(nightId, action, id = newId()) {
  return post(`/ui/nights/${nightId}/entries`, { id, action });
}

// `toAction` turns what was typed into the entry. The form has one id, so sending it twice books it once.
export function askForEntry(nightId, { title, fields, submit, toAction }) {
  const id = newId();
  const send = el("div", { class: "actions" }, el("button", { class: "primary" }, submit));
  const form = el("form", { class: "stack" }, fields, send);
  const dialog = openDialog(title, form);
  onSubmit(form, async (values) => {
    await addEntry(nightId, await toAction(values), id);
    dialog.close();
  });
  return form;
}

export function textField(label, name, attributes = {}) {
  return el(
    "label",
    { class: "field" },
    el("span", {}, label),
    el("input", { name, autocomplete: "off", ...attributes }),
  );
}
