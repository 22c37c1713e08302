// @vitest-environment happy-dom

import { expect, test, vi } from "vitest";
import { Replay } from "../src/page/replay";
import type { BoardCommand, Scene } from "../src/protocol";
import { NOTHING } from "../src/table/selection";
import { Pane } from "../src/study/pane";
import { stageAt } from "../src/table/stage";
import { entering, filing, replayed, studied } from "./scenes";

function shown(scene: Scene) {
  const send = vi.fn<(command: BoardCommand) => void>();
  const pane = new Pane({ send, toggleMarking: vi.fn(), repaint: vi.fn() });
  const paint = (refusal: string | null = null) =>
    pane.paint(stageAt(scene, scene.round.eventCount), NOTHING, refusal);
  paint();
  const box = (label: string) => {
    const found = pane.element.querySelector<HTMLInputElement>(`[aria-label="${label}"]`);
    if (!found) throw new Error(`There is no ${label}.`);
    return found;
  };
  const type = (label: string, text: string) => {
    box(label).value = text;
    box(label).dispatchEvent(new Event("input"));
  };
  const press = (text: string) =>
    [...pane.element.querySelectorAll("button")]
      .find((one) => one.textContent.startsWith(text))
      ?.click();
  return { pane, paint, box, type, press, sent: () => send.mock.calls.flat() };
}

test("two keys enter a card, and anything longer waits", () => {
  const { type, sent } = shown(entering);
  for (const text of ["k", "kn", "ta", "do", "10", "kc", "10H"]) type("Cards or a move", text);
  expect(sent()).toEqual(["kc", "10H"].map((text) => ({ action: "enter", text })));
});

test("a refused entry comes back to be mended", () => {
  const { type, press, paint, box } = shown(entering);
  type("Cards or a move", "Jc 7h");
  press("Enter that");
  expect(box("Cards or a move").value).toBe("");
  paint("7h cannot be drawn.");
  expect(box("Cards or a move").value).toBe("Jc 7h");
  expect([box("Cards or a move").selectionStart, box("Cards or a move").selectionEnd]).toEqual([
    0, 5,
  ]);
});

test("the deal is sent whole, with null for a hand that the board hides", () => {
  const { press, sent } = shown(entering);
  press("Correct the deal");
  expect(sent()).toMatchObject([
    { action: "correct deal", hands: [expect.any(String), null], dealer: 1 },
  ]);
});

test("a comment is sent while it is still being typed, and before anything else", () => {
  vi.useFakeTimers();
  const { type, pane, sent } = shown(studied);
  for (const text of ["O", "Ou", "Ouc", "Ouch"]) {
    type("Comment", text);
    vi.advanceTimersByTime(150);
  }
  pane.flush();
  expect(sent()).toMatchObject([{ text: "Ouc" }, { text: "Ouch" }]);
  vi.useRealTimers();
});

test("each kind in the library opens in its own way", () => {
  const { press, sent } = shown(filing);
  for (const title of ["a.gin", "Match", "Draft"]) press(title);
  expect(sent().map(({ action }) => action)).toEqual(["open", "study saved", "open draft"]);
});

test("a page shows the scene that the study would, and goes nowhere else", () => {
  const replay = new Replay(replayed);
  replay.send({ action: "go", way: "back" });
  replay.send({ action: "go", way: "on" });
  replay.send({ action: "tab", tab: "file" });
  replay.send({ action: "play", move: "take" });
  expect(replay.scene.round).toEqual(studied.round);
  expect(replay.scene.study?.tab.name).toBe("moves");
  expect(replay.scene.study?.hand?.turns).toHaveLength(studied.study?.hand?.turns.length ?? 0);
  replay.send({ action: "go", way: "end" });
  expect([replay.scene.round.phase, replay.scene.round.stock]).toEqual(["discard", 30]);
});

test("a card that is pressed shows in the box with its suit's symbol", () => {
  const { pane, type, box } = shown(entering);
  type("Cards or a move", "knock ");
  const card = pane.element.querySelector<HTMLElement>("[data-pick]:not([aria-disabled])");
  card?.click();
  expect(box("Cards or a move").value).toMatch(/^knock (10|[2-9AJQK])[♣♦♥♠] $/);
  card?.click();
  expect(box("Cards or a move").value).toBe("knock ");
});
