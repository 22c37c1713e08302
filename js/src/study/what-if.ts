// The form that changes the score, the stock, the dead cards or their takes, for Expert to judge.

import { inSymbols } from "../cards";
import { button, div, h, setAttributes, setShown, setText } from "../dom";
import type { Send } from "../basics";
import type { Supposition } from "../protocol";

const LABELS: Required<Supposition> = {
  mine: "My score",
  theirs: "Their score",
  stock: "Stock",
  dead: "Dead cards",
  took: "They took",
};

export class WhatIf {
  readonly element: HTMLElement;
  private readonly boxes;
  private readonly refusal = h("p", { class: "gin-mend" });
  private shown = "";

  constructor(send: Send) {
    this.boxes = (Object.keys(LABELS) as (keyof Supposition)[]).map((name) => {
      const inputmode = name === "dead" || name === "took" ? "text" : "numeric";
      const box = h("input", { type: "text", inputmode, spellcheck: "false" });
      box.addEventListener("keydown", (event) => {
        if (event.key === "Enter" && !event.shiftKey) ask();
      });
      return { name, box, label: h("label", {}, h("small", {}, LABELS[name]), box) };
    });
    const ask = () => {
      const form = Object.fromEntries(this.boxes.map(({ name, box }) => [name, box.value]));
      send({ action: "what if", form });
    };
    const reset = () => {
      this.shown = "";
      send({ action: "what if", form: {} });
    };
    const labels = this.boxes.map(({ label }) => label);
    const asking = button("gin-button", ask, "Ask Expert");
    setAttributes(asking, { "data-primary": true });
    this.element = h(
      "details",
      { class: "gin-fold gin-what-if" },
      h("summary", {}, "What if…?"),
      div("gin-pair", ...labels.slice(0, 3)),
      ...labels.slice(3),
      this.refusal,
      div("gin-buttons", asking, button("gin-button", reset, "Back to the real hand")),
    );
  }

  /** What has been typed stays until Python has something new to show. */
  paint(supposition: Supposition | null, refusal: string | null): void {
    setShown(this.element, supposition !== null);
    setText(this.refusal, inSymbols(refusal ?? ""));
    if (!supposition || JSON.stringify(supposition) === this.shown) return;
    this.shown = JSON.stringify(supposition);
    const idle = this.boxes.filter(({ box }) => !box.matches(":focus"));
    for (const { name, box } of idle) box.value = inSymbols(supposition[name] ?? "");
  }
}
