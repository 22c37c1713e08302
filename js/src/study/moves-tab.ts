// The round's moves and variations, and the tools to annotate the current one.

import { inSymbols, inWords } from "../cards";
import { commandButton } from "../controls";
import { button, div, h, refill, setAttributes, setShown, setText } from "../dom";
import type { Send } from "../basics";
import type { Here, ListedMove, StudyScene } from "../protocol";

const MARKS = {
  "!!": "brilliant",
  "!": "good",
  "!?": "interesting",
  "?!": "doubtful",
  "?": "a mistake",
  "??": "a blunder",
};
const SENT_EVERY_MS = 400;

export class MovesTab {
  readonly element: HTMLElement;
  private readonly list = div("gin-moves gin-scrolls");
  private readonly comment = h("textarea", {
    rows: 3,
    placeholder: "Comment",
    "aria-label": "Comment",
  });
  private readonly expertWords = h("span");
  private readonly expertNote = h(
    "p",
    { class: "gin-expert-note" },
    h("b", {}, "Expert:"),
    " ",
    this.expertWords,
  );
  private readonly tools: HTMLElement;
  private readonly marks;
  private readonly marker: HTMLElement;
  private readonly promote: HTMLElement;
  private readonly remove: HTMLElement;
  private readonly playOut: HTMLElement;
  private readonly playOn: HTMLElement;
  private here: Here | null = null;
  private unsent: { id: number; timer: ReturnType<typeof setTimeout> } | undefined;

  constructor(
    private readonly send: Send,
    toggleMarking: () => void,
  ) {
    const id = () => this.here?.id ?? 0;
    this.marks = Object.entries(MARKS).map(([mark, meaning]) => {
      const element = button("gin-button", () => send({ action: "mark", id: id(), mark }), mark);
      setAttributes(element, { "aria-label": `Mark as ${meaning}`, title: meaning });
      return { mark, element };
    });
    this.marker = button("gin-button", toggleMarking, "Highlight");
    this.promote = button("gin-button", () => send({ action: "promote", id: id() }), "Promote");
    this.remove = button("gin-button", () => send({ action: "delete", id: id() }), "Delete");
    this.playOn = button(
      "gin-button",
      () => send({ action: "computer plays", toTheEnd: true }),
      "Play on",
    );
    this.playOn.title = "Let the computer play both seats to the end of the hand";
    this.playOut = button("gin-button", () => send({ action: "play out" }), "Play it out");
    this.playOut.title = "Play this position against the computer, and then come back";
    this.tools = div(
      "gin-tools",
      this.comment,
      this.expertNote,
      div("gin-buttons", ...this.marks.map(({ element }) => element)),
      div("gin-buttons", this.marker, this.promote, this.remove),
      div("gin-buttons", this.playOut, this.playOn),
    );
    this.element = div("gin-tab-body gin-moves-tab", this.list, this.tools);
    this.comment.addEventListener("input", () => {
      this.unsent ??= { id: id(), timer: setTimeout(() => this.flush(), SENT_EVERY_MS) };
    });
    this.comment.addEventListener("blur", () => this.flush());
  }

  flush(): void {
    if (!this.unsent) return;
    const { id, timer } = this.unsent;
    this.unsent = undefined;
    clearTimeout(timer);
    this.send({ action: "comment", id, text: this.comment.value });
  }

  focusComment(): void {
    this.comment.focus();
  }

  paint({ here, players, page }: StudyScene, moves: ListedMove[], marking: boolean): void {
    const moved = here?.id !== this.here?.id;
    if (moved) this.flush();
    // While it is being typed into, the box knows better than the kernel.
    const edited = here?.comment !== this.here?.comment && !this.comment.matches(":focus");
    if (moved || edited) this.comment.value = here?.comment ?? "";
    this.here = here;
    refill(this.list, this.lines(moves, players));
    if (moved) this.scrollToCurrent();
    setShown(this.tools, here !== null && !page);
    if (!here) return;
    setShown(this.expertNote, here.expertNote !== "");
    setText(this.expertWords, inSymbols(here.expertNote));
    for (const { mark, element } of this.marks) {
      setAttributes(element, {
        "aria-pressed": String(mark === here.mark),
        "aria-disabled": !here.isMove && "true",
      });
    }
    setAttributes(this.marker, { "aria-pressed": String(marking) });
    setAttributes(this.promote, { "aria-disabled": !here.inVariation && "true" });
    setAttributes(this.remove, { "aria-disabled": !here.isMove && "true" });
    setAttributes(this.playOut, { "aria-disabled": !here.canPlayOut && "true" });
    setAttributes(this.playOn, { "aria-disabled": !here.moverKnown && "true" });
  }

  private lines(moves: ListedMove[], players: string[]): HTMLElement[] {
    const lines: HTMLElement[] = [];
    for (const { id, depth, seat, startsLine, text, comment } of moves) {
      const indent = { style: `--depth:${Math.min(depth, 6)}`, "data-variation": depth > 0 };
      const player = players[seat] ?? "";
      if (startsLine) lines.push(h("div", indent, h("small", {}, player)));
      const element = commandButton(
        this.send,
        { action: "visit", id },
        inSymbols(text),
        "gin-move",
      );
      setAttributes(element, {
        "aria-label": `${player}: ${inWords(text)}`,
        tabindex: id === this.here?.id ? 0 : -1,
        "aria-current": id === this.here?.id && "step",
      });
      lines.at(-1)?.append(element);
      if (comment) lines.push(h("p", indent, comment));
    }
    return lines;
  }

  private scrollToCurrent(): void {
    const current = this.list.querySelector<HTMLElement>("[aria-current]");
    this.list.scrollTop = current ? current.offsetTop - this.list.clientHeight / 2 : 0;
  }
}
