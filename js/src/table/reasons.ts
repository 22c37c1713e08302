// A reason, or its steps one at a time, beside the table. The felt shows its marks.

import { inSymbols } from "../cards";
import { commandButton } from "../controls";
import { button, div, h, refill, setAttributes, setShown, setText } from "../dom";
import { Facts } from "../facts";
import { drawn } from "../figures";
import type { Send } from "../basics";
import type { Page, ReasoningScene } from "../protocol";
import { ReasonBar } from "./reason-bar";

export class Reasons {
  readonly facts: Facts;
  readonly element: HTMLElement;
  private readonly heading = div("gin-reason-title");
  private readonly notes = div("gin-reason-notes");
  private readonly figures = div("gin-figures");
  private readonly ranking = div("gin-ranking");
  private readonly tip = h("p", { class: "gin-tip" });
  private readonly close = button("gin-close", () => this.send({ action: "dismiss" }), "×");
  private readonly bar: ReasonBar;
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
    this.bar = new ReasonBar(send, (pages) => this.turn(pages));
    setAttributes(this.close, { "aria-label": "Close", title: "Close (Esc)" });
    this.body = h(
      "div",
      { class: "gin-tab-body gin-scrolls", tabindex: 0 },
      ...[this.facts.element, this.tip, this.notes, more, this.figures, this.ranking],
    );
    this.element = h(
      "section",
      { class: "gin-reasons", "aria-label": "Reasons" },
      div("gin-reason-head", this.heading, this.bar.switcher, this.close),
      this.body,
      this.bar.element,
    );
  }

  /** The page on show, as it is read out. */
  get spoken(): string {
    const { title = "", text = "", facts = [], rule } = this.pages[this.at] ?? {};
    const said = [title && `${title}.`, text, ...facts.map(([fact]) => fact), rule?.text];
    return [...said, this.tip.textContent].filter(Boolean).join(" ");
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
    const {
      heading = "",
      pages = [],
      notes = [otherwise],
      tip = "",
      opensAt = 0,
    } = reasoning ?? {};
    if (JSON.stringify(pages) !== JSON.stringify(this.pages)) {
      [this.at, this.body.scrollTop] = [opensAt, 0];
    }
    this.pages = pages;
    const page = pages[this.at];
    setText(this.heading, inSymbols(heading));
    refill(
      this.notes,
      notes.map((note) => h("p", {}, h("small", {}, inSymbols(note)))),
    );
    this.facts.show(page);
    refill(this.tip, tip ? [h("b", {}, "Tip"), new Text(` ${inSymbols(tip)}`)] : []);
    setShown(this.close, reasoning?.closable ?? false);
    refill(
      this.figures,
      (page?.figures ?? []).map((figure) => div("gin-figure", drawn(figure))),
    );
    refill(this.ranking, reasoning ? this.rows(reasoning) : []);
    this.bar.paint(reasoning, this.at);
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
    const invitation = h("small", {}, `Why not…? Pick ${byCard ? "a card or " : ""}a move.`);
    return [div("gin-ranking-head", invitation, h("small", {}, "Points")), ...rows];
  }
}
