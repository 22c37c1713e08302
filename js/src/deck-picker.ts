// The 52 cards as a grid of buttons. It is one tab stop, and the arrow keys move within it.

import { DECK, inSymbols, inWords } from "./cards";
import { h, setAttributes } from "./dom";
import type { Card } from "./basics";

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -13, ArrowDown: 13 };

export class DeckPicker {
  readonly element = h("div", { class: "gin-picker", role: "group", "aria-label": "The deck" });
  private readonly buttons;

  constructor(onPick: (card: Card) => void) {
    this.buttons = DECK.map((card, at) => {
      const attributes = { type: "button", "data-suit": card.charAt(1), "data-pick": card };
      const element = h(
        "button",
        { ...attributes, "aria-label": inWords(card), tabindex: at ? -1 : 0 },
        inSymbols(card).slice(0, -1),
        h("span", {}, inSymbols(card).slice(-1)),
      );
      element.addEventListener("click", () => {
        if (!element.hasAttribute("aria-disabled")) onPick(card);
      });
      element.addEventListener("keydown", (event) => this.moveFocus(at, event));
      return element;
    });
    this.element.append(...this.buttons);
  }

  paint(available: Card[], picked: Card[]): void {
    DECK.forEach((card, at) => {
      const element = this.buttons[at];
      if (!element) return;
      setAttributes(element, {
        "aria-disabled": !available.includes(card) && "true",
        "aria-pressed": String(picked.includes(card)),
      });
    });
  }

  private moveFocus(from: number, event: KeyboardEvent): void {
    const step = STEPS[event.key];
    if (step === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    const next = this.buttons[(from + step + DECK.length) % DECK.length];
    for (const element of this.buttons) element.tabIndex = element === next ? 0 : -1;
    next?.focus();
  }
}
