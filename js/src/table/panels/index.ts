// Which panel is open, if any.

import { Dialog } from "../../dialog";
import type { Command, Preferences } from "../../scene";
import type { Stage } from "../stage";
import { Options } from "./options";
import { highScoresPanel } from "./high-scores";
import { moveLog } from "./move-log";
import { keyList, reasoningPanel, rulesInForce } from "./reference";
import { ScoreSheet } from "./score-sheet";

export type PanelName =
  "score" | "moves" | "rules" | "options" | "keys" | "reasoning" | "highScores";

export interface PanelControls {
  send(command: Command): void;
  prefer(change: Partial<Preferences>): void;
  close(): void;
}

export interface Panel {
  element: HTMLElement;
  footer?: HTMLElement;
  /** Whether the latest is at the bottom. */
  growsDown?: boolean;
  /** For a panel with pages. */
  turn?(pages: number): void;
  /** Returns the title. */
  paint(stage: Stage, preferences: Preferences): string;
}

const MAKERS: Record<PanelName, (controls: PanelControls) => Panel> = {
  score: (controls) => new ScoreSheet(controls),
  options: (controls) => new Options(controls),
  moves: moveLog,
  rules: rulesInForce,
  keys: keyList,
  highScores: highScoresPanel,
  reasoning: reasoningPanel,
};

export class Panels {
  name: PanelName | undefined;
  private panel: Panel | undefined;
  private readonly dialog: Dialog;

  constructor(
    behind: HTMLElement,
    private readonly controls: Omit<PanelControls, "close">,
  ) {
    this.dialog = new Dialog(behind, () => this.close());
  }

  get element(): HTMLElement {
    return this.dialog.element;
  }

  open(name: PanelName, stage: Stage, preferences: Preferences): void {
    this.name = name;
    this.panel = MAKERS[name]({
      send: (command) => this.controls.send(command),
      prefer: (change) => this.controls.prefer(change),
      close: () => this.close(),
    });
    this.dialog.open(this.panel.element, this.panel.footer);
    this.paint(stage, preferences);
    this.dialog.scrollTo(this.panel.growsDown ? "end" : "top");
  }

  /** Returns whether the open panel has pages. */
  turn(pages: number): boolean {
    this.panel?.turn?.(pages);
    return this.panel?.turn !== undefined;
  }

  close(): void {
    this.name = this.panel = undefined;
    this.dialog.close();
  }

  paint(stage: Stage, preferences: Preferences): void {
    if (this.panel) this.dialog.setTitle(this.panel.paint(stage, preferences));
  }
}
