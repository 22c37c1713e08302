// Python answers at once, but a person needs to see the computer's moves one by one.
// So the table shows a stage: the scene with its latest moves by the computer wound back.

import { ME, THEM, type Seat } from "../basics";
import type { FinalResult, LinkCard, RoundScene, Scene, Sheet } from "../protocol";

export interface Stage extends Scene {
  dealt: boolean;
  /** Between two people: the cards are covered, and the kernel has yet to say who is next. */
  isHandingOver?: boolean;
  /** The host's link, once this view has been sent it. */
  card?: LinkCard | null;
}

/** A count of events shown that stands for the moment before the deal. */
export const UNDEALT = -1;

/** The number of my last event, or of the last one too old to be in the scene. */
export function myLastEvent({ events, eventCount }: RoundScene): number {
  return eventCount - events.length + events.findLastIndex(([seat]) => seat === ME) + 1;
}

export function stageAt(scene: Scene, shown: number): Stage {
  const { reasoning } = scene;
  if (reasoning?.round && reasoning.score) {
    const tally = { game: scene.tallyAtDeal?.game ?? scene.tally.game, score: reasoning.score };
    return { ...scene, round: reasoning.round, tally, dealt: true };
  }
  let { round } = scene;
  while (round.eventCount > Math.max(shown, 0)) round = withoutLastEvent(round);
  if (shown === UNDEALT) round = { ...round, turn: THEM, ending: null };
  const unscored = scene.round.ending !== null && round.ending === null && !scene.practice;
  return {
    ...scene,
    round,
    // It speaks of the table as Python has it, so it waits for the computer's moves to be shown.
    reasoning: round === scene.round ? reasoning : null,
    dealt: shown !== UNDEALT && hasCards(round),
    tally: (unscored && scene.tallyAtDeal) || scene.tally,
    sheet: unscored && scene.sheet ? withoutLastLine(scene.sheet) : scene.sheet,
  };
}

/** While the last hand of a match is on show. Its winner is given as a side of the screen. */
export function matchResult({ sheet, round, practice, study, near }: Stage): FinalResult | null {
  const result = round.ending && !practice && !study ? sheet?.result : null;
  if (!result) return null;
  const { winner } = result;
  return { ...result, winner: winner === null ? null : winner === near ? ME : THEM };
}

/** At a table by link, until the other seat is taken. */
export const isAwaitingFriend = ({ linked, study }: Scene) => linked?.other === "open" && !study;

/** Whether the screen is one player's own, so that the other's win is a loss. */
export const takesSides = ({ seating }: Scene) => seating === "computer" || seating === "link";

export const isBot = ({ seating }: Scene, side: Seat | undefined) =>
  seating === "bots" || (seating === "computer" && side === THEM);

/** An empty study has none, and nor has a hand from a score pad. */
const hasCards = ({ hand, covered }: RoundScene) =>
  covered > 0 || !!(hand.unmatched || hand.melds[0]);

function withoutLastLine(sheet: Sheet): Sheet {
  const lines = sheet.lines.slice(0, -1);
  const closed = sheet.closed.map((game) => (game && game.hands <= lines.length ? game : null));
  return { ...sheet, lines, closed, result: null };
}

function withoutLastEvent(round: RoundScene): RoundScene {
  const [before, ...rewind] = round.rewind;
  const events = round.events.slice(0, -1);
  return { ...round, ...before, rewind, events, eventCount: round.eventCount - 1, ending: null };
}
