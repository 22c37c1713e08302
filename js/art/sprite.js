// Draws the deck as one SVG sprite, with a group a line: "gin-Th" is a face, "gin-back" the back.
// A card is 100 by 140 and takes its suit's colour from `currentColor`. There are no gradients
// or patterns, since those stop working when the first copy of the sprite in a page is hidden.

import { COURT_BELT, COURT_FIGURES, COURT_PEN, RANK_STROKES, SUIT_OUTLINES } from "./shapes.js";

const [LEFT, MIDDLE, RIGHT] = [39, 50, 61];

/** @type {(...rows: number[]) => number[][]} */
const pairs = (...rows) => rows.flatMap((y) => [LEFT, RIGHT].map((x) => [x, y]));
/** @type {(...rows: number[]) => number[][]} */
const singles = (...rows) => rows.map((y) => [MIDDLE, y]);

/** @type {Record<string, number[][]>} */
const PIPS = {
  2: singles(36, 104),
  3: singles(32, 70, 108),
  4: pairs(34, 106),
  5: [...pairs(34, 106), ...singles(70)],
  6: pairs(32, 70, 108),
  7: [...pairs(30, 70, 110), ...singles(50)],
  8: [...pairs(30, 70, 110), ...singles(50, 90)],
  9: [...pairs(23, 53, 87, 117), ...singles(70)],
  T: [...pairs(23, 56, 84, 117), ...singles(39.5, 100.5)],
};

/** @type {(id: string, content: string) => string} */
const group = (id, content) => `<g id="gin-${id}">${content}</g>`;
/** @type {(id: string, transform?: string) => string} */
const use = (id, transform) =>
  `<use href="#gin-${id}"${transform ? ` transform="${transform}"` : ""}/>`;
/** @type {(id: string) => string} */
const bothWaysUp = (id) => use(id) + use(id, "rotate(180 50 70)");

/** @type {(rank: string, suit: string) => string} */
function middle(rank, suit) {
  if (rank === "A") return use(suit, "translate(50 70)scale(2.2)");
  const pips = PIPS[rank];
  if (!pips) return bothWaysUp(`court-${rank}`) + use("belt");
  const place = (/** @type {number[]} */ [x, y = 0]) =>
    use(suit, `matrix(.88 0 0 ${y > 70 ? "-" : ""}.88 ${x} ${y})`);
  return pips.map(place).join("");
}

function back() {
  const lattice = [];
  for (let row = 0; row < 13; row++) {
    for (let x = row % 2 ? 26 : 18; x < 86; x += 16)
      lattice.push(`M${x} ${11 + row * 9}l4 5-4 5-4-5z`);
  }
  return [
    use("blank"),
    `<rect x="5" y="5" width="90" height="130" rx="5" fill="#8c2332"/>`,
    `<path d="${lattice.join("")}" fill="#b4434f"/>`,
    `<g fill="#8c2332" stroke="#edcf8b" stroke-width="1.2">`,
    `<rect x="9" y="9" width="82" height="122" rx="3" fill="none"/>`,
    `<path d="M50 40 73 70 50 100 27 70z"/><path d="M50 54 62 70 50 86 38 70z" fill="#edcf8b"/></g>`,
  ].join("");
}

export function sprite() {
  const pen = `fill="none" stroke="currentColor" stroke-width="4.4" stroke-linecap="round" stroke-linejoin="round"`;
  const lines = [
    group(
      "blank",
      `<rect x=".5" y=".5" width="99" height="139" rx="8" fill="#fffefa" stroke="#9a9a92"/>`,
    ),
    group("back", back()),
    group("belt", COURT_BELT),
  ];
  for (const [rank, figure] of Object.entries(COURT_FIGURES)) {
    lines.push(
      group(`court-${rank}`, `<g transform="translate(50)" ${COURT_PEN}>${figure.join("")}</g>`),
    );
  }
  for (const [suit, outline] of Object.entries(SUIT_OUTLINES)) {
    lines.push(`<path id="gin-${suit}" d="${outline}" fill="currentColor"/>`);
    lines.push(group(`corner-${suit}`, bothWaysUp(`index-${suit}`)));
    lines.push(group(`index-${suit}`, use(suit, "translate(16 48)scale(1.05)")));
  }
  for (const [rank, strokes] of Object.entries(RANK_STROKES)) {
    lines.push(
      `<path id="gin-index-${rank}" d="${strokes}" transform="translate(8 9)scale(.82)" ${pen}/>`,
    );
    lines.push(group(`corner-${rank}`, bothWaysUp(`index-${rank}`)));
    for (const suit of Object.keys(SUIT_OUTLINES)) {
      const corners = use(`corner-${rank}`) + use(`corner-${suit}`);
      lines.push(group(rank + suit, use("blank") + middle(rank, suit) + corners));
    }
  }
  return `<svg xmlns="http://www.w3.org/2000/svg"><defs>\n${lines.join("\n")}\n</defs></svg>\n`;
}
