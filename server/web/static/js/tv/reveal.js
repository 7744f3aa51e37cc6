// The last round: what came up, who won what and why, and what to hand over.

import { amount } from "../shared/amounts.js";
import { el } from "../shared/dom.js";
import { faceEl, handEl, netEl } from "../shared/pieces.js";
import { nameOf, roundTitle } from "../shared/room.js";
import { t } from "../shared/strings.js";
import { tag } from "./bets.js";

export function revealStage(night) {
  const { last } = night;
  return el(
    "div",
    { class: "reveal" },
    el(
      "div",
      { class: "call" },
      last.dice?.map((face) => el("span", { class: "die" }, faceEl(face))),
      el("div", {}, el("h2", {}, last.headline), last.detail && el("p", {}, last.detail)),
      el("span", { class: "turn" }),
    ),
    last.hand_over.length > 0 &&
      el("ul", { class: "hand-over", "aria-label": t("Tokens to hand over") }, handOver(night)),
    el(
      "ul",
      { class: "results" },
      last.results.map((result) => resultCard(night, result)),
    ),
  );
}

export function revealStrip({ last }) {
  return [
    el("span", { class: "strip-title" }, roundTitle(last)),
    el(
      "span",
      { class: "strip-item" },
      last.dice?.map((face) => faceEl(face)),
    ),
    el("b", {}, last.headline),
  ];
}

function handOver(night) {
  return night.last.hand_over.map(({ face, count, total, players }) => {
    const values = { amount: amount(total) };
    const paid = Object.entries(players).map(([id, tokens]) => tag(nameOf(night, id), tokens));
    return el(
      "li",
      { class: count ? "pay" : "take", dataset: { face } },
      faceEl(face),
      el("b", {}, count ? t("pay %(amount)s", values) : t("take %(amount)s", values)),
      count > 0 && el("ul", { class: "tags" }, paid),
    );
  });
}

function resultCard(night, { player, net, why, cards, score }) {
  return el(
    "li",
    { class: `result ${net > 0 ? "won" : ""}`, dataset: { player } },
    el("div", { class: "who" }, el("b", { class: "name" }, nameOf(night, player)), netEl(net)),
    cards && el("div", { class: "shown" }, handEl(cards), el("b", {}, score)),
    el(
      "p",
      { class: "why" },
      why.map((reason) => el("span", {}, reason)),
    ),
  );
}
