// Counts how many of the round's events have been shown, and lets the rest out in time.

import type { Preferences, Scene } from "../protocol";
import { myLastEvent, UNDEALT } from "./stage";

export const PAUSE_MS: Record<Preferences["pace"], number> = {
  slow: 1400,
  normal: 750,
  fast: 350,
  instant: 0,
};
const GATHERING_MS = 320;
const DEALING_MS = 700;

export class Pacer {
  shown = 0;
  private deal: number | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly onStep: () => void) {}

  /** Call with each scene, and after each step. */
  follow({ deal, round, study, seating }: Scene, pace: Preferences["pace"]): void {
    const mine = myLastEvent(round);
    const pause = PAUSE_MS[(round.openHand ?? study) || seating !== "computer" ? "instant" : pace];
    if (deal !== this.deal) {
      this.stop();
      this.deal = deal;
      this.shown = mine === 0 ? UNDEALT : round.eventCount;
    }
    // My own moves show at once, and so does whatever came before them.
    if (mine > Math.max(this.shown, 0)) {
      this.stop();
      this.shown = mine;
    }
    if (pause === 0 || this.shown >= round.eventCount) {
      this.stop();
      this.shown = round.eventCount;
      return;
    }
    const wait = this.shown === UNDEALT ? GATHERING_MS : pause + (this.shown ? 0 : DEALING_MS);
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.shown += 1;
      this.onStep();
    }, wait);
  }

  stop(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }
}
