// The matches on a pad's sheet. It scrolls to keep the latest change in sight.

import { button, div, h, refill, setAttributes } from "../dom";
import { sheetTable } from "../sheet";
import type { SheetLine } from "../basics";
import type { PadScene } from "../protocol";

const linesOf = ({ matches }: PadScene) => matches.flatMap(({ sheet }) => sheet.lines);
const entryIn = (line: SheetLine | undefined) => JSON.stringify(line?.slice(0, 3));

/** The first hand that differs, counted from 1; or null if none does. */
function firstChange(before: PadScene, after: PadScene): number | null {
  const [old, now] = [linesOf(before), linesOf(after)];
  const longer = old.length > now.length ? old : now;
  return longer.findIndex((_, at) => entryIn(old[at]) !== entryIn(now[at])) + 1 || null;
}

export class Sheets {
  readonly element = div("gin-pad-sheets gin-scrolls");
  private shown: PadScene | undefined;
  /** The hand that was last changed, unless that was the last on the sheet. */
  private changed: number | null = null;
  private selected: number | null = null;

  constructor(private readonly onPress: (hand: number) => void) {
    // A pad is built before it is on the page, and may be in a tab that is not yet shown.
    new ResizeObserver(() => this.reveal()).observe(this.element);
  }

  line(hand: number): SheetLine | undefined {
    return this.shown && linesOf(this.shown)[hand - 1];
  }

  select(hand: number | null): void {
    this.selected = hand;
    for (const [at, line] of this.buttons.entries()) {
      setAttributes(line, { "aria-pressed": String(at + 1 === hand) });
      const row = line.closest("tr");
      if (row) setAttributes(row, { "data-changed": at + 1 === this.changed });
    }
  }

  /** `entered` is the hand that this screen has just corrected or inserted, if it has. */
  paint(scene: PadScene, entered: number | null): void {
    const before = this.shown;
    if (scene === before) return;
    this.shown = scene;
    const isSameSheet = before?.sheetName === scene.sheetName;
    const change = before && isSameSheet ? (entered ?? firstChange(before, scene)) : null;
    this.changed = change && change < linesOf(scene).length ? change : null;
    refill(this.element, this.matches(scene));
    this.select(this.selected);
    const isRegrouped = before?.matches.length !== scene.matches.length;
    if (change || !isSameSheet || isRegrouped) this.reveal();
  }

  private get buttons(): HTMLElement[] {
    return [...this.element.querySelectorAll("button")];
  }

  private reveal(): void {
    const { element } = this;
    const line = this.buttons[(this.selected ?? this.changed ?? 0) - 1];
    if (!line) {
      element.scrollTop = element.scrollHeight;
      // A finished match has sums below its last line, which must not push that out of sight.
      const last = this.buttons.at(-1);
      if (last) element.scrollTop += Math.min(0, this.clearance(last).above);
      return;
    }
    const { above, below } = this.clearance(line);
    if (above < 0 || below < 0) element.scrollTop += (above - below) / 2;
  }

  /** The room in sight above and below a line. The table's head covers the top. */
  private clearance(line: HTMLElement) {
    const [frame, box] = [this.element.getBoundingClientRect(), line.getBoundingClientRect()];
    const head = line.closest("table")?.tHead?.offsetHeight ?? 0;
    return { above: box.top - frame.top - head, below: frame.bottom - box.bottom };
  }

  private matches({ matches, brief }: PadScene): HTMLElement[] {
    const isMixed = matches.some((match) => match.brief !== brief);
    let hands = 0;
    return matches.map((match, at) => {
      const { sheet, doubtful } = match;
      const first = hands + 1;
      hands += sheet.lines.length;
      const asButton = (text: string, hand: number) => {
        const isDoubtful = doubtful.includes(hand - first + 1);
        const element = button("gin-pad-line", () => this.onPress(hand), text);
        if (isDoubtful) element.append(" ", h("mark", {}, "check points"));
        setAttributes(element, { "aria-label": `Correct hand ${element.textContent}` });
        return element;
      };
      const rules = isMixed ? [" ", h("small", {}, match.brief)] : [];
      return div(
        "gin-pad-match",
        ...(matches.length > 1 || isMixed
          ? [div("gin-pad-title", `Match ${at + 1}`, ...rules)]
          : []),
        sheetTable(sheet, first, asButton),
        ...(sheet.result ? [div("gin-verdict", sheet.result.verdict)] : []),
      );
    });
  }
}
