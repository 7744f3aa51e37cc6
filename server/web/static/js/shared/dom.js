// Building elements. Text is only ever added as text, so that no name can become markup.

export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) continue;
    if (name === "dataset") Object.assign(element.dataset, value);
    else if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
    else element.setAttribute(name, value);
  }
  element.append(...present(children));
  return element;
}

// Replaces the children. The keyboard's place is kept if the focused element has a data-key.
export function fill(parent, ...children) {
  const key = parent.contains(document.activeElement) ? document.activeElement.dataset.key : undefined;
  parent.replaceChildren(...present(children));
  if (key !== undefined) parent.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

const drawnFrom = new WeakMap();

// Fills only when `inputs` differ from last time. A button that is replaced under a finger loses its tap.
export function fillWhenChanged(parent, inputs, build) {
  const signature = JSON.stringify(inputs);
  if (drawnFrom.get(parent) === signature) return false;
  drawnFrom.set(parent, signature);
  fill(parent, build());
  return true;
}

// What the template put in its `data` block.
export function pageData() {
  return JSON.parse(document.getElementById("page-data").textContent);
}

function present(children) {
  return children.flat(Infinity).filter((child) => child !== null && child !== undefined && child !== false);
}
