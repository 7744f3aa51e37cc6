// The camera panel of the dealer's console.

import { send } from "../shared/api.js";
import { markArea } from "./area.js";
import { part, Viewfinder } from "./viewfinder.js";
import { Watching } from "./watching.js";

const panel = part("panel");
let marking = null;

const watching = new Watching(panel, panel.dataset.night, (outlook) => {
  const canAim = Boolean(outlook.live && outlook.subject);
  if (!canAim) marking?.abort();
  panel.classList.toggle("is-live", Boolean(outlook.live) || watching.viewfinder.running);
  part("set-area").hidden = !canAim;
  part("clear-area").hidden = !canAim || outlook.area.join() === "0,0,1,1";
  const rolling = part("open-rolls");
  if ("open_rolls" in outlook && !rolling.dataset.saving) rolling.checked = outlook.open_rolls;
});

const setArea = (area) => send("PUT", watching.url("area"), { area });

part("set-area").addEventListener("click", async () => {
  if (marking) return marking.abort();
  const show = (on) => {
    part("set-area").setAttribute("aria-pressed", on);
    part("area-help").hidden = !on;
    panel.classList.toggle("is-marking", on);
  };
  marking = new AbortController();
  show(true);
  part("view").scrollIntoView({ block: "nearest" });
  const area = await markArea(marking.signal);
  marking = null;
  show(false);
  if (area) await setArea(area);
});
part("clear-area").addEventListener("click", () => setArea([0, 0, 1, 1]));

part("open-rolls").addEventListener("change", async ({ target }) => {
  target.dataset.saving = "yes";
  await send("PUT", "/ui/camera/rolling", { open_rolls: target.checked }).finally(() => delete target.dataset.saving);
});

// A camera that was left on comes back after a look at the standings, but does not push another one aside.
if (Viewfinder.wasOn) watching.start({ takeOver: false });
