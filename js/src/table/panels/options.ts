// Preferences take effect at once. The level and the rules need a new match, so they ask first.

import { button, div, h, setAttributes, setOptions, setShown, setText } from "../../dom";
import type { Preferences, Rules } from "../../scene";
import { PAUSE_MS } from "../pacer";
import { scoreOf, type Stage } from "../stage";
import { capitalised } from "../words";
import type { Panel, PanelControls } from ".";

const TARGETS = ["100", "250"];
const BONUS_SETS = ["25, 25, 25", "20, 10, 20"];
const SWITCHES = {
  coach: "Coach: stop me before a costly move",
  fourColour: "Four-colour deck",
  effects: "Sound effects",
  music: "Music",
  save: "Save my matches",
};

const bonusesOf = (rules: Rules) =>
  `${rules.gin_bonus}, ${rules.undercut_bonus}, ${rules.line_bonus}`;
const field = (label: string, control: HTMLElement) =>
  h("label", { class: "gin-field" }, h("span", {}, label), control);
const checkbox = () => h("input", { type: "checkbox" });

/** A value given from Python joins the usual ones. */
function fill(menu: HTMLSelectElement, usual: string[], value: string, ownLabel = value): void {
  const options = usual.map((name): [string, string] => [name, capitalised(name)]);
  setOptions(menu, usual.includes(value) ? options : [...options, [value, ownLabel]]);
  menu.value = value;
}

export class Options implements Panel {
  readonly element: HTMLElement;
  readonly footer: HTMLElement;
  private readonly level = h("select");
  private readonly target = h("select");
  private readonly bonuses = h("select");
  private readonly oklahoma = checkbox();
  private readonly bigGin = checkbox();
  private readonly pace = h("select");
  private readonly switches = (Object.keys(SWITCHES) as (keyof typeof SWITCHES)[]).map((name) => ({
    name,
    box: checkbox(),
  }));
  private readonly question = h("div", { role: "alert" });
  private stage: Stage | undefined;
  private asking = false;

  constructor(private readonly controls: PanelControls) {
    const match = div(
      "gin-fields",
      field("Level", this.level),
      field("Target", this.target),
      field("Bonuses: gin, undercut, line", this.bonuses),
      field("Oklahoma", this.oklahoma),
      field("Big Gin", this.bigGin),
    );
    match.addEventListener("change", () => this.propose());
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
    if (stage.deal !== this.stage?.deal && !this.asking) this.showMatch(stage);
    this.stage = stage;
    fill(this.pace, Object.keys(PAUSE_MS), preferences.pace);
    for (const { name, box } of this.switches) box.checked = preferences[name];
    return "Options";
  }

  private showMatch({ level, levels, names, rules }: Stage): void {
    fill(this.level, levels, level ?? "", names[1]);
    fill(this.target, TARGETS, String(rules.target));
    fill(this.bonuses, BONUS_SETS, bonusesOf(rules));
    this.oklahoma.checked = rules.oklahoma;
    this.bigGin.checked = rules.big_gin;
  }

  private propose(): void {
    if (!this.stage) return;
    if (this.stage.untouched && !this.stage.practice) {
      this.startMatch(this.stage);
      return;
    }
    const [mine, theirs] = scoreOf(this.stage);
    const question = this.stage.result
      ? "Clear the score sheet, and start a new match?"
      : `Abandon this match, at ${mine} to ${theirs}, for a new one?`;
    this.asking = true;
    setShown(this.footer, true);
    setText(this.question, question);
  }

  private answer(agreed: boolean): void {
    this.asking = false;
    setShown(this.footer, false);
    if (!this.stage) return;
    if (agreed) {
      this.startMatch(this.stage);
      this.controls.close();
    } else {
      this.showMatch(this.stage);
    }
  }

  private startMatch({ rules }: Stage): void {
    const [gin = 0, undercut = 0, line = 0] = this.bonuses.value.split(",").map(Number);
    this.controls.send({
      action: "new match",
      level: this.level.value || null,
      rules: {
        ...rules,
        target: Number(this.target.value),
        gin_bonus: gin,
        undercut_bonus: undercut,
        line_bonus: line,
        oklahoma: this.oklahoma.checked,
        big_gin: this.bigGin.checked,
      },
    });
  }
}
