// Cards that lie in rows: to look at, to pick from, or to group.

import { cardPicture } from "../card-art";
import { cardsOf } from "../cards";
import { div, h, refill, setAttributes } from "../dom";
import { fans, lyingCard } from "../fans";
import { lookAttributes, lookOf, type Marks } from "../marks";
import type { Card, CardRow } from "../basics";
import type { RowScene } from "../protocol";

/** Marks the cards under an element. The nodes stay, so that a hover does not move the focus. */
export function putMarks(element: HTMLElement, marks: Marks): void {
  const nodes = [...element.querySelectorAll<HTMLElement>(".gin-lying")];
  // What the pupil has selected is raised already, so the answer must not look the same.
  const isChoosing = element.querySelector('[aria-pressed="true"]') !== null;
  for (const node of nodes) {
    const look = lookOf(marks, node.dataset.card ?? "");
    const ringed = look.ringed === true || (look.raised && !marks.isPointed);
    setAttributes(node, lookAttributes(isChoosing ? { ...look, raised: false, ringed } : look));
  }
}

export const stillRow = ({ title, groups }: RowScene) => div("", title, fans(groups));

/** A row whose cards can be selected, and put into groups. */
export class Hand {
  readonly element = div("");
  selected: Card[] = [];
  groups: CardRow[] = [];
  private row: RowScene = { title: "", groups: [] };
  private several = false;

  constructor(private readonly onChange: () => void) {
    this.element.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      const buttons = [...this.element.querySelectorAll("button")];
      if (step) buttons[buttons.findIndex((node) => node === event.target) + step]?.focus();
    });
  }

  private get cards(): Card[] {
    return this.row.groups.flatMap(({ cards }) => cardsOf(cards));
  }

  show(row: RowScene, several: boolean): void {
    [this.row, this.several] = [row, several];
    this.selected = this.selected.filter((card) => this.cards.includes(card));
    const grouped = this.groups.flatMap(cardsOf);
    const own = this.groups.map((cards, at) => ({ cards, caption: `Group ${at + 1}` }));
    const rest = row.groups.map(({ cards, caption }) => ({
      cards: cardsOf(cards)
        .filter((card) => !grouped.includes(card))
        .join(" "),
      caption,
    }));
    const focused = this.element.querySelector<HTMLElement>(":focus")?.dataset.card;
    refill(this.element, [
      new Text(row.title),
      fans([...own, ...rest], (card) => this.button(card)),
    ]);
    if (focused)
      this.element
        .querySelector<HTMLElement>(`[data-card="${focused}"]`)
        ?.focus({ preventScroll: true });
  }

  /** Makes a group of the selected cards. */
  group(): void {
    if (this.selected.length)
      this.groups.push(this.cards.filter((card) => this.selected.includes(card)).join(" "));
    this.selected = [];
    this.onChange();
  }

  clear(): void {
    [this.selected, this.groups] = [[], []];
  }

  private button(card: Card): HTMLElement {
    const element = h("button", { ...lyingCard(card), type: "button" }, cardPicture(card));
    setAttributes(element, { "aria-pressed": String(this.selected.includes(card)) });
    element.addEventListener("click", () => this.press(card));
    return element;
  }

  /** A press on a grouped card breaks its group up. */
  private press(card: Card): void {
    const others = this.selected.filter((other) => other !== card);
    const kept = this.groups.filter((group) => !cardsOf(group).includes(card));
    if (kept.length < this.groups.length) this.groups = kept;
    else if (!this.several) this.selected = [card];
    else this.selected = others.length < this.selected.length ? others : [...others, card];
    this.onChange();
  }
}
