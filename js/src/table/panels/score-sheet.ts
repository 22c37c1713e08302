// Every hand of the match; at its end, each addition and the winner.

import { button, div, h, refill, setAttributes, setShown, setText } from "../../dom";
import type { BoardCommand } from "../../protocol";
import { sheetTable } from "../../sheet";
import type { Stage } from "../stage";
import type { Panel, PanelControls } from "./panel";
import { RatingBox } from "./rating";

export const sameAgain = ({ linked }: Stage): BoardCommand =>
  linked ? { action: "rematch" } : { action: "new match", level: null, rules: {} };

export class ScoreSheet implements Panel {
  readonly element: HTMLElement;
  readonly growsDown = true;
  readonly footer: HTMLElement;
  private readonly verdict = div("gin-verdict");
  private readonly hands = div("");
  private readonly rating: RatingBox;
  private readonly label = h("span");
  private readonly again: HTMLElement;
  private readonly review: HTMLElement;
  private readonly download: HTMLElement;
  private stage: Stage | undefined;

  constructor(controls: PanelControls) {
    this.rating = new RatingBox(controls, "match");
    this.element = div("", this.hands, this.rating.element);
    const leavingWith = (command: BoardCommand) => {
      controls.send(command);
      controls.close();
    };
    const again = () => this.stage && leavingWith(sameAgain(this.stage));
    this.again = button("gin-button", again, this.label, h("kbd", { "aria-hidden": "true" }, "N"));
    setAttributes(this.again, { "data-primary": true });
    this.review = button("gin-button", () => leavingWith({ action: "review" }), "Review");
    this.download = button("gin-button", () => controls.send({ action: "download" }), "Download");
    const buttons = div("gin-buttons", this.download, this.review, this.again);
    this.footer = div("gin-question", this.verdict, buttons);
  }

  paint(stage: Stage): string {
    const { sheet, seating, study, linked } = (this.stage = stage);
    setText(this.label, linked ? "Rematch" : "New match");
    setShown(this.again, linked?.canRematch ?? true);
    setShown(this.review, !linked?.whyNoReview);
    setShown(this.download, linked?.whyNoReview === null);
    refill(this.hands, sheet ? [sheetTable(sheet)] : []);
    this.rating.paint(stage, !!sheet?.result && seating !== "bots" && !study && !linked);
    setShown(this.footer, !!sheet?.result);
    setText(this.verdict, sheet?.result?.verdict ?? "");
    return sheet?.result ? "Final score" : "Score sheet";
  }
}
