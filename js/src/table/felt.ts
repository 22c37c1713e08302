// The felt: its zones, the cards on them, and the captions and outlines that go with the cards.

import { CardLayer, type Placement } from "../card-layer";
import { inWords } from "../cards";
import { button, div, h, setAttributes, setShown, setText } from "../dom";
import { ME, THEM, type Pair } from "../basics";
import type { Scene } from "../protocol";
import type { Box, LaidFan, Zones } from "./geometry";
import type { Piles } from "./piles";
import { faceUp } from "./rows";

const MOST_MELDS = 3;

const boxStyle = ({ x, y, width, height }: Box) =>
  `left:${x}px;top:${y}px;width:${width}px;height:${height}px`;

export class Felt {
  readonly cards = new CardLayer();
  readonly element = div("gin-felt");
  private readonly outline = h("div", { class: "gin-outline", hidden: true });
  private readonly captions = Array.from({ length: 2 * (MOST_MELDS + 1) }, () =>
    div("gin-caption"),
  );
  private readonly melds;
  readonly slots: Record<keyof Zones, HTMLElement>;

  constructor(piles: Piles, onMeld: (meld: number) => void) {
    this.melds = Array.from({ length: MOST_MELDS }, (_, meld) =>
      button("gin-meld", () => onMeld(meld)),
    );
    this.slots = {
      opponent: h("div", { class: "gin-opponent", role: "group" }),
      hand: h("div", { class: "gin-hand", role: "group" }),
      stock: piles.stock,
      pile: piles.pile,
    };
  }

  /** Lays out what is above the cards and what is below them, which is also the order of Tab. */
  fill(above: HTMLElement[], below: HTMLElement): void {
    const { melds, slots, cards, captions, outline } = this;
    this.element.append(...above, ...melds, slots.hand, cards.element, below, ...captions, outline);
  }

  /** Undefined while the table is off screen, where it has no width. */
  measure(): Zones | undefined {
    const origin = this.element.getBoundingClientRect();
    const box = (zone: keyof Zones): Box => {
      const { left, top, width, height } = this.slots[zone].getBoundingClientRect();
      return { x: left - origin.left, y: top - origin.top, width, height };
    };
    if (origin.width === 0) return undefined;
    const lines = Number(getComputedStyle(this.slots.hand).getPropertyValue("--lines")) || 1;
    const hand = { ...box("hand"), lines };
    const opponent = { ...box("opponent"), middle: origin.width / 2 };
    return { opponent, hand, stock: box("stock"), pile: box("pile") };
  }

  paintCards(
    placements: Placement[],
    rows: Pair<LaidFan[]>,
    { names, you }: Pick<Scene, "names" | "you">,
    animate: boolean,
  ) {
    this.cards.show(placements, animate);
    for (const [zone, slot] of Object.entries(this.slots)) {
      setAttributes(slot, { "aria-owns": this.cards.idsIn(zone) || null });
    }
    const count = rows[THEM].flatMap((fan) => fan.cards).length;
    setAttributes(this.slots.opponent, { "aria-label": `${names[THEM]}'s hand, ${count} cards` });
    const whose = you === ME ? "Your" : `${names[ME]}'s`;
    setAttributes(this.slots.hand, { "aria-label": `${whose} hand` });
    const fans = [...rows[ME], ...rows[THEM]].filter((fan) => fan.caption);
    this.captions.forEach((caption, at) => {
      const fan = fans[at];
      setShown(caption, fan !== undefined);
      if (!fan) return;
      setText(caption, fan.caption);
      const style = boxStyle({ ...fan, y: fan.y + fan.height, height: 0 });
      setAttributes(caption, {
        style,
        "data-meld": fan.isMeld,
        "data-short": !fan.isMeld && fan.cards.length < 3,
      });
    });
  }

  /** The knocker's melds as buttons, while I may lay off on them. */
  paintMelds(fans: LaidFan[], chosen: number | null): void {
    this.melds.forEach((element, meld) => {
      const fan = fans[meld];
      setShown(element, fan?.isMeld ?? false);
      if (!fan?.isMeld) return;
      setAttributes(element, {
        style: boxStyle(fan),
        "aria-label": inWords(`${fan.caption}: ${faceUp([fan]).join(", ")}`),
        "aria-pressed": String(meld === chosen),
      });
    });
  }

  paintOutline(box: Box | undefined): void {
    setShown(this.outline, box !== undefined);
    if (box) setAttributes(this.outline, { style: boxStyle(box) });
  }
}
