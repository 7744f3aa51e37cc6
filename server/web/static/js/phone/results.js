// How a player is doing: their purse, the last round, and their history.

import { amount } from "../shared/amounts.js";
import { el } from "../shared/dom.js";
import { faceEl, handEl, netEl } from "../shared/pieces.js";
import { notes, roundTitle } from "../shared/room.js";
import { t } from "../shared/strings.js";

export function purse(night, player) {
  const values = { place: player.place, players: night.players.length };
  const result = resultOf(night, player);
  return [
    el(
      "div",
      {},
      el("h2", {}, player.name),
      night.ended
        ? t("The night is over: place %(place)s of %(players)s", values)
        : t("Place %(place)s of %(players)s", values),
      " ",
      notes(player),
    ),
    el(
      "div",
      { class: "purse-tokens" },
      el("b", { class: "balance" }, amount(player.balance)),
      result?.net ? netEl(result.net) : null,
    ),
  ];
}

export function lastRound(night, player) {
  const { last } = night;
  const result = resultOf(night, player);
  return [
    el("div", { class: "row spread" }, el("h2", {}, roundTitle(last)), result && netEl(result.net)),
    el(
      "div",
      { class: "row" },
      last.dice &&
        el(
          "span",
          { class: "hand" },
          last.dice.map((face) => faceEl(face)),
        ),
      result?.cards && handEl(result.cards),
      el("b", {}, last.headline),
    ),
    result &&
      el(
        "ul",
        {},
        result.why.map((reason) => el("li", {}, reason)),
      ),
  ];
}

export function historyTable(lines) {
  const heading = (text, kind) => el("th", { scope: "col", class: kind }, text);
  const row = ({ what, change, balance }) =>
    el(
      "tr",
      {},
      el("td", {}, what),
      el("td", { class: "number" }, netEl(change)),
      el("td", { class: "number" }, amount(balance)),
    );
  return el(
    "table",
    {},
    el("thead", {}, el("tr", {}, heading(t("What")), heading(t("Change"), "number"), heading(t("Balance"), "number"))),
    el("tbody", {}, lines.map(row)),
  );
}

function resultOf(night, player) {
  return night.last?.results.find((result) => result.player === player.id);
}
