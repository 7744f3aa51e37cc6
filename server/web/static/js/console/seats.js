// Saying whose hand is whose.

import { openDialog, toast } from "../shared/dialogs.js";
import { el } from "../shared/dom.js";
import { handEl } from "../shared/pieces.js";
import { t } from "../shared/strings.js";
import { button, command, nameOf, table, tool } from "./table.js";

const cardsOf = (hand) => handEl(hand.cards.map(({ card }) => card));

// The dealer knows their own hand best.
function firstPlayer() {
  const { seated, folded, dealer } = table.draft;
  const showing = seated.filter((player) => !folded.includes(player));
  return showing.includes(dealer) ? dealer : showing[0];
}

export const startFrom = (hand) => command("seat", { hand: hand.id, player: firstPlayer(), others_follow: true });

export function seatQuestion() {
  const { seats_guessed: guessed, hands } = table.draft;
  if (!guessed || !firstPlayer()) return null;
  const choice = (hand) => button(`first/${hand.id}`, { onclick: () => startFrom(hand) }, cardsOf(hand));
  return el(
    "div",
    { id: "seat-question", class: "notice warning stack" },
    el("b", {}, t("Tap %(name)s's hand, and the others follow round the table.", { name: nameOf(firstPlayer()) })),
    el("div", { class: "hand-choices" }, hands.map(choice)),
  );
}

export function chooseSeat(hand) {
  const draft = table.draft.id;
  const follow = el("input", { type: "checkbox" });
  const give = async (player) => {
    await command("seat", { hand: hand.id, player, others_follow: follow.checked }, draft);
    dialog.close();
  };
  const choice = (player) =>
    button(player, { "aria-pressed": player === hand.player, onclick: () => give(player) }, nameOf(player));
  const dialog = openDialog(
    t("Whose hand is this?"),
    el(
      "div",
      { class: "row spread" },
      cardsOf(hand),
      tool("remove", t("Not a hand: remove it"), () => give(null)),
    ),
    el("div", { class: "name-grid" }, table.draft.seated.map(choice)),
    el("label", { class: "choice" }, follow, t("The others follow round the table from here")),
  );
}

export function seatTools() {
  const { night, draft } = table;
  const remember = async () => {
    await command("places", { on: true });
    toast(t("While the camera stays where it is, hands laid here go to these players."), { kind: "success" });
  };
  const turnRound = () => command("anticlockwise", { on: !night.anticlockwise });
  const wholeTable = draft.pictures.length === 1 && draft.hands.length > 1 && !draft.seats_guessed;
  return [
    draft.in_seat_order && draft.hands.length > 2 && tool("direction", t("Seats go the other way"), turnRound),
    wholeTable && tool("places", t("Remember these places"), remember),
    night.places_known && tool("forget", t("Forget the places"), () => command("places", { on: false })),
  ];
}
