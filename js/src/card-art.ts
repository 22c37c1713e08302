// The card faces, which each widget carries once and every card refers to.

import sprite from "../../gin_widget/display/cards.svg";
import { h, shape } from "./dom";
import type { Card } from "./basics";

export function cardFaces(): HTMLElement {
  const definitions = h("div", { class: "gin-sprite", "aria-hidden": "true" });
  definitions.innerHTML = sprite;
  return definitions;
}

export const cardPicture = (card: Card | null) =>
  shape(
    "svg",
    { viewBox: "0 0 100 140", "aria-hidden": "true" },
    shape("use", { href: `#gin-${card ?? "back"}` }),
  );
