// The fields of nights/rule_fields.html.

const ruleFields = (form) => [...form.querySelectorAll("[data-rule]")];

export function readRules(form) {
  const chosen = ruleFields(form).filter((field) => field.type !== "radio" || field.checked);
  const choices = Object.fromEntries(
    chosen.map((field) => [field.name, field.type === "checkbox" ? field.checked : field.value]),
  );
  const { rounds, min_bet, max_bet } = Object.fromEntries(new FormData(form));
  return { choices, rounds, min_bet, max_bet };
}

// A preset says nothing about the dice, so the sixth face stays as it was chosen.
export function showPreset(form, rules) {
  for (const field of ruleFields(form)) {
    if (field.type === "checkbox") field.checked = rules[field.name];
    else if (field.type !== "radio") field.value = rules[field.name];
  }
}
