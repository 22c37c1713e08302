// A score sheet. One game lists each hand's points; Hollywood's three keep running scores.

import { h } from "./dom";
import type { Pair, SheetLine } from "./basics";
import type { Sheet } from "./protocol";

type Cell = number | string;

const SEATS = [0, 1] as const;

export const capitalised = (text: string) => text.replace(/\b\w/g, (first) => first.toUpperCase());
export const counted = (count: number, one: string, many = `${one}s`) =>
  `${count} ${count === 1 ? one : many}`;

function row(name: Node | string, games: Pair<Cell>[], kind?: string): HTMLElement {
  const cells = games.flatMap((pair) =>
    pair.map((amount, seat) => h("td", { "data-starts-game": !seat }, String(amount))),
  );
  return h("tr", { class: kind }, h("th", { scope: "row" }, name), ...cells);
}

function labelOf([winner, points, kind, boxes]: SheetLine, number: number, isRunning: boolean) {
  const ending = capitalised(kind ?? "won");
  const extra = boxes ? `, +${counted(boxes, "box", "boxes")}` : "";
  return `${number}. ${ending}${isRunning && winner !== null ? ` ${points}` : ""}${extra}`;
}

function heads({ names, start }: Sheet): HTMLElement[] {
  const players = start.flatMap(() =>
    names.map((name, seat) =>
      h("th", { scope: "col", title: name, "data-starts-game": !seat }, name),
    ),
  );
  const games = start.map((_, at) =>
    h("th", { scope: "colgroup", colspan: 2, "data-starts-game": true }, `Game ${at + 1}`),
  );
  const hand = h(
    "th",
    { scope: "col", rowspan: start.length > 1 && 2 },
    start.length > 1 ? "Running score" : "Hand",
  );
  return start.length > 1
    ? [h("tr", {}, hand, ...games), h("tr", {}, ...players)]
    : [h("tr", {}, hand, ...players)];
}

function sums({ names: players, start, lines, closed, result, target }: Sheet): HTMLElement[] {
  const scores = start.map((first, game): Pair<Cell> => {
    const latest = (seat: number) =>
      lines.findLast((line) => line[0] === seat && line[4][game] !== null)?.[4][game];
    return [latest(0) ?? first[0], latest(1) ?? first[1]];
  });
  const names = closed.find(Boolean)?.additions.map(([name]) => name);
  if (!names) return [row(`Hand points, of ${target}`, scores, "gin-total")];
  const blank: Pair<Cell> = ["", ""];
  const additions = names.map((name, at) =>
    at
      ? row(
          name,
          closed.map((game) => game?.additions[at]?.[1] ?? blank),
        )
      : row(name, scores, "gin-subtotal"),
  );
  const totals = closed.map((game) => game?.totals ?? blank);
  if (start.length === 1) return [...additions, row("Total", totals, "gin-total")];
  const all = result ? [grandTotal(players, result.totals)] : [];
  return [...additions, row("Game total", totals, "gin-total"), ...all];
}

function grandTotal(players: Pair<string>, totals: Pair<number>): HTMLElement {
  const both = SEATS.map((seat) => `${players[seat]} ${totals[seat]}`).join(", ");
  const cells = [h("th", { scope: "row" }, "All three"), h("td", { colspan: 6 }, both)];
  return h("tr", { class: "gin-total" }, ...cells);
}

/** `asLabel` may make each hand's label into a button. */
export function sheetTable(
  sheet: Sheet,
  firstNumber = 1,
  asLabel: (text: string, number: number) => Node | string = (text) => text,
): HTMLElement {
  const { start, lines } = sheet;
  const isRunning = start.length > 1;
  const hands = lines.map((line, at) => {
    const [winner, points, , , scores] = line;
    const cell = (score: number | null, seat: number) =>
      seat === winner && score !== null ? (isRunning ? score : points) : "";
    const games = scores.map((score) => SEATS.map((seat) => cell(score, seat)) as Pair<Cell>);
    const number = firstNumber + at;
    return row(asLabel(labelOf(line, number, isRunning), number), games);
  });
  const carried = start.flat().some(Boolean) ? [row("Start", start)] : [];
  return h(
    "table",
    { class: "gin-sheet", "data-games": start.length },
    h("thead", {}, ...heads(sheet)),
    h("tbody", {}, ...carried, ...hands, ...sums(sheet)),
  );
}
