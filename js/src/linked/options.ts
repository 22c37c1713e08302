// Options at a table by link. Only the host sets rules, and a friend who is seated must agree.

import { inSymbols } from "../cards";
import { button, div, h, setAttributes, setShown, setText } from "../dom";
import type { Preferences } from "../protocol";
import { RuleFields } from "../rule-fields";
import type { Panel, PanelControls } from "../table/panels/panel";
import { PreferenceFields } from "../table/panels/preference-fields";
import { isAwaitingFriend, type Stage } from "../table/stage";

export class LinkedOptions implements Panel {
  readonly element: HTMLElement;
  readonly footer: HTMLElement;
  private readonly rules: RuleFields;
  private readonly match: HTMLElement;
  private readonly preferences: PreferenceFields;
  private readonly question = h("div", { role: "alert" });
  private readonly asking: HTMLElement;
  private readonly refusal = h("div", { class: "gin-refused", role: "alert", hidden: true });
  private stage: Stage | undefined;

  constructor(private readonly controls: PanelControls) {
    this.rules = new RuleFields(controls.offered, () => this.propose());
    this.rules.showNames(["you", "your friend"]);
    this.preferences = new PreferenceFields(controls);
    this.match = div("", div("gin-heading", "The match"), div("gin-fields", this.rules.element));
    this.element = div("gin-options", this.match, this.preferences.element);
    const offer = () => {
      this.sendRules();
      controls.close();
    };
    const agree = button("gin-button", offer, "Offer a new match");
    setAttributes(agree, { "data-primary": true });
    const buttons = div("gin-buttons", agree);
    this.asking = h("div", { class: "gin-question", hidden: true }, this.question, buttons);
    this.footer = div("", this.refusal, this.asking);
  }

  paint(stage: Stage, preferences: Preferences): string {
    if (!this.stage) this.rules.show(stage.rules, stage.headStart);
    this.stage = stage;
    setShown(this.match, !!stage.linked?.host);
    this.preferences.paint(stage, preferences);
    return "Options";
  }

  takeRefusal(reason: string): true {
    setText(this.refusal, inSymbols(reason));
    setShown(this.refusal, true);
    return true;
  }

  private propose(): void {
    if (!this.stage) return;
    setShown(this.refusal, false);
    if (isAwaitingFriend(this.stage)) {
      this.sendRules();
      return;
    }
    setShown(this.asking, true);
    setText(this.question, `New rules need a new match, and ${this.stage.names[1]} must agree.`);
  }

  private sendRules(): void {
    const { values: rules, headStart: score } = this.rules;
    this.controls.send({ action: "new match", level: null, rules, score });
  }
}
