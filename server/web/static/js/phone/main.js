// A player's phone. All that it shows comes from the server; it remembers only whose tab was open.

import { openShare } from "../history/share.js";
import { useTokenValue } from "../shared/amounts.js";
import { get } from "../shared/api.js";
import { openDialog, toast } from "../shared/dialogs.js";
import { el, fill, fillWhenChanged, pageData } from "../shared/dom.js";
import { nameOf, playerOf, standingsTable } from "../shared/room.js";
import { follow } from "../shared/stream.js";
import { t } from "../shared/strings.js";
import { drawBetting } from "./betting.js";
import { drawNames } from "./names.js";
import { historyTable, lastRound, purse } from "./results.js";

const nightId = pageData().night;
const REMEMBERED = `tetmat-player-${nightId}`;
const part = (id) => document.getElementById(id);
const moreNames = el("div", { class: "stack" });

let night = null;
let playerId = sessionStorage.getItem(REMEMBERED);
let historyOf = null;

const playerUrl = () => `/ui/play/${nightId}/players/${playerId}`;

function onNight(next) {
  const asked = night?.asked ?? [];
  night = next;
  const turnedDown = asked.filter((id) => !night.asked.includes(id) && !night.mine.includes(id));
  for (const id of turnedDown) toast(t("This phone is no longer asking to be %(name)s.", { name: nameOf(night, id) }));
  draw();
}

function draw() {
  const admitted = night.mine.length > 0;
  part("night-name").textContent = night.name;
  part("joining").hidden = admitted;
  part("playing").hidden = !admitted;
  drawNames(admitted ? moreNames : part("names"), nightId, night);
  if (!admitted) return;
  if (!night.mine.includes(playerId)) playerId = night.mine[0];
  const player = playerOf(night, playerId);
  const worth = night.token_value;
  useTokenValue(worth);
  drawTabs();
  fill(part("purse"), purse(night, player));
  drawBetting(night, player, `${playerUrl()}/bets`);
  part("last").hidden = !night.last;
  fillWhenChanged(part("last"), [night.last, playerId, worth], () => night.last && lastRound(night, player));
  fillWhenChanged(part("standings"), [night.players, worth], () => standingsTable(night));
  drawHistory();
}

function drawTabs() {
  const names = night.mine.map((id) => nameOf(night, id));
  const tab = (id, index) =>
    el(
      "button",
      { type: "button", "aria-pressed": id === playerId, dataset: { key: id }, onclick: () => show(id) },
      names[index],
    );
  part("own").hidden = names.length < 2;
  fillWhenChanged(part("own"), [night.mine, names, playerId], () => night.mine.map(tab));
}

function show(id) {
  playerId = id;
  sessionStorage.setItem(REMEMBERED, id);
  draw();
}

// Fetched only while it is open, since a whole night's lines are too many to send with every bet.
async function drawHistory() {
  const wanted = part("history").open
    ? JSON.stringify([playerOf(night, playerId), night.last?.id, night.token_value])
    : null;
  if (wanted === historyOf) return;
  historyOf = wanted;
  if (!wanted) return;
  const { lines } = await get(`${playerUrl()}/history`);
  if (wanted === historyOf) fill(part("lines"), historyTable(lines));
}

function onTonight(newest) {
  const isOther = newest !== null && newest.id !== nightId;
  if (isOther && !nightId) return location.reload();
  part("newer").hidden = !isOther;
  if (!isOther) return;
  const link = el("a", { class: "button primary", href: `/play?night=${newest.id}` }, t("Go there"));
  fill(part("newer"), t("A newer night has started: %(name)s", { name: newest.name }), link);
}

part("history")?.addEventListener("toggle", drawHistory);
part("share")?.addEventListener("click", () => openShare(nightId, playerId));
part("add-player")?.addEventListener("click", () => openDialog(t("Players on this phone"), moreNames));
follow(`/ui/play/events?night=${encodeURIComponent(nightId ?? "")}`, { night: onNight, tonight: onTonight });
