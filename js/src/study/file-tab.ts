// The players' names, and the .gin files in the notebook's folder.

import { commandButton } from "../controls";
import { button, div, h, refill } from "../dom";
import type { Send } from "./pane";
import type { Shelf, Study } from "./scene";

const labelled = (label: string, box: HTMLElement) =>
  h("label", { class: "gin-field" }, label, box);

export class FileTab {
  readonly element: HTMLElement;
  private readonly names;
  private readonly file = h("input", { type: "text", placeholder: "club night" });
  private readonly files = div("");
  private shownName = "";

  constructor(private readonly send: Send) {
    this.names = ([0, 1] as const).map((seat) => {
      const box = h("input", { type: "text" });
      box.addEventListener("change", () => send({ action: "name", seat, text: box.value }));
      return box;
    });
    const save = () => send({ action: "save", name: this.file.value });
    this.file.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !event.shiftKey) save();
    });
    this.element = div(
      "gin-tab-body gin-scrolls",
      ...this.names.map((box, seat) => labelled(seat ? "North" : "South", box)),
      labelled("File name", this.file),
      div("gin-buttons", button("gin-button", save, "Save")),
      div("gin-heading", "In this folder"),
      this.files,
    );
  }

  paint({ players }: Study, { files, drafts, name }: Shelf): void {
    this.names.forEach((box, seat) => {
      if (!box.matches(":focus")) box.value = players[seat] ?? "";
    });
    if (name !== this.shownName) this.file.value = this.shownName = name;
    const row = (action: "open" | "open draft") => (name: string) =>
      commandButton(
        this.send,
        { action, name },
        [h("span", {}, name), h("b", {}, "Open")],
        "gin-row",
      );
    refill(this.files, [
      ...(files.length ? files.map(row("open")) : [h("p", {}, "There are no .gin files yet.")]),
      ...(drafts.length
        ? [div("gin-heading", "Kept for you"), ...drafts.map(row("open draft"))]
        : []),
    ]);
  }
}
