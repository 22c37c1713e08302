import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { inWords } from "../src/cards";
import { newsOf } from "../src/table/narrator";
import { Pacer, PAUSE_MS } from "../src/table/pacer";
import { stageAt, UNDEALT } from "../src/table/stage";
import { answered, defending, justTaken, knocked, offer } from "./scenes";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test("winding back the computer's turn gives the table as I left it", () => {
  const { round } = stageAt(answered, 2);
  expect([round.pile, round.stock, round.opponentSize, round.turn]).toEqual(["Kc", 31, 10, 1]);
  expect(stageAt(answered, 3).round.opponentSize).toBe(11);
});

test("neither the knock nor the score shows before its time", () => {
  expect(stageAt(defending, defending.round.eventCount - 1).round.knock).toBeNull();
  const early = stageAt(knocked, knocked.round.eventCount - 2);
  expect([early.round.ending, early.tally.score, early.round.knock?.laidOff]).toEqual([
    null,
    [0, 0],
    "6h",
  ]);
  expect(knocked.tally.score).toEqual([7, 0]);
});

test("my move shows at once, and the computer's one pause at a time", () => {
  const pacer: Pacer = new Pacer(() => pacer.follow(answered, "slow"));
  pacer.follow(justTaken, "slow");
  pacer.follow(answered, "slow");
  const seen = [1, 2, 3, 4].map(() => {
    const { shown } = pacer;
    vi.advanceTimersByTime(PAUSE_MS.slow);
    return shown;
  });
  expect(seen).toEqual([2, 3, 4, 4]);
  expect(vi.getTimerCount()).toBe(0);
});

test("a new hand starts undealt, unless the pace is instant", () => {
  const [paced, instant] = [new Pacer(vi.fn()), new Pacer(vi.fn())];
  paced.follow(offer, "normal");
  instant.follow(offer, "instant");
  expect([paced.shown, instant.shown]).toEqual([UNDEALT, 0]);
});

test("each move is announced once", () => {
  const [before, after] = [stageAt(answered, 2), stageAt(answered, 3)];
  expect(newsOf(before, after).sentences.map(inWords)).toEqual([
    "knocking_at_once drew from the stock.",
  ]);
  expect(newsOf(after, after).sentences).toEqual([]);
});
