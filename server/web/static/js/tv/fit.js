// Nobody scrolls a television, so each part is set as large as will fit.

const SCALES = [1.35, 1.15, 1, 0.9, 0.82, 0.75, 0.69, 0.63, 0.57, 0.5, 0.43, 0.36];

export function fit(part, largest = SCALES[0]) {
  part.style.fontSize = "";
  if (getComputedStyle(part).overflowY !== "hidden") return; // on a narrow screen the page scrolls instead
  for (const scale of SCALES.filter((one) => one <= largest)) {
    part.style.fontSize = `${scale}em`;
    if (part.scrollHeight <= part.clientHeight + 1 && part.scrollWidth <= part.clientWidth + 1) return;
  }
}
