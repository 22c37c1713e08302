// Cards in words, in symbols and in order.

import type { Card, CardRow } from "./basics";
import type { Grouping } from "./protocol";

const RANKS = "A23456789TJQK";
// Black and red take turns, so that neighbouring suits are easy to tell apart.
const SUITS = "cdsh";
const SUIT_WORDS = ["clubs", "diamonds", "spades", "hearts"];
const SUIT_SYMBOLS = "♣♦♠♥";
const RANK_WORDS: Record<string, string> = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
// Someone's own text, such as a name, is set between Unicode's isolates, and left as it is.
const CARD_OR_NAME = /\b[2-9TJQKA][cdhs]\b|\u2068([^\u2069]*)\u2069/g;

/** In Python's order. */
export const DECK = ["c", "d", "h", "s"].flatMap((suit) =>
  RANKS.split("").map((rank) => rank + suit),
);
export const DECK_SIZE = DECK.length;

const rankOf = (card: Card) => RANKS.indexOf(card.charAt(0));
const suitOf = (card: Card) => SUITS.indexOf(card.charAt(1));

export const byRank = (a: Card, b: Card) => rankOf(a) - rankOf(b) || suitOf(a) - suitOf(b);
export const bySuit = (a: Card, b: Card) => suitOf(a) - suitOf(b) || rankOf(a) - rankOf(b);

export const cardsOf = (row: CardRow): Card[] => (row ? row.split(" ") : []);

export const allCards = ({ melds, unmatched }: Grouping) => [...melds, unmatched].flatMap(cardsOf);

export const meldKind = (meld: CardRow) =>
  new Set(cardsOf(meld).map(rankOf)).size === 1 ? "Set" : "Run";

export const asWritten = (name: string) => `\u2068${name.replace(/[\u2068\u2069]/g, "")}\u2069`;

const spelling = (spell: (card: Card) => string) => (text: string) =>
  text.replace(CARD_OR_NAME, (card, name?: string) => name ?? spell(card));

/** Text as it is shown: "Throw Th" becomes "Throw 10♥". */
export const inSymbols = spelling(
  (card) => card.charAt(0).replace("T", "10") + SUIT_SYMBOLS.charAt(suitOf(card)),
);

/** Text as it is spoken: "Throw Th" becomes "Throw 10 of hearts". */
export const inWords = spelling((card) => {
  const rank = card.charAt(0);
  return `${RANK_WORDS[rank] ?? rank} of ${SUIT_WORDS[suitOf(card)] ?? ""}`;
});

/** Text in pieces, each of which is one card or has none. */
export const splitAtCards = (text: string) =>
  text
    .split(new RegExp(`(${CARD_OR_NAME.source.replace(/[()]/g, "")})`))
    .map((words) => ({ words, isCard: DECK.includes(words) }));

export const cardsNamedIn = (text: string): Card[] =>
  splitAtCards(text).flatMap(({ words, isCard }) => (isCard ? [words] : []));

export function layoutLabel({ melds, deadwood }: Grouping): string {
  const shown = melds.map((meld) => inSymbols(meld).replaceAll(" ", ""));
  return `${deadwood} deadwood: ${shown.join(", ") || "no melds"}`;
}

/** What follows "knock Kd", for a layout that is not the best. */
export const showingOf = ({ melds }: Grouping) => ` showing ${melds.join(", ") || "nothing"}`;
