// The figures that go with steps of reasoning, and small cards for wherever none need move.

import { cardsOf, DECK, inSymbols, inWords, meldKind } from "./cards";
import { div, h } from "./dom";
import type { Bar, Card, Figure, Grouping, Place } from "./scene";

const PLACE_WORDS = { mine: "mine", dead: "dead", upcard: "up", theirs: "theirs", unseen: "" };

export const chip = (card: Card) =>
  h(
    "span",
    { class: "gin-mini", "data-suit": card.charAt(1), role: "img", "aria-label": inWords(card) },
    inSymbols(card),
  );

function layout({ melds, unmatched, deadwood }: Grouping): HTMLElement {
  const group = (row: string, caption: string) =>
    div("gin-mini-group", div("", ...cardsOf(row).map(chip)), caption);
  const rest = unmatched ? [group(unmatched, `Deadwood ${deadwood}`)] : [];
  return div("gin-mini-layout", ...melds.map((meld) => group(meld, meldKind(meld))), ...rest);
}

function grid(places: Place[], chances: number[] | null): HTMLElement {
  const cells = DECK.map((card, at) => {
    const place = places[at] ?? "unseen";
    const chance = place === "unseen" ? chances?.[at] : undefined;
    const word = chance === undefined ? PLACE_WORDS[place] : `${chance}%`;
    return h(
      "div",
      { "data-place": place, "data-suit": card.charAt(1), style: `--chance:${chance ?? 0}%` },
      inSymbols(card),
      h("small", {}, word),
    );
  });
  return div("gin-grid", ...cells);
}

function bars(all: Bar[]): HTMLElement {
  const sizes = [0, ...all.map(({ size }) => size)];
  const least = Math.min(...sizes);
  const scale = 100 / (Math.max(...sizes) - least || 1);
  const rows = all.map(({ label, size, caption, chosen }) => {
    const style = `margin-left:${(Math.min(size, 0) - least) * scale}%;width:${Math.abs(size) * scale}%`;
    const cells = [
      h("span", {}, inSymbols(label)),
      div("", h("i", { style })),
      h("span", {}, caption),
    ];
    return h("div", { "data-chosen": chosen }, ...cells);
  });
  return div("gin-bars", ...rows);
}

export function drawn(figure: Figure): HTMLElement {
  if (figure.kind === "bars") return bars(figure.bars);
  if (figure.kind === "grid") return grid(figure.places, figure.chances);
  return div("gin-mini-layouts", ...figure.layouts.map(layout));
}
