// The rules in Options. The usual choices lead, and every other rule is one click further in.

import { h, setOptions } from "../../dom";
import type { Offered, RuleValues } from "../../scene";
import { capitalised } from "../words";

export const field = (label: string, control: HTMLElement) =>
  h("label", { class: "gin-field" }, h("span", {}, label), control);
export const checkbox = () => h("input", { type: "checkbox" });

/** A value given from Python joins the usual ones. */
export function fill(menu: HTMLSelectElement, usual: string[], value: string, ownLabel = value) {
  const options = usual.map((name): [string, string] => [name, capitalised(name)]);
  setOptions(menu, usual.includes(value) ? options : [...options, [value, ownLabel]]);
  menu.value = value;
}

export class RuleFields {
  readonly leading: HTMLElement[] = [];
  readonly more = h("details", {}, h("summary", {}, "More rules"));
  values: RuleValues = {};
  private readonly painters: (() => void)[] = [];

  constructor(
    { menus, rules }: Offered,
    private readonly onChange: () => void,
  ) {
    for (const menu of menus) this.leading.push(this.menu(menu));
    for (const rule of rules) {
      if (menus.some((menu) => menu.rules.join() === rule.name)) continue;
      if (typeof rule.default === "boolean") this.leading.push(this.switch(rule));
      else this.more.append(this.number(rule));
    }
  }

  show(values: RuleValues): void {
    this.values = values;
    for (const paint of this.painters) paint();
  }

  private change(values: RuleValues): void {
    this.show({ ...this.values, ...values });
    this.onChange();
  }

  private menu({ label, rules, choices }: Offered["menus"][number]): HTMLElement {
    const menu = h("select");
    const usual = choices.map((choice) => choice.join(", "));
    this.painters.push(() => fill(menu, usual, rules.map((name) => this.values[name]).join(", ")));
    menu.addEventListener("change", () => {
      const chosen = menu.value.split(",");
      this.change(Object.fromEntries(rules.map((name, at) => [name, Number(chosen[at])])));
    });
    return field(label, menu);
  }

  private switch({ name, label }: Offered["rules"][number]): HTMLElement {
    const box = checkbox();
    this.painters.push(() => (box.checked = Boolean(this.values[name])));
    box.addEventListener("change", () => this.change({ [name]: box.checked }));
    return field(label, box);
  }

  private number({ name, label, least, most }: Offered["rules"][number]): HTMLElement {
    const box = h("input", { type: "number", min: least, max: most, required: true });
    this.painters.push(() => (box.value = String(this.values[name])));
    box.addEventListener("change", () => {
      if (box.reportValidity()) this.change({ [name]: box.valueAsNumber });
    });
    return field(label, box);
  }
}
