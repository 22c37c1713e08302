// Python answers at once, but a person needs to see the computer's moves one by one.
// So the table shows a stage: the scene with its latest moves by the computer wound back.

import { cardsOf } from "../cards";
import { ME, THEM, type Pair, type Round, type RoundEvent, type Scene } from "../scene";

export interface Stage extends Scene {
  dealt: boolean;
}

/** A count of events shown that stands for the moment before the deal. */
export const UNDEALT = -1;

/** The number of my last event, or of the last one too old to be in the scene. */
export function myLastEvent({ events, eventCount }: Round): number {
  return eventCount - events.length + events.findLastIndex(([seat]) => seat === ME) + 1;
}

export function stageAt(scene: Scene, shown: number): Stage {
  let { round } = scene;
  while (round.eventCount > Math.max(shown, 0)) round = withoutLastEvent(round);
  if (shown === UNDEALT) round = { ...round, turn: THEM, ending: null };
  const unscored = scene.round.ending !== null && round.ending === null && !scene.practice;
  return {
    ...scene,
    round,
    dealt: shown !== UNDEALT && scene.study?.here !== null,
    sheet: unscored ? scene.sheet.slice(0, -1) : scene.sheet,
    result: unscored ? null : scene.result,
  };
}

export function scoreOf({ carried, sheet }: Scene): Pair<number> {
  const score: Pair<number> = [...carried];
  for (const [winner, points] of sheet) if (winner !== null) score[winner] += points;
  return score;
}

function withoutLastEvent(round: Round): Round {
  const events = round.events.slice(0, -1);
  const before = { ...round, events, eventCount: round.eventCount - 1, ending: null };
  const last = round.events.at(-1);
  return { ...before, turn: THEM, ...(last && undone(round, last)) };
}

function undone(round: Round, [, kind, card]: RoundEvent): Partial<Round> {
  const { opponentSize, knock } = round;
  const pile = cardsOf(round.pile);
  const without = (row: string) =>
    cardsOf(row)
      .filter((other) => other !== card)
      .join(" ");
  switch (kind) {
    case "pass":
      return { phase: "offer" };
    case "take":
      return { phase: "draw", pile: [...pile, card].join(" "), opponentSize: opponentSize - 1 };
    case "draw":
      return { phase: "draw", stock: round.stock + 1, opponentSize: opponentSize - 1 };
    case "discard":
    case "knock":
      return {
        phase: "discard",
        pile: without(round.pile),
        opponentSize: opponentSize + 1,
        knock: null,
      };
    case "big gin":
      return { phase: "discard", knock: null };
    case "layoff":
      return {
        phase: "layoff",
        opponentSize: opponentSize + 1,
        knock: knock && {
          seat: knock.seat,
          shown: { ...knock.shown, melds: knock.shown.melds.map(without) },
          laidOff: without(knock.laidOff),
        },
      };
    case "done":
      return { phase: "layoff" };
  }
}
