// The round that is being bet on: in full on the stage, or as a strip under the last result.

import { amount, shortAmount } from "../shared/amounts.js";
import { el } from "../shared/dom.js";
import { faceEl, handEl, sixFaces } from "../shared/pieces.js";
import { betsOn, HAND, nameOf, openOrClosed, potLine, roundTitle, totalOn } from "../shared/room.js";
import { t } from "../shared/strings.js";

export function betsStage(night) {
  return { "bau-cua": mat, "cao-cai": againstTheDealer, "cao-rua": pot }[night.round.game](night);
}

export function betsStrip(night) {
  const { round } = night;
  const onFace = (face) =>
    el(
      "span",
      { class: "strip-item", dataset: { spot: face } },
      faceEl(face),
      el("b", { class: "total" }, totalText(night, face)),
    );
  const summary = {
    "bau-cua": () => sixFaces(night.rules.sixth).map(onFace),
    "cao-cai": () => el("b", {}, t("%(amount)s against the dealer", { amount: amount(totalOn(night, HAND)) })),
    "cao-rua": () => el("b", {}, potLine(night)),
  };
  return [el("span", { class: "strip-title" }, roundTitle(round), openOrClosed(round)), summary[round.game]()];
}

function mat(night) {
  const cell = (face) =>
    el(
      "div",
      { class: "mat-cell", dataset: { spot: face } },
      el("div", { class: "spot" }, faceEl(face, { named: true }), el("b", { class: "total" }, totalText(night, face))),
      el(
        "ul",
        { class: "tags" },
        betsOn(night, face).map(({ name, tokens }) => tag(name, tokens)),
      ),
    );
  return el("div", { class: "mat" }, sixFaces(night.rules.sixth).map(cell));
}

function againstTheDealer(night) {
  const { bets, bettors } = night.round;
  const line = t("%(amount)s against the dealer", { amount: amount(totalOn(night, HAND)) });
  return cardTable(
    line,
    bettors.map((id) => tag(nameOf(night, id), bets[id]?.[HAND])),
  );
}

function pot(night) {
  const dealtIn = night.pot?.players ?? night.round.seated;
  return cardTable(
    potLine(night),
    dealtIn.map((id) => tag(nameOf(night, id))),
  );
}

function cardTable(line, tags) {
  return el("div", { class: "card-table" }, handEl("folded"), el("h2", {}, line), el("ul", { class: "tags" }, tags));
}

export function tag(name, tokens) {
  return el("li", {}, el("span", { class: "name" }, name), tokens ? [" ", el("b", {}, shortAmount(tokens))] : null);
}

function totalText(night, spot) {
  const tokens = totalOn(night, spot);
  return tokens ? shortAmount(tokens) : "";
}
