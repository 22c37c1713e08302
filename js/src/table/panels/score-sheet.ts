// Every hand of the match; at its end, each addition and the winner.

import { button, div, h, setAttributes, setShown, setText } from "../../dom";
import { ME, THEM, type Command, type Scene } from "../../scene";
import { scoreOf, type Stage } from "../stage";
import { capitalised, verdict } from "../words";
import type { Panel, PanelControls } from "./panel";

export const sameAgain = ({ level, rules }: Scene): Command => ({
  action: "new match",
  level,
  rules,
});

function line(name: string, amounts: (number | string)[], kind?: string): HTMLElement {
  const cells = amounts.map((amount) => h("td", {}, String(amount)));
  return h("tr", { class: kind }, h("th", { scope: "row" }, name), ...cells);
}

export class ScoreSheet implements Panel {
  readonly element = h("table", { class: "gin-sheet" });
  readonly growsDown = true;
  readonly footer: HTMLElement;
  private readonly verdict = div("gin-verdict");
  private stage: Stage | undefined;

  constructor(controls: PanelControls) {
    const again = () => {
      if (this.stage) controls.send(sameAgain(this.stage));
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
    const { result, sheet } = (this.stage = stage);
    const heads = ["Hand", ...stage.names].map((name) => h("th", { scope: "col" }, name));
    const hands = sheet.map(([winner, points, kind], at) =>
      line(
        `${at + 1}. ${capitalised(kind)}`,
        [ME, THEM].map((seat) => (seat === winner ? points : "")),
      ),
    );
    const sums = result
      ? [
          ...result.additions.map(([name, amounts], at) =>
            line(name, amounts, at ? undefined : "gin-subtotal"),
          ),
          line("Total", result.totals, "gin-total"),
        ]
      : [line(`Hand points, of ${stage.rules.target}`, scoreOf(stage), "gin-total")];
    this.element.replaceChildren(
      h("thead", {}, h("tr", {}, ...heads)),
      h("tbody", {}, ...hands, ...sums),
    );
    setShown(this.footer, result !== null);
    setText(this.verdict, result ? verdict(stage, result) : "");
    return result ? "Final score" : "Score sheet";
  }
}
