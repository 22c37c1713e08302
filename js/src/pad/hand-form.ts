// Where a hand is entered, corrected or inserted: by its two counts of deadwood, or by its points.

import { button, div, h, setAttributes, setOptions, setShown, setText, uniqueId } from "../dom";
import { checkbox, field, numberBox } from "../rule-fields";
import type { EndingKind, Pair, Seat, Send, SheetLine } from "../basics";
import type { PadCommand, PadScene } from "../protocol";
import { capitalised } from "../sheet";

const MOST_DEADWOOD = 100;

export class HandForm {
  readonly element: HTMLFormElement;
  /** The one being corrected, or above which one is being inserted. */
  hand: number | null = null;
  private isInserting = false;
  private winner: Seat | null = null;
  private byCounts = true;
  private prefersCounts = true;
  private scene: PadScene | undefined;
  private readonly title = div("gin-pad-title");
  private readonly ways = [true, false].map((byCounts) => ({
    byCounts,
    element: button(
      "gin-menu-item",
      () => this.enterBy(byCounts),
      byCounts ? "By deadwood" : "By points",
    ),
  }));
  private readonly question = h("legend");
  private readonly players;
  private readonly counts = [0, 1].map(() => ({
    label: new Text(),
    box: numberBox(0, MOST_DEADWOOD),
  }));
  private readonly bigGinBox = checkbox();
  private readonly bigGin = field("Big Gin", this.bigGinBox);
  private readonly doubled = h("select");
  private readonly doubledField = field("Doubled by a spade upcard", this.doubled);
  private readonly pointsLabel = new Text();
  private readonly points = numberBox(0);
  private readonly kind = h("select");
  private readonly countFields: HTMLFieldSetElement;
  private readonly pointFields: HTMLFieldSetElement;
  private readonly submit = h("button", { class: "gin-button", "data-primary": true });
  private readonly cancel: HTMLElement;
  private readonly swap: HTMLElement;
  private readonly lineActions: HTMLElement;

  constructor(
    private readonly send: Send<PadCommand>,
    private readonly onCancel: () => void,
    onInsert: () => void,
  ) {
    const group = uniqueId();
    this.players = [0, 1].map(() => ({
      name: h("span"),
      radio: h("input", { type: "radio", name: group, required: true }),
    }));
    setOptions(this.doubled, [
      ["no", "No"],
      ["yes", "Yes"],
    ]);
    const who = this.players.map(({ radio, name }) => h("label", {}, radio, name));
    const counts = this.counts.map(({ label, box }) => field(label, box));
    this.countFields = h("fieldset", {}, ...counts, this.bigGin, this.doubledField);
    this.pointFields = h(
      "fieldset",
      {},
      field(this.pointsLabel, this.points),
      field("Ending", this.kind),
    );
    const noScore = { action: "result", winner: null, points: 0, kind: null } as const;
    const onLine = (action: "swap" | "delete") => () => send({ action, hand: this.hand ?? 0 });
    this.cancel = button("gin-button", onCancel, "Cancel");
    this.swap = button("gin-menu-item", onLine("swap"));
    this.lineActions = div(
      "gin-buttons gin-line-actions",
      this.swap,
      button("gin-menu-item", onInsert, "Insert a hand above"),
      button("gin-menu-item", onLine("delete"), "Delete"),
    );
    this.element = h(
      "form",
      { class: "gin-hand-form" },
      this.title,
      div("gin-ways", ...this.ways.map(({ element }) => element)),
      h("fieldset", { class: "gin-who" }, this.question, ...who),
      this.countFields,
      this.pointFields,
      div(
        "gin-buttons",
        this.submit,
        button("gin-button", () => send({ ...noScore, ...this.place }), "Void hand"),
        this.cancel,
      ),
      this.lineActions,
    );
    this.element.addEventListener("change", () => this.repaint());
    this.element.addEventListener("keydown", ({ key }) => key === "Escape" && this.onCancel());
    this.element.addEventListener("submit", (event) => {
      event.preventDefault();
      this.enter();
    });
  }

