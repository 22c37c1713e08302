// A pad's players and rules. They can be changed at any time, if the hands so far still fit.

import { h, setOptions } from "../dom";
import { field, nameBox, RuleFields } from "../rule-fields";
import type { Seat, Send } from "../basics";
import type { Offered, PadCommand, PadScene } from "../protocol";

export class SetUp {
  readonly element: HTMLElement;
  private readonly names = [nameBox(), nameBox()] as const;
  private readonly dealer = h("select");
  private readonly rules: RuleFields;
  private shown: PadScene | undefined;

  constructor(offered: Offered, send: Send<PadCommand>) {
    const apply = () =>
      send({
        action: "set up",
        rules: this.rules.values,
        names: [this.names[0].value, this.names[1].value],
        score: this.rules.headStart,
        dealer: this.dealer.selectedIndex as Seat,
      });
    this.rules = new RuleFields(offered, apply);
    for (const control of [...this.names, this.dealer]) control.addEventListener("change", apply);
    this.element = h(
      "details",
      {},
      h("summary", {}, "Players and rules"),
      field("First player", this.names[0]),
      field("Second player", this.names[1]),
      field("First dealer", this.dealer),
      this.rules.element,
    );
  }

  /** Only what has changed is written, since the next box may be half typed by now. */
  paint(scene: PadScene, isRefused: boolean): void {
    const before = isRefused ? undefined : this.shown;
    const { names, rules, headStart, firstDealer } = (this.shown = scene);
    this.names.forEach((box, seat) => {
      if (before?.names[seat] !== names[seat]) box.value = names[seat] ?? "";
    });
    setOptions(
      this.dealer,
      names.map((name, seat) => [String(seat), name]),
    );
    this.dealer.selectedIndex = firstDealer;
    this.rules.showNames(names);
    const ours = JSON.stringify([this.rules.values, this.rules.headStart]);
    if (!before || ours !== JSON.stringify([rules, headStart])) this.rules.show(rules, headStart);
  }
}
