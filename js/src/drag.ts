// Turns pointer events on the cards into clicks, double clicks and drags.

import type { CardLayer, Placement } from "./card-layer";

export interface Point {
  x: number;
  y: number;
}

export interface CardGestures {
  click(card: Placement): void;
  doubleClick(card: Placement): void;
  /** The point is null once the drag is over or cancelled. */
  hover(card: Placement, point: Point | null): void;
  drop(card: Placement, point: Point): void;
}

const SLIP_PX = 8;

export function watchCards(layer: CardLayer, gestures: CardGestures): void {
  const surface = layer.element;
  let held: { card: Placement; node: HTMLElement; pointer: number; start: Point } | undefined;
  let dragging = false;
  let clicked: Placement | undefined;

  // Relative to the table, which can scroll or be offset by its host.
  const pointOf = (event: PointerEvent): Point => {
    const { left, top } = surface.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  };

  surface.addEventListener("pointerdown", (event) => {
    const card = layer.placementOf(event.target);
    const node = event.target instanceof Element ? event.target.closest("button") : null;
    if (!card || !node || event.button !== 0 || !event.isPrimary) return;
    held = { card, node, pointer: event.pointerId, start: pointOf(event) };
    dragging = false;
    node.setPointerCapture(event.pointerId);
  });

  surface.addEventListener("pointermove", (event) => {
    if (held?.pointer !== event.pointerId) return;
    const point = pointOf(event);
    const [dx, dy] = [point.x - held.start.x, point.y - held.start.y];
    if (!dragging && Math.hypot(dx, dy) < SLIP_PX) return;
    dragging = true;
    held.node.toggleAttribute("data-dragged", true);
    held.node.style.translate = `${dx}px ${dy}px`;
    gestures.hover(held.card, point);
  });

  const release = (event: PointerEvent) => {
    if (held?.pointer !== event.pointerId) return;
    const { card, node } = held;
    held = undefined;
    if (!dragging) return;
    node.toggleAttribute("data-dragged", false);
    node.style.translate = "";
    gestures.hover(card, null);
    if (event.type === "pointerup") gestures.drop(card, pointOf(event));
  };
  surface.addEventListener("pointerup", release);
  surface.addEventListener("pointercancel", release);

  surface.addEventListener("click", (event) => {
    const card = layer.placementOf(event.target);
    if (!card || (dragging && event.detail > 0)) {
      clicked = undefined;
      return;
    }
    // Both halves must be on one card in one place: cards move, and may arrive under the pointer.
    const repeated = event.detail > 1 && clicked?.zone === card.zone && clicked.card === card.card;
    clicked = card;
    if (repeated) gestures.doubleClick(card);
    else if (event.detail <= 1 || card.selected !== undefined) gestures.click(card);
  });
}
