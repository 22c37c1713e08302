// The players' names, and the .gin files in the notebook's folder.

import { commandButton } from "../controls";
import { button, div, h, refill, setAttributes } from "../dom";
import type { Send } from "../scene";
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

  paint({ players }: Study, { files, drafts, hasMore, name }: Shelf): void {
    this.names.forEach((box, seat) => {
      if (!box.matches(":focus")) box.value = players[seat] ?? "";
    });
    if (name !== this.shownName) this.file.value = this.shownName = name;
    const row = (action: "open" | "open draft", name: string, text: string) =>
      commandButton(
        this.send,
        { action, name },
        [h("span", {}, text), h("b", {}, "Open")],
        "gin-row",
      );
    const draftRow = ([name, description]: Shelf["drafts"][number]) => {
      const discard = commandButton(this.send, { action: "discard draft", name }, "×", "gin-close");
      setAttributes(discard, { "aria-label": `Discard ${description}`, title: "Discard" });
      return div("gin-draft", row("open draft", name, description), discard);
    };
    refill(this.files, [
      ...files.map((name) => row("open", name, name)),
      ...(files.length ? [] : [h("p", {}, "There are no .gin files yet.")]),
      ...(drafts.length ? [div("gin-heading", "Drafts"), ...drafts.map(draftRow)] : []),
      ...(hasMore
        ? [div("gin-buttons", commandButton(this.send, { action: "list more" }, "Show more"))]
        : []),
    ]);
  }
}
