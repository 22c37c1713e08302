// The bar above the felt: the score, who dealt, the knock limit and the menu.

import { button, div, h, setAttributes, setShown, setText } from "../dom";
import { ME, THEM, type Seat } from "../basics";
import type { BoardCommand } from "../protocol";
import type { PanelName } from "./panels/panel";
import type { Stage } from "./stage";
import { StudyMenu } from "../study/menu";

export interface HeaderControls {
  open(panel: PanelName): void;
  togglePractice(): void;
  undo(): void;
  send(command: BoardCommand): void;
}

class Score {
  private readonly name = h("span", { class: "gin-name" });
  private readonly dealer = h("span", { class: "gin-dealer" }, "dealt");
  private readonly points = h("b");
  private readonly target = h("span", { class: "gin-target" });
  private readonly bar = div("gin-progress");
  readonly element = div(
    "gin-score",
    div(
      "gin-score-line",
      this.name,
      this.dealer,
      h("span", { class: "gin-points" }, this.points, this.target),
    ),
    this.bar,
  );

  constructor(private readonly seat: Seat) {}

  paint(stage: Stage): void {
    const points = stage.tally.score[this.seat];
    setText(this.name, stage.names[this.seat]);
    setShown(this.dealer, stage.round.dealer === this.seat && stage.study?.here !== null);
    setText(this.points, String(points));
    setText(this.target, ` / ${stage.rules.target}`);
    setAttributes(this.bar, { style: `--share:${Math.min(points / stage.rules.target, 1)}` });
  }
}

export class Header {
  private readonly scores = [new Score(ME), new Score(THEM)];
  private readonly game = div("gin-game");
  private readonly match = div(
    "gin-scores",
    ...this.scores.map((score) => score.element),
    this.game,
  );
  private readonly hint: HTMLElement;
  private readonly cover: HTMLElement;
  private readonly practiceNote = h("span");
  private readonly practice: HTMLElement;
  private readonly guide: HTMLElement;
  private readonly options: HTMLElement;
  private readonly undo: HTMLElement;
  private readonly practiceSwitch: HTMLElement;
  private readonly menu: HTMLElement;
  private readonly studyMenu: StudyMenu;
  readonly element: HTMLElement;

  constructor(controls: HeaderControls) {
    const opener = (panel: PanelName, label: string) =>
      button("gin-menu-item", () => controls.open(panel), label);
    this.undo = button("gin-button", () => controls.undo(), "Undo");
    this.guide = button(
      "gin-button",
      () => controls.send({ action: "guide", part: 0 }),
      "Guide me",
    );
    this.practice = div("gin-practice", this.undo, this.guide, this.practiceNote);
    this.practiceSwitch = button("gin-menu-item", () => controls.togglePractice());
    this.studyMenu = new StudyMenu((command) => controls.send(command));
    this.hint = button("gin-menu-item", () => controls.send({ action: "hint" }), "Hint");
    this.cover = button("gin-menu-item", () => controls.send({ action: "cover" }), "Cover");
    this.options = opener("options", "Options");
    this.menu = div(
      "gin-menu",
      this.hint,
      opener("score", "Score"),
      opener("moves", "Moves"),
      opener("rules", "Rules"),
      this.practiceSwitch,
      this.cover,
      this.options,
    );
    this.element = div("gin-header", this.match, this.practice, this.menu, this.studyMenu.element);
  }

  paint(stage: Stage): void {
    for (const score of this.scores) score.paint(stage);
    setShown(this.menu, !stage.study);
    setShown(this.game, stage.tally.game !== null);
    setText(this.game, `Game ${stage.tally.game ?? ""}`);
    setShown(this.hint, stage.seating !== "bots");
    setShown(this.practiceSwitch, stage.seating === "computer");
    setShown(this.cover, stage.seating === "people" && !stage.round.openHand);
    this.studyMenu.paint(stage.study);
    setShown(this.match, !stage.practice);
    setShown(this.practice, stage.practice);
    for (const part of [this.guide, this.options]) setShown(part, !stage.playout);
    const dealt = `Not scored. ${stage.names[stage.round.dealer]} dealt.`;
    setText(this.practiceNote, stage.playout ? "The record stays as it is." : dealt);
    setAttributes(this.undo, {
      "aria-disabled": !stage.canUndo && "true",
      title: stage.canUndo ? null : "You have made no move to take back.",
    });
    setText(
      this.practiceSwitch,
      stage.playout ? "Back to the study" : stage.practice ? "Back to match" : "Practice",
    );
  }
}
