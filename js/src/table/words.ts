// The table's sentences. Cards are written like "Th", and become symbols or words on the way out.

import { asWritten, cardsOf } from "../cards";
import { ME, THEM, type Pair, type RoundEvent, type Seat } from "../basics";
import type { Ending, RatingLine, RoundScene, Scene } from "../protocol";
import { linkedNote, linkedPrompt } from "../linked/words";
import { counted } from "../sheet";
import { chosenDiscard, isAsked, type Selection } from "./selection";
import { matchResult, type Stage } from "./stage";

export const nameOf = (scene: Scene, seat: Seat) => asWritten(scene.names[seat]);

/** Who did something. By link the reader has a name, and is still spoken to as "you". */
export const doerOf = (scene: Scene, seat: Seat) =>
  scene.linked && !scene.study && seat === scene.you ? "You" : nameOf(scene, seat);

export function deed([, kind, card]: RoundEvent): string {
  const named = card ?? "";
  return {
    pass: `passed ${named}`,
    take: `took ${named}`,
    draw: card ? `drew ${card}` : "drew from the stock",
    discard: `discarded ${named}`,
    knock: `knocked, throwing ${named}`,
    "big gin": "declared Big Gin",
    layoff: `laid off ${named}`,
    done: "finished laying off",
  }[kind];
}

export const eventSentence = (scene: Scene, event: RoundEvent) =>
  `${doerOf(scene, event[0])} ${deed(event)}.`;

/** Whether it was made up, to give a past to a position that had none. */
export const isInvented = ({ events, eventCount, invented }: RoundScene, event?: RoundEvent) =>
  !!event && eventCount - events.length + events.indexOf(event) < invented;

/** Runs of events by one player. What was invented is kept apart from what was played. */
export function turnsOf(round: RoundScene): RoundEvent[][] {
  const turns: RoundEvent[][] = [];
  for (const event of round.events) {
    const turn = turns.at(-1);
    const isAlike = isInvented(round, turn?.[0]) === isInvented(round, event);
    if (turn?.[0]?.[0] === event[0] && isAlike) turn.push(event);
    else turns.push([event]);
  }
  return turns;
}

export function turnSentence(scene: Scene, turn: RoundEvent[]): string {
  const name = doerOf(scene, turn[0]?.[0] ?? ME);
  const laid = turn.flatMap(([, kind, card]) => (kind === "layoff" ? [card] : []));
  if (laid.length || turn[0]?.[1] === "done") {
    return `${name} laid off ${laid.join(" ") || "nothing"}.`;
  }
  const mark = isInvented(scene.round, turn[0]) ? "Invented: " : "";
  return `${mark}${name} ${turn.map(deed).join(", then ")}.`;
}

/** The other player's; in a study or between bots, whoever's it was. */
export function lastTurnOf(stage: Stage): string {
  const isAnyones = stage.study !== null || stage.seating === "bots";
  const turn = turnsOf(stage.round).findLast((events) => isAnyones || events[0]?.[0] === THEM);
  if (!stage.dealt) return "";
  if (stage.study && stage.reasoning?.round) return "A what-if: this is not the real hand.";
  return turn ? turnSentence(stage, turn) : `${doerOf(stage, stage.round.dealer)} dealt.`;
}

/** What to do now. */
export function promptOf(stage: Stage): string {
  const { round } = stage;
  const opponent = nameOf(stage, THEM);
  if (stage.study) return stage.study.here?.prompt ?? "Enter a hand, or open a file.";
  const upcard = cardsOf(round.pile).at(-1) ?? "";
  if (!stage.dealt) return "Dealing…";
  const waiting = linkedPrompt(stage);
  if (waiting) return waiting;
  if (round.ending) {
    if (stage.playout)
      return "That is one way it could go. Deal it again, or go back to the study.";
    if (stage.practice) return "The practice hand is over. Try another, or end the practice.";
    const result = matchResult(stage);
    return result
      ? `${matchHeadline(stage, result.winner)}.`
      : "Hand complete. Deal the next when you are ready.";
  }
  if (stage.isHandingOver) return "The cards are covered.";
  if (round.covered) return `${nameOf(stage, ME)} is next. ${opponent}, look away.`;
  if (stage.seating === "bots") return stage.paused ? "Paused." : "";
  if (round.turn !== ME && round.openHand)
    return `${opponent} is to move. Step through its thinking.`;
  if (round.turn !== ME) return `${opponent} is ${round.knock ? "laying off" : "playing"}…`;
  if (round.lastCard === "offered")
    return round.refusals.take
      ? `The last discard, ${upcard}, would not let you knock. Pass to end the hand.`
      : `The last discard: take ${upcard} to knock, or pass for a void hand.`;
  if (round.phase === "offer") return `The first upcard is on offer: take ${upcard}, or pass.`;
  if (round.phase === "draw") {
    if (round.refusals.take) return `You both passed ${upcard}, so draw from the stock.`;
    return `${stage.seating === "people" ? `${nameOf(stage, ME)}, your` : "Your"} turn: take ${upcard}, or draw from the stock.`;
  }
  if (round.phase === "discard" && stage.reasoning?.advice) return "Your turn to throw a card.";
  return round.phase === "discard" ? discardPrompt(round) : layoffPrompt(round, opponent);
}

