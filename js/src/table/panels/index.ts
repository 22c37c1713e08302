// Which panel is open, if any.

import { Dialog } from "../../dialog";
import { LinkedOptions } from "../../linked/options";
import { closingPanel, invitationPanel, invitePanel } from "../../linked/panels";
import type { Preferences } from "../../protocol";
import type { Stage } from "../stage";
import { Options } from "./options";
import { highScoresPanel } from "./high-scores";
import { moveLog } from "./move-log";
import type { Panel, PanelControls, PanelName } from "./panel";
import { keyList, rulesInForce } from "./reference";
import { ScoreSheet } from "./score-sheet";

const MAKERS: Record<PanelName, (controls: PanelControls, stage: Stage) => Panel> = {
  score: (controls) => new ScoreSheet(controls),
  options: (controls, { linked }) => new (linked ? LinkedOptions : Options)(controls),
  moves: moveLog,
  rules: rulesInForce,
  keys: keyList,
  highScores: highScoresPanel,
  invite: invitePanel,
  invitation: invitationPanel,
  closing: closingPanel,
};

export class Panels {
  name: PanelName | undefined;
  private panel: Panel | undefined;
  private readonly dialog: Dialog;

  constructor(
    behind: HTMLElement,
    private readonly controls: Omit<PanelControls, "close">,
  ) {
    this.dialog = new Dialog(behind, () => this.leave());
  }

  get element(): HTMLElement {
    return this.dialog.element;
  }

  open(name: PanelName, stage: Stage, preferences: Preferences): void {
    this.name = name;
    const panel = MAKERS[name](
      {
        offered: this.controls.offered,
        send: (command) => this.controls.send(command),
        prefer: (change) => this.controls.prefer(change),
        close: () => this.close(),
      },
      stage,
    );
    this.panel = panel;
    this.dialog.open(panel.element, panel.footer);
    this.paint(stage, preferences);
    this.dialog.scrollTo(panel.growsDown ? "end" : "top");
  }

  takeFocus(): true {
    this.dialog.focus();
    return true;
  }

  /** The person's own way out, which the panel may hold up. Returns whether it closed. */
  leave(): boolean {
    const may = this.panel?.mayClose?.() ?? true;
    if (may) this.close();
    return may;
  }

  takeRefusal(reason: string): boolean {
    return this.panel?.takeRefusal?.(reason) ?? false;
  }

  close(): void {
    this.name = this.panel = undefined;
    this.dialog.close();
  }

  paint(stage: Stage, preferences: Preferences): void {
    if (this.panel) this.dialog.setTitle(this.panel.paint(stage, preferences));
  }
}
