// The points that a player could expect, move by move. A press on it goes to that move.

import { div, h, refill, setAttributes, shape } from "../dom";
import type { Send } from "../basics";
import type { HandScene } from "../protocol";
import { badge } from "./written";

const LEAST_REACH = 8; // points, on either side of zero

export class Graph {
  private readonly drawing = div("gin-graph-drawing");
  private readonly place = h("i", { class: "gin-graph-place" });
  private readonly caption = h("small");
  readonly element = h("div", { class: "gin-graph", role: "img" }, this.drawing, this.caption);
  /** The deal, and each move of the main line. */
  private ids: number[] = [];

  constructor(send: Send) {
    this.element.addEventListener("click", ({ clientX }) => {
      const { left, width } = this.drawing.getBoundingClientRect();
      const share = Math.min(Math.max((clientX - left) / width, 0), 1);
      const id = this.ids[Math.round(share * (this.ids.length - 1))];
      if (id !== undefined) send({ action: "visit", id });
    });
  }

  /** `at` is the number of the move on the board. */
  paint({ deal, turns, graph }: HandScene, at: number, player: string): void {
    const main = turns.flatMap(({ depth, moves }) => (depth ? [] : moves));
    this.ids = [deal, ...main].map(({ id }) => id);
    const values = graph.map(([, points]) => points);
    const [low, high] = [Math.min(...values, -LEAST_REACH), Math.max(...values, LEAST_REACH)];
    const across = (number: number) => 100 * Math.min(number / (main.length || 1), 1);
    const down = (points: number) => 8 + (84 * (high - points)) / (high - low);
    const zero = down(0);
    const line = [
      [0, values[0] ?? 0] as const,
      ...graph,
      [main.length, values.at(-1) ?? 0] as const,
    ]
      .map(([number, points]) => `${across(number)},${down(points)}`)
      .join(" ");
    const area = `0,${zero} ${line} 100,${zero}`;
    // An inner <svg> clips what is in it, so each half of the area has its own colour.
    const half = (y: number, height: number, name: string) =>
      shape(
        "svg",
        { y, width: 100, height, viewBox: `0 ${y} 100 ${height}` },
        shape("polygon", { points: area, class: name }),
      );
    const marks = graph.flatMap(([number, points, mark]) => {
      if (!mark) return [];
      const element = badge(mark);
      setAttributes(element, { style: `left:${across(number)}%;top:${down(points)}%` });
      return [element];
    });
    refill(this.drawing, [
      shape(
        "svg",
        { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
        half(0, zero, "gin-ahead"),
        half(zero, 100 - zero, "gin-behind"),
        shape("line", { x2: 100, y1: zero, y2: zero }),
        shape("polyline", { points: line }),
      ),
      this.place,
      ...marks,
    ]);
    setAttributes(this.place, { style: `left:${across(at)}%` });
    const isOver = at >= main.length && (graph.at(-1)?.[0] ?? 0) > at;
    const [, points = 0] =
      (isOver ? graph.at(-1) : graph.findLast(([n]) => n <= at)) ?? graph[0] ?? [];
    const figure = `${points < 0 ? "−" : "+"}${Math.abs(points).toFixed(isOver ? 0 : 1)}`;
    const said = `${isOver ? "Points" : "Expected points"} for ${player}: ${figure}`;
    refill(this.caption, [new Text(said)]);
    setAttributes(this.element, {
      "aria-label": `${said}. The graph of the hand marks ${marks.length} of their moves.`,
    });
  }
}
