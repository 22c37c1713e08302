// A place, a look and a spoken name for each of the 52 cards.

import type { Placement } from "../card-layer";
import { cardsOf, DECK_SIZE } from "../cards";
import { isUnseen, LEGEND, type Mark } from "../marks";
import { ME, THEM, type Card, type Pair, type Seat } from "../basics";
import type { RoundScene } from "../protocol";
import { cardWidthIn, type LaidFan, type Zones } from "./geometry";
import { isHeld } from "./rows";
import { isAsked, type Selection } from "./selection";
import type { Stage } from "./stage";

const LIFT = 0.17;
const DEAL_STEP_MS = 30;

export function placementsOf(
  stage: Stage,
  rows: Pair<LaidFan[]>,
  zones: Zones,
  selection: Selection,
  marks: Mark[],
  dealing: boolean,
): Placement[] {
  if (!stage.dealt) return stock(DECK_SIZE, zones);
  const { round } = stage;
  const hands = ([THEM, ME] as const).flatMap((seat) =>
    row(stage, seat, rows[seat], zones, selection).map((placement, at) => ({
      ...placement,
      delay: dealing ? (2 * at + seat) * DEAL_STEP_MS : 0,
    })),
  );
  const open = [...pile(round, zones, dealing ? hands.length * DEAL_STEP_MS : 0), ...hands];
  const highlights = cardsOf(stage.study?.here?.highlights ?? "");
  // In a "what if", some of the pile may have no name.
  const { x, y, width } = zones.pile;
  const unnamed = Array<Placement>(Math.max(DECK_SIZE - round.stock - open.length, 0));
  return [
    ...stock(round.stock, zones),
    ...unnamed.fill({ zone: "pile", card: null, x, y, width, buried: true }),
    ...open.map((one) => starred(withMark(one, marks, stage), highlights, selection)),
  ];
}

function withMark(placement: Placement, marks: Mark[], { reasoning }: Stage): Placement {
  const { card, label, zone } = placement;
  // In a hand that lies open, a guess that is right goes on the card itself.
  const guessed = zone === (reasoning?.seat === THEM ? "hand" : "opponent") ? "theirs" : null;
  const mark = marks.find((one) => one.card === card && (!isUnseen(one) || one.role === guessed));
  const canBeAskedAbout = zone === "opponent" && reasoning?.seat === THEM && !!reasoning.moves[1];
  return {
    ...placement,
    mark,
    label: label && mark ? `${label}, ${LEGEND[mark.role]}` : label,
    live: canBeAskedAbout || placement.live,
  };
}

function starred(placement: Placement, highlights: Card[], { marking }: Selection): Placement {
  const { card, label, live } = placement;
  if (!card || !label) return placement;
  const isStarred = highlights.includes(card);
  return {
    ...placement,
    starred: isStarred,
    label: isStarred ? `${label}, highlighted` : label,
    live: marking || live,
  };
}

/** Only every eighth card is drawn, a little offset, to give the stock its thickness. */
function stock(count: number, { stock: { x, y, width } }: Zones): Placement[] {
  return Array.from({ length: count }, (_, at) => {
    const rise = Math.min(Math.floor(at / 8), 3) * 1.5;
    const place = { zone: "stock", card: null, x: x - rise, y: y - rise, width };
    if (at < count - 1) return { ...place, buried: at % 8 > 0 && at < count - 2 };
    return { ...place, live: true, label: `Stock, ${count} cards` };
  });
}

function pile(round: RoundScene, { pile: { x, y, width } }: Zones, delay: number): Placement[] {
  return cardsOf(round.pile).map((card, at, cards) => {
    const place = { zone: "pile", card, x, y, width, delay };
    if (at < cards.length - 1) return { ...place, buried: at < cards.length - 2 };
    return { ...place, live: true, label: `${card}, the upcard` };
  });
}

function row(stage: Stage, seat: Seat, fans: LaidFan[], zones: Zones, selection: Selection) {
  const { round } = stage;
  const zone = seat === ME ? "hand" : "opponent";
  const width = cardWidthIn(zones[zone]);
  const live = seat === ME && isHeld(round) && stage.seating !== "bots";
  const tabStop = selection.cursor ?? fans[0]?.cards[0];
  return fans.flatMap((fan) =>
    fan.cards.map((card, at): Placement => {
      const place = { zone, card, x: fan.lefts[at] ?? 0, y: fan.y, width };
      if (card === null) return place;
      const tag = selection.best ? undefined : tagOf(round, card);
      const label = [card, fan.isMeld && `in a ${fan.caption.toLowerCase()}`, tag].filter(Boolean);
      const named = { ...place, tag, label: label.join(", ") };
      if (!live) return named;
      const selected = selection.cards.includes(card);
      const y = fan.y - (selected ? width * LIFT : 0);
      return { ...named, y, live, selected, tabStop: card === tabStop };
    }),
  );
}

function tagOf(round: RoundScene, card: Card): string | undefined {
  if (cardsOf(round.knock?.laidOff ?? "").includes(card)) return "laid off";
  if (!isAsked(round, "discard") || round.events.at(-1)?.[2] !== card) return undefined;
  return card === round.justTaken ? "taken" : "drawn";
}