function discardPrompt(round: RoundScene): string {
  const knocks = Object.values(round.discards).flatMap((discard) => discard.knocks);
  if (round.refusals["big gin"] === null) return "All eleven cards meld: you can declare Big Gin!";
  if (knocks.some((knock) => knock.deadwood === 0))
    return "You can go gin! Select the card to throw.";
  if (round.lastCard === "taken") return "You took the last discard: select a card, then Knock.";
  if (round.lastCard === "next")
    return `Last turn: ${knocks.length ? "you can knock. If not, " : ""}they may take your discard to knock.`;
  if (round.discardVoids) {
    const ending = "a discard makes the hand void.";
    return knocks.length ? `Last turn: you can knock, but ${ending}` : `Last turn: ${ending}`;
  }
  const dealt = round.eventCount === 0 && !round.pile ? "You were dealt eleven cards. " : "";
  return knocks.length
    ? `${dealt}You can knock. Select a card, then Knock or Discard.`
    : `${dealt}Select a card, then Discard.`;
}

function layoffPrompt(round: RoundScene, opponent: string): string {
  const knocked = `${opponent} knocked with ${round.knock?.shown.deadwood ?? 0}.`;
  if (round.layoffs.length) return `${knocked} Choose a meld, select your cards, and Lay off.`;
  return `${knocked} You have nothing ${round.knock?.laidOff ? "more " : ""}to lay off: press Done.`;
}

/** What the selection means, where the buttons alone would not say. */
function hintOf({ round, seating, study }: Stage, selection: Selection): string {
  if (seating === "bots") return "";
  if (round.ending) {
    return selection.best
      ? "Each hand at its best, before layoffs. The points stay as scored."
      : "";
  }
  if (isAsked(round, "layoff")) {
    const least = round.leastAfterLayoffs ?? 0;
    return least < round.hand.deadwood ? `The best layoffs would leave you ${least} deadwood.` : "";
  }
  if (!isAsked(round, "discard")) return "";
  const chosen = chosenDiscard(round, selection);
  if (selection.asked) return `To play ${selection.asked} instead, press it again.`;
  const [, kind, drawn] = round.events.at(-1) ?? [];
  const news = kind === "draw" && drawn && !study && !isInvented(round, round.events.at(-1));
  if (!chosen) return round.whyNotBack ?? (news ? `You drew ${drawn}.` : "");
  return chosen.whyNoKnock ?? "";
}

export function endingHeadline(scene: Scene, { kind, winner }: Ending): string {
  if (winner === null) return "Void hand";
  const name = doerOf(scene, winner);
  const verb = { knock: "knocked", undercut: "undercut", gin: "went gin" };
  return `${name} ${kind === "big gin" || kind === "void" ? "made Big Gin" : verb[kind]}`;
}

export function matchHeadline(scene: Scene, winner: Seat | null): string {
  if (winner === null) return "The match is shared";
  return winner === scene.you ? "You win the match" : `${nameOf(scene, winner)} wins the match`;
}

/** The prompt and the note. After a hand or a match, they say how it was played. */
export function linesOf(stage: Stage, selection: Selection, rated: RatingLine[]): Pair<string> {
  const { round, report } = stage;
  if (stage.reasoning?.round) return ["", ""];
  const note = hintOf(stage, selection) || linkedNote(stage);
  if (!round.ending || linkedPrompt(stage)) return [promptOf(stage), note || layoffsOf(stage)];
  const [first, second] = rated;
  if (first && second) return [`${first.headline}. ${second.headline}.`, note];
  if (first) return [first.headline, note || first.detail];
  // The banner has taken the place of the last turn, and has said who won the match.
  const prompt = report || (matchResult(stage) ? "" : promptOf(stage));
  return [prompt, note || layoffsOf(stage)];
}

const layoffsOf = (stage: Stage) =>
  stage.round.ending && stage.round.knock?.laidOff
    ? turnSentence(stage, turnsOf(stage.round).at(-1) ?? [])
    : "";

export function endingPoints(scene: Scene, { winner, points, boxes }: Ending): string {
  if (winner === null) return "Nobody scores";
  const extra = boxes ? ` and ${counted(boxes, "box", "boxes")}` : "";
  const name = winner === scene.you ? "you" : nameOf(scene, winner);
  return `${counted(points, "point")}${extra} to ${name}`;
}
