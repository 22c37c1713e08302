// A remark from Python, laid over whichever part of the felt has the least to show.

import { inSymbols } from "../cards";
import { commandButton } from "../controls";
import { div, h, refill, rescueFocus, setAttributes, setShown, setText } from "../dom";
import { THEM, type Send } from "../basics";
import type { Reply } from "../protocol";
import type { Selection } from "./selection";
import { isAwaitingFriend, type Stage } from "./stage";

/** Each has its number as its key. */
export const replyButtons = (replies: Reply[], send: Send) =>
  replies.map(({ label, command, primary }, at) => {
    const key = h("kbd", { "aria-hidden": "true" }, String(at + 1));
    const element = commandButton(send, command, [new Text(inSymbols(label)), key]);
    setAttributes(element, { "data-primary": primary });
    return element;
  });

export class CalloutBox {
  private readonly title = h("b");
  private readonly text = h("span");
  private readonly replies = div("gin-replies");
  readonly element = div("gin-callout", div("", this.title, " ", this.text), this.replies);

  constructor(
    private readonly send: Send,
    private readonly top: HTMLElement,
    private readonly centre: HTMLElement,
    private readonly waiting: HTMLElement,
  ) {
    this.element.hidden = true;
    top.append(this.element);
  }

  paint(stage: Stage, { cards }: Selection): void {
    const { callout, round, dealt, study, linked } = stage;
    // It speaks of the table as Python has it, so it waits for the computer's moves to be shown.
    const shown =
      callout !== null && (!!(study ?? round.openHand ?? linked) || (dealt && round.turn !== THEM));
    const arrives = shown && this.element.hidden;
    setShown(this.element, shown);
    if (!callout) return;
    const onFelt = (round.knock ?? round.openHand ?? round.ending) ? this.centre : this.top;
    const place = isAwaitingFriend(stage) ? this.waiting : onFelt;
    if (this.element.parentElement !== place) {
      rescueFocus(this.element);
      place.append(this.element);
    }
    setText(this.title, inSymbols(callout.title));
    const isAsSaid = cards.join(" ") === callout.cards;
    setText(this.text, inSymbols(isAsSaid ? callout.text : (callout.ifAnother ?? callout.text)));
    refill(this.replies, replyButtons(callout.replies, this.send));
    // In a narrow study, whatever prompted it was pressed below the board.
    if (arrives && study) this.element.scrollIntoView({ block: "nearest" });
  }
}
