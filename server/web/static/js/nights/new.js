// The form that starts a night.

import { amount, readAmount, useTokenValue } from "../shared/amounts.js";
import { newId, post } from "../shared/api.js";
import { pageData } from "../shared/dom.js";
import { onSubmit } from "../shared/forms.js";
import { readRules, showPreset } from "./rules.js";

const form = document.getElementById("new-night");
const { players, token_value: tokenValue, settle_later: settleLater } = form.elements;
const knownNames = [...document.querySelectorAll("#known-names button")];
const id = newId();
let rescaling = Promise.resolve();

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

// Amounts that were filled in for the dealer keep their number of tokens when a token's value changes.
async function rescale() {
  useTokenValue(1);
  useTokenValue(tokenValue.value.trim() ? await readAmount(tokenValue.value) : 1);
  for (const field of form.querySelectorAll("[data-tokens]")) {
    if (field.dataset.tokens) field.value = amount(Number(field.dataset.tokens));
  }
}

for (const button of knownNames) button.addEventListener("click", () => toggleName(button.value));
markKnownNames();

form.addEventListener("input", ({ target }) => {
  if (target === players) markKnownNames();
  if (target.name === "preset") showPreset(form, pageData().presets[target.value]);
  delete target.dataset.tokens;
});
tokenValue.addEventListener("change", () => (rescaling = rescale()));

onSubmit(form, async () => {
  await rescaling;
  const { name, players, tokens, token_value } = Object.fromEntries(new FormData(form));
  const night = { id, name, players, tokens, token_value, settle_later: settleLater.checked, ...readRules(form) };
  location.assign((await post("/ui/nights", night)).url);
});
