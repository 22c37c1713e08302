// The buttons that make no move: Hint and Cover by my hand, and the strip over a practice hand.

import type { Send } from "../basics";
import { button, div, h, setAttributes, setShown, setText } from "../dom";
import { icon } from "./icons";
import type { Stage } from "./stage";

export interface AidControls {
  togglePractice(): void;
  undo(): void;
  send: Send;
}

export class Aids {
  readonly element: HTMLElement;
  private readonly hint: HTMLElement;
  private readonly cover: HTMLElement;

  /** `more` takes Hint's place at a table by link. */
  constructor(send: Send, more: HTMLElement) {
    const aid = (action: "hint" | "cover", name: string) => {
      const element = button("gin-tool", () => send({ action }), icon(action), h("span", {}, name));
      setAttributes(element, { "aria-label": name, title: name });
      return element;
    };
    this.hint = aid("hint", "Hint");
    this.cover = aid("cover", "Cover");
    this.hint.append(h("kbd", { "aria-hidden": "true" }, "I"));
    this.element = div("gin-aids", this.cover, this.hint, more);
  }

  paint({ study, seating, round, reasoning, linked }: Stage): void {
    const isInPlay = !study && !round.ending && !round.covered && !reasoning?.round;
    setShown(this.hint, isInPlay && seating !== "bots" && !linked);
    setShown(this.cover, isInPlay && seating === "people" && !round.openHand);
  }
}

export class PracticeStrip {
  readonly element: HTMLElement;
  private readonly note = div("gin-practice-note");
  private readonly undo: HTMLElement;
  private readonly guide: HTMLElement;
  private readonly leave: HTMLElement;

  constructor(controls: AidControls) {
    const startGuide = () => controls.send({ action: "guide", part: 0 });
    this.undo = button("gin-button", () => controls.undo(), "Undo");
    this.guide = button("gin-button", startGuide, "Guide me");
    this.leave = button("gin-button", () => controls.togglePractice());
    this.element = div("gin-practice", this.note, this.undo, this.guide, this.leave);
  }

  paint({ practice, playout, canUndo }: Stage): void {
    setShown(this.element, practice);
    if (!practice) return;
    setText(this.note, playout ? "This does not change the record." : "Practice: not scored.");
    setShown(this.guide, !playout);
    setText(this.leave, playout ? "Back to the study" : "End practice");
    setAttributes(this.undo, {
      "aria-disabled": !canUndo && "true",
      title: canUndo ? null : "You have made no move to take back.",
    });
  }
}
