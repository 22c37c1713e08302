// A player, beside their hand: a face, a name, a level's rating and the score.

import { THEM, type Seat } from "../basics";
import { Face } from "../card-art";
import { div, h, setAttributes, setShown, setText } from "../dom";
import { Bubble } from "../linked/phrases";
import type { Stage } from "./stage";
import { Tally } from "./tally";

const AFTER_THE_RESULT_MS = 1100;

function presenceOf({ linked, seating, study, round }: Stage, seat: Seat): string | null {
  if (!linked || seating !== "link" || study) return null;
  if (seat === THEM && linked.other === "away") return "Away";
  return round.ending && (linked.ready[seat] || linked.rematch[seat]) ? "Ready" : null;
}

export class Plate {
  private readonly face = new Face();
  private readonly badge = h("span", { class: "gin-level" });
  private readonly dealer = h("span", { class: "gin-dealer" }, "Dealer");
  private readonly name = h("span", { class: "gin-name" });
  private readonly points = new Tally();
  private readonly target = h("span", { class: "gin-target" });
  private readonly bar = div("gin-progress");
  private readonly score = div("gin-points", this.points.element, this.target, this.bar);
  readonly element = div(
    "gin-plate",
    div("gin-portrait", this.face.element, this.badge, this.dealer),
    div("gin-score", this.name, this.score),
  );

  private readonly bubble: Bubble;

  constructor(private readonly seat: Seat) {
    this.bubble = new Bubble(seat);
    this.element.append(this.bubble.element);
  }

  paint(stage: Stage, animate: boolean): void {
    const { round, tally, rules, study } = stage;
    const { face, name, rating } = stage.players[this.seat];
    const [points, hasWon] = [tally.score[this.seat], round.ending?.winner === this.seat];
    const presence = presenceOf(stage, this.seat);
    this.face.show(face, hasWon);
    this.bubble.paint(stage);
    setAttributes(this.element, {
      "data-presence": presence?.toLowerCase(),
      "data-lit": hasWon || (stage.dealt && round.turn === this.seat),
    });
    setText(this.name, name);
    setAttributes(this.name, { title: name });
    setShown(this.badge, (presence ?? rating) !== null);
    setText(this.badge, String(presence ?? rating ?? ""));
    setAttributes(this.badge, { title: !presence && "Its rating" });
    setShown(this.dealer, round.dealer === this.seat && study?.here !== null);
    setShown(this.score, !stage.practice);
    this.points.show(points, animate ? { after: AFTER_THE_RESULT_MS } : undefined);
    setText(this.target, ` / ${rules.target}`);
    setAttributes(this.bar, { style: `--share:${Math.min(points / rules.target, 1)}` });
  }
}
