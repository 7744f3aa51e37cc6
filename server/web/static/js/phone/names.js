// Choosing whom this phone looks after. The dealer admits each one.

import { send } from "../shared/api.js";
import { confirmDialog } from "../shared/dialogs.js";
import { el, fillWhenChanged } from "../shared/dom.js";
import { nameOf } from "../shared/room.js";
import { listOf, t } from "../shared/strings.js";

export function drawNames(place, nightId, night) {
  const { mine, asked, tag } = night;
  const names = night.players.map(({ id, name }) => ({ id, name }));
  const claim = (method, player) => send(method, "/ui/claims", { night: nightId, player });

  async function toggle({ id, name }) {
    if (!mine.includes(id)) return claim(asked.includes(id) ? "DELETE" : "POST", id);
    if (await confirmDialog(t("Take %(name)s off this phone?", { name }))) await claim("DELETE", id);
  }

  const button = (player) =>
    el(
      "button",
      {
        type: "button",
        "aria-pressed": mine.includes(player.id) || asked.includes(player.id),
        dataset: { key: player.id },
        onclick: () => toggle(player),
      },
      player.name,
    );

  fillWhenChanged(place, [names, mine, asked], () => [
    asked.length > 0
      ? el(
          "p",
          { class: "notice warning waiting", role: "status" },
          t("Waiting for the dealer to admit %(names)s. This phone is", {
            names: listOf(asked.map((id) => nameOf(night, id))),
          }),
          " ",
          el("b", {}, tag),
        )
      : el("p", {}, t("Tap your name. A parent may tap the children's names too.")),
    el("div", { class: "names" }, names.map(button)),
  ]);
}
