// What lies on the felt while the other seat is empty. For the host, that is the invitation.

import { inSymbols } from "../cards";
import { button, div, h, setAttributes, setShown, setText } from "../dom";
import type { PanelName } from "../table/panels/panel";
import { isAwaitingFriend, type Stage } from "../table/stage";
import { Invitation, type InvitationControls } from "./invitation";

export interface WaitingControls extends InvitationControls {
  open(panel: PanelName): void;
  /** Whether a table that the host closes has an ordinary one behind it. */
  readonly canClose: boolean;
}

export class WaitingRoom {
  /** An offer to resume an earlier match goes here. */
  readonly offer = div("gin-waiting-offer");
  readonly element = h("div", { class: "gin-waiting", hidden: true });
  private readonly sheet: HTMLElement;
  private readonly title = h("div", { class: "gin-title", role: "heading", "aria-level": 2 });
  private readonly status = div("gin-busy");
  private readonly warning = h("p", { class: "gin-refused", hidden: true });
  private readonly invitation: Invitation;
  private readonly buttons: HTMLElement;

  constructor(controls: WaitingControls) {
    const change = button("gin-button", () => controls.open("options"), "Change");
    setAttributes(change, { "aria-label": "Change the rules" });
    this.invitation = new Invitation(controls, change);
    const close = button("gin-button", () => controls.send({ action: "close table" }), "Cancel");
    setShown(close, controls.canClose);
    this.buttons = div("gin-buttons", ...this.invitation.buttons, close);
    this.sheet = div(
      "gin-paper",
      div("gin-paper-body gin-scrolls", this.offer, this.title, this.invitation.element),
      this.warning,
      div("gin-question", this.status, this.buttons),
    );
  }

  paint(stage: Stage, warning: string | null): void {
    setShown(this.element, isAwaitingFriend(stage));
    // Most tables never wait, and need not carry it.
    if (this.element.hidden) this.sheet.remove();
    else this.fill(stage, warning);
  }

  private fill(stage: Stage, warning: string | null): void {
    if (!this.sheet.parentNode) this.element.append(this.sheet);
    const host = stage.linked?.host;
    setText(this.title, host ? "Invite a friend" : "You have a seat");
    setText(this.status, host ? "Waiting for your friend…" : "Waiting for the other player…");
    setShown(this.status, host?.card !== null);
    setShown(this.invitation.element, !!host);
    setShown(this.buttons, !!host);
    this.invitation.paint(stage);
    setShown(this.warning, warning !== null);
    setText(this.warning, inSymbols(warning ?? ""));
  }
}
