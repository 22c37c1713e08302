// What the person has picked but not yet played, and what it would lead to.

import { cardsOf } from "../cards";
import { ME, type Card } from "../basics";
import type { Discard, Layoff, RoundScene } from "../protocol";

export interface Selection {
  cards: Card[];
  /** The card that the arrow keys move from. */
  cursor: Card | null;
  /** The card that "Why not?" was asked about. No button acts on it. */
  asked: Card | null;
  /** Which of the knocker's melds to lay off on. */
  meld: number | null;
  /** Which entry of the layout menu to knock with. */
  layout: number;
  /** Whether a finished hand shows both best layouts. */
  best: boolean;
  /** In a study, whether a press highlights a card. */
  marking: boolean;
}

export const NOTHING: Selection = {
  cards: [],
  cursor: null,
  asked: null,
  meld: null,
  layout: 0,
  best: false,
  marking: false,
};

export const wrapped = (index: number, count: number) => (index + count) % count;

export const isAsked = (round: RoundScene, phase: RoundScene["phase"]) =>
  round.turn === ME && round.phase === phase && !round.covered;

/** Layoffs take several cards, so there a press toggles; elsewhere it picks one. */
export function afterPress(round: RoundScene, selection: Selection, card: Card): Selection {
  const { cards } = selection;
  if (!isAsked(round, "layoff")) {
    return cards[0] === card ? selection : { ...selection, cards: [card], cursor: card, layout: 0 };
  }
  const toggled = cards.includes(card) ? cards.filter((held) => held !== card) : [...cards, card];
  return { ...selection, cards: toggled, cursor: card };
}

export function chosenDiscard(
  round: RoundScene,
  { cards: [card] }: Selection,
): Discard | undefined {
  return card && isAsked(round, "discard") ? round.discards[card] : undefined;
}

/** The layoffs of just the selected cards: on the chosen meld, or on any if none is chosen. */
export function fittingLayoffs(round: RoundScene, { cards, meld }: Selection): Layoff[] {
  return round.layoffs.filter((layoff) => {
    const laid = cardsOf(layoff.cards);
    const same = laid.length === cards.length && laid.every((card) => cards.includes(card));
    return same && (meld === null || meld === layoff.meld);
  });
}

export function deadwoodAfter(round: RoundScene, selection: Selection): number | undefined {
  if (isAsked(round, "layoff")) return fittingLayoffs(round, selection)[0]?.deadwood;
  const discard = chosenDiscard(round, selection);
  return (discard?.knocks[selection.layout] ?? discard)?.deadwood;
}
