// The QR code that signs one phone in as the dealer or the camera, shown only until it is used.
import { post } from "../shared/api.js";
import { openDialog, toast } from "../shared/dialogs.js";
import { t } from "../shared/strings.js";

let shown = null;

export async function invite(role, title, devices, night) {
  const page = role === "dealer" && night ? `/nights/${night}` : null;
  const { qr } = await post("/ui/invitations", { role, phone: true, page });
  const content = document.getElementById("invitation").content.cloneNode(true);
  content.querySelector(".qr").src = qr;
  for (const note of content.querySelectorAll("[data-for]")) note.hidden = note.dataset.for !== role;
  const dialog = openDialog(title, content);
  dialog.classList.add("invitation-dialog");
  shown = { role, dialog, known: new Set(devices.map((device) => device.id)) };
}

export function closeIfJoined(devices) {
  if (!shown?.dialog.open) return;
  if (!devices.some((device) => device.role === shown.role && !shown.known.has(device.id))) return;
  shown.dialog.close();
  toast(t("The phone has joined."), { kind: "success" });
}
