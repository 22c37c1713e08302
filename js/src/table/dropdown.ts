// A round button on the felt, and the list that it opens.

import { button, div, h, setAttributes, setShown } from "../dom";

export class Dropdown {
  readonly list = h("div", { class: "gin-dropdown", tabindex: -1, hidden: true });
  readonly element: HTMLElement;
  private readonly opener: HTMLElement;

  constructor(name: string, ...face: Node[]) {
    this.opener = button("gin-tool", () => this.show(!this.isOpen), ...face);
    setAttributes(this.opener, { "aria-label": name, title: name, "aria-expanded": "false" });
    this.element = div("gin-main-menu", this.opener, this.list);
  }

  get isOpen(): boolean {
    return !this.list.hidden;
  }

  /** For the keyboard: the first item takes the focus. */
  open(): void {
    this.show(true);
    this.step(1);
  }

  close(): void {
    this.show(false);
  }

  /** A press or the focus anywhere else closes it. */
  closeUnlessAt({ target }: Event): void {
    if (this.isOpen && !this.element.contains(target as Node)) this.close();
  }

  /** Moves the focus up or down the open list. */
  step(by: number): void {
    const stops = [...this.list.querySelectorAll<HTMLElement>("button:not([hidden])")];
    const at = stops.findIndex((stop) => stop.matches(":focus"));
    stops.at(at === -1 ? Math.min(by, 0) : (at + by) % stops.length)?.focus();
  }

  private show(isOpen: boolean): void {
    setShown(this.list, isOpen);
    setAttributes(this.opener, { "aria-expanded": String(isOpen) });
  }
}
