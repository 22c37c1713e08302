// The places of the stock and the discard pile, in the middle of the felt.

import { ME } from "../basics";
import { div, h, setAttributes, setShown, setText } from "../dom";
import type { Stage } from "./stage";

const DOUBLED = "The first upcard was a spade, so this hand's points are doubled.";

const slot = (label: string) => h("div", { class: "gin-slot", role: "group", "aria-label": label });

export class Piles {
  readonly stock = slot("Stock");
  readonly pile = slot("Discard pile");
  private readonly stockCount = div("gin-pile-name");
  private readonly doubled = h("div", { class: "gin-doubled", title: DOUBLED }, "♠ ×2");
  readonly element = div(
    "gin-piles",
    ...[this.stock, this.pile, this.stockCount],
    div("gin-pile-name", "Pile", this.doubled),
  );

  paint({ round, dealt, reasoning }: Stage): void {
    const open = (move: "draw" | "take") =>
      round.turn === ME && round.refusals[move] === null && !reasoning?.round;
    setText(this.stockCount, dealt ? `Stock ${round.stock}` : "Stock");
    setAttributes(this.stock, { "data-open": open("draw") });
    setAttributes(this.pile, { "data-open": open("take") });
    setShown(this.doubled, round.doubled && dealt);
  }
}
