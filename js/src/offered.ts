// What a screen with no Options has in place of them.

import type { Offered } from "./protocol";

export const NOTHING_OFFERED: Offered = {
  levels: [],
  ratings: [0, 0],
  sets: [],
  rules: [],
  sentences: [],
  undescribed: [],
};
