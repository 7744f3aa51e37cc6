// Nobody scrolls a television, so a part that has too much in it is set smaller until it fits.

const SCALES = [1, 0.9, 0.8, 0.72, 0.64, 0.57, 0.5];

export function fit(part) {
  for (const scale of SCALES) {
    part.style.fontSize = `${scale}em`;
    if (part.scrollHeight <= part.clientHeight + 1) return;
  }
}
