// Asks what a finished match did to the rating, and keeps the answer while that match is on show.

import type { Send } from "../basics";
import type { RatingLine } from "../protocol";
import { matchResult, type Stage } from "./stage";

export class MatchRating {
  lines: RatingLine[] = [];
  private askedAt: number | undefined;

  constructor(private readonly send: Send) {}

  /** Judging matches takes time, so it asks again until all are judged. */
  follow(stage: Stage, isFree: boolean): void {
    const { rating, revision } = stage;
    if (!matchResult(stage) || stage.seating === "bots" || stage.linked) {
      if (this.askedAt !== undefined) [this.lines, this.askedAt] = [[], undefined];
      return;
    }
    if (this.lines.length || this.askedAt === revision) return;
    if (this.askedAt !== undefined && rating?.complete && !stage.highScores && isFree) {
      this.lines = rating.lines;
    } else if (isFree && !(stage.reasoning ?? stage.callout ?? stage.highScores)) {
      this.askedAt = revision;
      this.send({ action: "rating", of: "match" });
    }
  }
}
