// The panels that are only read: the rules in force, and the keys.

import { div, h, refill } from "../../dom";
import { chosenWarning } from "../../linked/terms";
import { valueInWords } from "../../rule-fields";
import type { Pair } from "../../basics";
import type { RoundScene, Rules } from "../../protocol";
import { counted } from "../../sheet";
import { KEY_LIST, LINKED_KEY_LIST, STUDY_KEY_LIST } from "../keys";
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
  readOnly("Keys", ({ study, linked }) => [
    terms(
      (study ? STUDY_KEY_LIST : linked ? LINKED_KEY_LIST : KEY_LIST).map(([keys, meaning]) => [
        keys.map((key) => h("kbd", {}, key)),
        meaning,
      ]),
    ),
  ]);

export const rulesInForce = ({ offered }: PanelControls) =>
  readOnly("Rules in force", ({ rules, round, headStart, linked }) => {
    // The sentences cover the rules so far. Any later one that is in force is listed as it is.
    const later = offered.rules
      .filter((rule) => rule.since > 2 && !DESCRIBED.includes(rule.name))
      .filter((rule) => rules[rule.name] !== rule.default)
      .map(({ name, label }): [string, string] => [label, valueInWords(rules[name])]);
    const chosen = chosenWarning(linked?.chosen ?? null, !!linked?.host);
    const lines: [string, string][] = [
      ...(chosen ? [["The cards", chosen] as [string, string]] : []),
      ...ruleLines(rules, round.knockLimit),
      ...clubLines(rules, round, headStart),
      ...later,
    ];
    return [terms(lines.map(([term, meaning]) => [[term], meaning]))];
  });

const DESCRIBED = ["fiftieth_card", "eleven_card_deal"];

const DEALERS: Record<string, string> = {
  loser: "The loser of a hand deals the next.",
  winner: "The winner of a hand deals the next.",
  alternate: "The players deal in turn.",
};

function clubLines(
  rules: Rules,
  { doubled }: RoundScene,
  headStart: Pair<number>,
): [string, string][] {
  const boxes = (count: number) => counted(count, "extra box", "extra boxes");
  const lines: [string, string | false][] = [
    ["The deal", `${DEALERS[rules.next_dealer] ?? ""} A void hand is dealt again.`],
    [
      "Eleven-card deal",
      rules.eleven_card_deal &&
        "No card is turned up. The non-dealer is dealt eleven, and starts by discarding or knocking.",
    ],
    [
      "Spades",
      rules.spades_double &&
        `If the first upcard is a spade, the hand's points are doubled. This one is${doubled ? "" : " not"}.`,
    ],
    [
      "Boxes",
      rules.gin_boxes + rules.undercut_boxes > 0 &&
        `Gin wins ${boxes(rules.gin_boxes)} and an undercut ${rules.undercut_boxes}, each worth ${rules.line_bonus} at the end.`,
    ],
    [
      "Hollywood",
      rules.hollywood &&
        "Three games are scored at once. With each win you join one more game, and the win counts in every open game that you have joined. The three totals are added up.",
    ],
    [
      "Head start",
      headStart.some(Boolean) &&
        `The score began at ${headStart.join(" to ")}. Those points bring no line bonus.`,
    ],
  ];
  return lines.filter((line): line is [string, string] => line[1] !== false);
}

export function ruleLines(rules: Rules, limit: number): [string, string][] {
  const oklahoma = rules.oklahoma
    ? " Oklahoma: the first upcard sets this limit, and an ace allows gin only."
    : "";
  const bigGin = rules.big_gin
    ? `Melding all eleven cards is Big Gin, with a bonus of ${rules.big_gin_bonus} instead.`
    : "Big Gin is off.";
  const bonus = rules.game_bonus ? `, and gets a bonus of ${rules.game_bonus}` : "";
  const shutout = rules.shutout
    ? " If the other player has no points, the winner's hand points are doubled."
    : "";
  return [
    [
      "Melds",
      "A set is three or four of a rank. A run is three or more in a row in one suit, aces low.",
    ],
    [
      "Deadwood",
      "The sum of your cards in no meld: an ace counts 1, a face card 10. The lower, the better.",
    ],
    [
      "A turn",
      "Take the upcard or draw from the stock, then discard. A card just taken cannot go back.",
    ],
    [
      "Knock",
      limit
        ? `When a discard leaves ${limit} or less, you may show your hand to end it.${oklahoma}`
        : `Only gin ends this hand.${oklahoma}`,
    ],
    [
      "Lay off",
      "The other player, the defender, may add cards to the knocker's melds. The knocker scores the difference in deadwood.",
    ],
    [
      "Undercut",
      `A defender who has no more deadwood than the knocker scores the difference plus ${rules.undercut_bonus}.`,
    ],
    [
      "Gin",
      `A knock with no deadwood scores the other hand's deadwood plus ${rules.gin_bonus}, and nothing can be laid off. ${bigGin}`,
    ],
    rules.fiftieth_card
      ? [
          "Fiftieth card",
          "With two cards left in the stock, the last discard may be taken, but only to knock. A pass ends the hand with no score.",
        ]
      : ["Void", "With two cards left in the stock, a plain discard ends the hand with no score."],
    [
      "The match",
      `The first to reach ${rules.target} ends ${rules.hollywood ? "a game" : "the match"}${bonus}.${shutout} ` +
        `${rules.line_bonus ? `Each hand won adds ${rules.line_bonus}. ` : ""}The higher total wins.`,
    ],
  ];
}
