// The two lines over my hand: what to do now, and a note. A refusal goes to the finger instead.

import { inSymbols } from "../cards";
import { div, setAttributes, setText } from "../dom";
import type { Point } from "../drag";

export interface Said {
  prompt: string;
  note: string;
  isWarning: boolean;
  isRefusal: boolean;
}

export class Messages {
  private readonly prompt = div("gin-prompt");
  private readonly note = div("gin-note");
  readonly element = div("gin-words", this.prompt, this.note);
  /** In the window. Undefined if the last thing pressed was a key, or was off the felt. */
  private finger: Point | undefined;

  followPresses(root: HTMLElement, felt: HTMLElement): void {
    const pressed = ({ target, clientX: x, clientY: y }: PointerEvent) => {
      this.finger = felt.contains(target as Node) ? { x, y } : undefined;
    };
    root.addEventListener("pointerup", pressed, true);
    root.addEventListener("keydown", () => (this.finger = undefined), true);
  }

  paint({ prompt, note, isWarning, isRefusal }: Said): void {
    setText(this.prompt, inSymbols(prompt));
    setText(this.note, inSymbols(note));
    const place = isRefusal ? this.placeOfFinger() : null;
    setAttributes(this.note, {
      "data-refusal": isWarning,
      "data-at-finger": !!place,
      style: place,
    });
  }

  private placeOfFinger(): string | null {
    const frame = this.finger && this.element.offsetParent?.getBoundingClientRect();
    if (!frame || !this.finger) return null;
    return `--x:${this.finger.x - frame.left}px;--y:${this.finger.y - frame.top}px`;
  }
}
