// The buttons that the moment calls for: what each says, what it does, or why it cannot.

import { cardsOf, showingOf } from "../cards";
import { ME, THEM } from "../basics";
import type { Advice, BoardCommand, LinkedScene, RoundScene, StudyScene } from "../protocol";
import { chosenDiscard, fittingLayoffs, type Selection } from "./selection";
import { sameAgain } from "./panels/score-sheet";
import { isAwaitingFriend, matchResult, type Stage } from "./stage";
import { nameOf } from "./words";

export type Deed =
  BoardCommand | { action: "switch layouts" } | { action: "show"; panel: "score" | "moves" };

/** Each action's key, in the order of the buttons. */
export const ACTION_KEYS = {
  take: "T",
  pass: "P",
  draw: "D",
  discard: "D",
  knock: "K",
  bigGin: "B",
  layoff: "L",
  bestLayoffs: "A",
  done: "F",
  newMatch: "A",
  decline: "X",
  next: "N",
  switchLayouts: "V",
  why: "W",
  review: "E",
  step: "N",
  takeSeat: "V",
  finishTurn: "F",
  uncover: "N",
  pause: "P",
};
export type ActionId = keyof typeof ACTION_KEYS;

export interface Action {
  label: string;
  /** For a screen reader, where the label leaves something to the eye. */
  name?: string;
  deed: Deed;
  whyNot?: string | null;
  primary?: boolean;
}

export type Actions = Partial<Record<ActionId, Action>>;

type SimpleMove = "take" | "pass" | "draw" | "big gin";

const play = (move: string): BoardCommand => ({ action: "play", move });

const ACTION_OF: Record<Advice["kind"], ActionId> = {
  take: "take",
  pass: "pass",
  draw: "draw",
  discard: "discard",
  knock: "knock",
  "big gin": "bigGin",
  layoff: "layoff",
  done: "done",
};

/** While there is advice, a button is lit only if it would make that very move. */
export function actionsOf(stage: Stage, selection: Selection): Actions {
  const [actions, advice] = [offered(stage, selection), stage.reasoning?.advice];
  if (!advice || stage.round.turn !== ME) return actions;
  const sorted = (cards: string[]) => cards.toSorted().join();
  const takesCards = advice.cards !== "" || advice.kind === "done";
  const isSelected =
    (!takesCards || sorted(selection.cards) === sorted(cardsOf(advice.cards))) &&
    (advice.kind !== "knock" || selection.layout === advice.layout);
  const lit = Object.entries(actions).map(
    ([id, action]) =>
      [id, { ...action, primary: isSelected && id === ACTION_OF[advice.kind] }] as const,
  );
  return Object.fromEntries(lit);
}

function offered(stage: Stage, selection: Selection): Actions {
  const { round } = stage;
  if (stage.reasoning?.round) return {};
  if (stage.study?.page) return layoutSwitch(round, selection);
  if (stage.study && round.turn !== ME) return inStudy(stage, stage.study, selection);
  if (stage.seating === "bots") return watching(stage, selection);
  if (stage.isHandingOver || isAwaitingFriend(stage)) return {};
  if (stage.linked?.ended) return { review: linkedReview(stage.linked) };
  if (round.covered) {
    const label = `Show ${nameOf(stage, ME)}'s cards`;
    return { uncover: { label, deed: { action: "uncover" }, primary: true } };
  }
  if (round.ending && stage.linked) return afterLinkedHand(stage, stage.linked, selection);
  if (round.ending) return afterHand(stage, selection);
  if (round.turn !== ME) {
    if (round.openHand) {
      return {
        step: { label: "Next step", deed: { action: "step" }, primary: true },
        finishTurn: { label: "Finish its turn", deed: { action: "finish turn" } },
      };
    }
    if (round.knock) return {};
    const whyNot = stage.dealt
      ? `It is ${nameOf(stage, THEM)}'s turn.`
      : "The cards are being dealt.";
    const waiting = Object.entries(drawing(round)).map(
      ([id, action]) =>
        [id, { ...action, ...(id === "take" && { label: "Take" }), whyNot }] as const,
    );
    return Object.fromEntries(waiting);
  }
  if (round.phase === "discard") return discarding(stage, selection);
  return round.phase === "layoff" ? layingOff(round, selection) : drawing(round);
}

