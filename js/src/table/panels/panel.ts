// What a panel is, and what it may do.

import type { BoardCommand, Offered, Preferences } from "../../protocol";
import type { Stage } from "../stage";

export type PanelName =
  | "score"
  | "moves"
  | "rules"
  | "options"
  | "keys"
  | "highScores"
  | "invite"
  | "invitation"
  | "closing";

export interface PanelControls {
  readonly offered: Offered;
  send(command: BoardCommand): void;
  prefer(change: Partial<Preferences>): void;
  close(): void;
}

export interface Panel {
  element: HTMLElement;
  footer?: HTMLElement;
  /** Whether the latest is at the bottom. */
  growsDown?: boolean;
  /** If not, it has said why. */
  mayClose?(): boolean;
  /** Returns whether the panel has shown it, and so stays open. */
  takeRefusal?(reason: string): boolean;
  /** Returns the title. */
  paint(stage: Stage, preferences: Preferences): string;
}
