// The banner across the piles when a hand ends, and the one that follows it when the match does.

import { ME, type EndingKind, type Seat } from "../basics";
import { Face } from "../card-art";
import { inSymbols } from "../cards";
import { div, h, setAttributes, setShown, setText, shape } from "../dom";
import { matchResult, takesSides, type Stage } from "./stage";
import { Tally } from "./tally";
import { endingHeadline, endingPoints, matchHeadline } from "./words";

const TITLES: Record<EndingKind, string> = {
  knock: "Knock",
  undercut: "Undercut!",
  gin: "Gin!",
  "big gin": "Big Gin!",
  void: "Void hand",
};
// When each starts to count. ending.css brings the banners in at these times.
const [HAND_MS, MATCH_MS] = [600, 3000];
const CONFETTI = 28;

interface Announcement {
  title: string;
  winner: Seat | null;
  points: number | null;
  /** What follows the points. */
  words: string;
  sum: string;
  isGrand: boolean;
}

/** Each piece has a path of its own, which is the same every time. */
const confetti = () =>
  Array.from({ length: CONFETTI }, (_, at) => {
    const [across, rise] = [((at * 11) % CONFETTI) / CONFETTI - 0.5, ((at * 5) % 9) / 9];
    const style = `--across:${across.toFixed(2)};--rise:${rise.toFixed(2)}`;
    const suit = shape("use", { href: `#gin-${"cdhs".charAt(at % 4)}` });
    return shape("svg", { viewBox: "-11 -11 22 22", style }, suit);
  });

class Banner {
  readonly element: HTMLElement;
  private readonly face = new Face();
  private readonly portrait = div("gin-portrait", this.face.element);
  private readonly title = div("gin-headline");
  private readonly points = new Tally();
  private readonly words = h("span");
  private readonly sum = div("gin-sum");
  private readonly confetti = h("div", { class: "gin-confetti", "aria-hidden": "true" });

  constructor(
    name: string,
    private readonly countsAfter: number,
  ) {
    const won = div("gin-won", this.points.element, this.words);
    const figures = div("gin-figures-won", won, this.sum);
    this.element = div(name, this.confetti, this.portrait, this.title, figures);
    this.element.hidden = true;
  }

  paint(stage: Stage, said: Announcement | null, animate: boolean): void {
    const arrives = !!said && this.element.hidden;
    setShown(this.element, !!said);
    if (!said) return;
    const { title, winner, points, words, sum, isGrand } = said;
    const isHappy = winner !== null && (winner === ME || !takesSides(stage));
    if (arrives) {
      setAttributes(this.element, { "data-staged": animate });
      this.confetti.replaceChildren(...(animate && isGrand && isHappy ? confetti() : []));
    }
    setAttributes(this.element, { "data-won": isHappy, "data-grand": isGrand });
    setShown(this.portrait, winner !== null);
    if (winner !== null) this.face.show(stage.players[winner].face, true);
    setText(this.title, inSymbols(title));
    setShown(this.points.element, points !== null);
    const count = arrives && animate ? { from: 0, after: this.countsAfter } : undefined;
    this.points.show(points ?? 0, count);
    setText(this.words, inSymbols(words));
    setText(this.sum, inSymbols(sum));
  }
}

export class Endings {
  private readonly hand = new Banner("gin-ending gin-result", HAND_MS);
  private readonly match = new Banner("gin-ending gin-match-result", MATCH_MS);
  readonly elements = [this.hand.element, this.match.element];

  paint(stage: Stage, animate: boolean): void {
    this.hand.paint(stage, ofHand(stage), animate);
    this.match.paint(stage, ofMatch(stage), animate);
  }
}

function ofHand(stage: Stage): Announcement | null {
  const { ending } = stage.round;
  if (!ending) return null;
  const { kind, winner, points, explanation } = ending;
  return {
    title: TITLES[kind],
    winner,
    points: winner === null ? null : points,
    words: endingPoints(stage, ending).replace(/^\d+/, ""),
    sum: explanation,
    isGrand: kind !== "knock" && kind !== "void",
  };
}

function ofMatch(stage: Stage): Announcement | null {
  const [result, { ending }] = [matchResult(stage), stage.round];
  if (!result || !ending) return null;
  return {
    title: matchHeadline(stage, result.winner),
    winner: result.winner,
    points: Math.max(...result.totals),
    words: ` to ${Math.min(...result.totals)}, with bonuses`,
    sum: `Last hand: ${endingHeadline(stage, ending)} for ${ending.points}.`,
    isGrand: true,
  };
}
