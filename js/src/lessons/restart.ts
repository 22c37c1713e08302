// The button that forgets a pupil's answers, once they have said that they are sure.

import { button, div, refill } from "../dom";

export class Restart {
  readonly element = div("gin-buttons gin-restart");

  constructor(private readonly startAgain: () => void) {}

  show(isOffered: boolean): void {
    const ask = () =>
      // The one that loses nothing is where the first button was.
      refill(this.element, [
        button("gin-menu-item", this.startAgain, "Forget my answers"),
        button("gin-menu-item", () => this.show(true), "Keep my answers"),
      ]);
    refill(this.element, isOffered ? [button("gin-menu-item", ask, "Start again")] : []);
  }
}