function watching(stage: Stage, selection: Selection): Actions {
  const { paused, round, sheet } = stage;
  const deed = { action: "pause", paused: !paused } as const;
  const pause = { label: paused ? "Play on" : "Pause", deed, primary: !round.ending };
  if (!round.ending) return { pause, step: { label: "Step", deed: { action: "watch step" } } };
  const { newMatch, next, why, review } = afterHand(stage, selection);
  return { ...(newMatch && { newMatch }), next, why, review, ...(!sheet?.result && { pause }) };
}

function simple(round: RoundScene, move: SimpleMove, label: string): Action {
  return { label, deed: play(move), whyNot: round.refusals[move], primary: true };
}

function drawing(round: RoundScene): Actions {
  const take = simple(round, "take", `Take ${cardsOf(round.pile).at(-1) ?? ""}`);
  const whyNot = "You can knock only as you discard, once you have eleven cards.";
  const knock = { label: "Knock", deed: play("knock"), whyNot };
  if (round.phase === "offer") return { take, pass: simple(round, "pass", "Pass"), knock };
  return { take, draw: { ...simple(round, "draw", "Draw"), name: "Draw from the stock" }, knock };
}

function discarding({ round, reasoning }: Stage, selection: Selection): Actions {
  const [card = ""] = selection.cards;
  const chosen = chosenDiscard(round, selection);
  const shown = chosen?.knocks[selection.layout];
  const whyNot = chosen ? null : card ? round.whyNotBack : "Select the card to throw first.";
  const showing = selection.layout && shown ? showingOf(shown) : "";
  // Beside a reason, other cards are being asked about, so the buttons name their own.
  const named = reasoning && chosen ? ` ${card}` : "";
  const label = shown?.deadwood === 0 ? "Gin" : "Knock";
  return {
    discard: {
      label: `Discard${named}`,
      name: `Discard ${card}`,
      deed: play(`discard ${card}`),
      whyNot: whyNot ?? chosen?.whyNoDiscard,
      primary: !shown,
    },
    knock: {
      label: shown ? label + named : label,
      name: shown && `${label} with ${shown.deadwood} deadwood, throwing ${card}`,
      deed: play(`knock ${card}${showing}`),
      whyNot: whyNot ?? chosen?.whyNoKnock,
      primary: true,
    },
    ...(round.refusals["big gin"] === null && { bigGin: simple(round, "big gin", "Big Gin") }),
  };
}

function layingOff(round: RoundScene, selection: Selection): Actions {
  const canGain = round.leastAfterLayoffs !== round.hand.deadwood;
  return {
    layoff: {
      label: "Lay off",
      name: `Lay off ${selection.cards.join(", ")}`,
      deed: play(fittingLayoffs(round, selection)[0]?.move ?? ""),
      whyNot: whyNoLayoff(round, selection),
      primary: true,
    },
    bestLayoffs: {
      label: "Best layoffs",
      deed: { action: "best layoffs" },
      whyNot: canGain ? null : "No layoff would lower your deadwood.",
    },
    done: finishing(round, selection, !canGain),
  };
}

/** Cards that are selected are laid off first, or else it says why they cannot be. */
function finishing(round: RoundScene, selection: Selection, primary: boolean): Action {
  const cards = selection.cards.join(" ");
  const move = fittingLayoffs(round, selection)[0]?.move;
  if (!cards || round.layoffs.length === 0) return { label: "Done", deed: play("done"), primary };
  const whyNot = whyNoLayoff(round, selection);
  return {
    label: "Done",
    name: whyNot ? "Done" : `Done, after laying off ${cards}`,
    deed: { action: "play", move: move ?? "", thenDone: true },
    whyNot: whyNot && `${whyNot} To finish without, press the cards again.`,
  };
}

