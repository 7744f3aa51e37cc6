// What the table screen and the phones both say about a night. The view is made by server/web/audience.py.

import { amount } from "./amounts.js";
import { el } from "./dom.js";
import { gameName } from "./pieces.js";
import { listOf, t } from "./strings.js";

export const HAND = "hand"; // the one spot of cào cái

export const playerOf = (night, id) => night.players.find((player) => player.id === id);
export const nameOf = (night, id) => playerOf(night, id).name;
export const byPlace = (night) => [...night.players].sort((one, other) => one.place - other.place);

// The bets on one spot of the open round, in seat order.
export function betsOn(night, spot) {
  const placed = night.players.map(({ id, name }) => ({ name, tokens: night.round.bets[id]?.[spot] ?? 0 }));
  return placed.filter(({ tokens }) => tokens);
}

export const totalOn = (night, spot) => betsOn(night, spot).reduce((sum, { tokens }) => sum + tokens, 0);

export function roundTitle({ number, game }) {
  return `${t("Round %(number)s", { number })} · ${gameName(game)}`;
}

export function dealerLine(night, round) {
  return t("%(name)s deals", { name: nameOf(night, round.dealer) });
}

export function potLine(night) {
  if (night.pot) {
    const names = listOf(night.pot.players.map((id) => nameOf(night, id)));
    return t("%(names)s play off for the pot of %(pot)s", { names, pot: amount(night.pot.amount) });
  }
  const { stake, seated } = night.round;
  return t("%(stake)s each, for a pot of %(pot)s", { stake: amount(stake), pot: amount(stake * seated.length) });
}

export function openOrClosed(round) {
  const text = round.closed ? t("Bets are closed") : t("Place your bets");
  return el("span", { class: `badge ${round.closed ? "warning" : "good"}` }, text);
}

export function standingsTable(night) {
  const row = (player) =>
    el(
      "tr",
      { dataset: { player: player.id } },
      el("td", { class: "place" }, player.place),
      el("th", { scope: "row" }, el("div", {}, el("span", { class: "name" }, player.name), " ", notes(player))),
      el("td", { class: "number balance" }, amount(player.balance)),
    );
  return el(
    "table",
    { class: "standings" },
    el("caption", {}, t("Standings")),
    el("tbody", {}, byPlace(night).map(row)),
  );
}

export function notes({ out, away, loan }) {
  const said = [out && t("out"), away && t("sitting out"), loan > 0 && t("owes %(amount)s", { amount: amount(loan) })];
  return said.filter(Boolean).map((text) => el("span", { class: "badge" }, text));
}
