// The tools to annotate the current move, and the menu of other things to do with it.

import { button, div, h, setAttributes, setShown } from "../dom";
import type { Send } from "../basics";
import type { BoardCommand, Here } from "../protocol";
import { badge, MARKS } from "./written";

const SENT_EVERY_MS = 400;

type Deed = [label: string, command: (here: Here) => BoardCommand | false];

const mending =
  (mend: Here["mends"][number]): Deed[1] =>
  ({ id, mends }) =>
    mends.includes(mend) && { action: "mend", id, mend };

const DEEDS: Deed[] = [
  ["Correct this move", mending("correct")],
  ["Insert turns after it", mending("insert")],
  ["Swap with another discard", mending("swap")],
  ["Promote to the main line", ({ id, inVariation }) => inVariation && { action: "promote", id }],
  [
    "Let Expert play to the end",
    (here) => here.moverKnown && { action: "computer plays", toTheEnd: true },
  ],
  ["Delete from here", ({ id, isMove }) => isMove && { action: "delete", id }],
];

export class NoteTools {
  readonly element: HTMLElement;
  private readonly comment = h("textarea", { "aria-label": "Comment" });
  private readonly marks;
  private readonly marker: HTMLElement;
  private readonly deeds;
  private readonly menu = div("gin-edit-menu");
  private readonly opener = button("gin-button", () => this.open(this.menu.hidden), "Edit ▴");
  private here: Here | null = null;
  private unsent: { id: number; timer: ReturnType<typeof setTimeout> } | undefined;

  constructor(
    private readonly send: Send,
    toggleMarking: () => void,
  ) {
    const id = () => this.here?.id ?? 0;
    this.marks = Object.entries(MARKS).map(([mark, meaning]) => {
      const element = button("", () => send({ action: "mark", id: id(), mark }), badge(mark));
      setAttributes(element, { "aria-label": `Mark as ${meaning}` });
      return { mark, element };
    });
    this.marker = button("gin-button", toggleMarking, "Highlight");
    this.marker.title = "Press this, and then the cards to highlight";
    this.deeds = DEEDS.map(([label, commandAt]) => {
      const press = () => {
        const command = this.here && commandAt(this.here);
        if (!command) return;
        this.open(false);
        send(command);
      };
      return { commandAt, element: button("gin-menu-item", press, label) };
    });
    this.menu.append(...this.deeds.map(({ element }) => element));
    const editing = div("gin-editing", this.opener, this.menu);
    const marks = div("gin-marks", ...this.marks.map(({ element }) => element));
    this.element = div("gin-tools", this.comment, div("gin-buttons", marks, this.marker, editing));
    this.open(false);
    editing.addEventListener("focusout", ({ relatedTarget }) => {
      // Safari focuses no button that is pressed, but the nearest thing around it that takes focus.
      const stays = relatedTarget instanceof Node && editing.contains(relatedTarget);
      if (!stays && !editing.matches(":hover")) this.open(false);
    });
    editing.addEventListener("keyup", ({ key }) => key === "Escape" && this.open(false));
    this.comment.addEventListener("input", () => {
      this.unsent ??= { id: id(), timer: setTimeout(() => this.flush(), SENT_EVERY_MS) };
    });
    this.comment.addEventListener("blur", () => this.flush());
  }

  flush(): void {
    if (!this.unsent) return;
    const { id, timer } = this.unsent;
    this.unsent = undefined;
    clearTimeout(timer);
    this.send({ action: "comment", id, text: this.comment.value });
  }

  focusComment(): void {
    this.comment.focus();
  }

  paint(here: Here | null, marking: boolean): void {
    const moved = here?.id !== this.here?.id;
    if (moved) this.flush();
    // While it is being typed into, the box knows better than the kernel.
    const edited = here?.comment !== this.here?.comment && !this.comment.matches(":focus");
    if (moved || edited) this.comment.value = here?.comment ?? "";
    if (moved) this.open(false);
    this.here = here;
    if (!here) return;
    this.comment.placeholder = `Comment on ${here.isMove ? "this move" : "the deal"}`;
    for (const { mark, element } of this.marks) {
      setAttributes(element, {
        "aria-pressed": String(mark === here.mark),
        "aria-disabled": !here.isMove && "true",
      });
    }
    setAttributes(this.marker, { "aria-pressed": String(marking) });
    for (const { commandAt, element } of this.deeds) {
      setAttributes(element, { "aria-disabled": !commandAt(here) && "true" });
    }
  }

  private open(isOpen: boolean): void {
    setShown(this.menu, isOpen);
    setAttributes(this.opener, { "aria-expanded": String(isOpen) });
  }
}
