// Leaving the kit pages for the night that led to them.

import { post } from "../shared/api.js";

export async function playWith(kit, night) {
  await post(`/ui/kits/${kit}/nights`, { night });
  location.assign(`/nights/${encodeURIComponent(night)}`);
}
