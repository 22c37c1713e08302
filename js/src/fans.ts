// Cards that lie still, in captioned fans.

import { cardPicture } from "./card-art";
import { cardsOf, inWords } from "./cards";
import { div, h } from "./dom";
import type { Card } from "./basics";
import type { GroupScene } from "./protocol";

export const lyingCard = (card: Card) => ({
  class: "gin-lying",
  "data-card": card,
  "data-suit": card.charAt(1),
  "aria-label": inWords(card),
});

const picture = (card: Card) => h("span", { ...lyingCard(card), role: "img" }, cardPicture(card));

export function fans(
  groups: GroupScene[],
  draw: (card: Card) => HTMLElement = picture,
): HTMLElement {
  const fan = ({ cards, caption }: GroupScene) => {
    const drawn = cardsOf(cards).map(draw);
    const style = `--cards:${drawn.length}`;
    return h("div", { class: "gin-fan", style }, div("", ...drawn), caption);
  };
  return div("gin-fans", ...groups.filter(({ cards }) => cards).map(fan));
}
