// Where two bots play, asks for each move once there has been time to read its reason.

import type { BoardCommand, Preferences } from "../protocol";
import { PAUSE_MS } from "./pacer";
import type { Stage } from "./stage";

const READING = 4; // times the pause between a computer's moves
const LEAST_MS = 60;

export class Watcher {
  private timer: ReturnType<typeof setTimeout> | undefined;
  private awaited = "";

  /** `isFree` says whether nothing, such as an open panel, holds play up. */
  constructor(
    private readonly send: (command: BoardCommand) => void,
    private readonly isFree: () => boolean,
  ) {}

  follow(stage: Stage, pace: Preferences["pace"]): void {
    const { seating, paused, study, sheet, deal, round, reasoning } = stage;
    const runs = seating === "bots" && !paused && !study && !sheet?.result && !reasoning?.round;
    const moment = runs ? [deal, round.eventCount, pace].join() : "";
    if (moment === this.awaited) return;
    this.stop();
    this.awaited = moment;
    if (!runs) return;
    const wait = Math.max(READING * PAUSE_MS[pace] * (round.ending ? 2 : 1), LEAST_MS);
    const ask = () => {
      if (this.isFree()) this.send({ action: "watch on", at: [deal, round.eventCount] });
      else this.timer = setTimeout(ask, wait);
    };
    this.timer = setTimeout(ask, wait);
  }

  stop(): void {
    clearTimeout(this.timer);
  }
}
