// What a table by link says about the other player: where they are, and what they ask for.

import { THEM } from "../basics";
import { asWritten } from "../cards";
import type { BoardCommand, Callout, Offered, Scene } from "../protocol";
import { matchResult, myLastEvent, type Stage } from "../table/stage";
import { chosenWarning, rulesInBrief } from "./terms";

const otherOf = ({ names }: Scene) => asWritten(names[THEM]);

/** Takes the place of the usual prompt while play waits for the other person. */
export function linkedPrompt(stage: Stage): string | undefined {
  const { linked, round, seating } = stage;
  if (linked?.ended && !stage.study) return linked.ended;
  if (!linked || seating !== "link" || stage.study) return undefined;
  const other = otherOf(stage);
  if (matchResult(stage)) {
    if (linked.rematch[0]) return `You have asked ${other} for a rematch.`;
    return linked.rematch[1] ? `${other} asks for a rematch.` : undefined;
  }
  const isTheirMove = round.ending ? linked.ready[0] : round.turn === THEM;
  if (isTheirMove && linked.other === "away") return `Waiting for ${other} to come back…`;
  if (!round.ending) return undefined;
  if (linked.ready[0]) return `Waiting for ${other} to be ready…`;
  return linked.ready[1]
    ? `${other} is ready for the next hand.`
    : "Hand complete. The next is dealt when you are both ready.";
}

/** For the line under the prompt, when that has nothing to say about the cards. */
export function linkedNote(stage: Stage): string {
  const { linked, round, study } = stage;
  if (!linked) return "";
  const other = otherOf(stage);
  if (study) return linked.rematch[1] ? `${other} asks for a rematch.` : "";
  if ((matchResult(stage) ?? linked.ended) && linked.whyNoReview) return linked.whyNoReview;
  if (linked.ended) return "";
  if (linked.other === "away") return `${other} has dropped out. Their seat is kept.`;
  if (linked.rematch[0] && !matchResult(stage)) return `You have offered ${other} a new match.`;
  return linked.host || myLastEvent(round) ? "" : chosenWarning(linked.chosen);
}

const ask = (title: string, text: string, ...replies: [string, BoardCommand][]): Callout => ({
  title,
  text,
  cards: "",
  replies: replies.map(([label, command]) => ({ label, command })),
});

/** A claim on the friend's seat, or the offer of a match that is not a plain rematch. */
export function linkedQuestion(stage: Stage, offered: () => Offered): Callout | null {
  const { linked } = stage;
  const [claim] = linked?.host?.claims ?? [];
  if (claim) {
    const { id, name } = claim;
    const effect = stage.round.ending ? "" : ", and this hand is dealt again";
    return ask(
      `Someone called ${asWritten(name)} asks for the other seat.`,
      `If you allow it, they take over from ${otherOf(stage)}${effect}.`,
      ["Refuse", { action: "answer claim", id, allow: false }],
      ["Allow", { action: "answer claim", id, allow: true }],
    );
  }
  if (!linked?.offer || !linked.rematch[1] || linked.rematch[0] || stage.study) return null;
  const { rules, headStart, chosen } = linked.offer;
  const isSame =
    JSON.stringify([rules, headStart]) === JSON.stringify([stage.rules, stage.headStart]);
  const isOver = !!stage.sheet?.result;
  if (isOver && isSame && !chosen) return null;
  const terms = `${rulesInBrief(offered(), rules, headStart)} ${chosenWarning(chosen)}`.trim();
  return ask(
    `${otherOf(stage)} offers a new match.`,
    terms + (isOver ? "" : " This one would end unfinished."),
    ["No, thanks", { action: "rematch", wanted: false }],
    ["Accept", { action: "rematch" }],
  );
}

/** What a screen reader is told of the other person, apart from their moves. */
export function linkedNews(before: Stage, stage: Stage): string[] {
  const [was, now, other] = [before.linked, stage.linked, otherOf(stage)];
  if (!was || !now) return [];
  const arrival = was.other === "open" ? `${other} has joined.` : `${other} is back.`;
  const prompt = linkedPrompt(stage);
  const isSameHand = !!before.round.ending && !!stage.round.ending && !stage.study;
  return [
    now.other !== was.other && now.other === "here" && arrival,
    now.other !== was.other && now.other === "away" && `${other} has dropped out.`,
    isSameHand && prompt !== linkedPrompt(before) && prompt,
    now.said?.number !== was.said?.number &&
      now.said &&
      `${now.said.by === THEM ? `${other} says` : "You say"}: ${now.said.text}.`,
  ].filter((sentence) => typeof sentence === "string");
}
