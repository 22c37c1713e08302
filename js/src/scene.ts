// What Python sends and accepts: see widgets/scenes, widgets/table and widgets/preferences.py.

import type { Card, CardRow, Pair, Seat } from "./basics";
import type { Study, StudyCommand } from "./study/scene";

export type { Card, CardRow, Pair, Seat };

export const ME = 0;
export const THEM = 1;

export interface Grouping {
  melds: CardRow[];
  unmatched: CardRow;
  deadwood: number;
}

export interface Discard {
  deadwood: number;
  knocks: Grouping[];
  whyNoKnock: string | null;
}

export interface Layoff {
  meld: number;
  cards: CardRow;
  deadwood: number;
  move: string;
}

export type EndingKind = "knock" | "undercut" | "gin" | "big gin" | "void";

export interface Ending {
  kind: EndingKind;
  winner: Seat | null;
  points: number;
  explanation: string;
  boxes: number;
  counted: Pair<Grouping>;
  best: Pair<Grouping>;
}

export type SimpleMove = "take" | "pass" | "draw" | "big gin";
export type MoveKind = SimpleMove | "discard" | "knock" | "layoff" | "done";
export type RoundEvent = [seat: Seat, kind: MoveKind, card: Card | null];

export interface Round {
  dealer: Seat;
  turn: Seat | null;
  phase: "offer" | "draw" | "discard" | "layoff" | "over";
  knockLimit: number;
  doubled: boolean;
  stock: number;
  pile: CardRow;
  opponentSize: number;
  /** How many of the near player's cards lie face down, between two people's turns. */
  covered: number;
  hand: Grouping;
  openHand: Grouping | null;
  refusals: Partial<Record<SimpleMove, string | null>>;
  justTaken: Card | null;
  whyNotBack: string | null;
  discardVoids: boolean;
  discards: Record<Card, Discard>;
  knock: { seat: Seat; shown: Grouping; laidOff: CardRow } | null;
  layoffs: Layoff[];
  leastAfterLayoffs: number | null;
  ending: Ending | null;
  /** The most recent ones; the last is number `eventCount`. */
  events: RoundEvent[];
  eventCount: number;
  /** For each of the far seat's latest events, last first: what it changed, as it was before. */
  rewind: Partial<Round>[];
}

/** Those that the table's own words name. Options goes by `Offered`, and so has any others. */
export interface Rules {
  target: number;
  gin_bonus: number;
  undercut_bonus: number;
  line_bonus: number;
  oklahoma: boolean;
  big_gin: boolean;
  knock_limit: number;
  big_gin_bonus: number;
  game_bonus: number;
  spades_double: boolean;
  gin_boxes: number;
  undercut_boxes: number;
  next_dealer: string;
  hollywood: boolean;
  shutout: boolean;
}

export type RuleValues = Record<string, number | boolean | string>;

/** What Options offers, as the engine describes it. */
export interface Offered {
  levels: string[];
  sets: { label: string; summary: string; rules: RuleValues }[];
  rules: {
    name: string;
    default: RuleValues[string];
    label: string;
    since: number;
    least: number;
    most: number;
    words: string[];
  }[];
}

/** `scores` has the winner's new score in each game where it rose. */
export type SheetLine = [
  winner: Seat | null,
  points: number,
  kind: EndingKind | null,
  boxes: number,
  scores: (number | null)[],
];

export interface Total {
  totals: Pair<number>;
  winner: Seat | null;
}

/** Its pairs are by seat, whichever is near. */
export interface Sheet {
  names: Pair<string>;
  target: number;
  /** For each game. */
  start: Pair<number>[];
  lines: SheetLine[];
  closed: ((Total & { hands: number; additions: [string, Pair<number>][] }) | null)[];
  result: Total | null;
}

export interface Tally {
  score: Pair<number>;
  /** In Hollywood, counted from 1. */
  game: number | null;
}

export interface Callout {
  title: string;
  text: string;
  /** To select for the person. */
  cards: CardRow;
  replies: Reply[];
  /** The text while those cards are not the ones selected. */
  ifAnother?: string;
}

