// A place, a look and a spoken name for each of the 52 cards.

import type { Placement } from "../card-layer";
import { cardsOf, DECK_SIZE } from "../cards";
import { lookOf, type Marks } from "../marks";
import { ME, THEM, type Card, type Pair, type Seat } from "../basics";
import type { RoundScene } from "../protocol";
import { cardWidthIn, type LaidFan, type Zones } from "./geometry";
import { isHeld } from "./rows";
import { isAsked, type Selection } from "./selection";
import type { Stage } from "./stage";

const LIFT = 0.16;
const DEAL_STEP_MS = 30;
const LAYING_STEP_MS = 45;

export function placementsOf(
  stage: Stage,
  rows: Pair<LaidFan[]>,
  zones: Zones,
  selection: Selection,
  marks: Marks,
  motion: "dealing" | "laying down" | null,
): Placement[] {
  if (!stage.dealt) return stock(DECK_SIZE, zones);
  const { round } = stage;
  const dealing = motion === "dealing";
  const hands = ([THEM, ME] as const).flatMap((seat) =>
    row(stage, seat, rows[seat], zones, selection).map((placement, at) => ({
      ...placement,
      delay: dealing ? (2 * at + seat) * DEAL_STEP_MS : motion ? at * LAYING_STEP_MS : 0,
    })),
  );
  const open = [...pile(round, zones, dealing ? hands.length * DEAL_STEP_MS : 0), ...hands];
  // A sentence about unseen cards alone lights the map, and leaves the felt as it is.
  const isInSight = open.some(({ card, label }) => label && marks.ringed.includes(card ?? ""));
  const shown = { ...marks, isPointed: marks.isPointed && isInSight };
  const highlights = cardsOf(stage.study?.here?.highlights ?? "");
  // In a "what if", some of the pile may have no name.
  const { x, y, width } = zones.pile;
  const unnamed = Array<Placement>(Math.max(DECK_SIZE - round.stock - open.length, 0));
  return [
    ...stock(round.stock, zones),
    ...unnamed.fill({ zone: "pile", card: null, x, y, width, buried: true }),
    ...open.map((one) => starred(withMarks(one, shown, stage, selection), highlights, selection)),
  ];
}

function withMarks(placement: Placement, marks: Marks, stage: Stage, selection: Selection) {
  const { card, zone, y, width, label, selected } = placement;
  if (!card || !label) return placement;
  const { reasoning } = stage;
  const look = lookOf(marks, card);
  // A raised card in my hand is the one that the buttons act on, so a selection comes first.
  const raised = look.raised && (zone !== "hand" || selection.cards.length === 0);
  const isSpokenOf = card === selection.asked || (look.raised && !raised && !selected);
  const isNew = placement.ringed && (!reasoning || stage.round.knock !== null);
  const canBeAskedAbout = zone === "opponent" && reasoning?.seat === THEM && !!reasoning.moves[1];
  return {
    ...placement,
    raised,
    ringed: look.ringed === true || (!marks.isPointed && (isSpokenOf === true || isNew)),
    dimmed: look.dimmed,
    y: raised ? y - width * (zone === "hand" ? LIFT : LIFT / 2) : y,
    label: look.raised ? `${label}, the move` : label,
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
      const news = selection.best ? undefined : newsOf(round, card);
      const label = [card, fan.isMeld && `in a ${fan.caption.toLowerCase()}`, news].filter(Boolean);
      // In a study a ring is the author's own highlight, except on a layoff.
      const ringed =
        news === "laid off" || (!!news && !stage.study && selection.cards.length === 0);
      const named = { ...place, ringed, label: label.join(", ") };
      if (!live) return named;
      const selected = selection.cards.includes(card);
      const y = fan.y - (selected ? width * LIFT : 0);
      return { ...named, y, live, selected, tabStop: card === tabStop };
    }),
  );
}

/** What has just happened to a card, if anything. */
function newsOf(round: RoundScene, card: Card): string | undefined {
  if (cardsOf(round.knock?.laidOff ?? "").includes(card)) return "laid off";
  if (!isAsked(round, "discard") || round.events.at(-1)?.[2] !== card) return undefined;
  return card === round.justTaken ? "taken" : "drawn";
}
