// What is beside the board: a study's tabs, and any reason.

import { button, div, h, refill, setAttributes, setShown } from "../dom";
import type { Send, Tab } from "../basics";
import type { Delivery } from "../protocol";
import { Reasons } from "../table/reasons";
import type { Selection } from "../table/selection";
import type { Stage } from "../table/stage";
import { choiceRows } from "./choices";
import { EntryTab } from "./entry-tab";
import { FileTab } from "./file-tab";
import { reviewTab } from "./review-tab";
import { MoveList } from "./move-list";
import { NoteTools } from "./note-tools";
import { ShareTab } from "./share-tab";
import { Strip } from "./strip";
import { WhatIf } from "./what-if";

export interface PaneControls {
  send: Send;
  toggleMarking(): void;
  repaint(spoken?: string): void;
}

const LABELS: Partial<Record<Tab["name"], string>> = {
  moves: "Moves",
  expert: "Expert",
  review: "Review",
  enter: "Enter",
  file: "File",
};

const NO_ADVICE =
  "Expert has no move to advise on here. Go to a turn of a player whose cards are known.";
const NO_STEP_YET = "The computer's reasoning shows here, a step at a time.";

export class Pane {
  readonly element: HTMLElement;
  /** It goes under the board. */
  readonly strip: HTMLElement;
  readonly reasons: Reasons;
  private readonly underBoard: Strip;
  private readonly whatIf: WhatIf;
  private readonly bar: HTMLElement;
  private readonly tabs;
  private readonly choices = div("gin-choices");
  private readonly moves: MoveList;
  private readonly tools: NoteTools;
  private readonly playOut: HTMLElement;
  private readonly entry: EntryTab;
  private readonly files: FileTab;
  private readonly judging = h("div", { class: "gin-tab-body gin-scrolls", tabindex: 0 });
  private readonly sharing: ShareTab;
  private readonly undo: HTMLElement;
  private readonly redo: HTMLElement;
  private readonly share: HTMLElement;
  private readonly download: HTMLElement;
  private readonly footer: HTMLElement;
  private readonly leave: HTMLElement;
  private readonly send: Send;
  private wasBelow = false;

  constructor(controls: PaneControls) {
    const send = (this.send = (command) => controls.send(command));
    this.tabs = (Object.keys(LABELS) as Tab["name"][]).map((tab) => ({
      tab,
      element: button("gin-menu-item", () => send({ action: "tab", tab }), LABELS[tab] ?? ""),
    }));
    this.underBoard = new Strip(send);
    this.strip = this.underBoard.element;
    this.moves = new MoveList(send);
    this.tools = new NoteTools(send, () => controls.toggleMarking());
    this.playOut = button("gin-menu-item", () => send({ action: "play out" }), "Play it out");
    this.playOut.title = "Play this position against the computer, and then come back";
    this.entry = new EntryTab(send);
    this.files = new FileTab(send);
    this.undo = button("gin-menu-item", () => send({ action: "undo" }), "Undo");
    this.redo = button("gin-menu-item", () => send({ action: "redo" }), "Redo");
    this.share = button("gin-menu-item", () => send({ action: "tab", tab: "share" }), "Share");
    this.download = button("gin-menu-item", () => send({ action: "download" }), "Download");
    this.sharing = new ShareTab(send);
    this.leave = button(
      "gin-menu-item",
      () => send({ action: "leave study" }),
      "Back to the table",
    );
    this.footer = div(
      "gin-pane-footer",
      this.undo,
      this.redo,
      this.download,
      h("span"),
      this.playOut,
      this.share,
      this.leave,
    );
    this.whatIf = new WhatIf(send);
    this.reasons = new Reasons(send, (spoken) => controls.repaint(spoken), this.whatIf.element);
    this.bar = div("gin-tabs", ...this.tabs.map(({ element }) => element));
    this.element = div(
      "gin-pane",
      this.bar,
      this.reasons.element,
      ...[this.choices, this.entry.element, this.moves.element, this.tools.element],
      ...[this.judging, this.files.element],
      this.sharing.element,
      this.footer,
    );
  }

