// One question on screen, and a quiz's progress above it.

import { inSymbols } from "../cards";
import { button, div, h, refill, setAttributes, setShown, setText } from "../dom";
import { drawn } from "../figures";
import type { ExerciseScene, Send } from "./scene";
import { Hand, stillRow } from "./spread";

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

export function progressOf({ quiz, number }: ExerciseScene): string {
  if (!quiz) return "";
  if (quiz.finished) return `Finished: ${quiz.score} of ${quiz.answered} right at the first try.`;
  const place = `Question ${number}${quiz.total ? ` of ${quiz.total}` : ""}`;
  return quiz.answered ? `${place} · ${quiz.score} of ${quiz.answered} right so far` : place;
}

export class Exercise {
  readonly element: HTMLElement;
  private readonly progress = h("small");
  private readonly prompt = div("gin-title");
  private readonly facts = div("gin-facts");
  private readonly rows = div("gin-rows");
  private readonly hand = new Hand(() => this.repaint());
  private readonly felt = div("gin-mat", this.rows, this.hand.element);
  private readonly box = h("input", {
    type: "text",
    inputmode: "numeric",
    "aria-label": "Your answer",
    placeholder: "Number",
    size: 6,
  });
  private readonly buttons = div("gin-buttons");
  private readonly headline = h("b");
  private readonly remark = h("span");
  private readonly feedback = h(
    "p",
    { class: "gin-feedback", role: "status" },
    this.headline,
    " ",
    this.remark,
  );
  private readonly figure = div("gin-figure");
  private scene: ExerciseScene | undefined;

  constructor(private readonly send: Send) {
    const answering = div("gin-buttons", this.box, this.buttons);
    this.element = div(
      "gin-page",
      this.progress,
      this.prompt,
      this.facts,
      this.felt,
      answering,
      this.feedback,
      this.figure,
    );
    this.box.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !event.shiftKey) this.answer("");
    });
  }

  paint(scene: ExerciseScene, refusal: string): void {
    const isFresh = scene.state === "open" && scene.revision !== this.scene?.revision;
    if (isFresh) {
      this.hand.clear();
      this.box.value = "";
    }
    this.scene = scene;
    const { form, rows, state } = scene;
    const onCards = form.mode !== "choice" && form.mode !== "number";
    const last = onCards ? rows.at(-1) : undefined;
    setText(this.progress, progressOf(scene));
    setText(this.prompt, inSymbols(scene.prompt));
    refill(
      this.facts,
      scene.facts.map((fact) => h("span", {}, inSymbols(fact))),
    );
    setShown(this.felt, rows.length > 0);
    refill(this.rows, (last ? rows.slice(0, -1) : rows).map(stillRow));
    setShown(this.hand.element, onCards);
    if (last) this.hand.show(last, form.mode !== "card");
    setShown(this.box, form.mode === "number");
    refill(this.buttons, this.offered(scene));
    const how = state === "open" && form.mode === "groups" ? HOW.groups : "";
    setText(this.headline, refusal ? "" : HEADLINES[state]);
    setText(this.remark, inSymbols(refusal || scene.remark || how));
    setAttributes(this.feedback, { "data-state": refusal ? "hint" : state });
    setShown(this.figure, scene.figure !== null);
    refill(this.figure, scene.figure ? [drawn(scene.figure)] : []);
  }

  private repaint(refusal = ""): void {
    if (this.scene) this.paint(this.scene, refusal);
  }

  private offered({ state, form, quiz, number }: ExerciseScene): HTMLElement[] {
    const press = (label: string, onPress: () => void, primary = false) => {
      const element = button("gin-button", onPress, inSymbols(label));
      setAttributes(element, { "data-primary": primary, "data-for": `${number} ${state}` });
      return element;
    };
    const command = (
      label: string,
      action: "hint" | "again" | "solution" | "next",
      primary = false,
    ) => press(label, () => this.send({ action }), primary);
    if (state === "open" || state === "hint") {
      const grouping = form.mode === "groups" ? [press("Group", () => this.hand.group())] : [];
      const answers = form.buttons.map((label) => press(label, () => this.answer(label), true));
      return [...grouping, ...answers, command("Hint", "hint")];
    }
    return [
      ...(quiz && !quiz.finished ? [command("Next", "next", state !== "wrong")] : []),
      command("Try again", "again", state === "wrong"),
      ...(state === "wrong" ? [command("Show answer", "solution")] : []),
    ];
  }

  private answer(label: string): void {
    const mode = this.scene?.form.mode;
    // Cards still selected are a last group that the person forgot to make.
    if (mode === "groups") this.hand.group();
    const { selected, groups } = this.hand;
    if (mode === "card" && selected.length === 0 && label !== "Big Gin") {
      this.repaint(HOW.card);
      return;
    }
    const texts = {
      choice: label,
      number: this.box.value,
      card: `${label} ${selected.join(" ")}`,
      cards: selected.join(" "),
      groups: groups.join(", "),
    };
    this.send({ action: "answer", text: texts[mode ?? "choice"] });
  }
}
