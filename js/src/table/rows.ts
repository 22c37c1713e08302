// Each player's cards as a row of fans.

import { allCards, byRank, bySuit, cardsOf, meldKind } from "../cards";
import { ME, THEM, type Card, type Pair, type Seat } from "../basics";
import type { Grouping, Preferences, RoundScene, Scene } from "../protocol";
import { chosenDiscard, type Selection } from "./selection";

export interface Fan {
  /** Null is a card face down. */
  cards: (Card | null)[];
  caption: string;
  isMeld: boolean;
  /** The melds within a fan that is sorted or in my own order. */
  melds?: string[];
}

export const hasOwnOrder = (scene: Scene, { order, orderDeal }: Preferences) =>
  order.length > 0 && orderDeal === scene.deal;

/** Whether my cards are still mine to arrange, and not laid out on the table. */
export const isHeld = ({ ending, knock, covered }: RoundScene) =>
  !ending && !covered && knock?.seat !== ME;

/** `taken` are cards that the far seat was seen to take, to be shown face up. */
export function rowsOf(
  scene: Scene,
  preferences: Preferences,
  selection: Selection,
  taken: Card[] = [],
): Pair<Fan[]> {
  const { round } = scene;
  const open = (seat: Seat) => {
    if (round.ending && selection.best) return round.ending.best[seat];
    if (round.knock?.seat === seat) return round.knock.shown;
    return round.ending?.counted[seat];
  };
  const [mine, theirs] = [open(ME), open(THEM)];
  const near = () =>
    round.covered
      ? faceDown(round.covered)
      : (asChosen(round, selection) ?? arranged(scene, preferences));
  const far = () =>
    round.openHand ? grouped(round.openHand) : faceDown(round.opponentSize, taken);
  return [mine ? laidDown(mine) : near(), theirs ? laidDown(theirs) : far()];
}

/** My cards as the layout that I chose would show them, and last the card to be thrown. */
function asChosen(round: RoundScene, selection: Selection): Fan[] | undefined {
  const shown = selection.layout ? chosenDiscard(round, selection)?.knocks[selection.layout] : null;
  if (!shown) return undefined;
  return grouped({ ...shown, unmatched: [shown.unmatched, ...selection.cards].join(" ").trim() });
}

function faceDown(count: number, known: Card[] = []): Fan[] {
  const hidden = Array<null>(Math.max(count - known.length, 0)).fill(null);
  return [{ cards: [...hidden, ...known], caption: "", isMeld: false }];
}

export const faceUp = (row: Fan[]) =>
  row.flatMap((fan) => fan.cards).filter((card) => card !== null);

/** The order with one card moved, so that it ends up at this index. */
export function moved(order: Card[], card: Card, index: number): Card[] {
  return order.filter((other) => other !== card).toSpliced(Math.max(index, 0), 0, card);
}

/** A hand that is laid down has no counter, so its deadwood is written under it. */
const laidDown = (hand: Grouping) => grouped(hand, `Deadwood ${hand.deadwood}`);

function grouped({ melds, unmatched }: Grouping, caption = ""): Fan[] {
  const fans = melds.map((meld) => ({
    cards: cardsOf(meld),
    caption: meldKind(meld),
    isMeld: true,
  }));
  const rest = { cards: cardsOf(unmatched), caption, isMeld: false };
  return unmatched ? [...fans, rest] : fans;
}

function arranged(scene: Scene, preferences: Preferences): Fan[] {
  const { arrangement, order } = preferences;
  const [cards, { melds }] = [allCards(scene.round.hand), scene.round.hand];
  if (hasOwnOrder(scene, preferences)) {
    // Cards that have come since the order was made go on the right, the newest last.
    const arrivals = scene.round.events.flatMap(([seat, kind, card]) =>
      seat === ME && (kind === "take" || kind === "draw") ? [card] : [],
    );
    const place = (card: Card) =>
      order.includes(card) ? order.indexOf(card) : order.length + arrivals.lastIndexOf(card);
    cards.sort((a, b) => place(a) - place(b));
    return [{ cards, caption: "Your own order", isMeld: false, melds }];
  }
  if (arrangement === "melds") return grouped(scene.round.hand);
  cards.sort(arrangement === "suit" ? bySuit : byRank);
  return [{ cards, caption: `By ${arrangement}`, isMeld: false, melds }];
}
