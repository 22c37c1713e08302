// Where fans and their cards lie within the zones that the style sheet has laid out.

import { CARD_SHAPE } from "../card-layer";
import type { Point } from "../drag";
import type { Fan } from "./rows";

export interface Box extends Point {
  width: number;
  height: number;
}

export type Zones = Record<"stock" | "pile" | "opponent" | "hand", Box>;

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

export const cardWidthIn = (zone: Box) => zone.height / CARD_SHAPE;

/** Fans stand clear of each other where there is room, and close up as it runs out. */
export function layFans(row: Fan[], zone: Box): LaidFan[] {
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
