// The tabs beside a study's board.

import { button, div, h, refill, setAttributes, setShown } from "../dom";
import type { Send } from "../scene";
import type { Selection } from "../table/selection";
import type { Stage } from "../table/stage";
import { EntryTab } from "./entry-tab";
import { FileTab } from "./file-tab";
import { expertTab, reviewTab } from "./judging-tabs";
import { MovesTab } from "./moves-tab";
import type { Tab } from "./scene";

export interface PaneControls {
  send: Send;
  toggleMarking(): void;
}

const LABELS: Record<Tab["name"], string> = {
  moves: "Moves",
  expert: "Expert",
  review: "Review",
  enter: "Enter",
  file: "File",
};

export class Pane {
  readonly element: HTMLElement;
  private readonly tabs;
  private readonly moves: MovesTab;
  private readonly entry: EntryTab;
  private readonly files: FileTab;
  private readonly judging = h("div", { class: "gin-tab-body gin-scrolls", tabindex: 0 });
  private readonly undo: HTMLElement;
  private readonly leave: HTMLElement;
  private readonly send: Send;

  constructor(controls: PaneControls) {
    const send = (this.send = (command) => controls.send(command));
    this.tabs = (Object.keys(LABELS) as Tab["name"][]).map((tab) => ({
      tab,
      element: button("gin-menu-item", () => send({ action: "tab", tab }), LABELS[tab]),
    }));
    this.moves = new MovesTab(send, () => controls.toggleMarking());
    this.entry = new EntryTab(send);
    this.files = new FileTab(send);
    this.undo = button("gin-menu-item", () => send({ action: "undo" }), "Undo");
    this.leave = button(
      "gin-menu-item",
      () => send({ action: "leave study" }),
      "Back to the table",
    );
    this.element = div(
      "gin-pane",
      div("gin-tabs", ...this.tabs.map(({ element }) => element)),
      ...[this.moves.element, this.judging, this.entry.element, this.files.element],
      div("gin-pane-footer", this.undo, this.leave),
    );
  }

  paint({ study, canUndo, revision }: Stage, { marking }: Selection, refusal: string | null): void {
    setShown(this.element, study !== null);
    if (!study) return;
    const { tab } = study;
    for (const { tab: name, element } of this.tabs)
      setAttributes(element, { "aria-pressed": String(name === tab.name) });
    setShown(this.moves.element, tab.name === "moves");
    setShown(this.judging, tab.name === "expert" || tab.name === "review");
    setShown(this.entry.element, tab.name === "enter");
    setShown(this.files.element, tab.name === "file");
    setShown(this.leave, study.atTable);
    setAttributes(this.undo, { "aria-disabled": !canUndo && "true" });
    if (tab.name === "moves") this.moves.paint(study, tab.content, marking);
    if (tab.name === "expert") refill(this.judging, expertTab(tab.content, this.send));
    if (tab.name === "review") refill(this.judging, reviewTab(tab.content, study, this.send));
    if (tab.name === "enter") this.entry.paint(tab.content, revision, refusal);
    if (tab.name === "file") this.files.paint(study, tab.content);
  }

  startComment(): void {
    if (this.moves.element.hidden) this.send({ action: "tab", tab: "moves" });
    this.moves.focusComment();
  }

  /** Send what has been typed, ahead of whatever happens next. */
  flush(): void {
    this.moves.flush();
  }
}
