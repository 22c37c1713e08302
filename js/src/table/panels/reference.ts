// The panels that are only read: the rules in force, and the keys.

import { div, h, refill } from "../../dom";
import { chosenWarning } from "../../linked/terms";
import { valueInWords } from "../../rule-fields";
import type { Offered, RoundScene, Rules } from "../../protocol";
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
    const chosen = chosenWarning(linked?.chosen ?? null, !!linked?.host);
    const lines = new Map<string, string>(chosen ? [["The cards", chosen]] : []);
    for (const [term, text] of sentencesFor(offered, rules, round)) {
      lines.set(term, `${lines.get(term) ?? ""} ${text}`.trim());
    }
    if (headStart.some(Boolean)) {
      const began = `The score began at ${headStart.join(" to ")}.`;
      lines.set("Head start", `${began} Those points bring no line bonus.`);
    }
    for (const { name, label, default: usual } of offered.rules) {
      if (offered.undescribed.includes(name) && rules[name] !== usual) {
        lines.set(label, valueInWords(rules[name]));
      }
    }
    return [terms([...lines].map(([term, meaning]) => [[term], meaning]))];
  });

/** The sentences are in engine/text/rule_sentences.py, which says how they are chosen. */
function sentencesFor(offered: Offered, rules: Rules, round: RoundScene): [string, string][] {
  const facts: Record<string, unknown> = {
    ...rules,
    limit: round.knockLimit,
    doubled: round.doubled,
    boxes: rules.gin_boxes + rules.undercut_boxes,
  };
  const holds = (condition: string) => {
    const [name = "", value] = condition.replace("!", "").split("=");
    return (value ? facts[name] === value : !!facts[name]) !== condition.startsWith("!");
  };
  return offered.sentences
    .filter(([, , when]) => when.every(holds))
    .map(([term, text]) => [
      term,
      text.replace(/\{(\w+)\}/g, (_, name: string) => String(facts[name])),
    ]);
}
