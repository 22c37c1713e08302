// Counts how many of the round's events have been shown, and lets the rest out in time.

import type { Preferences, Scene } from "../protocol";
import { isAwaitingFriend, myLastEvent, takesSides, UNDEALT } from "./stage";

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
  private steppedAt = -Infinity;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly onStep: () => void) {}

  /** Call with each scene, and after each step. */
  follow(scene: Scene, pace: Preferences["pace"]): void {
    const { round, study, seating } = scene;
    // The cards are dealt in sight once the friend has come.
    const deal = isAwaitingFriend(scene) ? undefined : scene.deal;
    const mine = myLastEvent(round);
    const pause = PAUSE_MS[(round.openHand ?? study) || !takesSides(scene) ? "instant" : pace];
    if (deal !== this.deal) {
      this.stop();
      this.deal = deal;
      this.shown = mine === 0 ? UNDEALT : round.eventCount;
    }
    if (deal === undefined) return;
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
    // A person has taken their own time. Only moves that arrive in a rush are held apart.
    const spent = seating === "link" && this.shown >= 0 ? performance.now() - this.steppedAt : 0;
    this.timer ??= setTimeout(
      () => {
        this.timer = undefined;
        this.shown += 1;
        this.steppedAt = performance.now();
        this.onStep();
      },
      Math.max(wait - spent, 0),
    );
  }

  stop(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }
}