function whyNoLayoff(round: RoundScene, selection: Selection): string | null {
  const fitting = fittingLayoffs(round, selection).length;
  const cards = selection.cards.join(" ");
  if (fitting === 1) return null;
  if (round.layoffs.length === 0) return "None of your cards fits the knocker's melds.";
  if (!cards) return "Select the cards to lay off first.";
  if (fitting > 1) return `${cards} fits two melds. Choose one of them.`;
  const meld = selection.meld === null ? undefined : round.knock?.shown.melds[selection.meld];
  return `${cards} cannot go on ${meld ?? "any one of the knocker's melds"}.`;
}

function afterHand(stage: Stage, selection: Selection): Actions {
  const { practice, playout, callout, seating, round } = stage;
  const isLast = matchResult(stage) !== null;
  const next: Action = practice
    ? { label: playout ? "Deal it again" : "Practise again", deed: { action: "start practice" } }
    : isLast
      ? { label: "Final score", deed: { action: "show", panel: "score" } }
      : { label: "Next hand", deed: { action: "next round" } };
  const isGuided = callout?.replies.some(({ primary }) => primary);
  return {
    next: { ...next, primary: !isGuided && !isLast },
    ...(isLast
      ? { newMatch: { label: "New match", deed: sameAgain(stage), primary: true } }
      : layoutSwitch(round, selection)),
    ...(seating !== "people" && {
      why: { label: "Why?", deed: { action: "show", panel: "moves" } },
    }),
    ...(!playout && { review: { label: "Review", deed: { action: "review" } } }),
  };
}

/** The next hand, or the next match, begins when both players have asked for it. */
function afterLinkedHand(stage: Stage, linked: LinkedScene, selection: Selection): Actions {
  if (!matchResult(stage)) {
    const whyNot = linked.ready[ME] ? `${nameOf(stage, THEM)} is not ready yet.` : null;
    const next: Action = { label: "Next hand", deed: { action: "next round" }, whyNot };
    return { next: { ...next, primary: true }, ...layoutSwitch(stage.round, selection) };
  }
  const [haveAsked, amAsked] = linked.rematch;
  const label = amAsked ? "Accept" : "Rematch";
  const newMatch: Action = { label, deed: { action: "rematch" }, primary: true };
  const decline: Action = {
    label: haveAsked ? "Cancel rematch" : "No, thanks",
    deed: { action: "rematch", wanted: false },
  };
  return {
    ...(linked.canRematch && !haveAsked && { newMatch }),
    ...((haveAsked || amAsked) && { decline }),
    next: { label: "Final score", deed: { action: "show", panel: "score" } },
    review: linkedReview(linked),
  };
}

const linkedReview = ({ whyNoReview: whyNot }: LinkedScene): Action => ({
  label: "Review",
  deed: { action: "review" },
  whyNot,
});

/** Only where a hand at its best would lie otherwise than it was counted. */
function layoutSwitch({ ending }: RoundScene, { best }: Selection): Actions {
  if (JSON.stringify(ending?.best) === JSON.stringify(ending?.counted)) return {};
  const label = best ? "Scored layouts" : "Best layouts";
  return { switchLayouts: { label, deed: { action: "switch layouts" } } };
}

/** While the near seat has no move to make. */
function inStudy({ round }: Stage, { here, bothOpen }: StudyScene, selection: Selection): Actions {
  if (round.ending) return layoutSwitch(round, selection);
  if (!here?.moverKnown) return {};
  return {
    step: { label: "Let Expert move", deed: { action: "computer plays", toTheEnd: false } },
    takeSeat: {
      label: "Switch seats",
      deed: { action: "seat", seat: here.seat ? 0 : 1, bothOpen },
    },
  };
}
