// Forms that submit once, keep what was typed, and leave input methods alone.

import { Refused } from "./api.js";
import { showProblem } from "./dialogs.js";

export function onSubmit(form, handle) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.hasAttribute("aria-busy")) return;
    form.setAttribute("aria-busy", "true");
    showProblem(form);
    try {
      await handle(Object.fromEntries(new FormData(form)), event.submitter);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      showProblem(form, error.message);
    } finally {
      form.removeAttribute("aria-busy");
    }
  });
}

// Whether a key press belongs to a text field, and so is no shortcut.
export function isTyping(event) {
  return isComposing(event) || event.target.matches?.("input, select, textarea");
}

// The Enter that accepts a composed word ("Ba2" becoming "Bà") must neither submit nor reach a page's own handlers.
export function guardComposition() {
  let composing = false;
  const onKey = (event) => {
    composing = isComposing(event);
    if (!composing) return;
    if (event.key === "Enter") event.stopImmediatePropagation();
    setTimeout(() => (composing = false));
  };
  const onSubmitted = (event) => {
    if (!composing) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  window.addEventListener("keydown", onKey, true);
  window.addEventListener("submit", onSubmitted, true);
}

// Safari ends the composition before the key event, and marks that event only with key code 229.
function isComposing(event) {
  return event.isComposing || event.keyCode === 229;
}
