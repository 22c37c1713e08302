// The page while there is no table on it: one sheet of paper on the felt.

import { cardFaces, cardPicture } from "../card-art";
import { button, div, h, setAttributes, setShown, setText } from "../dom";

export interface Choice {
  label: string;
  act(): void;
  primary?: boolean;
}

export interface Notice {
  title: string;
  /** A paragraph each. */
  text?: string | string[];
  /** What is being waited for. */
  busy?: string;
  /** It goes under the text, above the choices. */
  extra?: Node[];
  choices?: Choice[];
}

const EMBLEM = ["Jh", "Qh", "Kh"];

export class Hall {
  readonly element: HTMLElement;
  private readonly title = h("h1", { tabindex: -1 });
  private readonly text = div("gin-hall-text");
  private readonly extra = div("gin-hall-extra");
  private readonly choices = div("gin-hall-choices");
  private readonly status = h("div", { class: "gin-busy", role: "status" });
  private busy = "";

  constructor() {
    const cards = EMBLEM.map((card) => h("span", { "data-suit": "h" }, cardPicture(card)));
    const sheet = div("gin-paper", this.title, this.text, this.extra, this.choices, this.status);
    this.element = div("gin gin-hall", cardFaces(), div("gin-emblem", ...cards), sheet);
  }

  show({ title, text = [], busy = "", extra = [], choices = [] }: Notice): void {
    const isNew = this.title.textContent !== title;
    setText(this.title, title);
    document.title = `${title} · Gin Rummy`;
    const paragraphs = [text].flat().filter(Boolean);
    this.text.replaceChildren(...paragraphs.map((words) => h("p", {}, words)));
    // A form that stays keeps the focus, and with it a phone's keyboard.
    const kept = this.extra.childNodes;
    if (extra.length !== kept.length || extra.some((node, at) => node !== kept[at])) {
      this.extra.replaceChildren(...extra);
    }
    this.choices.replaceChildren(...choices.map(choiceButton));
    this.busy = busy;
    this.interrupt(undefined);
    if (isNew || !this.element.matches(":focus-within")) this.focus();
  }

  /** Says that the line is down, or with nothing to say, that it is back. */
  interrupt(trouble: string | undefined): void {
    setText(this.status, trouble ?? this.busy);
    setShown(this.status, this.status.textContent !== "");
  }

  private focus(): void {
    (this.element.querySelector<HTMLElement>("input, [data-primary]") ?? this.title).focus();
    const control = document.activeElement;
    // So that a screen reader gives the notice too, and not only the control's own name.
    if (control && control !== this.title) {
      [this.title.id, this.text.id] = ["gin-hall-title", "gin-hall-text"];
      setAttributes(control, { "aria-describedby": `${this.title.id} ${this.text.id}` });
    }
  }
}

function choiceButton(choice: Choice): HTMLElement {
  const element = button("gin-button", () => choice.act(), choice.label);
  setAttributes(element, { "data-primary": choice.primary });
  return element;
}
