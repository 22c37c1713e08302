// The 52 card nodes, each moved by a transform.

import { cardFaces, cardPicture } from "./card-art";
import { DECK_SIZE, inWords } from "./cards";
import { div, h, rescueFocus, setAttributes, uniqueId } from "./dom";
import { lookAttributes, type Look } from "./marks";
import { assignNodes, type Spot } from "./pool";
import type { Card } from "./basics";

export const CARD_WIDTH = 100;
export const CARD_SHAPE = 1.4;

export interface Placement extends Spot, Look {
  x: number;
  y: number;
  width: number;
  /** Without one, the card is scenery, and hidden from a screen reader. */
  label?: string;
  live?: boolean;
  tabStop?: boolean;
  selected?: boolean;
  starred?: boolean;
  buried?: boolean;
  delay?: number;
}

const LOOKS = [
  "zone",
  "card",
  "label",
  "live",
  "tabStop",
  "selected",
  "starred",
  "raised",
  "ringed",
  "dimmed",
  "buried",
] as const satisfies (keyof Placement)[];

class CardNode {
  private isDrawn = false;
  placement: Placement = { zone: "stock", card: null, x: 0, y: 0, width: CARD_WIDTH };
  readonly element = h("button", { type: "button", class: "gin-card", id: uniqueId() });
  private readonly picture = cardPicture(null);

  constructor() {
    this.element.append(this.picture);
  }

  moveTo({ x, y, width, delay = 0 }: Placement, layer: number): void {
    const transform = `translate(${x.toFixed(1)}px,${y.toFixed(1)}px) scale(${width / CARD_WIDTH})`;
    setAttributes(this.element, {
      style: `transform:${transform};z-index:${layer};--delay:${delay}ms`,
    });
  }

  show(placement: Placement, layer: number, animate: boolean): void {
    const before = this.placement;
    if (placement.zone !== before.zone || !placement.live) rescueFocus(this.element);
    this.moveTo(placement, layer);
    // Most cards look as they did, and even to read their attributes would slow each click.
    if (!this.isDrawn || LOOKS.some((key) => placement[key] !== before[key])) {
      this.draw(placement, animate);
    }
    this.placement = placement;
  }

  private draw(placement: Placement, animate: boolean): void {
    const { card, zone, label, live, selected } = placement;
    this.isDrawn = true;
    if (animate && card !== this.placement.card && !placement.buried) {
      const timing = { duration: 200, delay: placement.delay ?? 0, fill: "backwards" } as const;
      this.picture.animate({ transform: ["scaleX(0)", "none"] }, timing);
    }
    for (const face of this.picture.children)
      setAttributes(face, { href: `#gin-${card ?? "back"}` });
    setAttributes(this.element, {
      "data-card": card,
      "data-suit": card?.charAt(1),
      "data-zone": zone,
      "data-starred": placement.starred,
      ...lookAttributes(placement),
      "data-buried": placement.buried,
      "data-live": live,
      "aria-label": label && inWords(label),
      "aria-hidden": !label && "true",
      "aria-disabled": !live && "true",
      "aria-pressed": selected === undefined ? null : String(selected),
      tabindex: placement.tabStop ? 0 : -1,
    });
  }
}

export class CardLayer {
  readonly element = div("gin-cards");
  /** In the order of the last placements, so that a pile keeps its order. */
  private nodes = Array.from({ length: DECK_SIZE }, () => new CardNode());

  constructor() {
    this.element.append(cardFaces(), ...this.nodes.map((node) => node.element));
  }

  /** Later placements lie on top of earlier ones. */
  show(placements: Placement[], animate: boolean): void {
    const spots = this.nodes.map((node) => node.placement);
    this.nodes = assignNodes(spots, placements).flatMap((index) => this.nodes[index] ?? []);
    placements.forEach((placement, at) => this.nodes[at]?.show(placement, at + 1, animate));
  }

  placementOf(target: EventTarget | null): Placement | undefined {
    return this.nodes.find(({ element }) => target instanceof Node && element.contains(target))
      ?.placement;
  }

  focus(card: Card): void {
    this.nodes.find((node) => node.placement.card === card)?.element.focus({ preventScroll: true });
  }

  /** For `aria-owns`, since the nodes' order in the page means nothing. */
  idsIn(zone: string): string {
    const named = this.nodes.filter(({ placement }) => placement.zone === zone && placement.label);
    return named.map((node) => node.element.id).join(" ");
  }
}
