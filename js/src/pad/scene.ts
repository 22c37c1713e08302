// What a score pad's Python sends and accepts: see widgets/pad.

import type { EndingKind, Pair, Rules, RuleValues, Seat, Sheet } from "../scene";

export interface PadScene {
  revision: number;
  names: Pair<string>;
  rules: Rules & RuleValues;
  brief: string;
  knockLimit: number;
  headStart: Pair<number>;
  firstDealer: Seat;
  /** Of the next hand. */
  dealer: Seat | null;
  matches: Sheet[];
  earlier: [name: string, details: string][];
  canUndo: boolean;
  canRedo: boolean;
  notice: string | null;
}

/** With a `hand`, that line is corrected. */
export type PadCommand =
  | {
      action: "result";
      hand: number | null;
      winner: Seat | null;
      points: number;
      kind: EndingKind | null;
    }
  | {
      action: "counts";
      hand: number | null;
      knocker: Seat;
      counts: Pair<number>;
      bigGin: boolean;
      doubled: boolean;
    }
  | { action: "delete"; hand: number }
  | { action: "set up"; rules: RuleValues; names: Pair<string>; score: Pair<number>; dealer: Seat }
  | { action: "open"; name: string }
  | { action: "undo" | "redo" | "new sheet" };

export type Send = (command: PadCommand) => void;
