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
  /** Where a row that does not fill the zone is centred, if not in the zone's own middle. */
  middle?: number;
}

export type Zones = Record<"stock" | "pile" | "opponent" | "hand", Zone>;

export interface LaidFan extends Fan, Box {
  /** The left edge of each card. */
  lefts: number[];
}

// In card widths. The corner index needs 0.35.
const TIGHT = 0.36;
const LOOSE = 0.78;
// Between these two, a sliver of each card's figure would show, so a fan closes up to the first.
const [INDEX_ALONE, HALF_A_FIGURE] = [0.38, 0.56];
const BACKS = 0.32;
// In pixels, between one fan and the next.
const LEAST_BREAK = 3;
const FULL_BREAK = 14;
const FINGER = 28; // the pixels of a card that are enough to tap

const BETWEEN_LINES = 36; // pixels, for a caption and a lifted card
const SPLITTING = 1.5; // what a break within a fan counts for, in cards

const lineHeight = ({ height, lines = 1 }: Zone) => (height - (lines - 1) * BETWEEN_LINES) / lines;

export const cardWidthIn = (zone: Zone) => lineHeight(zone) / CARD_SHAPE;

export function layFans(row: Fan[], zone: Zone): LaidFan[] {
  const height = lineHeight(zone);
  return (zone.lines === 2 ? inTwoLines(row) : [row]).flatMap((fans, line) =>
    layLine(fans, { ...zone, lines: 1, height, y: zone.y + line * (height + BETWEEN_LINES) }),
  );
}

/** It breaks as near the middle as it can, and never within a meld. */
function inTwoLines(row: Fan[]): Fan[][] {
  const total = row.flatMap((fan) => fan.cards).length;
  let best = { cost: total, lines: [[], row] };
  let before = 0;
  row.forEach((fan, number) => {
    fan.cards.forEach((card, at) => {
      const neighbours = [card, fan.cards[at - 1]];
      const joins = (meld: string) => neighbours.every((one) => one && meld.includes(one));
      const cost = Math.max(before + at, total - before - at) + (at ? SPLITTING : 0);
      if (cost >= best.cost || (at > 0 && (fan.isMeld || fan.melds?.some(joins)))) return;
      const head = at ? [{ ...fan, cards: fan.cards.slice(0, at), caption: "" }] : [];
      const tail = { ...fan, cards: fan.cards.slice(at) };
      const lines = [
        [...row.slice(0, number), ...head],
        [tail, ...row.slice(number + 1)],
      ];
      best = { cost, lines };
    });
    before += fan.cards.length;
  });
  return best.lines;
}

/** Fans stand clear of each other where there is room, and close up as it runs out. */
function layLine(row: Fan[], zone: Zone): LaidFan[] {
  const card = cardWidthIn(zone);
  const room = zone.width - card;
  const breaks = row.length - 1;
  const steps = row.reduce((count, fan) => count + fan.cards.length - 1, 0);
  const clear = card + FULL_BREAK;
  const loosest = card * (row[0]?.cards[0] === null ? BACKS : LOOSE);
  const fitting = Math.min(
    loosest,
    Math.max((room - breaks * clear) / Math.max(steps, 1), card * TIGHT),
    (room - breaks * LEAST_BREAK) / Math.max(steps + breaks, 1),
  );
  const showsSlivers = fitting > card * INDEX_ALONE && fitting < card * HALF_A_FIGURE;
  const step = showsSlivers && card * INDEX_ALONE >= FINGER ? card * INDEX_ALONE : fitting;
  const jump = breaks ? Math.min(clear, (room - steps * step) / breaks) : 0;
  const spare = room - steps * step - breaks * jump;
  const shift = zone.middle === undefined ? 0 : zone.middle - zone.x - zone.width / 2;
  let x = zone.x + Math.min(Math.max(spare / 2 + shift, 0), spare);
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
