// A pad's players and rules. Once the sheet has a hand, a change of rules asks what it is for.

import { button, div, h, refill, setOptions, setShown } from "../dom";
import { field, nameBox, RuleFields } from "../rule-fields";
import type { RuleValues, Seat, Send } from "../basics";
import type { Offered, PadCommand, PadScene } from "../protocol";

type Scope = PadScene["scopes"][number]["scope"];

const QUESTION = "When do the new rules apply?";

const differ = (a: RuleValues, b: RuleValues) => Object.keys(a).some((key) => a[key] !== b[key]);

export class SetUp {
  readonly element: HTMLElement;
  private readonly names = [nameBox(), nameBox()] as const;
  private readonly dealer = h("select");
  private readonly rules: RuleFields;
  private readonly choices = div("gin-scopes");
  private readonly question: HTMLElement;
  private shown: PadScene | undefined;
  /** The rules in the fields when they were last shown or changed. */
  private values: RuleValues = {};
  private isAnswered = false;

  constructor(
    offered: Offered,
    private readonly send: Send<PadCommand>,
  ) {
    this.rules = new RuleFields(offered, () => this.onRuleFields());
    for (const control of [...this.names, this.dealer]) {
      control.addEventListener("change", () => this.apply({}));
    }
    this.question = h(
      "div",
      { class: "gin-scope-question", role: "group", "aria-label": QUESTION, hidden: true },
      h("b", { role: "status" }, QUESTION),
      this.choices,
      button("gin-menu-item", () => this.showRules(), "Cancel"),
    );
    this.element = h(
      "details",
      { "data-keeps-focus": true, tabindex: -1 },
      h("summary", {}, "Players and rules"),
      field("First player", this.names[0]),
      field("Second player", this.names[1]),
      field("First dealer", this.dealer),
      this.rules.element,
      this.question,
    );
    // Rules that are out of sight must not look as if they had been changed.
    this.element.addEventListener("toggle", () => this.showRules());
  }

  /** Only what has changed is written, since the next box may be half typed by now. */
  paint(scene: PadScene, isRefused: boolean): void {
    const last = this.shown;
    const before = isRefused ? undefined : last;
    const { names, nextRules, headStart, firstDealer, scopes } = (this.shown = scene);
    this.names.forEach((box, seat) => {
      if (before?.names[seat] !== names[seat]) box.value = names[seat] ?? "";
    });
    setOptions(
      this.dealer,
      names.map((name, seat) => [String(seat), name]),
    );
    this.dealer.selectedIndex = firstDealer;
    this.rules.showNames(names);
    refill(
      this.choices,
      scopes.map(({ scope, label, effect }) =>
        button(
          "gin-scope",
          () => this.apply(this.rules.values, scope),
          h("b", {}, label),
          " ",
          h("small", {}, effect),
        ),
      ),
    );
    // A refused answer leaves the question open, since another answer may do.
    if (isRefused) this.isAnswered = false;
    const isSettled = this.isAnswered && scene !== last;
    const goesOn = last?.sheetName === scene.sheetName && scopes.length > 0 && !isSettled;
    const isAsking = !this.question.hidden && goesOn;
    const isStale = !before || String(this.rules.headStart) !== String(headStart);
    if (isAsking && isStale) this.rules.show(this.rules.values, headStart);
    if (!isAsking && (isStale || isSettled || differ(nextRules, this.values))) this.showRules();
  }

  private showRules(): void {
    if (!this.shown) return;
    this.rules.show((this.values = this.shown.nextRules), this.shown.headStart);
    this.isAnswered = false;
    setShown(this.question, false);
  }

  private onRuleFields(): void {
    if (!this.shown) return;
    const { scopes, matches, nextRules } = this.shown;
    const { values } = this.rules;
    const isOfRules = differ(values, this.values);
    this.values = values;
    // A head start needs no question, and on a blank sheet nor do the rules.
    if (!scopes.length || !isOfRules) {
      this.apply(scopes.length ? {} : values);
      return;
    }
    const inUse = [nextRules, ...matches.map(({ rules }) => rules)];
    setShown(
      this.question,
      inUse.some((rules) => differ(values, rules)),
    );
    this.question.scrollIntoView({ block: "nearest" });
  }

  private apply(rules: RuleValues, scope: Scope | null = null): void {
    this.isAnswered = scope !== null;
    this.send({
      action: "set up",
      rules,
      names: [this.names[0].value, this.names[1].value],
      score: this.rules.headStart,
      dealer: this.dealer.selectedIndex as Seat,
      scope,
    });
  }
}
