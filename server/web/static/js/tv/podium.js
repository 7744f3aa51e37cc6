// The end of the night. Players with equal tokens share a step.

import { amount } from "../shared/amounts.js";
import { el } from "../shared/dom.js";
import { listOf, t } from "../shared/strings.js";

const PETALS = 14;

export function podium(night) {
  const step = (place) => {
    const players = standingAt(night, place);
    return (
      players.length > 0 &&
      el(
        "li",
        { class: `step step-${place}` },
        el("p", { class: "step-names" }, listOf(players.map(({ name }) => name))),
        el(
          "div",
          { class: "block" },
          el("span", { class: "medal" }, place),
          el("b", {}, amount(players[0].balance - players[0].loan)),
        ),
      )
    );
  };
  return el(
    "div",
    { class: "podium" },
    petals(),
    el("h2", {}, t("Happy New Year!")),
    el("ol", {}, [1, 2, 3].map(step)),
  );
}

export function podiumCall(night) {
  return t("First place: %(names)s. Happy New Year!", { names: listOf(standingAt(night, 1).map(({ name }) => name)) });
}

function standingAt(night, place) {
  return night.players.filter((player) => player.place === place);
}

function petals() {
  return Array.from({ length: PETALS }, (_, index) => {
    const petal = el("img", { class: "petal", src: "/static/blossom.svg", alt: "" });
    petal.style.left = `${(index * 94) / (PETALS - 1)}%`;
    petal.style.animationDelay = `${((index * 5) % PETALS) * 0.3}s`;
    return petal;
  });
}
