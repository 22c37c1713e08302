// The bar below the felt: whether the table has the keyboard, and its main keys.

import { button, div, h, setShown } from "../dom";
import type { HeaderControls } from "./header";
import type { Stage } from "./stage";

const key = (name: string) => h("kbd", {}, name);
const tip = (...parts: (Node | string)[]) => h("span", { class: "gin-wide" }, ...parts);

export class Footer {
  private readonly playing = div(
    "gin-tips",
    tip(key("←"), key("→"), " select"),
    tip(key("T"), " take"),
    tip(key("D"), " draw, discard"),
    tip(key("K"), " knock"),
  );
  private readonly studying = div("gin-tips", h("span", {}, key("←"), key("→"), " step"));
  private readonly highScores: HTMLElement;
  private readonly keys: HTMLElement;
  readonly element: HTMLElement;

  constructor(controls: HeaderControls) {
    const showScores = () => controls.send({ action: "high scores", page: 0 });
    this.highScores = button("gin-menu-item", showScores, "High scores");
    this.keys = button("gin-menu-item", () => controls.open("keys"), "All keys ", key("?"));
    this.element = div(
      "gin-footer",
      div("gin-unfocused", "Click here to use the keys"),
      div("gin-focused", h("b", {}, "Keyboard on"), this.playing, this.studying),
      this.highScores,
      this.keys,
    );
  }

  paint({ study, seating, round, playout }: Stage): void {
    const isPlayed = !study && seating !== "bots";
    setShown(this.playing, isPlayed && !round.covered);
    setShown(this.highScores, isPlayed && !playout);
    setShown(this.keys, !study?.page);
    setShown(this.studying, study !== null);
  }
}
