// What a match by link is played under, in a sentence or two.

import type { Pair } from "../basics";
import type { LinkedScene, Offered, Rules } from "../protocol";
import { nearestSet } from "../rule-fields";

/** The head start has the reader's points first. */
export function rulesInBrief(offered: Offered, rules: Rules, [mine, theirs]: Pair<number>): string {
  // The target is said in any case, so it does not count as a change.
  const others = offered.rules.filter(({ name }) => name !== "target");
  const nearest = nearestSet({ ...offered, rules: others }, rules);
  const name = nearest?.set.label.replace(/( rules)?$/i, " rules") ?? "A match";
  const start = mine || theirs ? [`You start with ${mine}, and they start with ${theirs}.`] : [];
  const changes = nearest?.changes ?? [];
  const but = ["", ", with one change"][changes.length] ?? ", with these changes";
  return [`${name}, to ${rules.target} points${but}.`, ...changes, ...start].join(" ");
}

const CHOSEN = { seed: "the seed", cards: "the first deal", both: "the first deal and the seed" };

export function chosenWarning(chosen: LinkedScene["chosen"], isHost = false): string {
  if (!chosen) return "";
  const what = CHOSEN[chosen];
  return isHost
    ? `Your friend is told that you chose ${what}.`
    : `The host chose ${what}, and may know the cards.`;
}
