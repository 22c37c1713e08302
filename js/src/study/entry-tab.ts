// Entering a hand from a real table. Clicks on the deck and the keyboard fill the same box.

import { cardsOf, DECK, inSymbols } from "../cards";
import { commandButton } from "../controls";
import { DeckPicker } from "../deck-picker";
import { button, div, h, refill, setShown, setText } from "../dom";
import type { Card, Send } from "../basics";
import type { EntryScene } from "../protocol";
import { DealForm } from "./deal-form";

const ONE_CARD = /^\s*(10|[2-9tjqka])[cdhs]$/i;

export class EntryTab {
  readonly element: HTMLElement;
  private readonly prompt = h("p", { class: "gin-asking", "aria-live": "polite" });
  private readonly box = h("input", {
    type: "text",
    "aria-label": "Cards or a move",
    placeholder: "Type a card, like Kc, or a move",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  private readonly refusal = h("p", { class: "gin-mend", "aria-hidden": "true" });
  private readonly buttons = div("gin-buttons");
  private readonly picker = new DeckPicker((card) => this.pick(card));
  private readonly dealForm: DealForm;
  private entry: EntryScene | undefined;
  private more = "";
  /** Kept until it is accepted, so that a slip can be mended and need not be typed again. */
  private sent: { text: string; more: string; revision: number } | undefined;
  private revision = 0;

  constructor(private readonly send: Send) {
    this.dealForm = new DealForm(send);
    this.element = div(
      "gin-tab-body gin-scrolls",
      this.prompt,
      this.box,
      this.refusal,
      this.buttons,
      this.picker.element,
      this.dealForm.element,
    );
    this.box.addEventListener("input", () => {
      // Where one card is a whole answer, its two keys are enough.
      if (this.entry?.single && ONE_CARD.test(this.box.value)) this.submit(this.box.value);
      else this.refresh();
    });
    this.box.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !event.shiftKey && this.words.length)
        this.submit(this.box.value);
    });
  }

  paint(entry: EntryScene, players: string[], revision: number, refusal: string | null): void {
    if (this.sent && refusal && revision === this.sent.revision && !this.box.value) {
      [this.box.value, this.more] = [this.sent.text, this.sent.more];
      this.sent = undefined;
    }
    setText(this.refusal, inSymbols(refusal ?? ""));
    setShown(this.refusal, refusal !== null);
    this.dealForm.paint(entry.dealt, players);
    [this.entry, this.revision] = [entry, revision];
    this.refresh();
  }

  private get words(): string[] {
    return this.box.value.split(/\s+/).filter(Boolean);
  }

  private refresh(): void {
    const { entry, words } = this;
    if (!entry) return;
    if (words.length === 0) this.more = "";
    setText(this.prompt, inSymbols(this.more || entry.prompt));
    this.picker.paint(this.more ? DECK : cardsOf(entry.cards), words);
    const press = (label: string, onPress: () => void) =>
      button("gin-button", onPress, inSymbols(label));
    const choose = ({ text, more }: EntryScene["buttons"][number]) =>
      more ? this.begin(text, more) : this.submit(text);
    const offered = entry.buttons.map((one) => commandButton(choose, one, inSymbols(one.label)));
    const dealers = [
      press("I dealt", () => this.submit(this.box.value, 0)),
      press("They dealt", () => this.submit(this.box.value, 1)),
    ];
    const enter = press("Enter that", () => this.submit(this.box.value));
    const confirming = entry.deal && !this.more ? dealers : [enter];
    const idle = entry.deal ? [...dealers, ...offered] : offered;
    refill(this.buttons, words.length ? confirming : idle);
  }

  private begin(text: string, more: string): void {
    [this.box.value, this.more] = [text, more];
    this.refresh();
    this.box.focus();
  }

  private pick(card: Card): void {
    const { words } = this;
    if (this.entry?.single && words.length === 0) {
      this.send({ action: "enter", text: card });
      return;
    }
    const picked = words.includes(card) ? words.filter((word) => word !== card) : [...words, card];
    this.box.value = picked.map((word) => `${word} `).join("");
    this.refresh();
  }

  private submit(text: string, dealer?: 0 | 1): void {
    this.sent = { text: this.box.value, more: this.more, revision: this.revision };
    this.box.value = "";
    this.send(dealer === undefined ? { action: "enter", text } : { action: "deal", text, dealer });
    this.refresh();
  }
}
