// Tells the ear what has changed between one stage and the next.

import { allCards, inWords } from "../cards";
import { h } from "../dom";
import { ME } from "../basics";
import type { Effect } from "../sound";
import { isAwaitingFriend, takesSides, type Stage } from "./stage";
import { endingHeadline, endingPoints, eventSentence, lastTurnOf, nameOf, promptOf } from "./words";

export interface News {
  sentences: string[];
  effect?: Effect;
}

export function newsOf(before: Stage | undefined, stage: Stage): News {
  const { round } = stage;
  if (isAwaitingFriend(stage)) {
    const words = `${stage.linked?.host ? "Copy the link, and send it. " : ""}The other seat is empty.`;
    return { sentences: before && isAwaitingFriend(before) ? [] : [words] };
  }
  if (round.covered) {
    const isNew =
      before?.round.covered !== round.covered ||
      before.near !== stage.near ||
      before.deal !== stage.deal;
    return isNew
      ? { sentences: [lastTurnOf(stage), promptOf(stage)], effect: "card" }
      : { sentences: [] };
  }
  if (before?.round.covered && !round.ending && !stage.linked)
    return { sentences: [...opening(stage), ...toMove(stage)] };
  const continues = before?.deal === stage.deal && before.dealt && !isAwaitingFriend(before);
  const count = round.eventCount - (continues ? before.round.eventCount : 0);
  if (!stage.dealt || (continues && count === 0)) return { sentences: [] };

  if (stage.study) return { sentences: [lastTurnOf(stage), promptOf(stage)] };
  const events = count > 0 ? round.events.slice(-count) : [];
  const sentences = events.map((event) => eventSentence(stage, event));
  if (!continues && !round.ending) sentences.unshift(...opening(stage));
  if (count < 0) sentences.push("Move taken back.");
  if (round.ending) {
    const { ending } = round;
    sentences.push(
      `${endingHeadline(stage, ending)}. ${endingPoints(stage, ending)}: ${ending.explanation}`,
      stage.report,
      promptOf(stage),
    );
  } else if (round.turn === ME && stage.seating !== "bots") {
    sentences.push(...toMove(stage));
  }

  const kinds = events.map(([, kind]) => kind);
  if (!continues) return { sentences, effect: "deal" };
  if (round.ending)
    return {
      sentences,
      effect: round.ending.winner === ME || !takesSides(stage) ? "win" : "lose",
    };
  if (kinds.includes("knock")) return { sentences, effect: "knock" };
  return { sentences, effect: kinds.some((kind) => kind !== "pass") ? "card" : undefined };
}

function opening(stage: Stage): string[] {
  const holds = stage.seating === "bots" ? `${nameOf(stage, ME)} holds` : "You hold";
  const cards = `${holds} ${allCards(stage.round.hand).join(", ")}.`;
  return stage.round.doubled ? ["This hand is doubled.", cards] : [cards];
}

const toMove = (stage: Stage) => [
  `Your deadwood is ${stage.round.hand.deadwood}.`,
  promptOf(stage),
];

const KEPT = 12;

export class LiveRegion {
  readonly element = h("div", { class: "gin-unseen", role: "log", "aria-live": "polite" });

  /** What was said to one person must not stay for the other to read. */
  forget(): void {
    this.element.replaceChildren();
  }

  say(...sentences: string[]): void {
    this.element.append(
      ...sentences.filter(Boolean).map((sentence) => h("p", {}, inWords(sentence))),
    );
    while (this.element.childElementCount > KEPT) this.element.firstElementChild?.remove();
  }
}
