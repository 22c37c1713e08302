// Expert's best few moves, each with its value and a bar.

import { inSymbols, inWords } from "../cards";
import { commandButton } from "../controls";
import { div, h } from "../dom";
import type { Send } from "../basics";
import type { Choices } from "../protocol";
import { coloured } from "./written";

const NONE = "Expert's choices appear here, once a player whose cards you see is to move.";

/** With `send`, a press on a move asks why it is, or is not, the best. */
export function choiceRows(choices: Choices | null, send: Send | null): HTMLElement[] {
  if (!choices) return [h("p", {}, h("small", {}, NONE))];
  const { id, heading, rows } = choices;
  const listed = rows.map(([move, value, share, isPlayed]) => {
    const cells = [
      h("span", {}, ...coloured(inSymbols(move)), isPlayed ? h("small", {}, " played") : ""),
      h("b", {}, value),
      h("i", { style: `--share:${share}` }),
    ];
    if (!send) return div("gin-choice", ...cells);
    const row = commandButton(send, { action: "compare", id, move }, cells, "gin-choice");
    const said = `${inWords(move)}, ${value} points${isPlayed ? ", played" : ""}`;
    row.setAttribute("aria-label", `Ask why: ${said}`);
    return row;
  });
  const head = div(
    "gin-choices-head",
    h("small", {}, inSymbols(heading)),
    h("small", {}, "points"),
  );
  return [head, ...listed];
}
