// A lesson: the text and the replies on one side, and the cards and the question on the other.

import { button, div, h, refill, setAttributes, setShown, setText } from "../dom";
import type { Send } from "../basics";
import type { LessonCommand, LessonEnd, LessonPage, LessonScene, StepScene } from "../protocol";
import { Exercise } from "./exercise";
import { Restart } from "./restart";
import { stillRow } from "./spread";

const PROGRESS: Record<StepScene["progress"], string> = {
  undone: "not done",
  read: "read",
  right: "right at the first try",
  missed: "answered",
};

const written = new WeakMap<HTMLElement, string>();

/** The HTML is the kernel's own, made from the lesson's Markdown or by one of our pictures. */
export function setHtml(element: HTMLElement, html: string): void {
  setShown(element, html !== "");
  if (written.get(element) !== html) element.innerHTML = html;
  written.set(element, html);
}

export const linkButton = (label: string, path: string, isPrimary: boolean) =>
  h("a", { class: "gin-button", href: encodeURI(path), "data-primary": isPrimary }, label);

const taught = ({ name, text }: LessonPage["rules"][number]) =>
  h("p", { class: "gin-taught" }, h("b", {}, `${name}.`), ` ${text}`);

export class Lesson {
  readonly element: HTMLElement;
  private readonly title = div("gin-lesson-title");
  private readonly place = h("small");
  private readonly steps = h("nav", { class: "gin-progress-bar", "aria-label": "Steps" });
  private readonly back = button("gin-button", () => this.turn("back"), "Back");
  private readonly next = button("gin-button", () => this.turn("next"), "Next");
  // At the far end from the answers, so that a second click cannot land on one of its buttons.
  private readonly onward = div("gin-buttons gin-onward");
  private readonly heading = h("h2", { tabindex: -1 });
  private readonly prose = div("gin-lesson-text");
  private readonly rules = div("gin-page-part");
  private readonly mat = div("gin-mat");
  private readonly picture = div("gin-lesson-text gin-picture");
  private readonly note = h("p", { class: "gin-feedback", "data-state": "hint", role: "status" });
  private readonly end = div("gin-mat gin-end");
  private readonly exercise: Exercise;
  private readonly restart: Restart;
  private scene: LessonScene | undefined;

  constructor(private readonly send: Send<LessonCommand>) {
    this.exercise = new Exercise(send);
    this.restart = new Restart(() => send({ action: "start again" }));
    const { question, answering, feedback, figure } = this.exercise;
    answering.append(this.onward);
    // In the order of reading. On a wide screen the reply goes under the text, and the buttons up.
    this.element = div(
      "gin-page gin-pages",
      div("gin-lesson-head", div("gin-buttons gin-head", this.title, this.place), this.steps),
      div("gin-page-part gin-told", this.heading, this.prose, this.rules),
      div("gin-page-part gin-shown", this.mat, this.picture, question, this.end, figure),
      div("gin-page-part gin-replied", feedback, this.note, this.restart.element),
      div("gin-buttons gin-turning", this.back, this.next),
    );
  }

  paint(scene: LessonScene, refusal: string): void {
    const before = this.scene;
    this.scene = scene;
    const { page, exercise, end, step, steps, revision } = scene;
    const hadFocus = this.element.parentElement?.matches(":focus-within");
    const isTurned = before !== undefined && before.step !== step;
    setText(this.title, [scene.label, scene.title].filter(Boolean).join(" · "));
    setText(this.place, end ? "" : `${step + 1} of ${steps.length}`);
    refill(this.steps, steps.map(this.stepButton));
    setText(this.heading, page.heading);
    setHtml(this.prose, page.html);
    refill(this.rules, page.rules.map(taught));
    setShown(this.mat, page.rows.length > 0);
    refill(this.mat, page.rows.map(stillRow));
    setHtml(this.picture, page.picture);
    const note = [exercise ? "" : refusal, page.excuse, scene.notice].filter(Boolean).join(" ");
    setShown(this.note, note !== "");
    setText(this.note, note);
    setShown(this.end, end !== null);
    if (revision !== before?.revision) {
      refill(this.end, end ? this.ending(end) : []);
      this.restart.show(end !== null);
    }
    setAttributes(this.back, { "aria-disabled": step === 0 && "true" });
    const isRevealed = exercise?.state === "right" || exercise?.state === "solution";
    refill(this.onward, exercise?.tries ? [this.onwardButton(isRevealed)] : []);
    setShown(this.next, !end);
    setAttributes(this.next, {
      "aria-disabled": !scene.mayGoOn && "true",
      "data-primary": !exercise,
    });
    const hasCards = exercise !== null || end !== null || page.rows.length > 0;
    setAttributes(this.element, { "data-two-sided": hasCards });
    const { question, feedback, figure } = this.exercise;
    for (const part of [question, feedback, figure]) setShown(part, exercise !== null);
    if (exercise) {
      // The page's own rules are on screen already. A map with nothing but outs would only daunt.
      const { rule, deck } = exercise.remark;
      const remark = {
        ...exercise.remark,
        rule: page.rules.some(({ name }) => name === rule?.name) ? null : rule,
        deck: deck?.dead || deck?.theirs ? deck : null,
      };
      this.exercise.paint({ ...exercise, remark, revision, number: step }, refusal);
    }
    if (!hadFocus || revision === before?.revision) return;
    if (isTurned) {
      this.heading.focus({ preventScroll: true });
      this.title.scrollIntoView({ block: "nearest" });
    } else if (isRevealed) {
      this.onward.querySelector("button")?.focus({ preventScroll: true });
    }
  }

  private onwardButton(isRevealed: boolean): HTMLElement {
    const [label, action] = isRevealed
      ? (["Go on", "next"] as const)
      : (["Show answer", "solution"] as const);
    const element = button("gin-button", () => this.send({ action }), label);
    setAttributes(element, { "data-primary": isRevealed });
    return element;
  }

  private turn(action: "back" | "next"): void {
    if (action === "next" || this.scene?.step) this.send({ action });
  }

  private readonly stepButton = ({ heading, progress }: StepScene, step: number) => {
    const element = button("", () => this.send({ action: "turn to", step }));
    setAttributes(element, {
      title: heading,
      tabindex: -1,
      "aria-label": `Step ${step + 1}, ${heading}: ${PROGRESS[progress]}`,
      "aria-current": step === this.scene?.step && "step",
      "data-progress": progress,
    });
    return element;
  };

  private ending({ verdict, firstUndone, nextLesson, startPage }: LessonEnd): Node[] {
    const ways: HTMLElement[] = [];
    const isDone = firstUndone === null;
    if (!isDone) {
      const toIt = () => this.send({ action: "turn to", step: firstUndone });
      ways.push(button("gin-button", toIt, "Finish the lesson"));
      setAttributes(ways[0] as HTMLElement, { "data-primary": true, "data-for": firstUndone });
    }
    if (nextLesson) ways.push(linkButton("Next lesson", nextLesson, isDone));
    if (startPage) ways.push(linkButton("Start page", startPage, isDone && !nextLesson));
    return [
      ...(isDone ? [h("div", { class: "gin-tick", "aria-hidden": "true" }, "✓")] : []),
      div("gin-end-title", isDone ? "Lesson done" : "Not finished yet"),
      h("p", {}, verdict),
      div("gin-buttons", ...ways),
    ];
  }
}
