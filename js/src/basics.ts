// Short names for the parts of scenes and commands. The shapes themselves are in protocol.ts.

import type {
  BoardCommand,
  Ending,
  InspectorCommand,
  Preferences,
  RoundScene,
  Rules,
  Sheet,
  StudyScene,
} from "./protocol";

/** Like "Th". */
export type Card = string;
/** Cards with spaces between them, like "7h 8h 9h". */
export type CardRow = string;
export type Seat = 0 | 1;
export type Pair<T> = [T, T];

/** In a round, a seat is a side of the screen. */
export const ME = 0;
export const THEM = 1;

export type Send<Command = BoardCommand> = (command: Command) => void;

export type Arrangement = Preferences["arrangement"];
export type EndingKind = Ending["kind"];
export type RoundEvent = RoundScene["events"][number];
export type RuleValues = Record<string, Rules[string]>;
export type SheetLine = Sheet["lines"][number];
export type Tab = StudyScene["tab"];
export type Way = Extract<BoardCommand, { action: "go" }>["way"];
export type Which = Extract<InspectorCommand, { action: "deal" }>["which"];
