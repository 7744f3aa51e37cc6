// Sends this browser's frames to the server, one at a time and each the newest, and shows what it makes of them.

import { get, newId, post, send } from "../shared/api.js";
import { draw } from "../shared/dom.js";
import { t } from "../shared/strings.js";
import { acceptPhotos } from "./photos.js";
import { Stirring } from "./stirring.js";
import { NO_CAMERA_MS, OTHER_CAMERA_MS, part, pause, Viewfinder } from "./viewfinder.js";

const FRAME_QUALITY = 0.85;
const FRAME_MS = 100;
const QUIET_MS = 800; // between frames of a table on which nothing stirs
const PATIENCE_MS = 4000; // a frame that takes longer is stale, and its connection is probably dead
const RETRY_MS = 700;

export class Watching {
  viewfinder = new Viewfinder();
  #query;
  #night;
  #onOutlook;
  #takeOver = false;
  #stirring = new Stirring(part("video"));
  #quietUntil = 0;
  #wake = (_value = null) => {};

  // With no night, this is a camera only, and the server knows which night it serves.
  constructor(root, night, onOutlook = (_outlook) => {}) {
    this.#night = night;
    this.#onOutlook = onOutlook;
    this.#query = new URLSearchParams({ tab: newId(), ...(night && { night }) });
    acceptPhotos(root, (photo) => this.#propose(t("Reading the photo…"), () => post(this.url("photos"), photo)));
    part("start").addEventListener("click", () => this.start({ takeOver: true }));
    part("stop").addEventListener("click", () => this.stop());
    part("now").addEventListener("click", () => this.#propose(t("Reading…"), () => post(this.url("read"))));
    // The next page of this browser may have the camera at once, with no wait for this one to count as lost.
    addEventListener("pagehide", () =>
      fetch(this.url("frames"), { method: "DELETE", keepalive: true }).catch(() => {}),
    );
    this.#run();
  }

  url(name, more = "") {
    return `/ui/camera/${name}?${this.#query}${more}`;
  }

  async start({ takeOver }) {
    part("start").disabled = true;
    this.#takeOver = takeOver;
    const started = await this.viewfinder.start();
    part("start").disabled = false;
    this.#show({ camera: started ? "starting" : null });
    this.#wake();
  }

  async stop() {
    this.viewfinder.stop();
    this.#show({});
    await send("DELETE", this.url("frames")).catch(() => {});
  }

  #propose(doing, request) {
    return this.viewfinder.attempt(doing, request, this.#night ? null : t("Sent. It is on the dealer's screen."));
  }

  async #run() {
    for (;;) {
      const began = performance.now();
      let interval;
      try {
        interval = await (this.viewfinder.running ? this.#sendFrame() : this.#followOther());
      } catch (refused) {
        if ([401, 403, 404].includes(refused.status)) return this.#giveUp(refused.message);
        if (this.viewfinder.running) this.#show({ camera: "offline" });
        interval = RETRY_MS;
      }
      await Promise.race([pause(interval - (performance.now() - began)), new Promise((wake) => (this.#wake = wake))]);
    }
  }

  #giveUp(reason) {
    this.viewfinder.stop();
    this.#show({});
    this.viewfinder.complain(reason);
    part("start").disabled = true;
  }

  // Each gives the milliseconds until the next turn.

  async #sendFrame() {
    if (!(await this.viewfinder.recover())) {
      this.#show(this.viewfinder.running ? { camera: "lost" } : {});
      return RETRY_MS;
    }
    const now = performance.now();
    const wasQuiet = this.#quietUntil > 0;
    if (now < this.#quietUntil && !this.#stirring.stirred) return FRAME_MS;
    this.#quietUntil = 0;
    this.#stirring.remember(wasQuiet);
    const frame = this.viewfinder.webcam.picture(FRAME_QUALITY);
    const takeOver = this.#takeOver;
    const outlook = await send("POST", this.url("frames", takeOver ? "&take=1" : ""), frame, { patience: PATIENCE_MS });
    if (!this.viewfinder.running) {
      await send("DELETE", this.url("frames")); // stopped while this frame was on its way
    } else if (outlook.yours) {
      this.#takeOver = false;
      if (outlook.quiet) this.#quietUntil = now + QUIET_MS;
      this.#show(outlook.live || outlook.blind ? outlook : { camera: "starting" });
    } else if (outlook.live) {
      await this.stop();
      this.viewfinder.complain(this.#night ? "" : t("Another camera is watching the table now."));
    }
    return FRAME_MS * (outlook.quiet ? 2 : outlook.lifting ? 0.5 : 1);
  }

  async #followOther() {
    if (!this.#night || document.hidden) return NO_CAMERA_MS;
    const outlook = await get(this.url("outlook"));
    const live = outlook.live && !outlook.yours;
    await this.viewfinder.showOther(live && this.url("picture", `&at=${Date.now()}`));
    if (!this.viewfinder.running) this.#show(outlook.yours ? { settings: outlook.settings } : outlook);
    return live && !outlook.quiet ? OTHER_CAMERA_MS : NO_CAMERA_MS;
  }

  #show(outlook) {
    const { camera, live, blind, subject, phase, hints } = outlook;
    this.viewfinder.draw(outlook);
    this.viewfinder.showButtons(live);
    part("now").hidden = !(live && subject);
    part("state").dataset.state = live ? phase : (camera ?? "off");
    part("state").classList.toggle("lost", Boolean(blind || (camera && !live && camera !== "starting")));
    draw(part("state"), describe(outlook));
    draw(part("hints"), hints?.join(" ") || null);
    this.#onOutlook(outlook);
  }
}

function describe({ camera, live, blind, subject, phase, hints }) {
  if (!camera) return null;
  if (blind) return blind;
  if (camera === "starting") return t("Starting the camera…");
  if (camera === "offline") return t("No connection to tetmat. Trying again…");
  if (!live && hints?.length) return t("No picture from the camera.");
  if (!live) return t("Camera lost. It will come back by itself; meanwhile, enter the result or use a photo.");
  if (!subject) return t("The camera is ready, and waits for a game.");
  const dice = subject === "dice";
  switch (phase) {
    case "moving":
      return t("Waiting for the table to be still…");
    case "empty":
      return dice ? t("Waiting for the dice.") : t("Waiting for cards to be turned over.");
    case "uncovering":
    case "too-few":
      return dice ? t("Not all three dice are in sight.") : t("Waiting for a whole hand.");
    case "not-rolled":
      return t("Waiting for a shake. To count these dice as they lie, press Read now.");
    default:
      return dice ? t("Roll read. Waiting for the next one.") : t("Cards read. Waiting for more.");
  }
}
