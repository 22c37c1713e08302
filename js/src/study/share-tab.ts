// The page for a friend, and what can be copied or downloaded.

import { commandButton } from "../controls";
import { button, div, h, setOptions, setShown, setText } from "../dom";
import { download } from "../download";
import type { Seat, Send } from "../basics";
import type { Delivery, StudyScene } from "../protocol";
import { Names } from "./names";

/** The clipboard takes pictures only as PNG. */
async function asPng(html: string): Promise<Blob> {
  const shown = new DOMParser().parseFromString(html, "text/html").querySelector("img");
  const image = h("img", { src: shown?.src });
  await image.decode();
  const width = 2 * (shown?.width ?? 600);
  const height = Math.round((width * image.naturalHeight) / image.naturalWidth);
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, width, height);
  return canvas.convertToBlob();
}

export class ShareTab {
  readonly element: HTMLElement;
  private readonly names: Names;
  private readonly seat = h("select");
  private readonly withReview = h("input", { type: "checkbox", checked: true });
  private readonly status = h("p", { role: "status" });
  private readonly uncopied = h("textarea", {
    readonly: true,
    hidden: true,
    "aria-label": "Text to copy",
  });

  constructor(send: Send) {
    this.names = new Names(send);
    const share = () => {
      setText(this.status, "Making the page…");
      const seat = this.seat.value ? (Number(this.seat.value) as Seat) : null;
      send({ action: "share", seat, withReview: this.withReview.checked });
    };
    const copy = (what: "code" | "picture" | "hand", label: string) =>
      commandButton(send, { action: "copy", what }, label);
    this.element = div(
      "gin-tab-body gin-scrolls",
      div("gin-heading", "A page for a friend"),
      h("p", {}, "One file that replays this record in any browser, with your notes."),
      this.names.element,
      h("label", { class: "gin-field" }, "Cards to show", this.seat),
      h("label", { class: "gin-field" }, "With Expert's review", this.withReview),
      div("gin-buttons", button("gin-button", share, "Download the page")),
      div("gin-heading", "Copy"),
      div(
        "gin-buttons",
        copy("code", "Position's code"),
        copy("picture", "Picture"),
        copy("hand", "Hand as text"),
      ),
      this.status,
      this.uncopied,
    );
  }

  paint(study: StudyScene, seats: Seat[], refusal: string | null): void {
    const { players } = study;
    this.names.paint(study);
    const options = seats.map((seat): [string, string] => [String(seat), players[seat]]);
    setOptions(this.seat, seats.length > 1 ? [...options, ["", "Both hands"]] : options);
    if (refusal) setText(this.status, "");
  }

  async deliver(delivery: Delivery): Promise<void> {
    const { kind, name, text } = delivery;
    setShown(this.uncopied, false);
    if (kind === "file") {
      download(delivery);
      setText(this.status, `Downloaded ${name}.`);
      return;
    }
    try {
      if (kind === "text") await navigator.clipboard.writeText(text);
      else await navigator.clipboard.write([new ClipboardItem({ "image/png": asPng(text) })]);
      setText(this.status, `${name} is copied.`);
    } catch {
      const instead = kind === "text" ? " Copy it from here." : "";
      setText(this.status, `This browser would not copy it.${instead}`);
      this.uncopied.value = text;
      setShown(this.uncopied, kind === "text");
    }
  }
}
