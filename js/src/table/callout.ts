// A remark from Python, laid over whichever part of the felt has the least to show.

import { inSymbols } from "../cards";
import { button, div, h, refill, setAttributes, setShown, setText } from "../dom";
import { ME, type Command } from "../scene";
import type { Stage } from "./stage";

export class CalloutBox {
  private readonly title = h("b");
  private readonly text = h("span");
  private readonly replies = div("gin-replies");
  readonly element = div("gin-callout", div("", this.title, " ", this.text), this.replies);

  constructor(private readonly send: (command: Command) => void) {}

  paint({ callout, round, dealt }: Stage): void {
    // It speaks of the table as Python has it, so it waits for the computer's moves to be shown.
    const shown =
      dealt && callout !== null && (round.turn === ME || round.turn === null || !!round.openHand);
    setShown(this.element, shown);
    if (!callout) return;
    setAttributes(this.element, { "data-low": !!(round.knock ?? round.openHand ?? round.ending) });
    setText(this.title, inSymbols(callout.title));
    setText(this.text, inSymbols(callout.text));
    const replies = callout.replies.map(({ label, command }, at) => {
      const key = h("kbd", { "aria-hidden": "true" }, String(at + 1));
      const element = button("gin-button", () => this.send(command), label, key);
      setAttributes(element, { "data-command": JSON.stringify(command) });
      return element;
    });
    refill(this.replies, replies);
  }
}
