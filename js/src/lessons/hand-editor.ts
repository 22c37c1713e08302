// Three ways to fill a hand: type it, pick it from the deck, or deal it.

import { cardsOf, DECK, inSymbols } from "../cards";
import { DeckPicker } from "../deck-picker";
import { button, div, h, setAttributes, setShown } from "../dom";
import type { CardRow, Send, Which } from "../basics";
import type { InspectorCommand } from "../protocol";

export class HandEditor {
  readonly element: HTMLElement;
  private readonly box: HTMLInputElement;
  private readonly picker: DeckPicker;
  private readonly pick = button(
    "gin-button",
    () => this.showPicker(this.picker.element.hasAttribute("hidden")),
    "Pick",
  );
  private shown: CardRow | undefined;

  constructor(which: Which, label: string, send: Send<InspectorCommand>) {
    this.box = h("input", {
      type: "text",
      "aria-label": label,
      placeholder: `${label}, like 7h 8h 9h`,
      autocapitalize: "off",
      spellcheck: "false",
    });
    this.box.addEventListener("input", () => send({ action: "type", which, text: this.box.value }));
    this.picker = new DeckPicker((card) => send({ action: "pick", which, card }));
    this.showPicker(false);
    const deal = button("gin-button", () => send({ action: "deal", which }), "Deal");
    const clear = button(
      "gin-button",
      () => send({ action: "type", which, text: (this.box.value = "") }),
      "Clear",
    );
    this.element = div(
      "gin-page-part",
      div("gin-buttons gin-toolbar", this.box, this.pick, deal, clear),
      this.picker.element,
    );
  }

  showPicker(shown: boolean): void {
    setShown(this.picker.element, shown);
    setAttributes(this.pick, { "aria-pressed": String(shown) });
  }

  paint(cards: CardRow, elsewhere: CardRow): void {
    // What is being typed is left alone: it may be half a card.
    if (cards !== this.shown && !this.box.matches(":focus")) this.box.value = inSymbols(cards);
    this.shown = cards;
    const [held, taken] = [cardsOf(cards), cardsOf(elsewhere)];
    this.picker.paint(
      DECK.filter((card) => held.includes(card) || !taken.includes(card)),
      held,
    );
  }
}
