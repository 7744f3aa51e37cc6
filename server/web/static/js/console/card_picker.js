// Choosing a card from the whole deck in one tap, or with two keys.

import { openDialog } from "../shared/dialogs.js";
import { el, fill } from "../shared/dom.js";
import { cardEl } from "../shared/pieces.js";
import { t } from "../shared/strings.js";
import { closeUp } from "./pictures.js";
import { button, command, nameOf, table, tool } from "./table.js";

export const CARDS_IN_A_HAND = 3;
const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const SUITS = ["S", "H", "D", "C"];
const RANK_KEYS = { 1: "A", 0: "10", T: "10" };

const ranks = () => (table.night.rules.style === "north" ? RANKS.slice(0, 9) : RANKS);

// The places where a card is missing, in seat order.
export function gaps() {
  const { seated, folded, hands } = table.draft;
  return seated
    .filter((player) => !folded.includes(player))
    .flatMap((player) => {
      const held = hands.find((hand) => hand.player === player)?.cards.length ?? 0;
      return Array.from({ length: Math.max(0, CARDS_IN_A_HAND - held) }, (_, step) => ({ player, index: held + step }));
    });
}

export function correctCard(hand, index) {
  const piece = hand.cards[index];
  const seen = piece.seen && el("div", { class: "row" }, closeUp(piece), cardEl(piece.card));
  const set = (card) => {
    dialog.close();
    return command("card", { hand: hand.id, index, card }, draft);
  };
  const draft = table.draft.id;
  const title = hand.player ? t("%(name)s's card", { name: nameOf(hand.player) }) : t("Which card?");
  const heading = el(
    "div",
    { class: "row spread" },
    seen,
    tool("remove", t("Remove this card"), () => set(null)),
  );
  const dialog = openPicker(title, heading, set);
}

// Goes on to the following gaps, so that a whole deal is entered with one tap a card.
export function fillGaps(player) {
  const all = gaps();
  const queue = all.slice(
    Math.max(
      0,
      all.findIndex((gap) => gap.player === player),
    ),
  );
  if (!queue.length) return;
  const draft = table.draft.id;
  const heading = el("p", { class: "row", "aria-live": "polite" });
  const entered = [];
  const announce = () => {
    const { player, index } = queue[0];
    const text = t("%(name)s, card %(number)s", { name: nameOf(player), number: index + 1 });
    fill(heading, el("b", {}, text), el("span", { class: "hand" }, entered.slice(-CARDS_IN_A_HAND).map(cardEl)));
  };
  const dialog = openPicker(t("Enter the cards"), heading, (card) => {
    const sent = command("card", { ...queue.shift(), card }, draft);
    entered.push(card);
    dialog.querySelector(`[data-card="${card}"]`).classList.add("dealt");
    if (queue.length) announce();
    else dialog.close();
    return sent;
  });
  announce();
}

function openPicker(title, heading, choose) {
  const dealt = table.draft.hands.flatMap((hand) => hand.cards.map(({ card }) => card));
  const choice = (card) =>
    button(
      card,
      { class: dealt.includes(card) ? "dealt" : "", dataset: { card }, onclick: () => choose(card) },
      cardEl(card),
    );
  const suits = SUITS.map((suit) =>
    el(
      "div",
      {},
      ranks().map((rank) => choice(rank + suit)),
    ),
  );
  const keys = el("p", { class: "muted when-wide" }, t("Or type a rank and then S, H, D or C."));
  const dialog = openDialog(title, heading, el("div", { class: `deck of-${ranks().length}` }, suits), keys);
  dialog.classList.add("picker");
  let rank = null;
  dialog.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.code.replace(/^(Key|Digit|Numpad)/, ""); // the key itself, whatever an input method makes of it
    if (ranks().includes(RANK_KEYS[key] ?? key)) rank = RANK_KEYS[key] ?? key;
    else if (rank && SUITS.includes(key)) {
      choose(rank + key);
      rank = null;
    }
  });
  return dialog;
}
