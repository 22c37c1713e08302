// Where a reason's small cards go: outs beside the reasoner's hand, and guesses on the other one.

import { setAttributes } from "../dom";
import { smallCard, type Mark } from "../marks";
import { ME, THEM, type Pair, type Seat } from "../basics";
import type { Box, LaidFan, Zones } from "./geometry";
import { faceUp } from "./rows";

// In pixels. The felt leaves a row of this height free while it shows a reason.
const [WIDTH, HEIGHT, GAP] = [30, 36, 3];
const [LIFT, CAPTION] = [15, 24];

/** As near to these places as they can be without overlapping, unless the room runs out. */
export function spreadOut(wanted: number[], { x, width }: Pick<Box, "x" | "width">): number[] {
  const step = Math.min(WIDTH + GAP, (width - WIDTH) / Math.max(wanted.length - 1, 1));
  let least = x;
  return wanted.map((place, at) => {
    const most = x + width - WIDTH - (wanted.length - 1 - at) * step;
    const left = Math.min(Math.max(place, least), most);
    least = left + step;
    return left;
  });
}

export function unseenCards(marks: Mark[], seat: Seat, rows: Pair<LaidFan[]>, zones: Zones) {
  const [own, other] = seat === ME ? [zones.hand, zones.opponent] : [zones.opponent, zones.hand];
  const lefts = new Map(
    rows[seat].flatMap((fan) => fan.cards.map((card, at) => [card, fan.lefts[at] ?? 0] as const)),
  );
  // The upcard has outs too, and they go at the end of the row.
  const beside = (mark: Mark) => lefts.get(mark.beside ?? "") ?? own.x + own.width;
  const outs = marks.filter(({ role }) => role === "out").sort((a, b) => beside(a) - beside(b));
  const crowd = (mark: Mark) => outs.filter((one) => one.beside === mark.beside).length - 1;
  const wanted = outs.map((mark) => beside(mark) - (crowd(mark) * (WIDTH + GAP)) / 2);
  const outsAt = seat === ME ? own.y - LIFT - HEIGHT : own.y + own.height + CAPTION;

  const otherRow = rows[seat === ME ? THEM : ME];
  const guesses = marks.filter(
    ({ role, card }) => role === "theirs" && !faceUp(otherRow).includes(card),
  );
  const [backs] = otherRow;
  const middle = backs?.cards[0] === null ? backs.x + backs.width / 2 : other.x + other.width / 2;
  const start = middle - (guesses.length * (WIDTH + GAP)) / 2;
  const centred = guesses.map(() => start);
  return [
    ...placed(outs, spreadOut(wanted, own), outsAt),
    ...placed(guesses, spreadOut(centred, other), other.y + other.height - HEIGHT - GAP),
  ];
}

const placed = (marks: Mark[], lefts: number[], y: number) =>
  marks.map((mark, at) => {
    const element = smallCard(mark);
    setAttributes(element, {
      style: `left:${(lefts[at] ?? 0).toFixed(0)}px;top:${y.toFixed(0)}px`,
    });
    return element;
  });
