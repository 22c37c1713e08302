// A table that fills the page.

import { ME } from "../basics";
import { claimKeyboard } from "../keyboard";
import { attach } from "../lifetime";
import type { Scene } from "../protocol";
import { listenToPointer } from "../table/pointer";
import { Table, type TableLink } from "../table/table";
import { onKey } from "../table/typing";

/** It stays until the signal fires. */
export function showTable(page: HTMLElement, link: TableLink, signal: AbortSignal): void {
  const table = new Table(link, signal);
  const { root } = table.screen;
  listenToPointer(table);
  claimKeyboard(root, (event) => onKey(table, event), signal);
  root.toggleAttribute("data-full", true);
  attach(page, root, signal);
  root.focus();
}

/** For the tab, which may be all that someone sees of the table while they wait. */
export function titleOf({ round, names, linked }: Scene): string {
  if (linked?.other === "open") return "Waiting · Gin Rummy";
  return `${round.turn === ME && !linked?.ended ? "Your turn" : names[1]} · Gin Rummy`;
}
