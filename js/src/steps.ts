// Steps of reasoning, one at a time.

import { inSymbols } from "./cards";
import { button, div, h, refill, setAttributes, setShown, setText } from "./dom";
import { drawn } from "./figures";
import type { Reasoning } from "./scene";

export class Steps {
  private readonly title = h("b");
  private readonly text = h("span");
  private readonly figure = div("gin-figure");
  private readonly count = div("");
  private readonly back = button("gin-button", () => this.turn(-1), "Back");
  private readonly on = button("gin-button", () => this.turn(1), "Next step");
  readonly element = div(
    "gin-step",
    h("p", { "aria-live": "polite" }, this.title, " ", this.text),
    this.figure,
  );
  readonly pager = div("gin-question", this.count, this.back, this.on);
  private reasoning: Reasoning | null = null;
  private at = 0;

  show(reasoning: Reasoning | null, otherwise = ""): void {
    if (JSON.stringify(reasoning) !== JSON.stringify(this.reasoning)) this.at = 0;
    this.reasoning = reasoning;
    const steps = reasoning?.steps ?? [];
    const step = steps[this.at];
    setText(this.title, step ? `${step.title}.` : "");
    setText(this.text, inSymbols(step?.text ?? otherwise));
    setShown(this.figure, step !== undefined);
    refill(this.figure, step ? [drawn(step.figure)] : []);
    setShown(this.pager, steps.length > 1);
    setText(this.count, `Step ${this.at + 1} of ${steps.length}`);
    setAttributes(this.back, { "aria-disabled": this.at === 0 && "true" });
    setAttributes(this.on, {
      "aria-disabled": this.at === steps.length - 1 && "true",
      "data-primary": true,
    });
  }

  turn(pages: number): void {
    if (this.reasoning?.steps[this.at + pages]) this.at += pages;
    this.show(this.reasoning);
  }
}
