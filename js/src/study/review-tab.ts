// What Expert makes of the whole record.

import { inSymbols } from "../cards";
import { lineChart } from "../chart";
import { commandButton, figuresTable } from "../controls";
import { div, h } from "../dom";
import type { Send } from "../basics";
import type { BoardCommand, ReviewScene, StudyScene } from "../protocol";

const row = (send: Send, command: BoardCommand, text: string, figure: string) =>
  commandButton(send, command, [h("span", {}, inSymbols(text)), h("b", {}, figure)], "gin-row");

export function reviewTab(
  review: ReviewScene | null,
  { here, players, page }: StudyScene,
  send: Send,
): Node[] {
  if (!here) return [h("p", {}, "There is no hand to review yet.")];
  if (!here.known.includes(true)) return [h("p", {}, "This hand has no cards to review.")];
  if (!review) return [h("p", {}, "Reviewing…")];
  const { graph, mistakes } = review;
  const reach = 20 * Math.ceil(Math.max(...graph.map(([, points]) => Math.abs(points)), 1) / 20);
  const caption = `${players[here.seat]}, hand ${here.round}: expected points, with mistakes ringed`;
  const [worst] = mistakes;
  const buttons = worst
    ? [
        commandButton(send, { action: "mistake", id: worst.id }, "Worst mistake"),
        ...(page ? [] : [commandButton(send, { action: "annotate" }, "Annotate")]),
      ]
    : ["No mistakes were found."];
  return [
    div("gin-buttons", ...buttons),
    ...review.notes.map((note) => h("p", {}, note)),
    figuresTable(["", ...review.players], review.summary),
    div("", lineChart([graph], [-reach, 0, reach], caption), h("small", {}, caption)),
    div(
      "",
      ...mistakes.map(({ id, text, loss }) => row(send, { action: "mistake", id }, text, loss)),
    ),
  ];
}
