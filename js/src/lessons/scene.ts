// What Python sends and accepts: see exercise.py and inspector.py.

import type { Group } from "../fans";
import type { Card, CardRow, Figure, Grouping, Page, Rules, RuleValues } from "../scene";

export interface Row {
  title: string;
  groups: Group[];
}

export interface ExerciseScene {
  widget: "exercise";
  revision: number;
  number: number;
  prompt: string;
  facts: string[];
  /** The cards to pick or group are those of the last row. */
  rows: Row[];
  form: {
    mode: "choice" | "number" | "card" | "cards" | "groups";
    buttons: string[];
    /** To knock with, for each card that has several. */
    layouts: Record<Card, Grouping[] | undefined>;
  };
  state: "open" | "hint" | "right" | "wrong" | "solution";
  isAnswered: boolean;
  remark: Page;
  figure: Figure | null;
  quiz: { total: number | null; score: number; answered: number; finished: boolean } | null;
  canStartAgain: boolean;
  notice: string;
}

export interface InspectorScene {
  widget: "inspector";
  revision: number;
  hand: CardRow;
  defender: CardRow;
  rules: Rules & RuleValues;
  deadwood: number;
  layout: Row;
  page: number;
  pages: number;
  dilemmas: [card: Card, inSet: number, inRun: number][];
  discards: [card: Card, deadwood: number, allows: string][];
  bigGin: boolean;
  draws: [cards: CardRow, deadwood: number][] | null;
  own: { groups: CardRow[]; remarks: string[] };
  showdown: { text: string; rows: Row[]; marks: string[] };
}

export type LessonScene = ExerciseScene | InspectorScene;

export type Which = "hand" | "defender";

export type LessonCommand =
  | { action: "answer"; text: string }
  | { action: "hint" | "again" | "solution" | "next" | "start again" }
  | { action: "type"; which: Which; text: string }
  | { action: "pick"; which: Which; card: Card }
  | { action: "deal"; which: Which }
  | { action: "page"; step: number }
  | { action: "groups"; groups: CardRow[] }
  | { action: "rules"; rules: Partial<Rules> };

export type Send = (command: LessonCommand) => void;
