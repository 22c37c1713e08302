// What the page of `gin-widget serve` asks before it opens a table: whom to play, and by which rules.

import { div, h, setOptions, setText } from "../dom";
import { Kept } from "../guest/memory";
import type { LobbyCommand, Offered } from "../protocol";

export type TableChoice = Pick<LobbyCommand, "opponent" | "rules">;

export class TableForm {
  private readonly opponent = h("select");
  private readonly rules = h("select");
  private readonly summary = h("small");
  private readonly fields = [
    h("label", {}, div("", "Opponent"), this.opponent),
    h("label", {}, div("", "Rules"), this.rules),
    this.summary,
  ];
  private readonly last = new Kept("localStorage", "gin-lobby", { opponent: "person", set: "0" });
  private sets: Offered["sets"] = [];

  constructor() {
    for (const menu of [this.opponent, this.rules]) {
      menu.addEventListener("change", () => {
        this.last.value = { opponent: this.opponent.value, set: this.rules.value };
        this.describe();
      });
    }
  }

  get choice(): TableChoice {
    return {
      opponent: this.opponent.value,
      rules: this.sets[this.rules.selectedIndex]?.rules ?? {},
    };
  }

  /** Returns its fields, which go in the form that asks for a name. */
  offering({ levels, sets }: Offered): Node[] {
    // Adaptive goes by the saved matches of whoever runs the server.
    const computers = levels.filter(([level]) => level !== "adaptive");
    this.sets = sets;
    setOptions(this.opponent, [
      ["person", "A friend, by link"],
      ...computers.map(([level, label]): [string, string] => [level, `The computer: ${label}`]),
    ]);
    setOptions(
      this.rules,
      sets.map(({ label }, place) => [String(place), label]),
    );
    const { opponent, set } = this.last.value;
    [this.opponent.value, this.rules.value] = [opponent, set];
    this.describe();
    return this.fields;
  }

  private describe(): void {
    setText(this.summary, this.sets[this.rules.selectedIndex]?.summary ?? "");
  }
}
