// Correcting a hand's deal, or deleting the hand. It stays folded until it is wanted.

import { inSymbols } from "../cards";
import { button, div, h, rescueFocus, setOptions, setShown, setText } from "../dom";
import type { Send } from "../basics";
import type { Dealt } from "../protocol";

function textField() {
  const [name, box] = [h("span"), h("input", { type: "text", spellcheck: "false" })];
  return { name, box, element: h("label", {}, name, box) };
}

export class DealForm {
  readonly element: HTMLDetailsElement;
  private readonly hands = [textField(), textField()] as const;
  private readonly upcard = textField();
  private readonly dealer = h("select");
  private shown = "";

  constructor(send: Send) {
    const typed = ({ element, box }: typeof this.upcard) => (element.hidden ? null : box.value);
    const correct = () =>
      send({
        action: "correct deal",
        hands: [typed(this.hands[0]), typed(this.hands[1])],
        upcard: this.upcard.box.value,
        dealer: this.dealer.value === "1" ? 1 : 0,
      });
    setText(this.upcard.name, "Upcard");
    this.element = h(
      "details",
      { class: "gin-fold" },
      h("summary", {}, "Correct or delete this hand"),
      ...this.hands.map(({ element }) => element),
      div("gin-pair", this.upcard.element, h("label", {}, h("span", {}, "Dealer"), this.dealer)),
      div(
        "gin-buttons",
        button("gin-button", correct, "Correct the deal"),
        button("gin-button", () => send({ action: "delete hand" }), "Delete the hand"),
      ),
    );
    this.element.addEventListener("toggle", () => {
      const tab = this.element.parentElement;
      if (tab && this.element.open) tab.scrollTop = tab.scrollHeight;
    });
    this.element.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !event.shiftKey && event.target instanceof HTMLInputElement)
        correct();
    });
  }

  /** What has been typed stays until the deal itself changes. */
  paint(dealt: Dealt | null, players: string[]): void {
    setShown(this.element, dealt !== null);
    const wanted = JSON.stringify([dealt, players]);
    if (!dealt || wanted === this.shown) return;
    this.shown = wanted;
    rescueFocus(this.element);
    this.element.open = false;
    this.hands.forEach(({ name, box, element }, seat) => {
      setText(name, `Dealt to ${players[seat] ?? ""}`);
      setShown(element, dealt.hands[seat] !== null);
      box.value = inSymbols(dealt.hands[seat] ?? "");
    });
    setShown(this.upcard.element, dealt.upcard !== null);
    this.upcard.box.value = inSymbols(dealt.upcard ?? "");
    setOptions(
      this.dealer,
      players.map((name, seat) => [String(seat), name]),
    );
    this.dealer.value = String(dealt.dealer);
  }
}
