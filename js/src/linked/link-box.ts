// A link to send: its QR code, its text, and a button that copies it.

import { button, div, h, setAttributes, setShown, setText } from "../dom";
import type { LinkCard } from "../protocol";

const COPIED_MS = 2500;

export class LinkBox {
  private readonly code = h("img", { class: "gin-qr", alt: "The link as a QR code" });
  private readonly text = h("input", { type: "text", readonly: true, "aria-label": "The link" });
  private readonly copier = button("gin-button", () => this.copy(), "Copy");
  private readonly status = h("small", { role: "status" });
  readonly element: HTMLElement;
  private timer: ReturnType<typeof setTimeout> | undefined;

  /** `above` and `below` go beside the code, around the link's text. */
  constructor(above: Node[] = [], below: Node[] = []) {
    setAttributes(this.copier, { "data-primary": true });
    this.text.addEventListener("focus", () => this.text.select());
    const line = div("gin-link-line", this.text, this.copier);
    this.element = div(
      "gin-link-box",
      div("gin-qr-frame", this.code),
      div("gin-link-words", ...above, line, this.status, ...below),
    );
    this.show(null);
  }

  /** Null is a link that is still on its way. */
  show(card: LinkCard | null): void {
    // Any other address would be fetched.
    const src = card?.qr.startsWith("data:image/") ? card.qr : null;
    setAttributes(this.code, { src });
    setShown(this.code, src !== null);
    setAttributes(this.copier, { "aria-disabled": !card && "true" });
    if (this.text.value !== (card?.link ?? "")) this.text.value = card?.link ?? "";
  }

  private copy(): void {
    if (!this.text.value) return;
    this.text.focus();
    this.text.select();
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- a page over plain http has no navigator.clipboard
    const isCopied = document.execCommand("copy");
    if (isCopied) this.copier.focus();
    setText(this.copier, isCopied ? "Copied" : "Copy");
    setAttributes(this.status, { class: isCopied ? "gin-unseen" : null });
    setText(this.status, isCopied ? "The link is copied." : "Please copy the selected link.");
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      setText(this.copier, "Copy");
      if (isCopied) setText(this.status, "");
    }, COPIED_MS);
  }
}
