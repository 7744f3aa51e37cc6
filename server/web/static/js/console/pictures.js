// The pictures behind a proposal, with each die or card marked.

import { el } from "../shared/dom.js";
import { faceName } from "../shared/pieces.js";
import { t } from "../shared/strings.js";
import { nameOf, region, table } from "./table.js";

const SUIT_SIGNS = { S: "♠", H: "♥", D: "♦", C: "♣" };

const address = (picture) => `/ui/nights/${table.night.id}/pictures/${picture}`;
const images = new Map(); // kept between drawings, so that a correction does not load its picture again

export function closeUp({ seen }) {
  const alt = t("What the camera saw");
  return seen && el("img", { class: "close-up", src: `${address(seen.picture)}/${seen.index}`, alt });
}

export function paintPictures({ onDie, onCard }) {
  const { pictures, dice, hands } = table.draft;
  for (const id of images.keys()) if (!pictures.some((picture) => picture.id === id)) images.delete(id);
  const marks = [
    ...dice.map((die, index) => ({ piece: die, text: faceName(die.face), onclick: () => onDie(index) })),
    ...hands.flatMap((hand) =>
      hand.cards.map((card, index) => ({
        piece: card,
        text: card.card.slice(0, -1) + SUIT_SIGNS[card.card.at(-1)],
        holder: index === 0 && hand.player && nameOf(hand.player),
        onclick: () => onCard(hand, index),
      })),
    ),
  ];
  region("pictures", [pictures, marks, hands], () => pictures.map((picture) => figure(picture, marks)));
}

function figure({ id, size: [width, height] }, marks) {
  if (!images.has(id)) images.set(id, el("img", { src: address(id), width, height, alt: t("The table, as it was read") }));
  const own = marks.filter(({ piece }) => piece.seen?.picture === id);
  const shown = el("figure", {}, images.get(id), own.map((each) => mark(each, width, height)));
  shown.style.setProperty("--shape", width / height);
  return shown;
}

// The same can be done with the buttons below the picture, so a keyboard or a screen reader needs no marks.
function mark({ piece, text, holder, onclick }, width, height) {
  const [x0, y0, x1, y1] = piece.seen.box;
  const box = el(
    "span",
    { class: `mark ${piece.sure ? "" : "doubtful"}`, "aria-hidden": true, onclick },
    el("b", {}, piece.sure ? text : `${text}?`),
    holder && el("i", {}, holder),
  );
  const share = (part, whole) => `${(100 * part) / whole}%`;
  Object.assign(box.style, {
    left: share(x0, width),
    top: share(y0, height),
    width: share(x1 - x0, width),
    height: share(y1 - y0, height),
  });
  return box;
}
