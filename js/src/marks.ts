// What a reason does to the cards. Nothing is drawn on a face: a card is raised, ringed or dimmed.

import type { Card } from "./basics";

export interface Marks {
  /** The cards of the move. */
  raised: Card[];
  /** The other cards that are being spoken of. */
  ringed: Card[];
  /** Whether a sentence is pointed at, so that all but its cards are dimmed. */
  isPointed: boolean;
}

export const NO_MARKS: Marks = { raised: [], ringed: [], isPointed: false };

export interface Look {
  raised?: boolean;
  ringed?: boolean;
  dimmed?: boolean;
}

export const lookOf = ({ raised, ringed, isPointed }: Marks, card: Card): Look => ({
  raised: raised.includes(card),
  ringed: ringed.includes(card),
  dimmed: isPointed && !ringed.includes(card),
});

export const lookAttributes = ({ raised, ringed, dimmed }: Look) => ({
  "data-raised": raised,
  "data-ringed": ringed,
  "data-dimmed": dimmed,
});
