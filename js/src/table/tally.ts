// A number that can be counted up to its value.

import { h, setText } from "../dom";

const COUNTING_MS = 700;

export class Tally {
  readonly element = h("b");
  private value: number | undefined;
  private frame = 0;

  /** With `count`, it rises from that number, and starts after that many milliseconds. */
  show(value: number, count?: { from?: number; after: number }): void {
    const from = count?.from ?? this.value ?? value;
    if (value === this.value && count?.from === undefined) return;
    this.value = value;
    cancelAnimationFrame(this.frame);
    if (!count || from >= value) {
      setText(this.element, String(value));
      return;
    }
    const start = performance.now() + count.after;
    const step = () => {
      const share = Math.min(Math.max(performance.now() - start, 0) / COUNTING_MS, 1);
      setText(this.element, String(Math.round(from + (value - from) * share)));
      if (share < 1) this.frame = requestAnimationFrame(step);
    };
    step();
  }
}
