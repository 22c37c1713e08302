// Where fans and their cards lie within the zones that the style sheet has laid out.

import { CARD_SHAPE } from "../card-layer";
import type { Point } from "../drag";
import type { Fan } from "./rows";

export interface Box extends Point {
  width: number;
  height: number;
}

export interface Zone extends Box {
  /** My hand has two where the table is too narrow for eleven cards to be tapped in one. */
  lines?: number;
}

export type Zones = Record<"stock" | "pile" | "opponent" | "hand", Zone>;

export interface LaidFan extends Fan, Box {
  /** The left edge of each card. */
  lefts: number[];
}

// In card widths. The corner index needs 0.3.
const TIGHT = 0.43;
const LOOSE = 0.7;
const BACKS = 0.36;
// In pixels, between one fan and the next.
const LEAST_BREAK = 6;
const FULL_BREAK = 14;

const BETWEEN_LINES = 26; // pixels, for a caption and a lifted card
const MOST_IN_A_LINE = 7;

const lineHeight = ({ height, lines = 1 }: Zone) => (height - (lines - 1) * BETWEEN_LINES) / lines;

export const cardWidthIn = (zone: Zone) => lineHeight(zone) / CARD_SHAPE;

export function layFans(row: Fan[], zone: Zone): LaidFan[] {
  const height = lineHeight(zone);
  return (zone.lines === 2 ? inTwoLines(row) : [row]).flatMap((fans, line) =>
    layLine(fans, { ...zone, lines: 1, height, y: zone.y + line * (height + BETWEEN_LINES) }),
  );
}

/** It breaks between two fans if it can, as near the middle as it can. */
function inTwoLines(row: Fan[]): Fan[][] {
  const size = (fans: Fan[]) => fans.flatMap((fan) => fan.cards).length;
  const longer = (lines: Fan[][]) => Math.max(...lines.map(size));
  const breaks = row.map((_, at) => [row.slice(0, at), row.slice(at)]);
  const [best] = breaks.sort((a, b) => longer(a) - longer(b));
  if (!best || longer(best) <= MOST_IN_A_LINE) return best ?? [];
  const at = row.findIndex((_, last) => size(row.slice(0, last + 1)) > size(row) / 2);
  return row.slice(at, at + 1).flatMap((fan) => {
    const cut = Math.ceil(size(row) / 2) - size(row.slice(0, at));
    return [
      [...row.slice(0, at), { ...fan, cards: fan.cards.slice(0, cut), caption: "" }],
      [{ ...fan, cards: fan.cards.slice(cut) }, ...row.slice(at + 1)],
    ];
  });
}

/** Fans stand clear of each other where there is room, and close up as it runs out. */
function layLine(row: Fan[], zone: Zone): LaidFan[] {
  const card = cardWidthIn(zone);
  const room = zone.width - card;
  const breaks = row.length - 1;
  const steps = row.reduce((count, fan) => count + fan.cards.length - 1, 0);
  const clear = card + FULL_BREAK;
  const loosest = card * (row[0]?.cards[0] === null ? BACKS : LOOSE);
  const step = Math.min(
    loosest,
    Math.max((room - breaks * clear) / Math.max(steps, 1), card * TIGHT),
    (room - breaks * LEAST_BREAK) / Math.max(steps + breaks, 1),
  );
  const jump = breaks ? Math.min(clear, (room - steps * step) / breaks) : 0;
  let x = zone.x + (room - steps * step - breaks * jump) / 2;
  return row.map((fan, number) => {
    const lefts = fan.cards.map((_, at) => x + at * step);
    const spread = (fan.cards.length - 1) * step;
    const lastShows = number < breaks ? Math.min(card, jump - 3) : card;
    const laid = { ...fan, lefts, x, y: zone.y, width: spread + lastShows, height: zone.height };
    x += spread + jump;
    return laid;
  });
}

export function isOver({ x, y }: Point, box: Box, margin = 0): boolean {
  const within = (at: number, start: number, size: number) =>
    at >= start - margin && at <= start + size + margin;
  return within(x, box.x, box.width) && within(y, box.y, box.height);
}
