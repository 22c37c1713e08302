// How a move, its mark and its notes are written, in the list and under the board.

import { inSymbols } from "../cards";
import { h } from "../dom";
import type { ListedMove, Note } from "../protocol";

export const MARKS: Record<string, string> = {
  "!!": "brilliant",
  "!": "good",
  "!?": "interesting",
  "?!": "doubtful",
  "?": "a mistake",
  "??": "a blunder",
};
const SUITS: Record<string, string> = { "♣": "c", "♦": "d", "♥": "h", "♠": "s" };

/** Text that is in symbols already, with each card in its suit's colour. */
export const coloured = (text: string) =>
  text
    .split(/((?:10|[2-9JQKA])[♣♦♥♠])/)
    .map((words, at) =>
      at % 2 ? h("b", { "data-suit": SUITS[words.slice(-1)] }, words) : new Text(words),
    );

export const badge = (mark: string) =>
  h("span", { class: "gin-mark", "data-mark": mark, title: MARKS[mark] }, mark);

export const deedOf = ({ text, mark }: ListedMove): Node[] => [
  ...coloured(inSymbols(text)),
  ...(mark ? [new Text(" "), badge(mark)] : []),
];

export const noteOf = ({ kind, author, text }: Note) =>
  h(
    "p",
    { class: `gin-remark gin-${kind}-note` },
    ...(author ? [h("bdi", {}, `${author}:`), " "] : []),
    ...coloured(text),
  );
