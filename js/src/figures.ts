// The figures that go with steps of reasoning.

import { inSymbols, meldKind } from "./cards";
import { lineChart } from "./chart";
import { div, h } from "./dom";
import { fans } from "./fans";
import type { BarScene, Grouping, Page } from "./protocol";

function layout({ melds, unmatched, deadwood }: Grouping): HTMLElement {
  const groups = melds.map((cards) => ({ cards, caption: meldKind(cards) }));
  return fans([...groups, { cards: unmatched, caption: `Deadwood ${deadwood}` }]);
}

function bars(all: BarScene[]): HTMLElement {
  const sizes = [0, ...all.map(({ size }) => size)];
  const least = Math.min(...sizes);
  const scale = 100 / (Math.max(...sizes) - least || 1);
  const rows = all.map(({ label, size, caption, chosen }) => {
    const style = `margin-left:${(Math.min(size, 0) - least) * scale}%;width:${Math.abs(size) * scale}%`;
    const cells = [
      h("span", {}, inSymbols(label)),
      div("", h("i", { style })),
      h("span", {}, caption),
    ];
    return h("div", { "data-chosen": chosen }, ...cells);
  });
  return div("gin-bars", ...rows);
}

function curves(stocks: number[], lines: [name: string, values: number[]][]): HTMLElement {
  const values = lines.flatMap(([, line]) => line);
  const low = 10 * Math.floor(Math.min(...values, 0) / 10);
  const high = 10 * Math.ceil(Math.max(...values, 1) / 10);
  const caption = "Expected points, as the stock runs down";
  const said = lines.map(([name, line]) => `${name} goes from ${line[0]} to ${line.at(-1)}`);
  const chart = lineChart(
    lines.map(([, line]) => line.map((value, at) => [-(stocks[at] ?? 0), value])),
    [...new Set([low, 0, high])],
    `${caption}. ${said.join("; ")}.`,
    stocks.map((stock) => [-stock, String(stock)]),
  );
  const key = lines.map(([name], at) => h("span", { class: "gin-key", "data-line": at }, name));
  return div("gin-curves", caption, chart, div("", ...key));
}

export function drawn(figure: Page["figures"][number]): HTMLElement {
  if (figure.kind === "bars") return bars(figure.bars);
  if (figure.kind === "curves") return curves(figure.stocks, figure.lines);
  return div("gin-figure-layouts", figure.caption, ...figure.layouts.map(layout));
}
