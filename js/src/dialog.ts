// A panel over the widget, and not over the page: the rest of the notebook stays usable.

import { button, div, h, setAttributes, setShown, setText, uniqueId } from "./dom";

export class Dialog {
  private readonly title = h("div", { class: "gin-title", id: uniqueId() });
  private readonly body = h("div", { class: "gin-dialog-body", tabindex: 0 });
  private readonly footer = div("gin-dialog-footer");
  private readonly sheet: HTMLElement;
  readonly element: HTMLElement;

  /** `behind` is what cannot be used while the panel is open. */
  constructor(
    private readonly behind: HTMLElement,
    onClose: () => void,
  ) {
    const close = button("gin-close", onClose, "×");
    setAttributes(close, { "aria-label": "Close", title: "Close (Esc)" });
    this.sheet = h(
      "div",
      {
        class: "gin-dialog",
        role: "dialog",
        "aria-labelledby": this.title.id,
        "data-keeps-focus": true,
        tabindex: -1,
      },
      div("gin-dialog-head", this.title, close),
      this.body,
      this.footer,
    );
    this.element = h("div", { class: "gin-backdrop", hidden: true }, this.sheet);
    this.element.addEventListener("click", (event) => {
      if (event.target === this.element && event.detail <= 1) onClose();
    });
  }

  open(content: HTMLElement, footer?: HTMLElement): void {
    setShown(this.element, true);
    this.body.focus({ preventScroll: true });
    this.body.replaceChildren(content);
    this.footer.replaceChildren(...(footer ? [footer] : []));
    this.behind.inert = true;
  }

  setTitle(title: string): void {
    setText(this.title, title);
  }

  scrollTo(place: "top" | "end"): void {
    this.body.scrollTop = place === "top" ? 0 : this.body.scrollHeight;
  }

  close(): void {
    this.behind.inert = false;
    setShown(this.element, false);
  }
}
