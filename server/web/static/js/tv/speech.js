// Calling the result aloud with the browser's own voices.

import { toast } from "../shared/dialogs.js";
import { language, t } from "../shared/strings.js";

const REMEMBERED = "tetmat-call-aloud";

// Returns the function that speaks, which stays silent while `button` is off.
export function mountSpeech(button) {
  const synthesis = window.speechSynthesis;
  button.hidden = !synthesis;
  if (!synthesis) return () => {};
  synthesis.getVoices(); // Chrome loads its voices only once it has been asked for them

  const isOn = () => button.getAttribute("aria-pressed") === "true";

  function turn(on) {
    button.setAttribute("aria-pressed", on);
    localStorage.setItem(REMEMBERED, on);
    if (!on) synthesis.cancel();
  }

  function giveUp(why) {
    turn(false);
    toast(why, { kind: "error" });
  }

  function say(text) {
    if (!isOn()) return;
    // A voice that is not local would send the players' names to the internet.
    const voice = synthesis.getVoices().find((one) => one.localService && one.lang.toLowerCase().startsWith(language));
    if (!voice) return giveUp(t("This device has no English voice. Add one in its text-to-speech settings."));
    const utterance = Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang });
    utterance.addEventListener("error", ({ error }) => {
      if (error === "not-allowed")
        giveUp(t("Press “Call aloud” once more: the browser needs a press before it speaks."));
    });
    synthesis.cancel();
    synthesis.speak(utterance);
  }

  button.setAttribute("aria-pressed", localStorage.getItem(REMEMBERED) === "true");
  button.addEventListener("click", () => {
    turn(!isOn());
    say(t("Happy New Year!"));
  });
  return say;
}