export interface Reply {
  label: string;
  command: Command;
  primary?: boolean;
}

export interface Bar {
  label: string;
  size: number;
  caption: string;
  chosen: boolean;
}

export type Place = "mine" | "dead" | "upcard" | "theirs" | "unseen";

export type Figure =
  | { kind: "layouts"; layouts: Grouping[]; caption: string }
  | { kind: "curves"; stocks: number[]; lines: [name: string, values: number[]][] }
  | { kind: "grid"; places: Place[]; chances: number[] | null }
  | { kind: "bars"; bars: Bar[] };

/** A mark is like "out Kh Kc": its role, its card, and any card to put it beside. */
export interface Page {
  title: string;
  text: string;
  marks: string[];
  facts: [text: string, marks: string[]][];
  figures: Figure[];
}

export interface Reasoning {
  heading: string;
  /** The side of the table that is reasoning. */
  seat: Seat;
  pages: Page[];
  notes: string[];
  moves: { move: string; value: string; note: string; asked: boolean }[];
  replies: Reply[];
  /** To select for the person. */
  cards: CardRow;
  /** These are shown in place of the present ones. */
  round: Round | null;
  score: Pair<number> | null;
}

export interface SavedMatch {
  name: string;
  date: string;
  who: string;
  rules: string;
  points: Pair<number>;
  status: "won" | "lost" | "shared" | "unfinished" | "abandoned";
  aids: string[];
  canResume: boolean;
}

export interface HighScores {
  matches: SavedMatch[];
  page: number;
  pages: number;
  best: SavedMatch[];
  against: [opponent: string, won: number, lost: number, shared: number][];
  losses: [date: string, loss: number][];
  unreadable: number;
}

export interface Habits {
  summary: string;
  /** Matches that Python has yet to judge. */
  unread: number;
  leaks: {
    habit: string;
    cost: string;
    advice: string;
    examples: [match: string, round: number, number: number, loss: number][];
  }[];
}

export interface Scene {
  revision: number;
  deal: number;
  round: Round;
  /** The near player's, then the far one's. */
  names: Pair<string>;
  level: string | null;
  rules: Rules & RuleValues;
  seating: "computer" | "people" | "bots";
  /** Which of the sheet's seats is the near one. */
  near: Seat;
  /** Where two bots play. */
  paused: boolean;
  tally: Tally;
  tallyAtDeal: Tally | null;
  sheet: Sheet | null;
  headStart: Pair<number>;
  untouched: boolean;
  practice: boolean;
  canUndo: boolean;
  notice: string | null;
  callout: Callout | null;
  reasoning: Reasoning | null;
  highScores: HighScores | null;
  habits: Habits | null;
  study: Study | null;
}

export type Command =
  | StudyCommand
  | { action: "play" | "insist"; move: string; how?: "variation"; thenDone?: true }
  | { action: "resume" | "study saved"; name: string }
  | { action: "high scores"; page: number }
  | { action: "example"; name: string; round: number; number: number }
  | { action: "guide"; part: number }
  | { action: "rename"; names: Pair<string> }
  | {
      action: "new match";
      level: string | null;
      rules: RuleValues;
      score?: Pair<number>;
      names?: Pair<string>;
    }
  | { action: "watch on"; at: [deal: number, events: number] }
  | { action: "pause"; paused: boolean }
  | { action: "watch step" | "watch steps" | "cover" | "uncover" }
  | { action: "why"; event: number; steps?: boolean }
  | { action: "why not"; move: string }
  | { action: "habits" | "hint" | "explain hint" | "dismiss" | "step" | "finish turn" | "review" }
  | { action: "best layoffs" | "next round" | "start practice" | "end practice" | "undo" };

export type Send = (command: Command) => void;

export type Arrangement = "melds" | "suit" | "rank";

export interface Preferences {
  pace: "slow" | "normal" | "fast" | "instant";
  fourColour: boolean;
  effects: boolean;
  music: boolean;
  coach: boolean;
  save: boolean;
  arrangement: Arrangement;
  order: Card[];
  orderDeal: number;
}
