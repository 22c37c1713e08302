// The sentences of the teacher's widget.

import type { PupilRow, RoomScene } from "../protocol";

export const counted = (count: number, one: string, many = `${one}s`) =>
  `${count} ${count === 1 ? one : many}`;

export const listed = (names: string[]) => new Intl.ListFormat("en-GB").format(names);

export const signed = (points: number) =>
  points < 0 ? `−${-points}` : points ? `+${points}` : "0";

const isOver = ({ status }: PupilRow) => status !== "playing" && status !== "waiting";

export function progressOf(pupil: PupilRow): string {
  const { status, hand, isHere } = pupil;
  const score = pupil.score.join("–");
  if (isOver(pupil))
    return `${status === "won" ? "Won" : status === "lost" ? "Lost" : "Tied"} ${score}`;
  if (status === "waiting") return isHere ? "Needs a partner" : "Away, no partner";
  return isHere ? `Hand ${hand} · ${score}` : `Away in hand ${hand}`;
}

export function headcount({ pupils, isJoining }: RoomScene): string {
  const [finished, away] = [pupils.filter(isOver), pupils.filter((p) => !p.isHere && !isOver(p))];
  const parts = [
    pupils.length ? counted(pupils.length, "pupil") : "Nobody has joined yet",
    finished.length && `${finished.length} finished`,
    away.length && `${away.length} away`,
    !isJoining && "joining is stopped",
  ];
  return parts.filter(Boolean).join(" · ");
}

export function closingQuestion({ pupils }: RoomScene): string {
  const playing = pupils.filter(({ status }) => status === "playing").length;
  const cut = playing ? `${counted(playing, "pupil is", "pupils are")} still playing. ` : "";
  return `${cut}Closing ends every match for good, and gives the pupils their reviews.`;
}

const MOST_NAMED = 6;

const inBrief = (names: string[]) =>
  names.length > MOST_NAMED + 1
    ? [...names.slice(0, MOST_NAMED), `${names.length - MOST_NAMED} others`]
    : names;

export function collection({ card, uncollected, pupils, unranked }: RoomScene): string {
  if (unranked.length === pupils.length) return "";
  const verb = uncollected.length === 1 ? "has" : "have";
  const who = uncollected.length
    ? `${listed(inBrief(uncollected))} ${verb} not had a review yet.`
    : "Everyone who finished a hand has been sent a review.";
  const link = card === null ? "has stopped" : "stays up for half an hour, for collecting reviews";
  return `${who} The link ${link}.`;
}
