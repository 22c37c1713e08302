// Preferences take effect at once. The level and the rules need a new match, so they ask first.

import { button, div, h, setAttributes, setShown, setText } from "../../dom";
import type { Preferences } from "../../scene";
import { PAUSE_MS } from "../pacer";
import { scoreOf, type Stage } from "../stage";
import type { Panel, PanelControls } from "./panel";
import { checkbox, field, fill, RuleFields } from "./rule-fields";

const SWITCHES = {
  coach: "Coach: stop me before a costly move",
  fourColour: "Four-colour deck",
  effects: "Sound effects",
  music: "Music",
  save: "Save my matches",
};

export class Options implements Panel {
  readonly element: HTMLElement;
  readonly footer: HTMLElement;
  private readonly level = h("select");
  private readonly rules: RuleFields;
  private readonly pace = h("select");
  private readonly switches = (Object.keys(SWITCHES) as (keyof typeof SWITCHES)[]).map((name) => ({
    name,
    box: checkbox(),
  }));
  private readonly question = h("div", { role: "alert" });
  private stage: Stage | undefined;
  /** From then on the panel knows better than the scene, which may be a change behind. */
  private isEdited = false;

  constructor(private readonly controls: PanelControls) {
    this.rules = new RuleFields(controls.offered, () => this.propose());
    const match = div(
      "gin-fields",
      field("Level", this.level),
      ...this.rules.leading,
      this.rules.more,
    );
    this.level.addEventListener("change", () => this.propose());
    this.pace.addEventListener("change", () =>
      controls.prefer({ pace: this.pace.value as Preferences["pace"] }),
    );
    for (const { name, box } of this.switches) {
      box.addEventListener("change", () => controls.prefer({ [name]: box.checked }));
    }
    this.element = div(
      "gin-options",
      div(
        "gin-heading",
        "The match",
        button("gin-button", () => this.propose(), "New match"),
      ),
      match,
      div("gin-heading", "The table"),
      div(
        "gin-fields",
        field("Computer's pace", this.pace),
        ...this.switches.map(({ name, box }) => field(SWITCHES[name], box)),
      ),
    );
    const agree = button("gin-button", () => this.answer(true), "Start new match");
    setAttributes(agree, { "data-primary": true });
    const decline = button("gin-button", () => this.answer(false), "Keep playing");
    this.footer = h(
      "div",
      { class: "gin-question", hidden: true },
      this.question,
      div("gin-buttons", decline, agree),
    );
  }

  paint(stage: Stage, preferences: Preferences): string {
    if (stage.deal !== this.stage?.deal && !this.isEdited) this.showMatch(stage);
    this.stage = stage;
    fill(this.pace, Object.keys(PAUSE_MS), preferences.pace);
    for (const { name, box } of this.switches) box.checked = preferences[name];
    return "Options";
  }

  private showMatch({ level, names, rules }: Stage): void {
    fill(this.level, this.controls.offered.levels, level ?? "", names[1]);
    this.rules.show(rules);
  }

  private propose(): void {
    if (!this.stage) return;
    this.isEdited = true;
    if (this.stage.untouched && !this.stage.practice) {
      this.startMatch();
      return;
    }
    const [mine, theirs] = scoreOf(this.stage);
    const question = this.stage.result
      ? "Clear the score sheet, and start a new match?"
      : `Abandon this match, at ${mine} to ${theirs}, for a new one?`;
    setShown(this.footer, true);
    setText(this.question, question);
  }

  private answer(agreed: boolean): void {
    setShown(this.footer, false);
    if (!this.stage) return;
    if (agreed) {
      this.startMatch();
      this.controls.close();
    } else {
      this.showMatch(this.stage);
    }
  }

  private startMatch(): void {
    const level = this.level.value || null;
    this.controls.send({ action: "new match", level, rules: this.rules.values });
  }
}
