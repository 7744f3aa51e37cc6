// The form that starts a night.

import { newId, post } from "../shared/api.js";
import { pageData } from "../shared/dom.js";
import { onSubmit } from "../shared/forms.js";
import { followTokenValue, readRules, showPreset } from "./rules.js";

const form = document.getElementById("new-night");
const { players, settle_later: settleLater } = form.elements;
const knownNames = [...document.querySelectorAll("#known-names button")];
const id = newId();
const readTokenValue = followTokenValue(form);

const typedNames = () =>
  players.value
    .split(/[\n\t,;]/)
    .map((name) => name.trim())
    .filter(Boolean);

function markKnownNames() {
  for (const button of knownNames) button.setAttribute("aria-pressed", typedNames().includes(button.value));
}

function toggleName(name) {
  const names = typedNames();
  players.value = (names.includes(name) ? names.filter((other) => other !== name) : [...names, name]).join("\n");
  markKnownNames();
}

for (const button of knownNames) button.addEventListener("click", () => toggleName(button.value));
markKnownNames();

form.addEventListener("input", ({ target }) => {
  if (target === players) markKnownNames();
  if (target.name === "preset") showPreset(form, pageData().presets[target.value]);
});

onSubmit(form, async () => {
  await readTokenValue();
  const { name, players, tokens } = Object.fromEntries(new FormData(form));
  const night = { id, name, players, tokens, settle_later: settleLater.checked, ...readRules(form) };
  location.assign((await post("/ui/nights", night)).url);
});
