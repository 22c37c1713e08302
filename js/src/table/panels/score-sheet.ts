// Every hand of the match; at its end, each addition and the winner.

import { button, div, h, refill, setAttributes, setShown, setText } from "../../dom";
import type { BoardCommand } from "../../protocol";
import { sheetTable } from "../../sheet";
import type { Stage } from "../stage";
import type { Panel, PanelControls } from "./panel";
import { RatingBox } from "./rating";

export const SAME_AGAIN: BoardCommand = { action: "new match", level: null, rules: {} };

export class ScoreSheet implements Panel {
  readonly element: HTMLElement;
  readonly growsDown = true;
  readonly footer: HTMLElement;
  private readonly verdict = div("gin-verdict");
  private readonly hands = div("");
  private readonly rating: RatingBox;

  constructor(controls: PanelControls) {
    this.rating = new RatingBox(controls, "match");
    this.element = div("", this.hands, this.rating.element);
    const again = () => {
      controls.send(SAME_AGAIN);
      controls.close();
    };
    const newMatch = button(
      "gin-button",
      again,
      "New match",
      h("kbd", { "aria-hidden": "true" }, "N"),
    );
    setAttributes(newMatch, { "data-primary": true });
    const review = () => {
      controls.send({ action: "review" });
      controls.close();
    };
    this.footer = div(
      "gin-question",
      this.verdict,
      div("gin-buttons", button("gin-button", review, "Review"), newMatch),
    );
  }

  paint(stage: Stage): string {
    const { sheet, seating, study } = stage;
    refill(this.hands, sheet ? [sheetTable(sheet)] : []);
    this.rating.paint(stage, !!sheet?.result && seating !== "bots" && !study);
    setShown(this.footer, !!sheet?.result);
    setText(this.verdict, sheet?.result?.verdict ?? "");
    return sheet?.result ? "Final score" : "Score sheet";
  }
}
