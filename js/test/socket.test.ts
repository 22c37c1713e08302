import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { SeatLink } from "../src/guest/seat-link";
import { IDLE_MS, PATIENCE_MS, Socket, UNANSWERED_MS } from "../src/guest/socket";
import type { LinkedScene, Offered, Scene } from "../src/protocol";
import { Pacer, PAUSE_MS } from "../src/table/pacer";
import { answered, justTaken, offer } from "./scenes";

/** A WebSocket that goes nowhere. */
class Line {
  static readonly OPEN = 1;
  static made: Line[] = [];
  readyState = Line.OPEN;
  sent: string[] = [];
  onmessage: ((event: { data: string }) => void) | null = null;
  onclose: (() => void) | null = null;

  constructor() {
    Line.made.push(this);
  }

  send(text: string) {
    this.sent.push((JSON.parse(text) as { action: string }).action);
  }

  close() {
    this.readyState = 3;
  }
}

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal("WebSocket", Line);
  Line.made = [];
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

function connected() {
  const listener = { onOpen: vi.fn(), onMessage: vi.fn(), onDrop: vi.fn() };
  const socket = new Socket("ws://127.0.0.1/socket", listener);
  const hear = () => Line.made.at(-1)?.onmessage?.({ data: "{}" });
  socket.connect();
  hear();
  return { socket, listener, hear, line: Line.made[0] };
}

test("a quiet line is kept while it answers pings, and replaced when it does not", () => {
  const { listener, hear, line } = connected();
  vi.advanceTimersByTime(IDLE_MS + PATIENCE_MS - 1);
  hear();
  expect([line?.sent, listener.onDrop.mock.calls]).toEqual([["ping"], []]);
  vi.advanceTimersByTime(IDLE_MS + PATIENCE_MS + 200);
  expect([listener.onDrop.mock.calls.length, Line.made.length]).toEqual([1, 2]);
});

test("pressing on and on does not put off finding that the line is dead", () => {
  const { socket, listener } = connected();
  for (let waited = 0; waited < UNANSWERED_MS + PATIENCE_MS; waited += 500) {
    socket.send({ action: "say" });
    vi.advanceTimersByTime(500);
  }
  expect(listener.onDrop).toHaveBeenCalledOnce();
});

test("a phone that wakes tries at once, unless the table has said goodbye", () => {
  const { socket, line } = connected();
  line?.onclose?.();
  socket.check();
  expect(Line.made).toHaveLength(2);
  socket.close();
  socket.check();
  expect([Line.made.length, vi.getTimerCount()]).toEqual([2, 0]);
});

const byLink = (scene: Scene, moment: string): Scene => ({
  ...scene,
  seating: "link",
  linked: { moment, other: "here" } as LinkedScene,
});

test.each([
  ["was lost is sent again", "before", ["take", "take"]],
  ["was made is not", "after", ["take", "pass"]],
])("a move that %s", (_, moment, expected) => {
  const post = vi.fn<(message: { move?: string }) => void>();
  const link = new SeatLink(post, moment, byLink(offer, "before"), {} as Offered);
  link.hear({ scene: byLink(offer, "before") });
  link.send({ action: "play", move: "take" });
  link.interrupt("Down.");
  link.send({ action: "play", move: "pass" });
  expect(link.banner).toContain("Your move is kept");
  link.hear({ scene: byLink(offer, moment) });
  link.send({ action: "play", move: "pass" });
  expect([post.mock.calls.map(([{ move }]) => move), link.banner]).toEqual([expected, undefined]);
});

test("a person's move shows as it comes, but two that come together are held apart", () => {
  const scene = byLink(answered, "");
  const pacer: Pacer = new Pacer(() => pacer.follow(scene, "normal"));
  pacer.follow(byLink(justTaken, ""), "normal");
  pacer.follow(scene, "normal");
  const seen = [0, PAUSE_MS.normal - 1, 1].map((wait) => {
    vi.advanceTimersByTime(wait);
    return pacer.shown;
  });
  expect(seen).toEqual([3, 3, 4]);
});
