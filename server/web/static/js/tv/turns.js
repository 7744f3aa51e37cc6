// A full table's results would be too small to read across a room, so their two halves take turns.

import { fit } from "./fit.js";

const READABLE = 0.75; // reasons are then 26 pixels tall on a 1080-line television

let timer;

// Both halves have had their turn after `withinMs`.
export function fitInTurns(stage, withinMs) {
  const cards = [...stage.querySelectorAll(".result")];
  const show = (group, label) => {
    for (const card of cards) card.hidden = !group.includes(card);
    stage.querySelector(".turn")?.replaceChildren(label);
  };
  clearInterval(timer);
  show(cards, "");
  if (fit(stage) >= READABLE || cards.length < 2) return;

  const half = Math.ceil(cards.length / 2);
  const turns = [
    [cards.slice(0, half), "1/2"],
    [cards.slice(half), "2/2"],
  ];
  show(...turns[1]);
  const largest = fit(stage);
  show(...turns[0]);
  fit(stage, largest);
  timer = setInterval(() => show(...turns.reverse()[0]), withinMs / turns.length);
}
