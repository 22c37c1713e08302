// The panels that are only read: the rules in force, and the keys.

import { div, h, refill } from "../../dom";
import type { Rules } from "../../scene";
import { KEY_LIST, STUDY_KEY_LIST } from "../keys";
import type { Stage } from "../stage";
import type { Panel, PanelControls } from "./panel";

export function readOnly(title: string, content: (stage: Stage) => Node[]): Panel {
  const element = div("gin-prose");
  const paint = (stage: Stage) => {
    refill(element, content(stage));
    return title;
  };
  return { element, paint };
}

const terms = (entries: [term: (Node | string)[], meaning: string][]) =>
  h(
    "dl",
    {},
    ...entries.flatMap(([term, meaning]) => [h("dt", {}, ...term), h("dd", {}, meaning)]),
  );

export const keyList = () =>
  readOnly("Keys", ({ study }) => [
    terms(
      (study ? STUDY_KEY_LIST : KEY_LIST).map(([keys, meaning]) => [
        keys.map((key) => h("kbd", {}, key)),
        meaning,
      ]),
    ),
  ]);

export const rulesInForce = ({ offered }: PanelControls) =>
  readOnly("Rules in force", ({ rules, round }) => {
    // The sentences cover the first rules. Any later one that is in force is listed as it is.
    const later = offered.rules
      .filter((rule) => rule.since > 1 && rules[rule.name] !== rule.default)
      .map(({ name, label }): [string, string] => [label, valueInWords(rules[name])]);
    const lines = [...ruleLines(rules, round.knockLimit), ...later];
    return [terms(lines.map(([term, meaning]) => [[term], meaning]))];
  });

function valueInWords(value: number | boolean | undefined): string {
  if (typeof value === "number") return String(value);
  return value ? "On" : "Off";
}

export function ruleLines(rules: Rules, limit: number): [string, string][] {
  const oklahoma = rules.oklahoma
    ? " Oklahoma: the first upcard sets this limit, and an ace allows gin only."
    : "";
  const bigGin = rules.big_gin
    ? `Big Gin, all eleven cards melded, has a bonus of ${rules.big_gin_bonus} instead.`
    : "Big Gin is off.";
  return [
    [
      "Melds",
      "A set is three or four of a rank. A run is three or more in a row in one suit, aces low.",
    ],
    ["Deadwood", "The sum of your cards in no meld: an ace counts 1, a face card 10. Get it low."],
    [
      "A turn",
      "Take the upcard or draw from the stock, then discard. A card just taken cannot go back.",
    ],
    [
      "Knock",
      `When a discard leaves ${limit} or less, you may show your hand to end it.${oklahoma}`,
    ],
    [
      "Lay off",
      "The defender may add cards to the knocker's melds. The knocker scores the difference in deadwood.",
    ],
    [
      "Undercut",
      `If the defender has as little or less, the defender scores the difference + ${rules.undercut_bonus}.`,
    ],
    [
      "Gin",
      `No deadwood, and no layoffs: score the other hand's deadwood + ${rules.gin_bonus}. ${bigGin}`,
    ],
    ["Void", "With two cards left in the stock, a plain discard ends the hand with no score."],
    [
      "The match",
      `The first to ${rules.target} ends it and adds ${rules.game_bonus}; a shutout doubles their hand points. ` +
        `Each hand won adds ${rules.line_bonus}. The higher total wins.`,
    ],
  ];
}
