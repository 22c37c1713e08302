// The signs on buttons, drawn with one pen so that no font is needed.

import { shape } from "../dom";

const STROKES = {
  menu: "M4 6h16M4 12h16M4 18h16",
  expand: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  shrink: "M9 4v5H4M20 9h-5V4M15 20v-5h5M4 15h5v5",
  hint: "M9.5 21h5M9 17.5c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z",
  say: "M7 4.5h10a4 4 0 0 1 4 4V13a4 4 0 0 1-4 4h-5l-5 4v-4a4 4 0 0 1-4-4V8.5a4 4 0 0 1 4-4z",
  cover: "M3 10q9 9 18 0M12 15v4M6.5 13 4 17M17.5 13l2.5 4",
};

export const icon = (name: keyof typeof STROKES) =>
  shape(
    "svg",
    { class: "gin-icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    shape("path", { d: STROKES[name] }),
  );