  paint(stage: Stage, { marking }: Selection, refusal: string | null): void {
    const { study, reasoning, canUndo, revision } = stage;
    const wasShown = !this.reasons.element.hidden;
    const arrives = !!reasoning && !wasShown;
    const reasons = !!reasoning || (study ? study.tab.name === "expert" : !!stage.round.openHand);
    setShown(this.element, reasons || !!study);
    setShown(this.reasons.element, reasons);
    // Most clicks have no reason to show, and none to clear away.
    if (reasons || wasShown) this.reasons.paint(reasoning, study ? NO_ADVICE : NO_STEP_YET);
    const supposition = study?.tab.name === "expert" ? study.tab.content : null;
    this.whatIf.paint(reasoning?.moves.length ? supposition : null, refusal);
    // Under a narrow table, it would arrive out of sight.
    if (arrives && this.element.offsetTop > 0) this.element.scrollIntoView({ block: "nearest" });
    const open = reasons ? undefined : study?.tab.name;
    this.underBoard.paint(study);
    setShown(this.bar, !!study && study.page?.tabs.length !== 1);
    setShown(this.footer, !!study && (!study.page || study.atTable));
    for (const edit of [this.undo, this.redo]) setShown(edit, !study?.page);
    setShown(this.download, !!study?.page && !!stage.linked);
    const isListed = open === "moves" && !!study?.here;
    setShown(this.choices, isListed && (!study.page || study.page.tabs.includes("review")));
    setShown(this.moves.element, open === "moves" || (open === "enter" && !!study?.here));
    setShown(this.tools.element, isListed && !study.page);
    setShown(this.judging, open === "review");
    setShown(this.entry.element, open === "enter");
    setShown(this.files.element, open === "file");
    setShown(this.sharing.element, open === "share");
    this.wasBelow &&= !!study;
    if (!study) return;
    const { tab } = study;
    for (const { tab: name, element } of this.tabs) {
      setAttributes(element, { "aria-pressed": String(name === tab.name) });
      setShown(element, !study.page || study.page.tabs.includes(name));
    }
    setShown(this.share, study.here !== null && !study.page);
    setAttributes(this.share, { "aria-pressed": String(tab.name === "share") });
    setAttributes(this.redo, { "aria-disabled": !study.canRedo && "true" });
    if (tab.name === "share") this.sharing.paint(study, tab.content.seats, refusal);
    setShown(this.leave, study.atTable);
    setAttributes(this.undo, { "aria-disabled": !canUndo && "true" });
    setShown(this.playOut, isListed && !study.page);
    setAttributes(this.playOut, { "aria-disabled": !study.here?.canPlayOut && "true" });
    const choices = study.here?.choices ?? null;
    if (isListed) refill(this.choices, choiceRows(choices, study.page ? null : this.send));
    this.tools.paint(study.here, marking);
    if (tab.name === "review") refill(this.judging, reviewTab(tab.content, study, this.send));
    if (tab.name === "enter") this.entry.paint(tab.content, study, revision, refusal);
    if (tab.name === "file") this.files.paint(study, tab.content);
    this.moves.paint(study);
    // On a phone, a guest's review would open below the edge of the screen.
    const isBelow = !!study.page && study.atTable && this.element.offsetTop > 0;
    if (isBelow && !this.wasBelow) this.element.scrollIntoView({ block: "nearest" });
    this.wasBelow = isBelow;
  }

  deliver(delivery: Delivery): Promise<void> {
    return this.sharing.deliver(delivery);
  }

  startComment(): void {
    if (this.tools.element.hidden) this.send({ action: "tab", tab: "moves" });
    this.tools.focusComment();
  }

  /** Send what has been typed, ahead of whatever happens next. */
  flush(): void {
    this.tools.flush();
  }
}
