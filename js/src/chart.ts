// A small line chart. Its label says in words what it shows.

import { shape } from "./dom";

export type ChartPoint = [x: number, y: number, ringed?: boolean];

const [WIDTH, HEIGHT, LEFT, EDGE, TICKS] = [280, 96, 30, 8, 10];

/** `levels` are the heights to rule and label, from the lowest to the highest. */
export function lineChart(
  lines: ChartPoint[][],
  levels: number[],
  label: string,
  ticks: [x: number, text: string][] = [],
): SVGElement {
  const [low, high] = [levels[0] ?? 0, levels.at(-1) ?? 1];
  const [first, last] = [lines[0]?.[0]?.[0] ?? 0, lines[0]?.at(-1)?.[0] ?? 1];
  const across = (x: number) =>
    LEFT + EDGE + ((x - first) / (last - first || 1)) * (WIDTH - LEFT - 2 * EDGE);
  const down = (y: number) => EDGE + ((high - y) / (high - low)) * (HEIGHT - 2 * EDGE);
  const line = (points: ChartPoint[], number: number) =>
    shape(
      "g",
      { "data-line": number },
      shape("polyline", { points: points.map(([x, y]) => `${across(x)},${down(y)}`).join(" ") }),
      ...points.map(([x, y, ringed]) =>
        shape("circle", {
          cx: across(x),
          cy: down(y),
          r: ringed ? 4.5 : 1.5,
          "data-ringed": ringed,
        }),
      ),
    );
  const viewBox = `0 0 ${WIDTH} ${HEIGHT + (ticks.length && TICKS)}`;
  return shape(
    "svg",
    { class: "gin-chart", viewBox, role: "img", "aria-label": label },
    ...levels.flatMap((level) => [
      shape("line", { x1: LEFT, x2: WIDTH, y1: down(level), y2: down(level) }),
      shape("text", { x: LEFT - 4, y: down(level) + 3 }, String(level).replace("-", "−")),
    ]),
    ...ticks.map(([x, text]) => shape("text", { x: across(x) + 5, y: HEIGHT + TICKS - 3 }, text)),
    ...lines.map(line),
  );
}
