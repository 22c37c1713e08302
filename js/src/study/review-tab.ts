// What Expert makes of the whole record.

import { inSymbols } from "../cards";
import { commandButton, figuresTable } from "../controls";
import { div, h } from "../dom";
import type { Send } from "../basics";
import type { BoardCommand, ReviewSummary, StudyScene } from "../protocol";
import { coloured } from "./written";

const row = (send: Send, command: BoardCommand, text: string, figure: string) =>
  commandButton(
    send,
    command,
    [h("span", {}, ...coloured(inSymbols(text))), h("b", {}, figure)],
    "gin-row",
  );

export function reviewTab(
  review: ReviewSummary | null,
  { here, page }: StudyScene,
  send: Send,
): Node[] {
  if (!here) return [h("p", {}, "There is no hand to review yet.")];
  if (!here.known.includes(true)) return [h("p", {}, "This hand has no cards to review.")];
  if (!review) return [h("p", {}, "Reviewing…")];
  const { mistakes } = review;
  const [worst] = mistakes;
  const buttons = worst
    ? [
        commandButton(send, { action: "mistake", id: worst.id }, "Worst mistake"),
        ...(page ? [] : [commandButton(send, { action: "annotate" }, "Annotate")]),
      ]
    : ["No mistakes were found."];
  return [
    div("gin-buttons", ...buttons),
    figuresTable(["", ...review.players], review.summary),
    div(
      "gin-mistakes",
      ...mistakes.map(({ id, text, loss }) => row(send, { action: "mistake", id }, text, loss)),
    ),
    ...review.notes.map((note) => h("p", {}, h("small", {}, note))),
  ];
}
