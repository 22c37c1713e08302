// The players' names, saving, and the library of files, saved matches and drafts.

import { commandButton } from "../controls";
import { button, div, h, refill, setAttributes } from "../dom";
import type { Send } from "../basics";
import type { Shelf, StudyScene } from "../protocol";
import { Names } from "./names";

const OPENERS = {
  file: "open",
  match: "study saved",
  draft: "open draft",
  sheet: "open sheet",
} as const;

const labelled = (label: string, box: HTMLElement) =>
  h("label", { class: "gin-field" }, label, box);

/** As bytes, since Python knows better than the browser what encoding a file is in. */
async function inBase64(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export class FileTab {
  readonly element: HTMLElement;
  private readonly names;
  private readonly file = h("input", { type: "text", placeholder: "club night" });
  private readonly entries = div("");
  private shownName = "";
  private rounds = 0;
  /** Its text stays until the hand has been added, so that a slip in it can be mended. */
  private pasted: { box: HTMLTextAreaElement; rounds: number } | undefined;

  constructor(private readonly send: Send) {
    this.names = new Names(send);
    const save = () => send({ action: "save", name: this.file.value });
    this.file.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !event.shiftKey) save();
    });
    const chooser = h("input", { type: "file", accept: ".gin,.txt,.zip", hidden: true });
    chooser.addEventListener("change", () => void this.upload(chooser));
    const pasted = h("textarea", { rows: 3, "aria-label": "A hand as text" });
    const paste = () => {
      this.pasted = { box: pasted, rounds: this.rounds };
      send({ action: "paste", text: pasted.value });
    };
    const query = h("input", {
      type: "text",
      "aria-label": "Search",
      placeholder: "Search names, tags and comments",
    });
    query.addEventListener("input", () => send({ action: "search", text: query.value }));
    this.element = div(
      "gin-tab-body gin-scrolls",
      this.names.element,
      labelled("File name", this.file),
      div(
        "gin-buttons",
        button("gin-button", save, "Save"),
        commandButton(send, { action: "download" }, "Download"),
        button("gin-button", () => chooser.click(), "Upload"),
        chooser,
      ),
      h(
        "details",
        { class: "gin-fold" },
        h("summary", {}, "Paste a hand"),
        pasted,
        div("gin-buttons", button("gin-button", paste, "Add it")),
      ),
      query,
      this.entries,
    );
  }

  paint(study: StudyScene, { entries, total, name }: Shelf): void {
    const { rounds } = study;
    this.names.paint(study);
    if (this.pasted && rounds > this.pasted.rounds) {
      this.pasted.box.value = "";
      this.pasted = undefined;
    }
    this.rounds = rounds;
    if (name !== this.shownName) this.file.value = this.shownName = name;
    const more = commandButton(this.send, { action: "list more" }, `Show more of ${total}`);
    refill(this.entries, [
      ...entries.map((entry) => this.row(entry)),
      ...(total ? [] : [h("p", {}, "No file, match or draft was found.")]),
      ...(total > entries.length ? [div("gin-buttons", more)] : []),
    ]);
  }

  private row([kind, name, title, details]: Shelf["entries"][number]): HTMLElement {
    const label = [h("span", {}, title, " ", h("small", {}, details))];
    const open = commandButton(this.send, { action: OPENERS[kind], name }, label, "gin-row");
    if (kind !== "draft") return open;
    const discard = commandButton(this.send, { action: "discard draft", name }, "×", "gin-close");
    setAttributes(discard, { "aria-label": `Discard ${title}`, title: "Discard" });
    return div("gin-draft", open, discard);
  }

  private async upload(chooser: HTMLInputElement): Promise<void> {
    const file = chooser.files?.[0];
    if (file) this.send({ action: "upload", name: file.name, data: await inBase64(file) });
    chooser.value = "";
  }
}
