// One question on screen, and a quiz's progress above it.

import { inSymbols, layoutLabel, showingOf } from "../cards";
import { button, div, h, refill, setAttributes, setOptions, setShown, setText } from "../dom";
import { Facts } from "../facts";
import { drawn } from "../figures";
import type { Send } from "../basics";
import type { ExerciseCommand, ExerciseScene, Grouping, Page } from "../protocol";
import { Restart } from "./restart";
import { Hand, putMarks, stillRow } from "./spread";

const HEADLINES = {
  open: "",
  hint: "Hint.",
  right: "✓ Right.",
  wrong: "✗ Not quite.",
  solution: "The answer.",
};
const HOW = {
  card: "First click the card that you want to throw.",
  groups: "Click the cards of a meld, and press Group. To undo a group, click it.",
};

// A phone's keypad for numbers has no / and no %.
const BOXES = {
  number: { inputmode: "numeric", placeholder: "Number", size: 6 },
  fraction: { inputmode: "text", placeholder: "Like 1/4 or 25%", size: 14 },
};

const BARS = "What each move is worth to you, in points on average";

const NO_REMARK: Page = {
  title: "",
  text: "",
  raised: "",
  ringed: "",
  facts: [],
  rule: null,
  deck: null,
  figures: [],
};

type Plain = "hint" | "again" | "solution" | "next" | "back";

const isAsking = (state: ExerciseScene["state"]) => state === "open" || state === "hint";

const isRevealed = (state: ExerciseScene["state"]) => state === "right" || state === "solution";

function yourAnswer({ given, tries, form }: ExerciseScene): string {
  const isAsWritten = form.mode === "choice";
  return `${tries > 1 ? `Try ${tries}` : "You said"}: ${isAsWritten ? given : inSymbols(given)}`;
}

export function progressOf({ quiz, number }: ExerciseScene): string {
  if (!quiz || quiz.total === 0) return "";
  if (quiz.finished && !quiz.mayGoOn)
    return `Finished: ${quiz.score} of ${quiz.answered} right at the first try.`;
  const place = `Question ${number}${quiz.total ? ` of ${quiz.total}` : ""}`;
  return quiz.answered ? `${place} · ${quiz.score} of ${quiz.answered} right so far` : place;
}

function marksOf({ quiz, number }: ExerciseScene): HTMLElement[] {
  return (quiz?.firsts ?? []).map((first, at) => {
    const progress = first === null ? "undone" : first ? "right" : "missed";
    return h("i", { "data-progress": progress, "aria-current": at + 1 === number && "step" });
  });
}

/** A lesson lays out the question, the feedback and the figure for itself, and has its own way on. */
export class Exercise {
  readonly element: HTMLElement;
  readonly question: HTMLElement;
  readonly answering: HTMLElement;
  readonly figure = div("gin-figure");
  private readonly progress = h("small");
  private readonly marks = h("div", { class: "gin-progress-bar", "aria-hidden": "true" });
  private readonly restart = new Restart(() => this.send({ action: "start again" }));
  private readonly prompt = div("gin-title");
  private readonly facts = div("gin-facts");
  private readonly rows = div("gin-rows");
  private readonly hand = new Hand(() => this.repaint());
  private readonly felt = div("gin-mat", this.rows, this.hand.element);
  private readonly box = h("input", { type: "text", "aria-label": "Your answer" });
  private readonly menu = h("select", { "aria-label": "Layout to knock with" });
  private readonly answers = div("gin-buttons");
  private readonly headline = h("b");
  private readonly given = h("small");
  private readonly remark = new Facts(() => this.paintMarks());
  readonly feedback = h("div", { class: "gin-feedback", role: "status" });
  // Below the reply, and so never where an answer was: a second click must not land on one.
  private readonly onward = div("gin-buttons");
  private scene: ExerciseScene | undefined;
  private lastSent: string | undefined;

