// The list of joined devices.
import { send } from "../shared/api.js";
import { confirmDialog } from "../shared/dialogs.js";
import { el, fill } from "../shared/dom.js";
import { t } from "../shared/strings.js";
import { answerClaim } from "./admissions.js";

const ROLES = {
  dealer: t("Dealer"),
  camera: t("Camera"),
  screen: t("Table screen"),
  player: t("Player's phone"),
  guest: t("Phone, not yet admitted"),
};

async function remove(device, name) {
  if (await confirmDialog(t("Sign out %(device)s?", { device: name }), { yes: t("Remove"), danger: true })) {
    await send("DELETE", `/ui/devices/${device.id}`);
  }
}

function playerButton(claim) {
  const attributes = {
    type: "button",
    class: "small",
    "aria-label": t("Take %(name)s off this phone", { name: claim.name }),
    dataset: { key: `${claim.device}/${claim.night}/${claim.player}` },
    onclick: () => answerClaim(claim, false),
  };
  return el("button", attributes, `${claim.name} ×`);
}

function row(device) {
  const name = `${device.label} ${device.tag}`;
  const presence = device.you ? t("This one") : device.online ? t("Connected") : t("Not connected");
  const removal = { type: "button", class: "small", dataset: { key: device.id }, onclick: () => remove(device, name) };
  return el(
    "li",
    { class: "row spread", dataset: { role: device.role } },
    el(
      "span",
      { class: "row" },
      el("b", {}, ROLES[device.role]),
      el("span", { class: "muted" }, name),
      el("span", { class: device.online ? "badge good" : "badge" }, presence),
      device.claims.filter((claim) => claim.admitted).map(playerButton),
    ),
    !device.you && el("button", removal, t("Remove")),
  );
}

export function showJoined(list, devices) {
  const order = Object.keys(ROLES);
  fill(list, [...devices].sort((a, b) => order.indexOf(a.role) - order.indexOf(b.role)).map(row));
}
