// A reason, or its steps one at a time, beside the table. The felt draws its marks.

import { inSymbols } from "../cards";
import { commandButton } from "../controls";
import { button, div, h, refill, setAttributes, setShown, setText } from "../dom";
import { Facts } from "../facts";
import { drawn } from "../figures";
import type { Send } from "../basics";
import type { Page, ReasoningScene } from "../protocol";
import { replyButtons } from "./callout";

export class Reasons {
  readonly facts: Facts;
  readonly element: HTMLElement;
  private readonly heading = div("gin-reason-title");
  private readonly notes = div("");
  private readonly figures = div("gin-figures");
  private readonly ranking = div("gin-ranking");
  private readonly replies = div("gin-buttons");
  private readonly count = h("small");
  private readonly back = button("gin-button", () => this.turn(-1), "Back");
  private readonly on = button("gin-button", () => this.turn(1), "Next step");
  private readonly pager = div("gin-buttons", this.count, this.back, this.on);
  private readonly body: HTMLElement;
  private pages: Page[] = [];
  private at = 0;

  /** `more` goes under the reason, above the ranking. */
  constructor(
    private readonly send: Send,
    private readonly onChange: (spoken?: string) => void,
    more: HTMLElement,
  ) {
    this.facts = new Facts(() => onChange());
    this.body = h(
      "div",
      { class: "gin-tab-body gin-scrolls", tabindex: 0 },
      ...[this.heading, this.notes, this.facts.element, more, this.figures, this.ranking],
    );
    this.element = h(
      "section",
      { class: "gin-reasons", "aria-label": "Reasons" },
      this.body,
      div("gin-reason-bar", this.pager, this.replies),
    );
  }

  /** The page on show, as it is read out. */
  get spoken(): string {
    const { title = "", text = "", facts = [] } = this.pages[this.at] ?? {};
    return [title && `${title}.`, text, ...facts.map(([fact]) => fact)].join(" ").trim();
  }

  focus(): void {
    this.body.focus({ preventScroll: true });
  }

  /** Returns whether there are pages to turn. */
  turn(pages: number): boolean {
    if (this.pages[this.at + pages]) {
      this.at += pages;
      this.body.scrollTop = 0;
      this.onChange(this.spoken);
    }
    return this.pages.length > 1;
  }

  paint(reasoning: ReasoningScene | null, otherwise: string): void {
    const { heading = "", pages = [], notes = [otherwise], replies = [] } = reasoning ?? {};
    if (JSON.stringify(pages) !== JSON.stringify(this.pages)) this.at = this.body.scrollTop = 0;
    this.pages = pages;
    const page = pages[this.at];
    setText(this.heading, inSymbols(heading));
    refill(
      this.notes,
      notes.map((note) => h("p", {}, h("small", {}, inSymbols(note)))),
    );
    this.facts.show(page);
    refill(
      this.figures,
      (page?.figures ?? []).map((figure) => div("gin-figure", drawn(figure))),
    );
    refill(this.ranking, reasoning ? this.rows(reasoning) : []);
    refill(this.replies, replyButtons(replies, this.send));
    setShown(this.pager, pages.length > 1);
    setText(this.count, `${this.at + 1} of ${pages.length}`);
    setAttributes(this.back, { "aria-disabled": this.at === 0 && "true" });
    setAttributes(this.on, {
      "aria-disabled": this.at === pages.length - 1 && "true",
      "data-primary": true,
    });
  }

  private rows({ moves }: ReasoningScene): HTMLElement[] {
    if (moves.length < 2) return [];
    const rows = moves.map(({ move, value, note, asked }) => {
      const name = h("span", {}, inSymbols(move), note && h("i", {}, ` (${note})`));
      const command = { action: "why not", move } as const;
      const row = commandButton(this.send, command, [name, h("b", {}, value)], "gin-row");
      setAttributes(row, { "aria-current": asked && "true" });
      return row;
    });
    const byCard = moves.some(({ kind }) => kind === "discard");
    return [h("small", {}, `Why not…? Pick ${byCard ? "a card, or " : ""}a move.`), ...rows];
  }
}
