// A reason's sentences. Pointing at a fact, or reaching it by keyboard, lights its marks.

import { inSymbols } from "./cards";
import { div, h, refill } from "./dom";
import { legend, marksOf, type Mark } from "./marks";
import type { Page } from "./protocol";

export class Facts {
  readonly element = div("gin-reason");
  private page: Page | undefined;
  private pointedAt: number | undefined;

  constructor(onPoint: () => void) {
    const point = (target: EventTarget | null) => {
      const item = target instanceof Element ? target.closest<HTMLElement>("[data-fact]") : null;
      const number = item ? Number(item.dataset.fact) : undefined;
      if (number === this.pointedAt) return;
      this.pointedAt = number;
      onPoint();
    };
    for (const name of ["pointerover", "focusin"]) {
      this.element.addEventListener(name, (event) => point(event.target));
    }
    // A finger leaves as soon as it lifts, so the fact that has the focus stays lit.
    this.element.addEventListener("pointerleave", () =>
      point(this.element.querySelector(":focus")),
    );
    // Later, since the focus may be leaving because these very nodes are being replaced.
    this.element.addEventListener("focusout", () =>
      queueMicrotask(() => point(this.element.querySelector(":focus"))),
    );
  }

  get marks(): Mark[] {
    const { marks = [], facts = [] } = this.page ?? {};
    return marksOf(
      marks,
      facts.map(([, ofFact]) => ofFact),
      this.pointedAt,
    );
  }

  show(page: Page | undefined): void {
    if (JSON.stringify(page) === JSON.stringify(this.page)) return;
    [this.page, this.pointedAt] = [page, undefined];
    const facts = (page?.facts ?? []).map(([text], at) =>
      h("li", { tabindex: 0, "data-fact": at }, inSymbols(text)),
    );
    const title = page?.title ? [h("b", {}, `${page.title}.`), " "] : [];
    refill(this.element, [
      h("p", {}, ...title, inSymbols(page?.text ?? "")),
      h("ul", {}, ...facts),
      legend(this.marks),
    ]);
  }
}
