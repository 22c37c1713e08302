// A panel over the widget, and not over the page: the rest of the notebook stays usable.

import { button, div, h, setAttributes, setShown, setText, uniqueId } from "./dom";

const TAB_STOPS = ':is(button, input, select, summary, [tabindex]):not([tabindex="-1"], :disabled)';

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
    this.sheet.addEventListener("keydown", (event) => this.keepFocus(event));
    this.element.addEventListener("click", (event) => {
      if (event.target === this.element && event.detail <= 1) onClose();
    });
  }

  /** Past either end lies the notebook, where the next key could delete a cell. */
  private keepFocus(event: KeyboardEvent): void {
    if (event.key !== "Tab") return;
    const stops = [...this.sheet.querySelectorAll<HTMLElement>(TAB_STOPS)].filter((stop) =>
      stop.checkVisibility(),
    );
    const [edge, otherEdge] = event.shiftKey ? [stops[0], stops.at(-1)] : [stops.at(-1), stops[0]];
    if (event.target !== edge && event.target !== this.sheet) return;
    event.preventDefault();
    otherEdge?.focus();
  }

  open(content: HTMLElement, footer?: HTMLElement): void {
    setShown(this.element, true);
    this.focus();
    this.body.replaceChildren(content);
    this.footer.replaceChildren(...(footer ? [footer] : []));
    this.behind.inert = true;
  }

  focus(): void {
    this.body.focus({ preventScroll: true });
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
