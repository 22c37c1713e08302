// Preferences take effect at once. The opponent and the rules need a new match, so they ask first.

import { inSymbols } from "../../cards";
import { button, div, h, rescueFocus, setAttributes, setShown, setText } from "../../dom";
import type { Pair } from "../../basics";
import type { BoardCommand, Preferences } from "../../protocol";
import type { Stage } from "../stage";
import { OpponentField } from "./opponent-field";
import type { Panel, PanelControls } from "./panel";
import { PreferenceFields } from "./preference-fields";
import { field, nameBox, RuleFields } from "../../rule-fields";

export class Options implements Panel {
  readonly element: HTMLElement;
  readonly footer: HTMLElement;
  private readonly opponent: OpponentField;
  private readonly names = [nameBox(), nameBox()] as const;
  private readonly nameFields = div(
    "",
    field("First player", this.names[0]),
    field("Second player", this.names[1]),
  );
  private readonly rules: RuleFields;
  private readonly agree = button("gin-button", () => this.answer(true), "Start new match");
  private readonly preferences: PreferenceFields;
  private readonly question = h("div", { role: "alert" });
  private readonly asking: HTMLElement;
  private readonly refusal = h("div", { class: "gin-refused", role: "alert", hidden: true });
  private stage: Stage | undefined;
  /** Until the kernel answers a change, the panel stays, so that a refusal loses nothing. */
  private awaited: { since: number; thenClose: boolean } | undefined;
  private players: Pair<string> = ["", ""];
  private pointedOut: HTMLInputElement | undefined;
  /** From then on the panel knows better than the scene, which may be a change behind. */
  private isEdited = false;
  private unanswered = "";

  constructor(private readonly controls: PanelControls) {
    this.rules = new RuleFields(controls.offered, () => this.propose());
    this.opponent = new OpponentField(controls.offered, () => this.propose());
    const match = div("gin-fields", this.opponent.element, this.nameFields, this.rules.element);
    for (const box of this.names) box.addEventListener("change", () => this.rename());
    this.preferences = new PreferenceFields(controls);
    this.element = div(
      "gin-options",
      div(
        "gin-heading",
        "The match",
        button("gin-button", () => this.askForNewMatch(), "New match"),
      ),
      match,
      this.preferences.element,
    );
    setAttributes(this.agree, { "data-primary": true });
    const decline = button("gin-button", () => this.answer(false), "Keep playing");
    this.asking = h(
      "div",
      { class: "gin-question", hidden: true },
      this.question,
      div("gin-buttons", decline, this.agree),
    );
    this.footer = div("", this.refusal, this.asking);
  }

  paint(stage: Stage, preferences: Preferences): string {
    if (stage.deal !== this.stage?.deal && !this.isEdited) this.showMatch(stage);
    this.stage = stage;
    this.preferences.paint(stage, preferences);
    if (this.awaited && this.awaited.since !== stage.revision) {
      if (this.awaited.thenClose) this.controls.close();
      this.awaited = undefined;
    }
    return "Options";
  }

  takeRefusal(reason: string): true {
    this.awaited = undefined;
    setText(this.refusal, inSymbols(reason));
    setShown(this.refusal, true);
    return true;
  }

  /** A change that has not been answered is asked about once more, and so never lost unseen. */
  mayClose(): boolean {
    // What is still being typed counts as a change only once its box is left.
    const typing = this.element.querySelector<HTMLInputElement>("input:focus");
    if (typing) rescueFocus(typing);
    const invalid = this.element.querySelector<HTMLInputElement>("input:invalid");
    if (invalid && invalid !== this.pointedOut) return (this.pointedOut = invalid).reportValidity();
    if (!this.unanswered && this.awaited?.thenClose === false) {
      this.awaited.thenClose = true;
      return false;
    }
    if (!this.unanswered) return true;
    setText(this.question, `Your change needs a new match. ${this.unanswered}`);
    this.unanswered = "";
    this.agree.focus();
    return false;
  }

  private showMatch({ level, sheet, seating, near, rules, headStart }: Stage): void {
    const [first = "", second = ""] = sheet?.names ?? [];
    this.players = seating === "computer" && near ? [second, first] : [first, second];
    this.opponent.show(level, this.players[1]);
    setShown(this.opponent.element, seating !== "bots");
    this.names.forEach((box, seat) => {
      box.value = seating === "people" ? (this.players[seat] ?? "") : `Player ${seat + 1}`;
    });
    this.rules.show(rules, headStart);
    this.showNames();
  }

  private get people(): Pair<string> | undefined {
    return this.opponent.value === "person"
      ? [this.names[0].value, this.names[1].value]
      : undefined;
  }

  private showNames(): void {
    setShown(this.nameFields, this.people !== undefined);
    const againstComputer: Pair<string> = ["you", "the computer"];
    this.rules.showNames(
      this.people ?? (this.opponent.element.hidden ? this.players : againstComputer),
    );
  }

  private propose(thenClose = false): void {
    if (!this.stage) return;
    this.isEdited = true;
    this.showNames();
    if (this.stage.untouched && !this.stage.practice) {
      this.startMatch(thenClose);
      return;
    }
    const { tally, seating, near } = this.stage;
    const [mine, theirs] = seating === "people" && near ? tally.score.toReversed() : tally.score;
    this.unanswered = this.stage.sheet?.result
      ? "Clear the score sheet, and start a new match?"
      : `Abandon this match, at ${mine} to ${theirs}, for a new one?`;
    setShown(this.asking, true);
    setText(this.question, this.unanswered);
  }

  /** Two people who are playing already keep their match. */
  private rename(): void {
    if (this.stage?.seating !== "people" || !this.people) {
      this.propose();
      return;
    }
    this.showNames();
    this.send({ action: "rename", names: this.people });
  }

  /** With nothing changed, there is nothing to lose by closing the panel. */
  private askForNewMatch(): void {
    const invalid = this.element.querySelector<HTMLInputElement>("input:invalid");
    if (invalid?.checkVisibility() && !invalid.reportValidity()) return;
    const { unanswered } = this;
    this.propose(true);
    this.unanswered = unanswered;
  }

  private answer(agreed: boolean): void {
    setShown(this.asking, false);
    this.unanswered = "";
    if (!this.stage) return;
    if (agreed) {
      this.startMatch(true);
    } else {
      setShown(this.refusal, false);
      this.showMatch(this.stage);
    }
  }

  private startMatch(thenClose = false): void {
    const level = (!this.opponent.element.hidden && this.opponent.value) || null;
    const { values: rules, headStart: score } = this.rules;
    this.send({ action: "new match", level, rules, score, names: this.people }, thenClose);
  }

  private send(command: BoardCommand, thenClose = false): void {
    this.awaited = { since: this.stage?.revision ?? 0, thenClose };
    setShown(this.refusal, false);
    this.controls.send(command);
  }
}
