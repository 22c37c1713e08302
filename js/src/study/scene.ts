// What Python sends and accepts for a study: see widgets/study.

import type { CardRow, Pair, Seat } from "../basics";

/** The move just made on the board, or the deal. Here a seat is South or North, not a side. */
export interface Here {
  id: number;
  round: number;
  seat: Seat;
  known: Pair<boolean>;
  prompt: string;
  isMove: boolean;
  inVariation: boolean;
  moverKnown: boolean;
  comment: string;
  mark: string | null;
  highlights: CardRow;
}

export interface ListedMove {
  id: number;
  depth: number;
  seat: Seat;
  startsLine: boolean;
  text: string;
  comment: string;
}

export type Supposition = Record<"mine" | "theirs" | "stock" | "dead" | "took", string>;

export interface Review {
  players: string[];
  summary: string[][];
  notes: string[];
  graph: [move: number, points: number, mistake: boolean][];
  mistakes: { id: number; text: string; loss: string }[];
}

export interface Entry {
  prompt: string;
  cards: CardRow;
  /** Whether one card is a whole answer. */
  single: boolean;
  deal: boolean;
  dealt: Dealt | null;
  /** With `more`, a button only starts the text, and that says how to go on. */
  buttons: { label: string; text: string; more: string }[];
}

export interface Dealt {
  /** Null for a hand that the board hides. */
  hands: Pair<CardRow | null>;
  upcard: string;
  dealer: Seat;
}

export interface Shelf {
  entries: [
    kind: "file" | "match" | "draft" | "sheet",
    name: string,
    title: string,
    details: string,
  ][];
  total: number;
  name: string;
}

/** Something to download or copy. A picture comes as the HTML that shows it. */
export interface Delivery {
  kind: "file" | "text" | "picture";
  name: string;
  text: string;
}

export type Tab =
  | { name: "moves"; content: ListedMove[] }
  | { name: "expert"; content: Supposition | null }
  | { name: "review"; content: Review | null }
  | { name: "enter"; content: Entry }
  | { name: "file"; content: Shelf }
  | { name: "share"; content: { seats: Seat[] } };

export interface Study {
  players: Pair<string>;
  rounds: number;
  bothOpen: boolean;
  atTable: boolean;
  canRedo: boolean;
  /** On a shared page, where there is no kernel and nothing can be changed. */
  page?: { tabs: Tab["name"][] };
  here: Here | null;
  tab: Tab;
}

export type Way = "start" | "back" | "on" | "end";

export type StudyCommand =
  | { action: "go"; way: Way }
  | { action: "visit" | "mistake" | "promote" | "delete"; id: number }
  | { action: "round"; number: number }
  | { action: "seat"; seat: Seat; bothOpen: boolean }
  | { action: "tab"; tab: Tab["name"] }
  | { action: "comment"; id: number; text: string }
  | { action: "mark"; id: number; mark: string }
  | { action: "highlight"; id: number; card: string }
  | { action: "computer plays"; toTheEnd: boolean }
  | { action: "enter" | "search" | "paste"; text: string }
  | ({ action: "correct deal" } & Dealt)
  | { action: "share"; seat: Seat | null; withReview: boolean }
  | { action: "copy"; what: "code" | "picture" | "hand" }
  | { action: "upload"; name: string; data: string }
  | { action: "redo" | "delete hand" | "download" }
  | { action: "deal"; text: string; dealer: Seat }
  | { action: "name"; seat: Seat; text: string }
  | { action: "open" | "open draft" | "open sheet" | "discard draft"; name: string; sure?: boolean }
  | { action: "save" | "keep both" | "replace"; name: string }
  | { action: "explain"; steps: boolean }
  | { action: "what if"; form: Partial<Supposition> }
  | { action: "list more" | "annotate" | "try again" | "leave study" };
