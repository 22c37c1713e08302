// The rules of a match, as fields. The named sets lead, and single rules are one click further in.

import { div, h, setAttributes, setOptions, setShown, setText } from "./dom";
import type { Pair, RuleValues } from "./basics";
import type { Offered } from "./protocol";
import { capitalised } from "./sheet";

type Rule = Offered["rules"][number];

export const field = (label: string | Node, control: HTMLElement) =>
  h("label", { class: "gin-field" }, h("span", {}, label), control);
export const checkbox = () => h("input", { type: "checkbox" });
export const numberBox = (min: number, max?: number) =>
  h("input", { type: "number", inputmode: "numeric", min, max, required: true });
export const nameBox = () => h("input", { type: "text", maxlength: 40, autocomplete: "off" });

/** A value given from Python joins the usual ones. */
export function fill(menu: HTMLSelectElement, usual: string[], value: string, ownLabel = value) {
  const options = usual.map((name): [string, string] => [name, capitalised(name)]);
  setOptions(menu, usual.includes(value) ? options : [...options, [value, ownLabel]]);
  menu.value = value;
}

export function valueInWords(value: RuleValues[string] | undefined): string {
  if (typeof value === "boolean") return value ? "on" : "off";
  return String(value);
}

/** The named set that these rules are most like, and a sentence for each way in which they differ. */
export function nearestSet({ sets, rules }: Offered, values: RuleValues) {
  const differing = (from: RuleValues) =>
    rules.filter((rule) => values[rule.name] !== (from[rule.name] ?? rule.default));
  const [set] = sets.toSorted((a, b) => differing(a.rules).length - differing(b.rules).length);
  const sentence = ({ name, label }: Rule) => `${label}: ${valueInWords(values[name])}.`;
  return set && { set, changes: differing(set.rules).map(sentence) };
}

export class RuleFields {
  readonly element: HTMLElement;
  values: RuleValues = {};
  headStart: Pair<number> = [0, 0];
  private readonly sets = h("select");
  private readonly summary = h("small", { class: "gin-set-summary" });
  private readonly clash = h("p", { class: "gin-clash", role: "alert", hidden: true });
  private readonly painters: (() => void)[] = [];
  private readonly starters = [0, 1].map(() => ({ label: new Text(), box: numberBox(0) }));
  private readonly defaults: RuleValues;

  constructor(
    private readonly offered: Offered,
    private readonly onChange: () => void,
  ) {
    this.defaults = Object.fromEntries(offered.rules.map((rule) => [rule.name, rule.default]));
    this.sets.addEventListener("change", () =>
      this.change({ ...this.defaults, ...offered.sets[this.sets.selectedIndex]?.rules }),
    );
    const starts = this.starters.map(({ label, box }, seat) => {
      box.addEventListener("change", () => {
        if (!box.reportValidity()) return;
        this.headStart = this.headStart.with(seat, box.valueAsNumber) as Pair<number>;
        onChange();
      });
      return field(label, box);
    });
    const singles = offered.rules.map((rule) => field(rule.label, this.control(rule)));
    const more = h(
      "details",
      {},
      h("summary", {}, "More rules, and a head start"),
      ...singles,
      ...starts,
    );
    this.element = div("", field("Rules", this.sets), this.summary, more);
  }

  show(values: RuleValues, headStart = this.headStart): void {
    this.values = values;
    this.headStart = headStart;
    setShown(this.clash, false);
    for (const paint of this.painters) paint();
    this.starters.forEach(({ box }, seat) => {
      box.value = String(headStart[seat]);
      setAttributes(box, { max: Number(values.target) - 1 });
    });
    const found = nearestSet(this.offered, values);
    if (!found) return;
    const { set: nearest, changes: own } = found;
    const labels = this.offered.sets.map(({ label }) => label);
    setOptions(
      this.sets,
      [...labels, ...(own.length ? ["Your own"] : [])].map((label) => [label, label]),
    );
    this.sets.value = own.length ? "Your own" : nearest.label;
    setText(
      this.summary,
      own.length
        ? `Changed from ${nearest.label}. ${own.join(" ")}`
        : `${nearest.summary} To ${values.target}.`,
    );
  }

  showNames(names: Pair<string>): void {
    this.starters.forEach(({ label }, seat) => {
      label.data = `Head start for ${names[seat]}`;
    });
  }

  private change(values: RuleValues): void {
    this.show({ ...this.values, ...values });
    this.onChange();
  }

  /** Unticks a switch that cannot be mixed with one that is on, and says so under it. */
  private refuses({ label, excludes }: Rule, box: HTMLInputElement): boolean {
    const on = this.offered.rules.filter(
      ({ name }) => excludes.includes(name) && this.values[name],
    );
    if (!box.checked || on.length === 0) return false;
    box.checked = false;
    const others = on.map((rule) => rule.label).join(" or ");
    const those = on.length > 1 ? "those" : "that";
    box.parentElement?.after(this.clash);
    setText(this.clash, `${label} cannot be mixed with ${others}. Switch ${those} off first.`);
    setShown(this.clash, true);
    this.clash.scrollIntoView({ block: "nearest" });
    return true;
  }

  private control(rule: Rule): HTMLElement {
    const { name, least, most, words, default: usual } = rule;
    if (words.length) {
      const menu = h("select");
      this.painters.push(() => fill(menu, words, String(this.values[name])));
      menu.addEventListener("change", () => this.change({ [name]: menu.value }));
      return menu;
    }
    const isSwitch = typeof usual === "boolean";
    const box = isSwitch ? checkbox() : numberBox(least, most);
    this.painters.push(() => {
      if (isSwitch) box.checked = Boolean(this.values[name]);
      else box.value = String(this.values[name]);
    });
    box.addEventListener("change", () => {
      if (this.refuses(rule, box) || !box.reportValidity()) return;
      this.change({ [name]: isSwitch ? box.checked : box.valueAsNumber });
    });
    return box;
  }
}
