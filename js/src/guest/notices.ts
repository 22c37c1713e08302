// The words of the page's own screens.

import { inSymbols } from "../cards";
import { chosenWarning, rulesInBrief } from "../linked/terms";
import type { Door, Goodbye, Offered, Scene } from "../protocol";
import type { Notice } from "./hall";
import type { KeptSeat } from "./memory";

export const CONNECTING: Notice = { title: "Gin Rummy", busy: "Finding your table…" };

export const UNREACHABLE: Notice = {
  title: "The table does not answer",
  text: [
    "It may have closed. Or the host's computer may be asleep, or on a different network from yours.",
    "If this lasts, ask whoever sent you the link.",
  ],
  busy: "Trying again…",
};

export const CUT_SHORT: Notice = {
  title: "This link is not complete",
  text: "A link to a table ends in # and a long code. Copy the whole link, or ask for it again.",
};

const FAREWELLS: Record<Goodbye["reason"], string> = {
  unknown: "No table was found",
  paused: "The table is paused",
  withdrawn: "This link no longer works",
  refused: "You were not given the seat",
  replaced: "Your seat was given away",
  closed: "The table is closed",
  elsewhere: "Your seat is open elsewhere",
  limit: "The server is too busy",
};

/** `last` is the scene that was on the table, if there was one. Only a friend's match can resume. */
export function farewell(
  { reason, text, retry }: Goodbye,
  last?: Scene,
  canResume = false,
): Notice {
  const score = last && reason === "closed" ? scoreOf(last) : "";
  const advice = reason === "unknown" && !last ? "If you typed or copied it, check it first." : "";
  const isCutShort = canResume && reason === "closed" && last && !last.sheet?.result;
  const resuming = isCutShort ? "If the host resumes the match, press Try again." : "";
  return {
    title: FAREWELLS[reason],
    text: [inSymbols(text), score, advice, resuming],
    busy: retry ? "Trying again…" : "",
  };
}

function scoreOf({ sheet, names, tally: { score } }: Scene): string {
  if (sheet?.result) return sheet.result.verdict;
  return sheet?.lines.length
    ? `The score was ${names[0]} ${score[0]}, ${names[1]} ${score[1]}.`
    : "";
}

export const seatLabel = ({ kind, names: [name, other] }: Pick<KeptSeat, "kind" | "names">) =>
  kind === "lobby" ? `Resume ${name} against ${other || "a friend"}` : `Continue as ${name}`;

export function welcome(door: Door, offered: Offered): Notice & { submit: string } {
  const named = door.host && door.host !== "Host" ? door.host : undefined;
  const terms = [rulesInBrief(offered, door.rules, door.headStart), chosenWarning(door.chosen)];
  if (door.kind === "classroom") {
    return { title: "Join the class for Gin Rummy", text: terms, submit: "Join" };
  }
  if (door.kind === "lobby") return { title: "Play Gin Rummy", submit: "Open a table" };
  if (door.taken) {
    return {
      title: "This seat is taken",
      text: `If it is yours and you are on another device, ask ${named ?? "the host"} to give it to you here.`,
      submit: "Ask for the seat",
    };
  }
  const title = `${named ? `${named} invites you` : "You are invited"} to play Gin Rummy`;
  return { title, text: terms, submit: "Take a seat" };
}

export const awaitingHost = ({ host }: Door): Notice => ({
  title: "You have asked for the seat",
  text: "Keep this page open.",
  busy: `Waiting for ${host && host !== "Host" ? host : "the host"} to answer…`,
});
