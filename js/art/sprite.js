// Draws the deck as one SVG sprite, with a group a line: "gin-Th" is a face, "gin-back" the back.
// The players' faces are in it too, as "gin-face-fox".
// A card is 100 by 140 and takes its suit's colour from `currentColor`. There are no gradients
// or patterns, since those stop working when the first copy of the sprite in a page is hidden.

import { EYES, FACES } from "./faces.js";
import { COURT_FIGURES, COURT_PEN, RANK_STROKES, SUIT_OUTLINES } from "./shapes.js";

/** @type {(id: string, content: string) => string} */
const group = (id, content) => `<g id="gin-${id}">${content}</g>`;
/** @type {(id: string, transform?: string) => string} */
const use = (id, transform) =>
  `<use href="#gin-${id}"${transform ? ` transform="${transform}"` : ""}/>`;

/**
 * One large figure, clear of the index, so that the edge of a fanned card shows the index alone.
 * @type {(rank: string, suit: string) => string}
 */
const middle = (rank, suit) =>
  rank in COURT_FIGURES ? use(`court-${rank}`) : use(suit, "translate(65 104)scale(2.5)");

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
  const pen = `fill="none" stroke="currentColor" stroke-width="4.8" stroke-linecap="round" stroke-linejoin="round"`;
  const lines = [
    group(
      "blank",
      `<rect x=".5" y=".5" width="99" height="139" rx="8" fill="#fffefa" stroke="#b5b3a8"/>`,
    ),
    group("back", back()),
  ];
  for (const [rank, figure] of Object.entries(COURT_FIGURES)) {
    lines.push(
      group(
        `court-${rank}`,
        `<g transform="translate(66 42)scale(1.2 1.28)" ${COURT_PEN}>${figure.join("")}</g>`,
      ),
    );
  }
  for (const [suit, outline] of Object.entries(SUIT_OUTLINES)) {
    lines.push(`<path id="gin-${suit}" d="${outline}" fill="currentColor"/>`);
  }
  for (const [rank, strokes] of Object.entries(RANK_STROKES)) {
    lines.push(
      `<path id="gin-index-${rank}" d="${strokes}" transform="translate(9.5 10)scale(.98)" ${pen}/>`,
    );
    for (const suit of Object.keys(SUIT_OUTLINES)) {
      const index = use(`index-${rank}`) + use(suit, "translate(19.5 56)scale(1.2)");
      lines.push(group(rank + suit, use("blank") + middle(rank, suit) + index));
    }
  }
  for (const [name, parts] of Object.entries(FACES))
    lines.push(group(`face-${name}`, parts.join("")));
  for (const [name, parts] of Object.entries(EYES))
    lines.push(group(`eyes-${name}`, parts.join("")));
  return `<svg xmlns="http://www.w3.org/2000/svg"><defs>\n${lines.join("\n")}\n</defs></svg>\n`;
}