  constructor(private readonly send: Send<ExerciseCommand>) {
    this.feedback.append(div("gin-marking", this.headline, this.given), this.remark.element);
    this.answering = div("gin-buttons gin-answering", this.box, this.answers, this.menu);
    this.question = div("gin-page-part", this.prompt, this.facts, this.felt, this.answering);
    const head = div("gin-buttons gin-head", this.progress, this.restart.element);
    this.element = div(
      "gin-page",
      head,
      this.marks,
      this.question,
      this.feedback,
      this.onward,
      this.figure,
    );
    this.box.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !event.shiftKey) this.answer(0);
    });
  }

  paint(scene: ExerciseScene, refusal: string): void {
    const isNew = scene.revision !== this.scene?.revision;
    const isSameQuestion = scene.number === this.scene?.number;
    if (isNew) this.restart.show(scene.canStartAgain);
    if (refusal || !isSameQuestion || (isNew && scene.state !== "wrong" && scene.state !== "right"))
      this.lastSent = undefined;
    if (isNew && (scene.state === "open" || !isSameQuestion)) {
      this.hand.clear();
      this.box.value = "";
    }
    // So that the answer is the card that is raised.
    if (isNew && scene.state === "solution") this.hand.selected = [];
    const hadFocus = this.question.matches(":focus-within");
    this.scene = scene;
    const { form, rows, state } = scene;
    const isTyped = form.mode === "number" || form.mode === "fraction";
    const onCards = form.mode !== "choice" && !isTyped;
    const last = onCards ? rows.at(-1) : undefined;
    setText(this.progress, [progressOf(scene), scene.notice].filter(Boolean).join(" · "));
    refill(this.marks, marksOf(scene));
    setText(this.prompt, inSymbols(scene.prompt));
    refill(
      this.facts,
      scene.facts.map((fact) => h("span", {}, inSymbols(fact))),
    );
    setShown(this.felt, rows.length > 0);
    refill(this.rows, (last ? rows.slice(0, -1) : rows).map(stillRow));
    setShown(this.hand.element, onCards);
    if (last) this.hand.show(last, form.mode !== "card");
    setShown(this.box, isTyped);
    setAttributes(this.box, form.mode === "fraction" ? BOXES.fraction : BOXES.number);
    const layouts = this.layouts;
    setShown(this.menu, layouts.length > 0);
    setOptions(
      this.menu,
      layouts.map((layout, at) => [String(at), layoutLabel(layout)]),
    );
    refill(this.answers, this.answerButtons(scene));
    refill(this.onward, this.onwardButtons(scene));
    if (hadFocus && isNew && isRevealed(state))
      this.onward.querySelector<HTMLElement>("[data-primary]")?.focus({ preventScroll: true });
    const how = state === "open" && form.mode === "groups" ? HOW.groups : "";
    setText(this.headline, refusal ? "" : HEADLINES[state]);
    setText(this.given, refusal || isAsking(state) ? "" : yourAnswer(scene));
    this.remark.show(refusal || how ? { ...NO_REMARK, text: refusal || how } : scene.remark);
    this.paintMarks();
    setAttributes(this.feedback, { "data-state": refusal ? "hint" : state });
    setShown(this.figure, scene.figure !== null);
    const caption = scene.figure?.kind === "bars" ? [div("gin-bars-caption", BARS)] : [];
    refill(this.figure, scene.figure ? [...caption, drawn(scene.figure)] : []);
    if (hadFocus && isSameQuestion && (isNew || refusal)) this.drawAttention();
  }

  /** A reply may read just as the last one did, or be under the fold of a small screen. */
  private drawAttention(): void {
    this.feedback.firstElementChild?.scrollIntoView({ block: "nearest" });
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches)
      this.feedback.animate({ opacity: [0.2, 1] }, 260);
    // So that the next answer can be typed straight over this one.
    if (this.box.matches(":focus")) this.box.select();
  }

  private paintMarks(): void {
    putMarks(this.felt, this.remark.marks);
  }

  private get layouts(): Grouping[] {
    const layouts = this.scene?.form.layouts[this.hand.selected[0] ?? ""] ?? [];
    return layouts[0]?.deadwood === 0 ? [] : layouts; // nobody shows less than gin
  }

  private repaint(refusal = ""): void {
    if (this.scene) this.paint(this.scene, refusal);
  }

  private press(label: string, onPress: () => void, primary = false): HTMLElement {
    const element = button("gin-button", onPress, inSymbols(label));
    setAttributes(element, { "data-primary": primary, "data-for": this.scene?.number });
    return element;
  }

  private command(label: string, action: Plain, primary = false): HTMLElement {
    return this.press(label, () => this.send({ action }), primary);
  }

  private answerButtons({ state, form }: ExerciseScene): HTMLElement[] {
    if (form.buttons.length === 0) return [];
    const isOpen = !isRevealed(state);
    const grouping = form.mode === "groups" ? [this.press("Group", () => this.hand.group())] : [];
    const answers = form.buttons.map((label, at) =>
      this.press(label, () => this.answer(at), isOpen),
    );
    return [...grouping, ...answers, ...(isOpen ? [this.command("Hint", "hint")] : [])];
  }

  private onwardButtons({ state, quiz, tries, number }: ExerciseScene): HTMLElement[] {
    const isOpen = !isRevealed(state);
    return [
      ...(quiz && number > 1 ? [this.command("Back", "back")] : []),
      ...(quiz?.mayGoOn ? [this.command("Next", "next", !isOpen)] : []),
      ...(isAsking(state) ? [] : [this.command("Try again", "again")]),
      ...(isOpen && tries > 0 ? [this.command("Show answer", "solution")] : []),
    ];
  }

  private answer(pressed: number): void {
    if (!this.scene) return;
    const { mode, buttons, moves } = this.scene.form;
    const [label = "", move] = [buttons[pressed], moves[pressed]];
    // Cards still selected are a last group that the person forgot to make.
    if (mode === "groups") this.hand.group();
    const { selected, groups } = this.hand;
    if (mode === "card" && selected.length === 0 && move !== "big gin") {
      this.repaint(HOW.card);
      return;
    }
    const { selectedIndex } = this.menu;
    const shown = move === "knock" && selectedIndex > 0 && this.layouts[selectedIndex];
    const texts = {
      choice: label,
      number: this.box.value,
      fraction: this.box.value,
      card: `${label} ${selected.join(" ")}${shown ? showingOf(shown) : ""}`,
      cards: selected.join(" "),
      groups: groups.join(", "),
    };
    const text = texts[mode];
    // A second click on the same answer is no new try, and must not wipe the reply to the first.
    if (this.box.hidden && text === this.lastSent) {
      setText(this.given, "That is the answer that you gave before.");
      this.drawAttention();
      return;
    }
    this.lastSent = text;
    this.send({ action: "answer", text });
  }
}
