// The table screen: decides whether the stage shows the bets, the reveal or the podium.

import { useTokenValue } from "../shared/amounts.js";
import { el, fill, fillWhenChanged, pageData } from "../shared/dom.js";
import { dealerLine, openOrClosed, roundTitle, standingsTable } from "../shared/room.js";
import { follow } from "../shared/stream.js";
import { t } from "../shared/strings.js";
import { betsStage, betsStrip } from "./bets.js";
import { fit } from "./fit.js";
import { podium, podiumCall } from "./podium.js";
import { revealStage, revealStrip } from "./reveal.js";
import { mountSpeech } from "./speech.js";
import { fitInTurns } from "./turns.js";

const REVEAL_MS = 10_000; // long enough to hand tokens over, however soon the next bet comes

const page = pageData();
const part = (id) => document.getElementById(id);
const say = mountSpeech(part("call-aloud"));

let night = null;
// The reveal stays until its time is up and the table has moved on from `round`.
let reveal = null;
let revealTimer;

function onNight(next) {
  const first = night === null;
  // After an undo the last round is an older one, which is no news.
  const isNews =
    !first && next.last && next.last.id !== night.last?.id && next.last.number >= (night.last?.number ?? 0);
  const hasJustEnded = !first && next.ended && !night.ended;
  if (isNews) holdReveal(next);
  else if (first && next.last && !next.ended && !hasBegun(next.round))
    reveal = { id: next.last.id, round: bettingOf(next), held: false };
  night = next;
  if (isNews) announce(night.last.headline);
  else if (hasJustEnded && !reveal?.held) announce(podiumCall(night));
  draw();
}

function holdReveal(next) {
  reveal = { id: next.last.id, round: bettingOf(next), held: true };
  clearTimeout(revealTimer);
  revealTimer = setTimeout(() => {
    if (reveal) reveal.held = false;
    if (night.ended) announce(podiumCall(night));
    draw();
  }, REVEAL_MS);
}

const bettingOf = ({ round }) => JSON.stringify([round.game, round.bets, round.stake, round.closed]);
const hasBegun = (round) => round.closed || Object.keys(round.bets).length > 0;

function announce(text) {
  part("called").textContent = text;
  say(text);
}

function scene() {
  const movedOn = reveal && !reveal.held && (night.ended || bettingOf(night) !== reveal.round);
  if (movedOn || reveal?.id !== night.last?.id) reveal = null;
  return reveal ? "reveal" : night.ended ? "podium" : "bets";
}

function draw() {
  const { last, round, players, pot, token_value: worth } = night;
  const showing = scene();
  const names = players.map(({ name }) => name);
  const [inputs, build] = {
    bets: [[round, names, pot, night.rules], betsStage],
    reveal: [[last, names], revealStage],
    podium: [players, podium],
  }[showing];
  useTokenValue(worth);
  document.body.dataset.scene = showing;
  part("night-name").textContent = night.name;
  fill(part("round-line"), roundLine(showing));
  fill(part("strip"), showing === "reveal" ? !night.ended && betsStrip(night) : last && revealStrip(night));
  if (fillWhenChanged(part("stage"), [showing, inputs, worth], () => build(night))) fitStage();
  if (fillWhenChanged(part("standings"), [players, worth], () => standingsTable(night))) fitStandings();
}

function roundLine(showing) {
  if (showing === "podium") return null;
  const round = showing === "reveal" ? night.last : night.round;
  const agreed = night.rules.rounds;
  return [
    el("b", {}, roundTitle(round)),
    el("span", {}, dealerLine(night, round)),
    agreed && el("span", {}, t("%(played)s of %(rounds)s played", { played: night.played, rounds: agreed })),
    showing === "bets" && openOrClosed(round),
  ];
}

function onTonight(id) {
  if (page.follows && id !== page.night) location.reload();
}

function onJoin(join) {
  if (!page.night) return;
  part("join").hidden = !join;
  const code = () =>
    el("img", { src: `/ui/qr/players.svg?${new URLSearchParams({ night: page.night, join })}`, alt: "" });
  fillWhenChanged(part("join"), join, () => join && [code(), el("figcaption", {}, t("Scan to bet from your phone"))]);
  refit();
}

const fitStage = () => fitInTurns(part("stage"), REVEAL_MS);
const fitStandings = () => fit(part("standings"), 1); // any larger, and the names would all wrap

function refit() {
  if (!night) return;
  fitStage();
  fitStandings();
}

// Browsers give the lock only on HTTPS and loopback, which covers a laptop plugged into the television.
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

part("full-screen").hidden = !document.fullscreenEnabled;
part("full-screen").addEventListener("click", () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
);
window.addEventListener("resize", refit);
document.fonts.addEventListener("loadingdone", refit);
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
follow(
  `/ui/tv/events?night=${encodeURIComponent(page.night ?? "")}`,
  { night: onNight, tonight: onTonight, join: onJoin },
  { whileHidden: true }, // it may be in a background tab, there only to call the results aloud
);
