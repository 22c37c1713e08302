// The map of the deck: runs lie along its rows, and sets down its columns.
// display/deck_map.py draws the still one alike.

import { cardsOf, DECK, inSymbols, inWords } from "./cards";
import { div, h, refill, setAttributes, setShown, setText } from "./dom";
import { lookAttributes, lookOf, type Marks } from "./marks";
import type { DeckMap } from "./protocol";

const NAMES = {
  held: "In hand",
  upcard: "Upcard",
  outs: "Outs",
  theirs: "They took",
  likely: "They may hold",
  dead: "Dead",
  invented: "Invented",
};
const KINDS = Object.keys(NAMES) as (keyof typeof NAMES)[];
const CHANCES = "Under each unseen card: the chance in 100 that they hold it.";
const LIKELIEST_SPOKEN = 5;

function spoken(deck: DeckMap): string {
  const places = KINDS.filter((kind) => kind !== "held" && deck[kind]).map(
    (kind) => `${NAMES[kind]}: ${cardsOf(deck[kind]).join(", ")}.`,
  );
  const likeliest = (deck.chances ?? [])
    .map((chance, at) => ({ chance, card: DECK[at] ?? "" }))
    .filter(({ card }) => !deck.theirs.includes(card))
    .sort((a, b) => b.chance - a.chance)
    .slice(0, LIKELIEST_SPOKEN)
    .map(({ card, chance }) => `${card} ${chance}%`);
  const guess = likeliest.length ? [`Likeliest to be theirs: ${likeliest.join(", ")}.`] : [];
  return inWords(["Map of the deck.", ...places, ...guess].join(" "));
}

export class MapOfDeck {
  private readonly cells = DECK.map((card) => {
    const chance = h("small");
    const rank = inSymbols(card).slice(0, -1);
    const element = h("div", { "data-cell": card, "data-suit": card.charAt(1) }, rank, chance);
    return { card, chance, element };
  });
  private readonly key = div("gin-map-key");
  readonly element: HTMLElement;

  constructor() {
    const withSuits = this.cells.flatMap(({ card, element }) =>
      card.startsWith("A")
        ? [h("b", { "data-suit": card.charAt(1) }, inSymbols(card).slice(-1)), element]
        : [element],
    );
    const grid = div("gin-map-grid", ...withSuits);
    this.element = h("div", { class: "gin-map", role: "img" }, grid, this.key);
  }

  show(deck: DeckMap | null): void {
    setShown(this.element, deck !== null);
    if (!deck) return;
    setAttributes(this.element, { "aria-label": spoken(deck) });
    this.cells.forEach(({ card, chance, element }, at) => {
      const kinds = KINDS.filter((kind) => deck[kind].includes(card));
      const isUnseen = kinds.every((kind) => kind === "outs" || kind === "likely");
      const percent = isUnseen ? deck.chances?.[at] : undefined;
      setText(chance, String(percent ?? ""));
      setAttributes(element, {
        "data-is": kinds.join(" "),
        style: percent === undefined ? null : `--chance:${percent}%`,
      });
    });
    const used = KINDS.filter((kind) => deck[kind]);
    refill(this.key, [
      ...used.map((kind) => h("span", {}, h("i", { "data-is": kind }), NAMES[kind])),
      ...(deck.chances ? [h("span", {}, CHANCES)] : []),
    ]);
  }

  /** At rest the map is left plain. */
  light(marks: Marks): void {
    for (const { card, element } of this.cells) {
      const { ringed, dimmed } = lookOf(marks, card);
      setAttributes(element, lookAttributes({ ringed: ringed && marks.isPointed, dimmed }));
    }
  }
}
