// One question on screen, and a quiz's progress above it.

import { inSymbols, layoutLabel, showingOf } from "../cards";
import { button, div, h, refill, setAttributes, setOptions, setShown, setText } from "../dom";
import { Facts } from "../facts";
import { drawn } from "../figures";
import type { Send } from "../basics";
import type { ExerciseCommand, ExerciseScene, Grouping, Page } from "../protocol";
import { Hand, putMarks, stillRow } from "./spread";

const HEADLINES = {
  open: "",
  hint: "Hint.",
  right: "✓ Right.",
  wrong: "✗ Not quite.",
  solution: "The answer.",
};
const HOW = {
  card: "Select a card first.",
  groups: "Select the cards of a meld, then Group. Click a group to break it up.",
};

// A phone's keypad for numbers has no / and no %.
const BOXES = {
  number: { inputmode: "numeric", placeholder: "Number", size: 6 },
  fraction: { inputmode: "text", placeholder: "Fraction, decimal or %", size: 20 },
};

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

type Plain = "hint" | "again" | "solution" | "next";

const isAsking = (state: ExerciseScene["state"]) => state === "open" || state === "hint";

export function progressOf({ quiz, number }: ExerciseScene): string {
  if (!quiz) return "";
  if (quiz.finished) return `Finished: ${quiz.score} of ${quiz.answered} right at the first try.`;
  const place = `Question ${number}${quiz.total ? ` of ${quiz.total}` : ""}`;
  return quiz.answered ? `${place} · ${quiz.score} of ${quiz.answered} right so far` : place;
}

export class Exercise {
  readonly element: HTMLElement;
  private readonly progress = h("small");
  private readonly restart = div("gin-buttons");
  private readonly prompt = div("gin-title");
  private readonly facts = div("gin-facts");
  private readonly rows = div("gin-rows");
  private readonly hand = new Hand(() => this.repaint());
  private readonly felt = div("gin-mat", this.rows, this.hand.element);
  private readonly box = h("input", { type: "text", "aria-label": "Your answer" });
  private readonly menu = h("select", { "aria-label": "Layout to knock with" });
  private readonly answers = div("gin-buttons");
  private readonly headline = h("b");
  private readonly remark = new Facts(() => this.paintMarks());
  private readonly feedback = h("div", { class: "gin-feedback", role: "status" });
  // Below the reply, and so never where an answer was: a second click must not land on one.
  private readonly onward = div("gin-buttons");
  private readonly figure = div("gin-figure");
  private scene: ExerciseScene | undefined;
  private isSure = false;

  constructor(private readonly send: Send<ExerciseCommand>) {
    this.feedback.append(this.headline, this.remark.element);
    this.element = div(
      "gin-page",
      div("gin-buttons gin-head", this.progress, this.restart),
      this.prompt,
      this.facts,
      this.felt,
      div("gin-buttons gin-answering", this.box, this.answers, this.menu),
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
    if (isNew) this.isSure = false;
    if (isNew && scene.state === "open") {
      this.hand.clear();
      this.box.value = "";
    }
    // So that the answer is the card that is raised.
    if (isNew && scene.state === "solution") this.hand.selected = [];
    const hadFocus = this.answers.matches(":focus-within");
    this.scene = scene;
    const { form, rows, state } = scene;
    const isTyped = form.mode === "number" || form.mode === "fraction";
    const onCards = form.mode !== "choice" && !isTyped;
    const last = onCards ? rows.at(-1) : undefined;
    setText(this.progress, [progressOf(scene), scene.notice].filter(Boolean).join(" · "));
    refill(this.restart, this.restartButtons(scene));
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
    if (hadFocus && isNew && !isAsking(state))
      this.onward.querySelector<HTMLElement>("[data-primary]")?.focus({ preventScroll: true });
    const how = state === "open" && form.mode === "groups" ? HOW.groups : "";
    setText(this.headline, refusal ? "" : HEADLINES[state]);
    this.remark.show(refusal || how ? { ...NO_REMARK, text: refusal || how } : scene.remark);
    this.paintMarks();
    setAttributes(this.feedback, { "data-state": refusal ? "hint" : state });
    setShown(this.figure, scene.figure !== null);
    refill(this.figure, scene.figure ? [drawn(scene.figure)] : []);
  }

  private paintMarks(): void {
    putMarks(this.felt, this.remark.marks);
  }

  private get layouts(): Grouping[] {
    return this.scene?.form.layouts[this.hand.selected[0] ?? ""] ?? [];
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
    const grouping = form.mode === "groups" ? [this.press("Group", () => this.hand.group())] : [];
    const answers = form.buttons.map((label, at) => this.press(label, () => this.answer(at), true));
    for (const one of answers) setAttributes(one, { "aria-disabled": !isAsking(state) && "true" });
    const isRevealed = state === "right" || state === "solution";
    return [...grouping, ...answers, ...(isRevealed ? [] : [this.command("Hint", "hint")])];
  }

  private onwardButtons({ state, quiz, isAnswered }: ExerciseScene): HTMLElement[] {
    if (!isAnswered) return [];
    const isRevealed = state === "right" || state === "solution";
    return [
      ...(quiz && !quiz.finished ? [this.command("Next", "next", isRevealed)] : []),
      ...(isAsking(state) ? [] : [this.command("Try again", "again", !isRevealed)]),
      ...(isRevealed ? [] : [this.command("Show answer", "solution")]),
    ];
  }

  private restartButtons({ canStartAgain }: ExerciseScene): Node[] {
    const ask = (isSure: boolean) => () => {
      this.isSure = isSure;
      this.repaint();
    };
    if (!canStartAgain) return [];
    if (!this.isSure) return [button("gin-menu-item", ask(true), "Start again")];
    // The one that loses nothing is where the first button was.
    return [
      button("gin-menu-item", () => this.send({ action: "start again" }), "Forget my answers"),
      button("gin-menu-item", ask(false), "Keep my answers"),
    ];
  }

  private answer(pressed: number): void {
    if (!this.scene || !isAsking(this.scene.state)) return;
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
    this.send({ action: "answer", text: texts[mode] });
  }
}
