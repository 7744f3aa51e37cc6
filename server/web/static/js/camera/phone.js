// A phone on a stand: it starts watching as soon as its page opens.

import { part } from "./viewfinder.js";
import { Watching } from "./watching.js";

new Watching(part("panel"), null).start({ takeOver: true });
