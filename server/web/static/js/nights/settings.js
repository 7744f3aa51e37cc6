// Changing a night's rules and details.

import { readAmount, useTokenValue } from "../shared/amounts.js";
import { newId, post } from "../shared/api.js";
import { pageData } from "../shared/dom.js";
import { onSubmit } from "../shared/forms.js";
import { addEntry } from "./entries.js";
import { readRules } from "./rules.js";

const night = pageData();
const rules = document.getElementById("rules");
const backToTheGame = () => location.assign(`/nights/${night.id}`);

useTokenValue(1); // the one amount read here is the value of a token itself

onSubmit(rules, async () => {
  await post(`/ui/nights/${night.id}/rules`, { id: newId(), ...readRules(rules) });
  backToTheGame();
});

onSubmit(document.getElementById("details"), async (values) => {
  const changes = [
    ["rename-night", "name", values.name],
    ["set-token-value", "token_value", values.token_value.trim() ? await readAmount(values.token_value) : null],
    ["set-settling", "settle_later", "settle_later" in values],
    ["choose-kit", "kit", values.kit ?? night.kit],
  ];
  for (const [kind, field, value] of changes) {
    if (value === night[field]) continue;
    await addEntry(night.id, { kind, [field]: value });
    night[field] = value;
  }
  backToTheGame();
});
