// The list of lessons on the start page, with which of them are done.

import { button, div, h, refill, setShown, setText } from "../dom";
import { onAbort } from "../lifetime";
import type { Send } from "../basics";
import type { CourseCommand, CourseEntry, CourseScene } from "../protocol";
import { linkButton, setHtml } from "./lesson";

function entry({ number, title, path, state, detail }: CourseEntry): HTMLElement {
  const badge = h("span", { class: "gin-badge" }, state === "done" ? "✓" : String(number));
  const parts = [badge, h("span", {}, title), h("small", {}, detail)];
  return h("li", {}, h("a", { href: encodeURI(path), "data-state": state }, ...parts));
}

function parts(lessons: CourseEntry[]): HTMLElement[] {
  return [...new Set(lessons.map(({ part }) => part))].map((name) => {
    const own = lessons.filter(({ part }) => part === name);
    return div("gin-course-part", h("h3", {}, name), h("ol", {}, ...own.map(entry)));
  });
}

export class Course {
  readonly element: HTMLElement;
  private readonly count = h("small");
  private readonly onward = div("gin-buttons");
  private readonly list = div("gin-course-list");
  private readonly name = h("input", {
    type: "text",
    "aria-label": "Your name",
    placeholder: "Your name",
  });
  private readonly refusal = h("p", { role: "status" });
  private readonly handedIn = div("gin-lesson-text");
  private readonly handIn: HTMLElement;
  private shown = "";

  constructor(send: Send<CourseCommand>, signal: AbortSignal) {
    const handIn = () => send({ action: "hand in", name: this.name.value });
    this.name.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !event.shiftKey) handIn();
    });
    this.handIn = h(
      "details",
      {},
      h("summary", {}, "Send my answers to a teacher"),
      div(
        "gin-page-part",
        div("gin-buttons", this.name, button("gin-button", handIn, "Hand in")),
        this.refusal,
        this.handedIn,
      ),
    );
    const title = div("gin-page-part gin-course-title", h("h2", {}, "Learn to play"), this.count);
    this.element = div(
      "gin-page gin-course",
      div("gin-buttons gin-head", title, this.onward),
      this.list,
      this.handIn,
    );
    // Each lesson has a kernel of its own, so nothing tells this one that a lesson is done.
    const lookAgain = () => send({ action: "look again" });
    const watcher = new IntersectionObserver((changes) => {
      if (changes.at(-1)?.isIntersecting) lookAgain();
    });
    watcher.observe(this.element);
    onAbort(signal, () => watcher.disconnect());
    window.addEventListener("focus", lookAgain, { signal });
  }

  paint({ lessons, hasAnswers, handedIn }: CourseScene, refusal: string): void {
    setShown(this.handIn, hasAnswers);
    setText(this.refusal, refusal);
    setHtml(this.handedIn, handedIn);
    if (this.shown === (this.shown = JSON.stringify(lessons))) return;
    const done = lessons.filter(({ state }) => state === "done").length;
    const next = lessons.find(({ state }) => state !== "done");
    const isNew = lessons.every(({ state }) => state === "new");
    const progress = next
      ? `${done} of ${lessons.length} lessons done.`
      : "You have done them all.";
    setText(this.count, isNew ? "Each lesson takes five to ten minutes." : progress);
    const label = `${isNew ? "Start with" : "Go on with"} lesson ${next?.number}`;
    refill(this.onward, next ? [linkButton(label, next.path, true)] : []);
    refill(this.list, parts(lessons));
  }
}
