// The rating: what a match did to it, or how it has gone over time. Python sends all the words.

import { div, h, refill, setShown, shape } from "../../dom";
import type { RatingChart, RatingScene } from "../../protocol";
import type { Stage } from "../stage";
import type { PanelControls } from "./panel";

const [WIDTH, HEIGHT, LEFT, EDGE, FOOT] = [280, 124, 84, 10, 14];

function chartOf({ points, levels, span: [from, to] }: RatingChart): SVGElement {
  const heights = [...points.flat(), ...levels.map(([, value]) => value)];
  const [low, high] = [Math.min(...heights), Math.max(...heights)];
  const down = (y: number) => EDGE + ((high - y) / (high - low)) * (HEIGHT - 2 * EDGE - FOOT);
  const drawn = points.length > 1 ? points : [...points, ...points];
  const across = (at: number) => LEFT + (at / (drawn.length - 1)) * (WIDTH - LEFT - EDGE);
  const line = (part: 0 | 1 | 2) => drawn.map((point, at) => `${across(at)},${down(point[part])}`);
  const [first, last] = [points[0]?.[0] ?? 0, points.at(-1)?.[0] ?? 0];
  const label = `Your rating after each match, from ${first} to ${last}, beside the levels.`;
  return shape(
    "svg",
    { class: "gin-chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    shape("polygon", { points: [...line(1), ...line(2).reverse()].join(" ") }),
    ...levels.flatMap(([name, value]) => [
      shape("line", { x1: LEFT, x2: WIDTH - EDGE, y1: down(value), y2: down(value) }),
      shape("text", { x: LEFT - 6, y: down(value) + 3 }, `${name} ${value}`),
    ]),
    shape("polyline", { points: line(0).join(" ") }),
    shape("circle", { cx: WIDTH - EDGE, cy: down(last), r: 3 }),
    shape("text", { x: WIDTH - EDGE, y: HEIGHT - 3 }, from === to ? to : `${from} to ${to}`),
  );
}

function content({ lines, chart }: RatingScene): Node[] {
  return lines.flatMap(({ headline, detail }) => [
    div("gin-heading", headline),
    ...(chart ? [chartOf(chart)] : []),
    h("p", {}, detail),
  ]);
}

/** Judging matches takes time, so it asks once it is on show, and again until all are judged. */
export class RatingBox {
  readonly element = h("div", { class: "gin-rating", role: "status" });
  private askedAt: number | undefined;
  private isComplete = false;

  constructor(
    private readonly controls: PanelControls,
    private readonly of: "match" | "history",
  ) {}

  paint({ rating, revision }: Stage, isWanted: boolean): void {
    setShown(this.element, isWanted);
    if (!isWanted || this.isComplete || this.askedAt === revision) return;
    if (this.askedAt !== undefined && !rating) return;
    if (this.askedAt !== undefined && rating?.complete) {
      this.isComplete = true;
      refill(this.element, content(rating));
      if (this.of === "match") this.element.scrollIntoView({ block: "nearest" });
      return;
    }
    this.askedAt = revision;
    refill(this.element, [h("p", {}, "Working out the rating…")]);
    this.controls.send({ action: "rating", of: this.of });
  }
}
