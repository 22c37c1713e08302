// A hand to play with, and three ways of looking at it.

import { cardsOf, inSymbols } from "../cards";
import { commandButton, figuresTable } from "../controls";
import { button, div, h, refill, setAttributes, setShown, setText } from "../dom";
import { HandEditor } from "./hand-editor";
import type { RuleValues, Send } from "../basics";
import type { InspectorCommand, InspectorScene } from "../protocol";
import { NO_MARKS } from "../marks";
import { Hand, putMarks, stillRow } from "./spread";

const TABS = ["Layouts", "Group it myself", "Showdown"] as const;
const RULE_NAMES = {
  knock_limit: "Knock limit",
  gin_bonus: "Gin",
  undercut_bonus: "Undercut",
  big_gin_bonus: "Big Gin",
};

const sentences = (all: string[]) => all.map((sentence) => h("p", {}, inSymbols(sentence)));

function prospects({ discards, bigGin, draws, deadwood }: InspectorScene): Node[] {
  if (discards.length) {
    const rows = discards.map(([card, left, allows]) => [inSymbols(card), left, allows]);
    return [
      ...sentences(bigGin ? ["All eleven cards meld: Big Gin."] : []),
      figuresTable(["Discard", "Leaves", "Allows"], rows),
    ];
  }
  if (!draws)
    return sentences([
      "With ten cards you will see the draws that help, and with eleven the discards.",
    ]);
  if (draws.length === 0) return sentences(["No single draw would meld and lower the deadwood."]);
  const rows = draws.map(([cards, left]) => [inSymbols(cards), deadwood - left, left]);
  return [figuresTable(["Draws that meld", "Saves", "Leaves"], rows)];
}

export class Inspector {
  readonly element: HTMLElement;
  private readonly editor: HandEditor;
  private readonly defender: HandEditor;
  private readonly count = h("output", { class: "gin-count", "aria-label": "Deadwood" });
  private readonly trouble = h("p", { class: "gin-feedback", "data-state": "hint", role: "alert" });
  private readonly layouts = div("gin-page-part");
  private readonly hand = new Hand(() => this.regroup());
  private readonly remarks = h("div", { role: "status" });
  private readonly showdown = div("gin-page-part");
  private readonly ruleBoxes;
  private readonly bigGin = h("input", { type: "checkbox" });
  private readonly tabs;
  private tab: (typeof TABS)[number] | undefined;
  private scene: InspectorScene | undefined;

  constructor(private readonly send: Send<InspectorCommand>) {
    this.editor = new HandEditor("hand", "Cards", send);
    this.defender = new HandEditor("defender", "The defender's cards", send);
    this.ruleBoxes = (Object.keys(RULE_NAMES) as (keyof typeof RULE_NAMES)[]).map((rule) => {
      const box = h("input", { type: "text", inputmode: "numeric", size: 2 });
      box.addEventListener("input", () => {
        // What is no number goes as text, so that the refusal can quote it.
        const number = Number(box.value);
        const rules: RuleValues = { [rule]: Number.isFinite(number) ? number : box.value };
        // A limit that is typed in takes the place of Oklahoma's.
        if (rule === "knock_limit") rules.oklahoma = false;
        send({ action: "rules", rules });
      });
      return { rule, box, label: h("label", {}, `${RULE_NAMES[rule]} `, box) };
    });
    this.bigGin.addEventListener("change", () =>
      send({ action: "rules", rules: { big_gin: this.bigGin.checked } }),
    );
    const grouping = div(
      "gin-buttons",
      button("gin-button", () => this.hand.group(), "Group"),
      "Click some cards, and press Group. To undo a group, click it.",
    );
    const pages = [
      this.layouts,
      div("gin-page-part", div("gin-mat", this.hand.element), grouping, this.remarks),
      div(
        "gin-page-part",
        this.defender.element,
        div(
          "gin-buttons gin-rule-boxes",
          ...this.ruleBoxes.map(({ label }) => label),
          h("label", {}, this.bigGin, " Allow Big Gin"),
        ),
        this.showdown,
      ),
    ];
    this.tabs = TABS.map((name, at) => {
      const choose = () => {
        this.tab = name;
        if (this.scene) this.paint(this.scene, "");
      };
      return {
        name,
        page: pages[at] ?? this.layouts,
        element: button("gin-menu-item", choose, name),
      };
    });
    const head = div(
      "gin-buttons gin-head",
      div("gin-buttons", ...this.tabs.map(({ element }) => element)),
      div("gin-buttons", "Deadwood", this.count),
    );
    this.element = div("gin-page", this.editor.element, head, ...pages, this.trouble);
  }

  paint(scene: InspectorScene, refusal: string): void {
    if (!this.scene) this.editor.showPicker(!scene.hand);
    if (scene.revision !== this.scene?.revision) this.hand.groups = [...scene.own.groups];
    this.scene = scene;
    this.tab ??= scene.defender ? "Showdown" : "Layouts";
    this.editor.paint(scene.hand, scene.defender);
    this.defender.paint(scene.defender, scene.hand);
    setText(this.count, String(scene.deadwood));
    setShown(this.trouble, refusal !== "");
    setText(this.trouble, inSymbols(refusal));
    for (const { name, page, element } of this.tabs) {
      setShown(page, name === this.tab);
      setAttributes(element, { "aria-pressed": String(name === this.tab) });
    }
    for (const { rule, box } of this.ruleBoxes)
      if (!box.matches(":focus")) box.value = String(scene.rules[rule]);
    this.bigGin.checked = scene.rules.big_gin;
    refill(this.layouts, this.layoutPage(scene));
    this.hand.show({ title: "", groups: [{ cards: scene.hand, caption: "" }] }, true);
    refill(this.remarks, sentences(scene.own.remarks));
    const { rows, text, laidOff } = scene.showdown;
    refill(this.showdown, [
      ...(rows.length ? [div("gin-mat", ...rows.map(stillRow))] : []),
      ...sentences([text]),
    ]);
    putMarks(this.showdown, { ...NO_MARKS, ringed: cardsOf(laidOff) });
  }

  private layoutPage(scene: InspectorScene): Node[] {
    const { page, pages, dilemmas } = scene;
    const turn = (step: -1 | 1, label: string) =>
      commandButton(this.send, { action: "page", step }, label);
    const pager = div(
      "gin-buttons",
      turn(-1, "Previous"),
      turn(1, "Next"),
      `Layout ${page + 1} of ${pages}, best first`,
    );
    const choices = dilemmas.map(
      ([card, inSet, inRun]) =>
        `${card} can serve only one meld. In the set it leaves ${inSet} deadwood, and in the run ${inRun}.`,
    );
    return [
      div("gin-mat", stillRow(scene.layout)),
      ...(pages > 1 ? [pager] : []),
      ...sentences(choices),
      ...prospects(scene),
    ];
  }

  private regroup(): void {
    if (!this.scene) return;
    const { groups } = this.hand;
    if (groups.join() !== this.scene.own.groups.join()) this.send({ action: "groups", groups });
    this.paint(this.scene, "");
  }
}
