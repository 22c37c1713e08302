// The host's invitation: the link, who can reach it, and the host's own name.

import type { Send } from "../basics";
import { button, div, h, setShown, setText } from "../dom";
import type { Offered } from "../protocol";
import { field, nameBox } from "../rule-fields";
import type { Stage } from "../table/stage";
import { LinkBox } from "./link-box";
import { chosenWarning, rulesInBrief } from "./terms";

const ON_LOOPBACK = /^https?:\/\/(127\.[\d.]+|localhost|\[::1\])[:/]/;

export interface InvitationControls {
  readonly offered: Offered;
  send: Send;
}

export class Invitation {
  readonly element: HTMLElement;
  /** Withdraw the link, or make a new one. */
  readonly buttons: HTMLElement[];
  private readonly lead = h("p");
  private readonly reach = h("small");
  private readonly box = new LinkBox([this.lead], [this.reach]);
  private readonly withdrawn = h(
    "p",
    { class: "gin-withdrawn" },
    "You have withdrawn the link, so nobody can use it to join.",
  );
  private readonly name = nameBox();
  private readonly terms = h("span");
  private readonly withdraw: HTMLElement;
  private readonly renew: HTMLElement;
  private nameShown: string | undefined;

  /** `more` goes beside the rules. */
  constructor(
    private readonly controls: InvitationControls,
    ...more: HTMLElement[]
  ) {
    const sending = (action: "withdraw" | "new link") => () => controls.send({ action });
    this.withdraw = button("gin-button", sending("withdraw"), "Withdraw the link");
    this.renew = button("gin-button", sending("new link"), "Make a new link");
    this.buttons = [this.withdraw, this.renew];
    this.name.addEventListener("change", () => {
      if (this.name.value.trim()) controls.send({ action: "set name", name: this.name.value });
      else this.name.value = this.nameShown ?? "";
    });
    this.element = div(
      "gin-invitation",
      this.box.element,
      this.withdrawn,
      div("gin-terms", field("Your name", this.name), div("gin-field", this.terms, ...more)),
    );
  }

  paint({ linked, card, names, rules, headStart }: Stage): void {
    if (!linked?.host) return;
    const isOpen = linked.host.card !== null;
    setShown(this.box.element, isOpen);
    setShown(this.withdraw, isOpen);
    setShown(this.withdrawn, !isOpen);
    setShown(this.renew, !isOpen);
    this.box.show(card ?? null);
    const advice = ON_LOOPBACK.test(card?.link ?? "")
      ? "This link will not work on your friend’s device."
      : "Send your friend this link, or let them scan the code.";
    setText(
      this.lead,
      linked.other === "open"
        ? advice
        : `${names[1]} has the seat. If someone else asks for it by this link, you decide.`,
    );
    setText(this.reach, linked.host.reach);
    if (names[0] !== this.nameShown) this.name.value = this.nameShown = names[0];
    const brief = rulesInBrief(this.controls.offered, rules, headStart);
    setText(this.terms, `${brief} ${chosenWarning(linked.chosen, true)}`.trim());
  }
}
