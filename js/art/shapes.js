// The outlines that cards are made of. Ranks are strokes, so that no font is needed.

/** Each in a box 20 wide and 28 high. */
export const RANK_STROKES = {
  A: "M1 28 10 0l9 28M4.3 19.5h11.4",
  2: "M2 7C2-2.3 18-2.3 18 7.5 18 15 3 19 2 28h17",
  3: "M2.5 0H17L8.5 11C21.5 10.5 21.5 28 9.5 28c-4 0-7-2-8-5",
  4: "M15 28V0L1 20h19",
  5: "M17 0H4.5L3 12.5C10 8 18.5 11 18.5 19c0 11-14.5 11.5-17 4.5",
  6: "M16 1.2C8-3 1.5 4 1.5 16v3.5a8.5 8.5 0 1 0 0-.1",
  7: "M1.5 0h17C12 9 8.5 18 7.5 28",
  8: "M10 12.6a7.2 6.3 0 1 0-.1 0 8.6 7.7 0 1 0 .1 0",
  9: "M4 26.8C12 31 18.5 24 18.5 12V8.5a8.5 8.5 0 1 0 0 .1",
  T: "M-2.5 3 1 0v28M15.5 0c-4.5 0-6.5 5-6.5 14s2 14 6.5 14S22 23 22 14 20 0 15.5 0z",
  J: "M16 0v20c0 10.5-13 10.5-13.5 1.5",
  Q: "M10 0C3.5 0 1 6 1 14s2.5 14 9 14 9-6 9-14S16.5 0 10 0zm1 20 9 10",
  K: "M3 0v28M18 0 3 17m5.5-6L19 28",
};

/** Each about 20 across, centred on the origin. */
export const SUIT_OUTLINES = {
  c: "M-2.6-1.7a4.7 4.7 0 1 1 5.2 0A4.7 4.7 0 1 1 .9 3.7Q1.2 8 3.8 10h-7.6Q-1.2 8-.9 3.7a4.7 4.7 0 1 1-1.7-5.4z",
  d: "M0-10.5Q3.6-4.6 8.4 0 3.6 4.6 0 10.5-3.6 4.6-8.4 0-3.6-4.6 0-10.5z",
  h: "M0 9.8C-3 5-9.7.7-9.7-4.1-9.7-10.3-2-11.3 0-5c2-6.3 9.7-5.3 9.7.9C9.7.7 3 5 0 9.8z",
  s: "M0-10.5C3-6 9.3-2.5 9.3 2.4c0 4.8-5.9 5.8-8.3 2Q1.3 8.3 3.8 10h-7.6Q-1.3 8.3-1 4.4c-2.4 3.8-8.3 2.8-8.3-2C-9.3-2.5-3-6 0-10.5z",
};

const GOLD = "#e3ae3b";
const INK = "#2a2f45";
const SKIN = "#fbe3c8";

/** @type {(outline: string, fill: string) => string} */
const shape = (outline, fill) => `<path d="${outline}" fill="${fill}"/>`;

const FACE =
  shape("M-9 29h18v9c0 7-4 11.5-9 11.5S-9 45-9 38z", SKIN) +
  `<path d="M-4 36v.6M4 36v.6" stroke-width="2"/>` +
  shape("M0 37.5V41h1", "none");
const ROBE = shape("M-24 70c0-13 8-20 24-20s24 7 24 20z", "currentColor");

/** The bust on each court card, centred on x = 0 and ending at y = 70. */
export const COURT_FIGURES = {
  J: [
    shape("M-11 28c-3 8-3 14-2 18h26c1-4 1-10-2-18z", "#a5642e"),
    ROBE,
    shape("M-16 53.5 6 70h11L-7 50.5z", GOLD),
    shape("M-9 48 0 51l9-3 3 6-7 3-5-4-5 4-7-3z", "#fff"),
    FACE,
    shape("M-2.5 44.5q2.5 1.5 5 0", "none"),
    shape("M3 21C6 11 14 8 23 9c-2 8-8 13-17 15z", GOLD),
    shape("M-11 28c-8-5-2-11 9-11s20 5 13 11z", "currentColor"),
    shape("M-11 26.5h22v4h-22z", GOLD),
  ],
  Q: [
    shape("M-10 26c-7 8-3 17-9 27h38c-6-10-2-19-9-27z", GOLD),
    ROBE,
    shape("M-15 52.5Q-11 66 0 67q11-1 15-14.5L9 50.5H-9z", "#fff"),
    shape("M-4 46v4l-5 1q2 9 9 10 7-1 9-10l-5-1v-4z", SKIN),
    FACE,
    `<path d="M-2.6 44.2q2.6-1 5.2 0-2.6 3-5.2 0z" fill="#c3262e" stroke="none"/>`,
    shape("M-11 37q-1-8 2-10H9q3 2 2 10-7-2-11-7-4 5-11 7z", GOLD),
    shape("M-10 27l-3-10 8 4 5-8 5 8 8-4-3 10q-10-2-20 0z", "currentColor"),
    `<g fill="#fff"><circle cx="-13" cy="15.5" r="2"/><circle cy="11.5" r="2.2"/>` +
      `<circle cx="13" cy="15.5" r="2"/><circle cy="56" r="2" fill="currentColor"/></g>`,
  ],
  K: [
    shape("M-11 28c-3 7-4 13-3 19h28c1-6 0-12-3-19z", "#d9dce3"),
    ROBE,
    shape("M-17 54-6 70H6l11-16-9-4H-8z", GOLD),
    FACE,
    shape("M-9 39c-2 10 3 17 9 22 6-5 11-12 9-22-2 4-5 3-9 2.5-4 .5-7 1.5-9-2.5z", "#f1f2f6"),
    shape("M-2.5 46h5", "none"),
    shape("M-11 29l-4-17 8 7 7-11 7 11 8-7-4 17z", GOLD),
    shape("M-11.5 26h23v4h-23z", "currentColor"),
    `<circle cy="19.5" r="2" fill="currentColor"/>`,
  ],
};

export const COURT_PEN = `stroke="${INK}" stroke-width=".9" stroke-linejoin="round" stroke-linecap="round"`;
