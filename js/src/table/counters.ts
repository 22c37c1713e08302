// My deadwood, and what the selection would leave. An open hand opposite has a counter too.

import { ME, THEM } from "../basics";
import { div, h, setAttributes, setShown, setText } from "../dom";
import { isHeld } from "./rows";
import { deadwoodAfter, type Selection } from "./selection";
import type { Stage } from "./stage";

const count = (label: string) =>
  h("output", { class: "gin-count", "aria-label": label, "aria-live": "off" });

export class Counters {
  private readonly theirName = div("gin-count-name");
  private readonly theirs = count("The other hand's deadwood");
  private readonly far = div("gin-counter", this.theirName, this.theirs);
  private readonly myName = div("gin-count-name");
  private readonly held = count("Deadwood");
  private readonly after = count("Deadwood left");
  private readonly near = div("gin-counter", this.myName, div("", this.held, this.after));
  private readonly limit = div("gin-limit");
  readonly element = div("gin-tally", div("gin-counters", this.far, this.near), this.limit);

  paint(stage: Stage, selection: Selection): void {
    const { round, players, dealt } = stage;
    const open = round.knock?.seat === THEM ? null : round.openHand;
    const whose = (seat: 0 | 1) =>
      stage.you === seat ? "Your deadwood" : `${players[seat].name}'s deadwood`;
    setShown(this.element, !round.ending);
    setAttributes(this.element, { "data-both": !!round.openHand });
    setShown(this.far, !!open);
    setText(this.theirName, whose(THEM));
    setText(this.theirs, String(open?.deadwood ?? ""));

    const left = deadwoodAfter(round, selection);
    const isLow = (left ?? round.hand.deadwood) <= round.knockLimit;
    setShown(this.near, isHeld(round));
    setAttributes(this.near, { "data-low": isLow && dealt && !round.knock });
    setText(this.myName, open ? whose(ME) : "Deadwood");
    setText(this.held, dealt ? String(round.hand.deadwood) : "–");
    setShown(this.after, left !== undefined);
    setText(this.after, String(left ?? ""));
    setShown(this.limit, !round.covered && !round.knock);
    setText(this.limit, round.knockLimit ? `Knock limit ${round.knockLimit}` : "Gin only");
  }
}
