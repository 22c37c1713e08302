import { expect, test } from "vitest";
import { NO_MARKS } from "../src/marks";
import { assignNodes } from "../src/pool";
import type { Pair } from "../src/basics";
import type { Scene } from "../src/protocol";
import { dropAt } from "../src/table/drops";
import { layFans, type LaidFan, type Zones } from "../src/table/geometry";
import { placementsOf } from "../src/table/placements";
import { faceUp, rowsOf } from "../src/table/rows";
import { NOTHING } from "../src/table/selection";
import { stageAt } from "../src/table/stage";
import { answered, defending, justTaken, knocked, offer, preferences } from "./scenes";

const zonesFor = (width: number): Zones => ({
  opponent: { x: 0, y: 0, width, height: 70 },
  stock: { x: 0, y: 120, width: 60, height: 84 },
  pile: { x: 80, y: 120, width: 60, height: 84 },
  hand: { x: 0, y: 300, width, height: 84 },
});

function laid(scene: Scene, zones: Zones): Pair<LaidFan[]> {
  const [mine, theirs] = rowsOf(scene, preferences, NOTHING);
  return [layFans(mine, zones.hand), layFans(theirs, zones.opponent)];
}

test.each([340, 590, 840])("at %i px every card's index shows, and none spills out", (width) => {
  for (const scene of [offer, justTaken, defending, knocked]) {
    const lefts = laid(scene, zonesFor(width))[0].flatMap((fan) => fan.lefts);
    expect(lefts[0]).toBeGreaterThanOrEqual(-0.01);
    expect(lefts.at(-1)).toBeLessThanOrEqual(width - 60 + 0.01);
    lefts.slice(1).forEach((left, at) => expect(left - (lefts[at] ?? 0)).toBeGreaterThan(20));
  }
});

test.each(["melds", "suit", "rank"] as const)(
  "two lines never split a meld, by %s",
  (arrangement) => {
    const hands = [
      { melds: ["2h 3h 4h 5h 6h 7h 8h 9h"], unmatched: "Kc Kd Qs" },
      {
        melds: [arrangement === "suit" ? "9d Td Jd Qd" : "5c 5d 5h 5s"],
        unmatched: "Ac 2c 3c 9s Th Jh Kh",
      },
      { melds: ["5d 6d 7d 8d"], unmatched: "Ac 2c 4c 9s Th Jh Kh" },
    ];
    for (const hand of hands) {
      const scene = { ...justTaken, round: { ...justTaken.round, hand: { ...hand, deadwood: 0 } } };
      const [row] = rowsOf(scene, { ...preferences, arrangement }, NOTHING);
      const fans = layFans(row, { x: 0, y: 0, width: 344, height: 250, lines: 2 });
      const lines = fans.flatMap(({ cards, y }) => cards.map((card) => ({ card, y })));
      const melded = lines.filter(({ card }) => hand.melds[0]?.includes(card ?? "?"));
      expect(lines).toHaveLength(11);
      expect(new Set(lines.map(({ y }) => y)).size).toBe(2);
      expect(new Set(melded.map(({ y }) => y)).size).toBe(1);
    }
  },
);

test("cards of the pile that have no name still have a place", () => {
  const zones = zonesFor(600);
  const stage = stageAt({ ...answered, round: { ...answered.round, stock: 4 } }, Infinity);
  expect(placementsOf(stage, laid(stage, zones), zones, NOTHING, NO_MARKS, null)).toHaveLength(52);
});

test("all 52 cards have a place at every stage", () => {
  const zones = zonesFor(600);
  for (const [scene, from] of [[answered, 2] as const, [knocked, 4] as const]) {
    for (let shown = from; shown <= scene.round.eventCount; shown++) {
      const stage = stageAt(scene, shown);
      expect(placementsOf(stage, laid(stage, zones), zones, NOTHING, NO_MARKS, null)).toHaveLength(
        52,
      );
    }
  }
});

test("my own order stays, with the new card at the end, until the next deal", () => {
  const order = faceUp(rowsOf(offer, preferences, NOTHING)[0]).reverse();
  const shown = (orderDeal: number) =>
    faceUp(rowsOf(justTaken, { ...preferences, order, orderDeal }, NOTHING)[0]);
  expect(shown(justTaken.deal)).toEqual([...order, "9h"]);
  expect(shown(justTaken.deal - 1).slice(0, 3)).toEqual(["7h", "8h", "9h"]);
});

test("a drawn card is the node that lay on the stock", () => {
  const back = (zone: string) => ({ zone, card: null });
  const held = (card: string) => ({ zone: "hand", card });
  const before = [back("stock"), back("stock"), held("7h"), back("opponent")];
  const after = [back("stock"), back("opponent"), held("Kd"), held("7h")];
  expect(assignNodes(before, after)).toEqual([0, 3, 1, 2]);
});

test("only a drop on the pile, when a discard is due, throws a card", () => {
  const zones = zonesFor(600);
  const card = { zone: "hand", card: "Kc", x: 0, y: 0, width: 60 };
  const kind = (scene: Scene, x: number, y: number) =>
    dropAt({ x, y }, card, scene.round, laid(scene, zones), zones)?.kind;
  expect(kind(justTaken, 100, 150)).toBe("discard");
  expect(kind(offer, 100, 150)).toBeUndefined();
  expect(kind(justTaken, 300, 240)).toBeUndefined();
  expect(kind(justTaken, 30, 330)).toBe("move");
});
