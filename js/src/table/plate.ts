// A player, beside their hand: a face, a name, a level's rating and the score.

import type { Seat } from "../basics";
import { Face } from "../card-art";
import { div, h, setAttributes, setShown, setText } from "../dom";
import type { Stage } from "./stage";
import { Tally } from "./tally";

const AFTER_THE_RESULT_MS = 1100;

export class Plate {
  private readonly face = new Face();
  private readonly rating = h("span", { class: "gin-level", title: "Its rating" });
  private readonly dealer = h("span", { class: "gin-dealer" }, "Dealer");
  private readonly name = h("span", { class: "gin-name" });
  private readonly points = new Tally();
  private readonly target = h("span", { class: "gin-target" });
  private readonly bar = div("gin-progress");
  private readonly score = div("gin-points", this.points.element, this.target, this.bar);
  readonly element = div(
    "gin-plate",
    div("gin-portrait", this.face.element, this.rating, this.dealer),
    div("gin-score", this.name, this.score),
  );

  constructor(private readonly seat: Seat) {}

  paint(stage: Stage, animate: boolean): void {
    const { round, tally, rules, study } = stage;
    const { face, name, rating } = stage.players[this.seat];
    const [points, hasWon] = [tally.score[this.seat], round.ending?.winner === this.seat];
    this.face.show(face, hasWon);
    setAttributes(this.element, {
      "data-lit": hasWon || (stage.dealt && round.turn === this.seat),
    });
    setText(this.name, name);
    setAttributes(this.name, { title: name });
    setShown(this.rating, rating !== null);
    setText(this.rating, String(rating ?? ""));
    setShown(this.dealer, round.dealer === this.seat && study?.here !== null);
    setShown(this.score, !stage.practice);
    this.points.show(points, animate ? { after: AFTER_THE_RESULT_MS } : undefined);
    setText(this.target, ` / ${rules.target}`);
    setAttributes(this.bar, { style: `--share:${Math.min(points / rules.target, 1)}` });
  }
}
