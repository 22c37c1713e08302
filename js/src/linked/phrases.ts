// The set phrases: a button that lists them, and a bubble by the face of whoever has spoken.

import type { Seat, Send } from "../basics";
import { button, div, h, refill, setAttributes, setShown, setText } from "../dom";
import { Dropdown } from "../table/dropdown";
import { icon } from "../table/icons";
import type { Stage } from "../table/stage";

export const SAY_KEY = "Q";
const SHOWN_MS = 5000;

export class Phrases {
  readonly dropdown: Dropdown;
  readonly element = div("gin-phrases");

  constructor(private readonly send: Send) {
    const sign = h("kbd", { "aria-hidden": "true" }, SAY_KEY);
    this.dropdown = new Dropdown("Say something", icon("say"), h("span", {}, "Say"), sign);
  }

  paint({ linked, study }: Stage): void {
    const isHeard = !study && (linked?.other === "here" || linked?.other === "away");
    const phrases = isHeard ? linked.phrases : [];
    setShown(this.element, phrases.length > 0);
    if (phrases.length === 0) {
      this.dropdown.close();
      return;
    }
    if (!this.element.firstChild) this.element.append(this.dropdown.element);
    const items = phrases.map((phrase) => {
      const say = () => {
        this.dropdown.close();
        this.send({ action: "say", phrase });
      };
      return button("gin-menu-item", say, phrase);
    });
    refill(this.dropdown.list, items);
  }
}

export class Bubble {
  readonly element = div("gin-bubble");
  /** Undefined at first, so that a page which has just loaded does not repeat an old phrase. */
  private heard: number | null | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly seat: Seat) {
    setAttributes(this.element, { hidden: true, "aria-hidden": "true" });
  }

  paint({ linked }: Stage): void {
    const [said, heard] = [linked?.said, this.heard];
    this.heard = said?.number ?? null;
    if (said?.by !== this.seat || heard === undefined || heard === said.number) return;
    setText(this.element, said.text);
    setShown(this.element, true);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => setShown(this.element, false), SHOWN_MS);
  }
}