  /** Blank for the next hand, or for one to insert above `hand`; or with its line to correct. */
  begin(hand: number | null = null, line?: SheetLine): void {
    this.element.reset();
    this.hand = hand;
    this.isInserting = hand !== null && !line;
    this.winner = line?.[0] ?? null;
    this.byCounts = !line && this.prefersCounts;
    this.repaint();
    // A line does not say whether it was doubled, so a correction has to ask.
    this.doubled.value = line ? "" : "no";
    if (!line) return;
    const [winner, points, kind] = line;
    this.players.forEach(({ radio }, seat) => (radio.checked = seat === winner));
    this.points.value = winner === null ? "" : String(points);
    this.kind.value = winner === null ? "" : (kind ?? "");
    this.bigGinBox.checked = kind === "big gin";
    this.points.select();
  }

  focus(): void {
    this.players[0]?.radio.focus({ preventScroll: true });
  }

  paint(scene: PadScene): void {
    this.scene = scene;
    const { names, dealer, matches } = scene;
    const rulesByHand = matches.flatMap(({ sheet, rules }) => sheet.lines.map(() => rules));
    const rules = (this.hand && rulesByHand[this.hand - 1]) || scene.rules;
    const next = rulesByHand.length + 1;
    const deals = dealer === null ? "" : `: ${names[dealer]} deals`;
    const heading = matches.at(-1)?.sheet.result ? "A new match" : `Hand ${next}${deals}`;
    const verb = this.isInserting ? "Insert" : "Correct";
    setText(this.title, this.hand ? `${verb} hand ${this.hand}` : heading);
    setText(this.question, this.byCounts ? "Who knocked, or went gin?" : "Who scored?");
    this.players.forEach(({ name }, seat) => setText(name, names[seat] ?? ""));
    const seat = this.seat;
    const [knocker, defender] =
      seat === null ? ["Knocker", "Defender"] : [names[seat], names[seat ? 0 : 1]];
    const labels = [`${knocker}'s deadwood (0 for gin)`, `${defender}'s deadwood after layoffs`];
    this.counts.forEach(({ label }, at) => (label.data = labels[at] ?? ""));
    for (const { byCounts, element } of this.ways) {
      setAttributes(element, { "aria-pressed": String(byCounts === this.byCounts) });
      const fields = byCounts ? this.countFields : this.pointFields;
      setShown(fields, byCounts === this.byCounts);
      fields.disabled = byCounts !== this.byCounts;
    }
    setShown(this.bigGin, rules.big_gin);
    setShown(this.doubledField, rules.spades_double);
    this.doubled.required = rules.spades_double;
    this.pointsLabel.data = `Points, with any bonus${rules.spades_double ? " and doubling" : ""}`;
    const kinds = ["knock", "undercut", "gin", ...(rules.big_gin ? ["big gin"] : [])];
    setOptions(this.kind, [
      ["", "Not recorded"],
      ...kinds.map((kind): Pair<string> => [kind, capitalised(kind)]),
    ]);
    setText(this.submit, this.hand ? verb : "Add");
    setShown(this.cancel, this.hand !== null);
    setShown(this.lineActions, this.hand !== null && !this.isInserting);
    setShown(this.swap, this.winner !== null);
    setText(this.swap, `Give it to ${names[this.winner ? 0 : 1]}`);
  }

  private get place() {
    return this.isInserting ? { before: this.hand } : { hand: this.hand };
  }

  private get seat(): Seat | null {
    const at = this.players.findIndex(({ radio }) => radio.checked);
    return at === -1 ? null : (at as Seat);
  }

  private repaint(): void {
    if (this.scene) this.paint(this.scene);
  }

  private enterBy(byCounts: boolean): void {
    // In an undercut, it is the other player who knocked.
    if (byCounts !== this.byCounts && this.kind.value === "undercut" && this.seat !== null) {
      const other = this.players[1 - this.seat];
      if (other) other.radio.checked = true;
    }
    this.byCounts = byCounts;
    if (!this.hand) this.prefersCounts = byCounts;
    this.repaint();
  }

  private enter(): void {
    const { place, seat } = this;
    if (seat === null) return;
    if (!this.byCounts) {
      const kind = (this.kind.value || null) as EndingKind | null;
      this.send({
        action: "result",
        ...place,
        winner: seat,
        points: this.points.valueAsNumber,
        kind,
      });
      return;
    }
    const counts = this.counts.map(({ box }) => box.valueAsNumber) as Pair<number>;
    const bigGin = !this.bigGin.hidden && this.bigGinBox.checked;
    const doubled = this.doubled.required && this.doubled.value === "yes";
    this.send({ action: "counts", ...place, knocker: seat, counts, bigGin, doubled });
  }
}
