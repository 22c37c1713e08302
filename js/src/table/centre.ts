// The middle of the felt: the ways to arrange my hand, the two piles, and the count or the result.

import { inSymbols } from "../cards";
import { button, div, h, setAttributes, setShown, setText } from "../dom";
import { ME, type Arrangement } from "../basics";
import type { Preferences } from "../protocol";
import { hasOwnOrder, isHeld } from "./rows";
import { deadwoodAfter, isAsked, type Selection } from "./selection";
import type { Stage } from "./stage";
import { endingHeadline, endingPoints } from "./words";

const ARRANGEMENTS = { melds: "Group melds", suit: "Suit", rank: "Rank" };

const slot = (label: string) => h("div", { class: "gin-slot", role: "group", "aria-label": label });

export class Centre {
  readonly stock = slot("Stock");
  readonly pile = slot("Discard pile");
  readonly element: HTMLElement;
  private readonly stockCount = div("gin-pile-name");
  private readonly held = h("output", {
    class: "gin-count",
    "aria-label": "Deadwood",
    "aria-live": "off",
  });
  private readonly after = h("output", {
    class: "gin-count",
    "aria-label": "Deadwood left",
    "aria-live": "off",
  });
  private readonly afterName = div("gin-count-name");
  private readonly preview = div("gin-preview", this.afterName, this.after);
  private readonly counter = div(
    "gin-counter",
    div("", div("gin-count-name", "Deadwood"), this.held),
    this.preview,
  );
  private readonly limit = div("gin-limit");
  private readonly doubled = h(
    "div",
    {
      class: "gin-doubled",
      title: "The first upcard was a spade, so this hand's points are doubled.",
    },
    "♠ ×2",
  );
  private readonly headline = div("gin-headline");
  private readonly points = div("gin-won");
  private readonly sum = div("gin-sum");
  private readonly result = div("gin-result", this.headline, this.points, this.sum);
  private readonly arrangers;
  private readonly arrange: HTMLElement;

  constructor(onArrange: (arrangement: Arrangement) => void) {
    this.arrangers = (Object.keys(ARRANGEMENTS) as Arrangement[]).map((way) => {
      const element = button("gin-chip", () => onArrange(way), ARRANGEMENTS[way]);
      if (way !== "melds") setAttributes(element, { "aria-label": `Sort by ${way}` });
      return { way, element };
    });
    this.arrange = div("gin-arrange", ...this.arrangers.map(({ element }) => element));
    this.element = div(
      "gin-centre",
      this.arrange,
      div(
        "gin-piles",
        this.stock,
        this.pile,
        this.stockCount,
        div("gin-pile-name", "Pile", this.doubled),
      ),
      div("gin-tally", this.counter, this.result, this.limit),
    );
  }

  paint(stage: Stage, preferences: Preferences, selection: Selection): void {
    const { round } = stage;
    const current = hasOwnOrder(stage, preferences) ? null : preferences.arrangement;
    for (const { way, element } of this.arrangers) {
      setAttributes(element, { "aria-pressed": String(way === current) });
    }
    setShown(this.arrange, isHeld(round) && (stage.dealt || !stage.study) && !stage.reasoning);
    setText(this.stockCount, stage.dealt ? `Stock ${round.stock}` : "Stock");
    const open = (move: "draw" | "take") =>
      round.turn === ME && round.refusals[move] === null && !stage.reasoning?.round;
    setAttributes(this.stock, { "data-open": open("draw") });
    setAttributes(this.pile, { "data-open": open("take") });
    setText(this.limit, `Knock limit ${round.knockLimit}${round.knockLimit ? "" : ": gin only"}`);
    setShown(this.doubled, round.doubled && stage.dealt);

    const left = deadwoodAfter(round, selection);
    setShown(this.counter, !round.ending && !round.covered);
    setText(this.held, stage.dealt ? String(round.hand.deadwood) : "–");
    setShown(this.preview, left !== undefined);
    setText(
      this.afterName,
      selection.layout ? "As shown" : isAsked(round, "layoff") ? "After layoff" : "After discard",
    );
    setText(this.after, String(left ?? ""));

    setShown(this.result, round.ending !== null);
    if (!round.ending) return;
    setAttributes(this.result, { "data-won": round.ending.winner === ME });
    setText(this.headline, inSymbols(endingHeadline(stage, round.ending)));
    setText(this.points, inSymbols(endingPoints(stage, round.ending)));
    setText(this.sum, round.ending.explanation);
  }
}
