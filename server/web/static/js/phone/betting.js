// The mat, the chips and the three buttons, for the player whose bets are shown.

import { amount, readAmount, shortAmount } from "../shared/amounts.js";
import { newId, post, Refused, send } from "../shared/api.js";
import { openDialog } from "../shared/dialogs.js";
import { el, fill, fillWhenChanged } from "../shared/dom.js";
import { onSubmit } from "../shared/forms.js";
import { faceEl, handEl, sixFaces } from "../shared/pieces.js";
import { dealerLine, HAND, openOrClosed, potLine, roundTitle, totalOn } from "../shared/room.js";
import { t } from "../shared/strings.js";

const part = (id) => document.getElementById(id);

let shown; // { night, player, url }
let chosenChip = null;
let typedChip = null;

export function drawBetting(night, player, url) {
  shown = { night, player, url };
  const { round } = night;
  const obstacle = whyNoBets(night, player);
  part("betting").hidden = night.ended;
  part("betting").classList.toggle("closed", round.closed);
  fill(
    part("round-line"),
    el("div", {}, el("h2", {}, roundTitle(round)), dealerLine(night, round)),
    openOrClosed(round),
  );
  part("no-betting").textContent = obstacle;
  part("controls").hidden = Boolean(obstacle);
  if (obstacle) return;
  drawSpots();
  drawChips();
  changeButton("repeat").disabled = !Object.keys(night.last_bets[player.id] ?? {}).length;
  changeButton("clear").disabled = !Object.keys(round.bets[player.id] ?? {}).length;
}

function whyNoBets(night, { id, name, out, away }) {
  if (out) return t("%(name)s is out of the game.", { name });
  if (away) return t("%(name)s is sitting out.", { name });
  if (night.round.game === "cao-rua") return potLine(night);
  return night.round.bettors.includes(id) ? "" : t("%(name)s is the bank in this round, and cannot bet.", { name });
}

// The buttons last from round to round, and stay live when bets close: it is the server that refuses a late one.
function drawSpots() {
  const { night, player } = shown;
  const spots = night.round.game === "bau-cua" ? sixFaces(night.rules.sixth) : [HAND];
  fillWhenChanged(part("spots"), spots, () => el("div", { class: "mat" }, spots.map(spotButton)));
  for (const button of part("spots").querySelectorAll("button")) {
    const own = night.round.bets[player.id]?.[button.dataset.spot];
    const total = totalOn(night, button.dataset.spot);
    button.querySelector(".own-bet").textContent = own ? shortAmount(own) : "";
    button.querySelector(".total").textContent = total ? t("%(amount)s in all", { amount: shortAmount(total) }) : "";
  }
}

function spotButton(spot) {
  const picture = spot === HAND ? [handEl("folded"), t("Bet on your hand")] : faceEl(spot, { named: true });
  const parts = [picture, el("b", { class: "own-bet" }), el("small", { class: "total" })];
  return el("button", { type: "button", class: "mat-cell", dataset: { spot }, onclick: () => bet(spot) }, parts);
}

async function bet(spot) {
  await post(shown.url, { round: shown.night.round.id, spot, amount: chosenChip, tap: newId() });
  navigator.vibrate?.(15);
}

function drawChips() {
  const chips = [...new Set([...shown.night.chips, typedChip ?? shown.night.chips[0]])].sort(
    (one, other) => one - other,
  );
  if (!chips.includes(chosenChip)) chosenChip = chips[0];
  const chip = (tokens) =>
    el(
      "button",
      {
        type: "button",
        class: "chip",
        "aria-pressed": tokens === chosenChip,
        dataset: { key: tokens },
        onclick: () => choose(tokens),
      },
      shortAmount(tokens),
    );
  fillWhenChanged(part("chips"), [chips.map(amount), chosenChip], () => [
    chips.map(chip),
    el(
      "button",
      {
        type: "button",
        class: "chip",
        "aria-label": t("Another amount"),
        dataset: { key: "other" },
        onclick: askForChip,
      },
      "…",
    ),
  ]);
}

function choose(tokens) {
  chosenChip = tokens;
  drawChips();
}

function askForChip() {
  const form = el(
    "form",
    { class: "stack" },
    el("input", { name: "text", autocomplete: "off", required: true, "aria-label": t("Another amount") }),
    el("button", { class: "primary" }, t("Use this chip")),
  );
  const dialog = openDialog(t("Another amount"), form);
  onSubmit(form, async ({ text }) => {
    const tokens = await readAmount(text);
    if (!tokens) throw new Refused(t("A chip must be worth more than nothing."));
    typedChip = tokens;
    choose(tokens);
    dialog.close();
  });
}

const changeButton = (change) => document.querySelector(`[data-change="${change}"]`);

for (const button of document.querySelectorAll("[data-change]")) {
  button.addEventListener("click", () =>
    send("PATCH", shown.url, { round: shown.night.round.id, change: button.dataset.change }),
  );
}
