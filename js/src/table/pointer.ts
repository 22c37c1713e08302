// What clicks, double clicks and drags on the cards mean.

import type { Placement } from "../card-layer";
import { watchCards, type Point } from "../drag";
import { dropAt } from "./drops";
import { isAsked } from "./selection";
import type { Table } from "./table";

export function listenToPointer(table: Table): void {
  const { screen } = table;
  const dropOf = (card: Placement, point: Point | null) =>
    point && screen.zones
      ? dropAt(point, card, table.stage.round, screen.rows, screen.zones)
      : undefined;

  const click = ({ zone, card }: Placement) => {
    if (table.selection.marking && card) table.highlight(card);
    else if (zone === "stock") table.act("draw");
    else if (zone === "pile") table.act("take");
    else if (card && table.held.includes(card)) table.press(card);
    else if (card) table.askAbout(card);
  };

  watchCards(screen.felt.cards, {
    click,
    doubleClick(placement) {
      if (placement.zone !== "hand" || table.selection.marking) return;
      if (placement.card && placement.card === table.selection.asked) table.pick(placement.card);
      // The first click selected it; had the turn begun since, the selection would be gone.
      const selected = table.selection.cards.includes(placement.card ?? "");
      if (selected && isAsked(table.stage.round, "discard")) table.act("discard");
    },
    hover: (card, point) => screen.felt.paintOutline(dropOf(card, point)?.outline),
    drop(placement, point) {
      const drop = dropOf(placement, point);
      const card = placement.card ?? "";
      if (drop?.kind === "take" || drop?.kind === "draw") {
        table.act(drop.kind);
      } else if (placement.zone !== "hand" || !table.held.includes(card)) {
        return;
      } else if (drop?.kind === "move") {
        table.moveCard(card, drop.index);
      } else if (drop?.kind === "layoff") {
        const { cards } = table.selection;
        table.select({ cards: cards.includes(card) ? cards : [card], meld: drop.meld });
        table.act("layoff");
      } else {
        if (drop) table.pick(card);
        else table.press(card);
        if (drop) table.act("discard");
      }
    },
  });
}
