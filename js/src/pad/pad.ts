// A score pad: its sheet, the form for the next hand, and the ways back.

import { commandButton } from "../controls";
import { button, div, h, refill, setAttributes, setShown, setText } from "../dom";
import { BANNERS, type Link } from "../link";
import { HandForm } from "./hand-form";
import type { PadCommand, PadScene } from "../protocol";
import { SetUp } from "./set-up";
import { Sheets } from "./sheets";

const FROM_THE_FORM = ["result", "counts", "swap", "delete"];

export class Pad {
  readonly root: HTMLElement;
  private readonly form = new HandForm(
    (command) => this.send(command),
    () => this.correct(null),
    () => this.insert(),
  );
  private readonly setUp: SetUp;
  private readonly brief = h("small");
  private readonly sheets = new Sheets((hand) => this.correct(hand));
  private readonly tip = h("small", {}, "Press a hand to change it.");
  private readonly notice = h("div", { class: "gin-pad-notice", role: "status" });
  private readonly earlierList = div("gin-earlier");
  private readonly earlier = h("details", {}, h("summary", {}, "Earlier sheets"), this.earlierList);
  private readonly banner = h("div", { class: "gin-banner", role: "alert", hidden: true });
  private readonly undo = button("gin-menu-item", () => this.send({ action: "undo" }), "Undo");
  private readonly redo = button("gin-menu-item", () => this.send({ action: "redo" }), "Redo");
  private lastSent = "";

  constructor(private readonly link: Link<PadScene, PadCommand>) {
    this.setUp = new SetUp(link.offered, (command) => this.send(command));
    const fresh = button("gin-menu-item", () => this.send({ action: "new sheet" }), "New sheet");
    this.root = h(
      "div",
      { class: "gin gin-pad", role: "group", "aria-label": "Gin Rummy score pad" },
      div(
        "gin-pad-bar",
        div("", h("b", {}, "Score pad "), this.brief),
        div("gin-buttons", this.undo, this.redo, fresh),
      ),
      div(
        "gin-pad-body",
        div("", this.sheets.element, this.tip),
        div("", this.form.element, this.notice, this.setUp.element, this.earlier),
      ),
      this.banner,
    );
    link.listener = {
      onScene: () => this.onScene(),
      onChange: () => this.paint(),
      onRefusal: (reason) => this.paint(reason),
    };
    this.paint();
  }

  private send(command: PadCommand): void {
    // Enter pressed twice must not put the hand down twice, or complain of it.
    if (this.link.state === "waiting" && FROM_THE_FORM.includes(command.action)) return;
    this.lastSent = command.action;
    this.link.send(command);
  }

  private onScene(): void {
    const isEntered = FROM_THE_FORM.includes(this.lastSent);
    const wasInForm = this.form.element.matches(":focus-within");
    const entered = isEntered ? this.form.hand : null;
    // After any other change, the line being corrected may have another number.
    if (isEntered || (this.form.hand && this.lastSent !== "set up")) this.form.begin();
    this.lastSent = "";
    this.sheets.select(this.form.hand);
    this.sheets.paint(this.link.scene, entered);
    this.paint();
    if (isEntered && wasInForm) this.form.focus();
  }

  private correct(hand: number | null): void {
    this.form.begin(hand, hand ? this.sheets.line(hand) : undefined);
    this.sheets.select(hand);
    setText(this.notice, "");
  }

  private insert(): void {
    this.form.begin(this.form.hand);
    this.form.focus();
    setText(this.notice, "Enter the hand that was left out. The later ones move down.");
  }

  private paint(refusal?: string): void {
    const { scene, state } = this.link;
    setAttributes(this.root, { "data-revision": scene.revision });
    const later = scene.nextBrief === scene.brief ? "" : `. Next match: ${scene.nextBrief}`;
    setText(this.brief, scene.brief + later);
    this.sheets.paint(scene, null);
    setShown(this.tip, this.sheets.line(1) !== undefined);
    this.form.paint(scene);
    this.setUp.paint(scene, refusal !== undefined);
    setText(this.notice, refusal ?? scene.notice ?? "");
    setAttributes(this.notice, { "data-refusal": refusal !== undefined });
    setAttributes(this.undo, { "aria-disabled": !scene.canUndo && "true" });
    setAttributes(this.redo, { "aria-disabled": !scene.canRedo && "true" });
    setShown(this.earlier, scene.earlier.length > 0);
    const send = (command: PadCommand) => this.send(command);
    refill(
      this.earlierList,
      scene.earlier.map(([name, details]) =>
        commandButton(send, { action: "open", name }, details, "gin-menu-item"),
      ),
    );
    setShown(this.banner, state in BANNERS);
    setText(this.banner, BANNERS[state] ?? "");
  }
}
