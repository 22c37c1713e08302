import { expect, test } from "vitest";
import { inSymbols, inWords } from "../src/cards";
import type { Scene } from "../src/protocol";
import { actionsOf } from "../src/table/actions";
import { afterPress, deadwoodAfter, NOTHING, type Selection } from "../src/table/selection";
import { promptOf } from "../src/table/words";
import { defending, justTaken, knocked, matchOver, offer, twoLayouts } from "./scenes";

const chosen = (...cards: string[]) => ({ ...NOTHING, cards });
const actions = (scene: Scene, selection: Selection = NOTHING) =>
  actionsOf({ ...scene, dealt: true }, selection);

test("the first upcard is offered with Take and Pass", () => {
  expect(Object.values(actions(offer)).map(({ label }) => label)).toEqual([
    "Take 9h",
    "Pass",
    "Knock",
  ]);
  expect(promptOf({ ...offer, dealt: true })).toContain("take 9h, or pass");
});

test("a disabled button has a reason", () => {
  expect(actions(justTaken).discard?.whyNot).toContain("Select");
  expect(actions(justTaken, chosen("9h")).discard?.whyNot).toContain("cannot go back");
  expect(actions(justTaken, chosen("Kc")).discard?.whyNot).toBeNull();
  expect(actions(justTaken, chosen("Kc")).knock?.whyNot).toContain("leaves 20 deadwood");
});

test("a knock shows the layout chosen in the menu", () => {
  const deed = (layout: number) => actions(twoLayouts, { ...chosen("Jd"), layout }).knock?.deed;
  expect(deed(0)).toMatchObject({ move: "knock Jd" });
  expect(deed(1)).toMatchObject({ move: "knock Jd showing 7s 8s 9s Ts Js, Ac Ad Ah" });
});

test("layoffs are picked several at a time, and must chain", () => {
  const { round } = defending;
  const five = afterPress(round, NOTHING, "5h");
  const both = afterPress(round, five, "6h");
  expect([deadwoodAfter(round, five), deadwoodAfter(round, both)]).toEqual([undefined, 11]);
  expect(actions(defending, both).layoff?.deed).toMatchObject({ move: "layoff 6h 5h on 7h" });
  expect(afterPress(round, both, "5h").cards).toEqual(["6h"]);
});

test("a finished hand leads to the next, or to the final score", () => {
  expect(actions(knocked).next?.label).toBe("Next hand");
  expect(actions(matchOver).next?.label).toBe("Final score");
});

test("no label reads as a card by accident", () => {
  const labels = [false, true].map((best) => actions(knocked, { ...NOTHING, best }));
  for (const { label } of labels.flatMap((all) => Object.values(all))) {
    expect(inWords(label)).toBe(label);
  }
  expect([inSymbols("Take Th"), inWords("Take Qs")]).toEqual(["Take 10♥", "Take queen of spades"]);
});
