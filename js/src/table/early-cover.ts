// Between two people, the cards go face down at the press, and do not wait for the kernel.

import { allCards } from "../cards";
import type { BoardCommand, RoundScene } from "../protocol";
import type { Stage } from "./stage";

/** After this long, the other person may be looking, so only a press shows the cards again. */
const LOOKING_MS = 1000;

function passesTheScreen(command: BoardCommand, round: RoundScene): boolean {
  if (command.action !== "play" && command.action !== "insist") return command.action === "cover";
  const [kind, card = ""] = command.move.split(" ");
  if (kind === "knock") return round.discards[card]?.deadwood !== 0;
  return kind === "pass" || kind === "discard";
}

export class EarlyCover {
  private since: number | undefined;
  private isAnswered = false;

  /** Returns whether the command brought it down. */
  sent(command: BoardCommand, { seating, study, round }: Stage): boolean {
    const isShared = seating === "people" && !study && !round.openHand && !round.covered;
    if (!isShared || !passesTheScreen(command, round)) return false;
    [this.since, this.isAnswered] = [performance.now(), false];
    return true;
  }

  /** The kernel has sent a scene or a refusal. */
  answered({ covered, ending }: RoundScene): void {
    this.isAnswered = true;
    if (covered || ending || performance.now() - (this.since ?? 0) < LOOKING_MS) this.lift();
  }

  /** Returns whether it was down. */
  lift(): boolean {
    const wasDown = this.since !== undefined;
    this.since = undefined;
    return wasDown;
  }

  over(stage: Stage): Stage {
    if (this.since === undefined) return stage;
    const round: RoundScene = {
      ...stage.round,
      covered: allCards(stage.round.hand).length,
      hand: { melds: [], unmatched: "", deadwood: 0 },
      events: stage.round.events.map(([seat, kind, card]) => [
        seat,
        kind,
        kind === "draw" ? null : card,
      ]),
      refusals: {},
    };
    return { ...stage, round, reasoning: null, callout: null, isHandingOver: !this.isAnswered };
  }
}
