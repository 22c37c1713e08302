// The card faces, which each widget carries once and every card refers to.

import sprite from "../../gin_widget/display/cards.svg";
import { h, setAttributes, shape } from "./dom";
import type { Card } from "./basics";
import type { Portrait } from "./protocol";

export function cardFaces(): HTMLElement {
  const definitions = h("div", { class: "gin-sprite", "aria-hidden": "true" });
  if (sprite) definitions.innerHTML = sprite; // a shared page has its own
  return definitions;
}

export const cardPicture = (card: Card | null) =>
  shape(
    "svg",
    { viewBox: "0 0 100 140", "aria-hidden": "true" },
    shape("use", { href: `#gin-${card ?? "back"}` }),
  );

/** A player's face. */
export class Face {
  private readonly head = shape("use", {});
  private readonly eyes = shape("use", {});
  readonly element = shape(
    "svg",
    { class: "gin-face", viewBox: "0 0 100 100", "aria-hidden": "true" },
    ...[this.head, this.eyes],
  );

  show(face: Portrait["face"], isGlad = false): void {
    setAttributes(this.head, { href: `#gin-face-${face}` });
    setAttributes(this.eyes, { href: `#gin-eyes-${isGlad ? "glad" : "open"}` });
  }
}
