// The figures that go with steps of reasoning.

import { DECK, inSymbols, meldKind } from "./cards";
import { div, h } from "./dom";
import { fans } from "./fans";
import type { Bar, Figure, Grouping, Place } from "./scene";

const PLACE_WORDS = { mine: "mine", dead: "dead", upcard: "up", theirs: "theirs", unseen: "" };

function layout({ melds, unmatched, deadwood }: Grouping): HTMLElement {
  const groups = melds.map((cards) => ({ cards, caption: meldKind(cards) }));
  return fans([...groups, { cards: unmatched, caption: `Deadwood ${deadwood}` }]);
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
  return div("gin-figure-layouts", ...figure.layouts.map(layout));
}
