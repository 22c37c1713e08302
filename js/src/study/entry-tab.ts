// Entering a hand from a real table. Clicks on the deck and the keyboard fill the same box.

import { cardsOf, DECK, inSymbols } from "../cards";
import { commandButton } from "../controls";
import { DeckPicker } from "../deck-picker";
import { button, div, h, refill, setAttributes, setShown, setText } from "../dom";
import type { Card, Send } from "../basics";
import type { EntryScene, StudyScene } from "../protocol";
import { DealForm } from "./deal-form";
import { Names } from "./names";
import { coloured } from "./written";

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
  private readonly names: Names;
  private readonly mending = div("gin-mending");
  private readonly inserted = div("gin-inserted");
  private entry: EntryScene | undefined;
  private more = "";
  /** Kept until it is accepted, so that a slip can be mended and need not be typed again. */
  private sent: { text: string; more: string; revision: number } | undefined;
  private revision = 0;
  /** Whether the box holds a refused entry that has not been touched since. */
  private isRefused = false;

  constructor(private readonly send: Send) {
    this.dealForm = new DealForm(send);
    this.names = new Names(send, ["Your name", "Their name"]);
    this.element = div(
      "gin-tab-body gin-scrolls gin-entry",
      this.names.element,
      this.mending,
      this.prompt,
      this.box,
      this.refusal,
      this.buttons,
      this.picker.element,
      this.inserted,
      this.dealForm.element,
    );
    this.box.addEventListener("input", () => {
      if (this.isRefused && !/\s/.test(this.box.value)) this.more = "";
      this.isRefused = false;
      // Where one card is a whole answer, its two keys are enough.
      if (this.entry?.single && ONE_CARD.test(this.box.value)) this.submit(this.box.value);
      else this.refresh();
    });
    this.box.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.shiftKey) return;
      if (this.words.length) this.submit(this.box.value);
      else if (this.entry?.inserted?.isWhole) send({ action: "insert" });
    });
  }

  paint(entry: EntryScene, study: StudyScene, revision: number, refusal: string | null): void {
    if (this.sent && refusal && revision === this.sent.revision && !this.box.value) {
      [this.box.value, this.more] = [this.sent.text, this.sent.more];
      this.sent = undefined;
      this.isRefused = this.box.value !== "";
      this.box.select();
    } else if (this.isRefused && revision !== this.revision) this.fill("");
    if (
      !!entry.inserted !== !!this.entry?.inserted ||
      entry.correcting !== (this.entry?.correcting ?? null)
    ) {
      // A whole knock is quicker to mend than to type again.
      this.fill(entry.correcting?.includes("keeping") ? `${entry.correcting} ` : "");
      if ((entry.inserted ?? entry.correcting) && this.element.closest(".gin:focus-within"))
        this.box.focus();
    }
    setShown(this.names.element, study.rounds === 0);
    this.names.paint(study);
    refill(this.mending, this.mendingOf(entry));
    const turns = entry.inserted?.turns ?? [];
    refill(
      this.inserted,
      turns.map((turn) => div("", ...coloured(inSymbols(turn)))),
    );
    setText(this.refusal, inSymbols(refusal ?? ""));
    setShown(this.refusal, refusal !== null);
    this.dealForm.paint(entry.dealt, study.players);
    [this.entry, this.revision] = [entry, revision];
    this.refresh();
  }

  private mendingOf({ correcting, inserted }: EntryScene): Node[] {
    const cancel = commandButton(this.send, { action: "stop mending" }, "Cancel");
    if (correcting) {
      const move = inSymbols(correcting.replace(/ keeping.*/, ""));
      return [h("p", {}, "Correcting “", ...coloured(move), "”"), cancel];
    }
    if (!inserted) return [];
    const insert = commandButton(this.send, { action: "insert" }, "Insert");
    setAttributes(insert, { "data-primary": true, "aria-disabled": !inserted.isWhole && "true" });
    return [h("p", {}, "Turns left out"), insert, cancel];
  }

  private fill(text: string): void {
    [this.box.value, this.isRefused] = [inSymbols(text), false];
  }

  /** What is in the box, with each card that it shows in symbols spelt like "Th". */
  private get words(): string[] {
    const words = this.box.value.split(/\s+/).filter(Boolean);
    return words.map((word) => DECK.find((card) => inSymbols(card) === word) ?? word);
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
    const startsAfresh = this.isRefused && entry.single && !this.more;
    refill(this.buttons, words.length && !startsAfresh ? confirming : idle);
  }

  private begin(text: string, more: string): void {
    this.fill(text);
    this.more = more;
    this.refresh();
    this.box.focus();
  }

  private pick(card: Card): void {
    if (this.isRefused && this.entry?.single && !this.more) this.fill("");
    const { words } = this;
    if (this.entry?.single && words.length === 0) {
      this.send({ action: "enter", text: card });
      return;
    }
    const picked = words.includes(card) ? words.filter((word) => word !== card) : [...words, card];
    this.fill(picked.map((word) => `${word} `).join(""));
    this.refresh();
  }

  private submit(text: string, dealer?: 0 | 1): void {
    this.sent = { text: this.box.value, more: this.more, revision: this.revision };
    this.fill("");
    this.send(dealer === undefined ? { action: "enter", text } : { action: "deal", text, dealer });
    this.refresh();
  }
}
