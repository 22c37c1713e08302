import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { farewell, seatLabel } from "../src/guest/notices";
import { GRACE_MS, LONG_MS, Outage } from "../src/guest/outage";
import { rulesInBrief } from "../src/linked/terms";
import type { Offered } from "../src/protocol";
import { matchOver, offer } from "./scenes";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** What is said while the page tries again each second, and fails. */
function saidWithin(time: number, excuse?: string): string[] {
  const said: string[] = [];
  const outage = new Outage((words) => said.push(words));
  outage.end(excuse);
  for (let waited = 0; waited < time; waited += 1000) {
    outage.begin();
    vi.advanceTimersByTime(Math.min(1000, time - waited));
  }
  outage.end();
  vi.runAllTimers();
  return said;
}

test("a short drop is not mentioned, and a long one may mean that the table has closed", () => {
  expect(saidWithin(GRACE_MS - 1)).toEqual([]);
  expect(saidWithin(LONG_MS - 1)).toEqual(["The connection is lost. Trying to reconnect…"]);
  expect(saidWithin(LONG_MS).at(-1)).toContain("the table may have closed");
});

test("the server's own reason stays on the page, and in time says whom to ask", () => {
  expect(saidWithin(LONG_MS, "The server has stopped.")).toEqual([
    "The server has stopped. If this lasts, ask whoever sent you the link.",
  ]);
});

test("only a friend whose match was cut short is told what Try again is for", () => {
  const closed = { reason: "closed", text: "Closed.", retry: false } as const;
  const advice = "If the host resumes the match, press Try again.";
  expect(farewell(closed, offer, true).text).toContain(advice);
  expect(farewell(closed, matchOver, true).text).not.toContain(advice);
  expect(farewell(closed, offer).text).not.toContain(advice);
});

test("the lobby lists a table whose friend has no name yet", () => {
  expect(seatLabel({ kind: "lobby", names: ["Ana", ""] })).toBe("Resume Ana against a friend");
  expect(seatLabel({ kind: "lobby", names: ["Ana", "Ben"] })).toBe("Resume Ana against Ben");
});

test("rules that differ from a named set are said to be changed", () => {
  const offered = {
    sets: [{ label: "Classic", rules: {} }],
    rules: [{ name: "oklahoma", label: "Oklahoma", default: false }],
  } as Offered;
  const brief = (oklahoma: boolean) =>
    rulesInBrief(offered, { ...offer.rules, target: 25, oklahoma }, [0, 0]);
  expect(brief(false)).toBe("Classic rules, to 25 points.");
  expect(brief(true)).toBe("Classic rules, to 25 points, with one change. Oklahoma: on.");
});
