// The boxes for the players' names, and for the name that goes before the comments.

import { div, h } from "../dom";
import type { Send } from "../basics";
import type { StudyScene } from "../protocol";

const UNNAMED = ["South", "North"];

export class Names {
  readonly element: HTMLElement;
  private readonly boxes;

  /** There is a box for each label: the two players, and then perhaps the annotator. */
  constructor(send: Send, labels = ["First player", "Second player", "Notes by"]) {
    this.boxes = labels.map((label, at) => {
      const box = h("input", { type: "text", placeholder: UNNAMED[at] });
      box.addEventListener("change", () => {
        const text = box.value;
        send(at > 1 ? { action: "annotator", text } : { action: "name", seat: at ? 1 : 0, text });
      });
      return { box, element: h("label", {}, h("small", {}, label), box) };
    });
    this.element = div("gin-names", ...this.boxes.map(({ element }) => element));
  }

  paint({ players, annotator }: StudyScene): void {
    this.boxes.forEach(({ box }, at) => {
      const name = [...players, annotator][at] ?? "";
      if (!box.matches(":focus")) box.value = name === UNNAMED[at] ? "" : name;
    });
  }
}
