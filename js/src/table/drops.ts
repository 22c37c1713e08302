// What it means to let go of a dragged card at some point.

import type { Placement } from "../card-layer";
import type { Point } from "../drag";
import { ME, THEM, type Pair } from "../basics";
import type { RoundScene } from "../protocol";
import { isOver, type Box, type LaidFan, type Zones } from "./geometry";
import { faceUp } from "./rows";
import { isAsked } from "./selection";

/** `outline` is what lights up while the card is held there. */
export type Drop = { outline: Box } & (
  | { kind: "take" | "draw" | "discard" }
  | { kind: "layoff"; meld: number }
  | { kind: "move"; index: number }
);

const REACH = 12;

export function dropAt(
  point: Point,
  dragged: Placement,
  round: RoundScene,
  rows: Pair<LaidFan[]>,
  zones: Zones,
): Drop | undefined {
  const overHand = isOver(point, zones.hand, 2 * REACH);
  if (dragged.zone !== "hand") {
    const kind = dragged.zone === "pile" ? "take" : "draw";
    return overHand ? { kind, outline: zones.hand } : undefined;
  }
  if (isOver(point, zones.pile, REACH) && isAsked(round, "discard")) {
    return { kind: "discard", outline: zones.pile };
  }
  const meld = rows[THEM].findIndex((fan) => fan.isMeld && isOver(point, fan, 2));
  const fan = rows[THEM][meld];
  if (fan && isAsked(round, "layoff")) return { kind: "layoff", meld, outline: fan };
  return overHand ? moveWithin(rows[ME], point, dragged) : undefined;
}

/** The card takes the place of whichever card shows under the pointer. */
function moveWithin(row: LaidFan[], point: Point, dragged: Placement): Drop | undefined {
  const spots = row.flatMap(({ lefts, y, height }) => lefts.map((x) => ({ x, y, height })));
  const from = faceUp(row).indexOf(dragged.card ?? "");
  const line = (spots.findLast(({ y }) => y <= point.y) ?? spots[0])?.y;
  const index = Math.max(
    spots.findLastIndex(({ x, y }) => y === line && x <= point.x),
    spots.findIndex(({ y }) => y === line),
  );
  const [spot, next] = [spots[index], spots[index + 1]];
  if (!spot || index === from || from === -1) return undefined;
  const after = next?.y === spot.y ? next.x : spot.x + dragged.width;
  return { kind: "move", index, outline: { ...spot, x: index < from ? spot.x : after, width: 0 } };
}
