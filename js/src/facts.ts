// A reason: its sentences, the rule to carry away, and the map of the deck.
// Pointing at a sentence, or reaching it by keyboard, lights its cards.

import { cardsNamedIn, cardsOf, inSymbols, inWords, splitAtCards } from "./cards";
import { MapOfDeck } from "./deck-map";
import { div, h, refill, setShown } from "./dom";
import { NO_MARKS, type Marks } from "./marks";
import type { Card } from "./basics";
import type { Page, RuleScene } from "./protocol";

interface Sentence {
  text: string;
  cards: Card[];
}

const BARE_DEED = 20; // characters, as in "Throw 8h."

/** A bare deed would look lost on a line of its own, so the first fact goes with it. */
function sentencesOf({ text, raised, ringed, facts }: Page): Sentence[] {
  const all = [[text, `${raised} ${ringed}`.trim()] as const, ...facts].map(([words, marked]) => ({
    text: words,
    cards: [...cardsOf(marked), ...cardsNamedIn(words)],
  }));
  const [deed, first, ...rest] = all;
  if (!deed || !first || text.length > BARE_DEED) return all;
  return [{ text: `${text} ${first.text}`, cards: [...deed.cards, ...first.cards] }, ...rest];
}

const withSuitColours = (text: string) =>
  splitAtCards(text).map(({ words, isCard }) =>
    isCard ? h("b", { "data-suit": words.charAt(1) }, inSymbols(words)) : inSymbols(words),
  );

function paragraph({ text, cards }: Sentence, at: number): HTMLElement {
  const stop = cards.length > 0 && {
    tabindex: 0,
    role: "group",
    "aria-label": inWords(text),
    "data-sentence": at,
  };
  return h("p", { ...stop }, ...withSuitColours(text));
}

function ruleLines({ name, text, lesson, path }: RuleScene): Node[] {
  const label = `Lesson ${lesson}`;
  // Only where the page's address is a notebook's does a relative link lead to another one.
  // A scene may come from a stranger's server, so an address with a scheme or a host is left out.
  const href = location.pathname.endsWith(".ipynb") && !/:|^[/\\]/.test(path ?? "") && path;
  const source = href ? h("a", { href: encodeURI(href), target: "_blank" }, label) : label;
  const call = h("code", {}, `gin.Quiz(gin.puzzles(${JSON.stringify(name)}))`);
  const drills = h("details", {}, h("summary", {}, "Practise it"), "Run ", call, " in a cell.");
  return [
    h("p", {}, h("b", {}, `${name}.`), ` ${text}`),
    div("gin-rule-links", h("span", {}, source), drills),
  ];
}

export class Facts {
  private readonly words = div("gin-reason");
  private readonly rule = h("div", { class: "gin-rule", role: "note", "aria-label": "The rule" });
  private readonly map = new MapOfDeck();
  readonly element = div("gin-explained", this.words, this.rule, this.map.element);
  private page: Page | undefined;
  private sentences: Sentence[] = [];
  private pointedAt: number | undefined;

  constructor(onPoint: () => void) {
    const point = (target: EventTarget | null) => {
      const item = target instanceof Element && target.closest<HTMLElement>("[data-sentence]");
      const number = item ? Number(item.dataset.sentence) : undefined;
      if (number === this.pointedAt) return;
      this.pointedAt = number;
      this.map.light(this.marks);
      onPoint();
    };
    // Not "pointerover": a new sentence that arrives under a resting pointer is not pointed at.
    for (const name of ["pointermove", "focusin"]) {
      this.words.addEventListener(name, (event) => point(event.target));
    }
    // A finger leaves as soon as it lifts, so the sentence that has the focus stays lit.
    this.words.addEventListener("pointerleave", () => point(this.words.querySelector(":focus")));
    // Later, since the focus may be leaving because these very nodes are being replaced.
    this.words.addEventListener("focusout", () =>
      queueMicrotask(() => point(this.words.querySelector(":focus"))),
    );
    this.draw();
  }

  get marks(): Marks {
    if (!this.page) return NO_MARKS;
    const pointed = this.sentences[this.pointedAt ?? -1];
    const ringed = pointed?.cards ?? cardsOf(this.page.ringed);
    return { raised: cardsOf(this.page.raised), ringed, isPointed: pointed !== undefined };
  }

  /** The cards that the other player was seen to take, and still holds. */
  get theirs(): Card[] {
    return cardsOf(this.page?.deck?.theirs ?? "");
  }

  show(page: Page | undefined): void {
    if (JSON.stringify(page) === JSON.stringify(this.page)) return;
    [this.page, this.pointedAt] = [page, undefined];
    this.draw();
  }

  private draw(): void {
    const { page } = this;
    this.sentences = page ? sentencesOf(page) : [];
    const title = page?.title ? [div("gin-step-title", page.title)] : [];
    refill(this.words, [...title, ...this.sentences.map(paragraph)]);
    setShown(this.rule, !!page?.rule);
    refill(this.rule, page?.rule ? ruleLines(page.rule) : []);
    this.map.show(page?.deck ?? null);
    this.map.light(this.marks);
  }
}
