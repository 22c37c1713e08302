// Whom to play: a level, a rating that is typed into a box of its own, or another person.

import type { Pair } from "../../basics";
import { div, h, setOptions, setShown } from "../../dom";
import type { Offered } from "../../protocol";
import { field, numberBox } from "../../rule-fields";

const RATED = "rated";
const FIRST_RATING = "1400";

export class OpponentField {
  readonly element: HTMLElement;
  private readonly menu = h("select");
  private readonly box: HTMLInputElement;
  private readonly boxField: HTMLElement;
  /** The last one that was in range. */
  private rating = FIRST_RATING;

  constructor(
    private readonly offered: Offered,
    onChange: () => void,
  ) {
    const [least, most] = offered.ratings;
    this.box = numberBox(least, most);
    this.boxField = field(`Its rating, ${least} to ${most}`, this.box);
    this.element = div("", field("Opponent", this.menu), this.boxField);
    this.menu.addEventListener("change", () => {
      this.showBox();
      onChange();
    });
    this.box.addEventListener("change", () => {
      if (!this.box.reportValidity()) return;
      this.rating = String(this.box.valueAsNumber);
      onChange();
    });
  }

  /** A level as Python names it, or "" for a bot of one's own. */
  get value(): string {
    return this.menu.value === RATED ? this.rating : this.menu.value;
  }

  show(level: string | null, ownBot: string): void {
    const own: Pair<string>[] = level === null ? [["", ownBot]] : [];
    const { levels } = this.offered;
    setOptions(this.menu, [...levels, [RATED, "A rating…"], ...own, ["person", "Another person"]]);
    const isRated = level !== null && /^\d+$/.test(level);
    if (isRated) this.rating = level;
    this.menu.value = isRated ? RATED : (level ?? "");
    this.showBox();
  }

  private showBox(): void {
    this.box.value = this.rating;
    setShown(this.boxField, this.menu.value === RATED);
  }
}
