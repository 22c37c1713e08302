// Tells the ear what has changed between one stage and the next.

import { allCards, inWords } from "../cards";
import { h } from "../dom";
import { ME } from "../scene";
import type { Effect } from "../sound";
import type { Stage } from "./stage";
import { endingHeadline, endingPoints, eventSentence, lastTurnOf, promptOf } from "./words";

export interface News {
  sentences: string[];
  effect?: Effect;
}

export function newsOf(before: Stage | undefined, stage: Stage): News {
  const { round } = stage;
  const continues = before?.deal === stage.deal && before.dealt;
  const count = round.eventCount - (continues ? before.round.eventCount : 0);
  if (!stage.dealt || (continues && count === 0)) return { sentences: [] };

  if (stage.study) return { sentences: [lastTurnOf(stage), promptOf(stage)] };
  const events = count > 0 ? round.events.slice(-count) : [];
  const sentences = events.map((event) => eventSentence(stage, event));
  if (!continues && !round.ending)
    sentences.unshift(`You hold ${allCards(round.hand).join(", ")}.`);
  if (count < 0) sentences.push("Move taken back.");
  if (round.ending) {
    const { ending } = round;
    sentences.push(
      `${endingHeadline(stage, ending)}. ${endingPoints(stage, ending)}: ${ending.explanation}`,
    );
  } else if (round.turn === ME) {
    sentences.push(`Your deadwood is ${round.hand.deadwood}.`);
  }
  if (round.ending || round.turn === ME) sentences.push(promptOf(stage));

  const kinds = events.map(([, kind]) => kind);
  if (!continues) return { sentences, effect: "deal" };
  if (round.ending) return { sentences, effect: round.ending.winner === ME ? "win" : "lose" };
  if (kinds.includes("knock")) return { sentences, effect: "knock" };
  return { sentences, effect: kinds.some((kind) => kind !== "pass") ? "card" : undefined };
}

const KEPT = 12;

export class LiveRegion {
  readonly element = h("div", { class: "gin-unseen", role: "log", "aria-live": "polite" });

  say(...sentences: string[]): void {
    this.element.append(...sentences.map((sentence) => h("p", {}, inWords(sentence))));
    while (this.element.childElementCount > KEPT) this.element.firstElementChild?.remove();
  }
}
