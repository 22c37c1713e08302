// A score pad: its sheet, the form for the next hand, and the ways back.

import { commandButton } from "../controls";
import { button, div, h, refill, setAttributes, setShown, setText } from "../dom";
import { BANNERS, type Link } from "../link";
import { sheetTable } from "../sheet";
import { HandForm } from "./hand-form";
import type { PadCommand, PadScene } from "../protocol";
import { SetUp } from "./set-up";

const FROM_THE_FORM = ["result", "counts", "delete"];

export class Pad {
  readonly root: HTMLElement;
  private readonly form = new HandForm(
    (command) => this.send(command),
    () => this.correct(null),
  );
  private readonly setUp: SetUp;
  private readonly brief = h("small");
  private readonly sheets = div("gin-pad-sheets");
  private readonly tip = h("small", {}, "To correct a hand, press its name.");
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
        div("", this.sheets, this.tip),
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
    // After any other change, the line being corrected may have another number.
    if (isEntered || (this.form.hand && this.lastSent !== "set up")) this.form.begin();
    this.lastSent = "";
    this.paint();
    if (isEntered && wasInForm) this.form.focus();
    if (isEntered) this.sheets.scrollTop = this.sheets.scrollHeight;
  }

  private correct(hand: number | null): void {
    const lines = this.link.scene.matches.flatMap((sheet) => sheet.lines);
    this.form.begin(hand, hand ? lines[hand - 1] : undefined);
    this.markCorrected();
    setText(this.notice, "");
  }

  private markCorrected(): void {
    for (const [at, line] of [...this.sheets.querySelectorAll("button")].entries()) {
      setAttributes(line, { "aria-pressed": String(at + 1 === this.form.hand) });
    }
  }

  private paint(refusal?: string): void {
    const { scene, state } = this.link;
    setAttributes(this.root, { "data-revision": scene.revision });
    setText(this.brief, scene.brief);
    let hands = 0;
    const asButton = (text: string, hand: number) => {
      const element = button("gin-pad-line", () => this.correct(hand), text);
      setAttributes(element, { "aria-label": `Correct hand ${text}` });
      return element;
    };
    refill(
      this.sheets,
      scene.matches.flatMap((sheet) => {
        const table = sheetTable(sheet, hands + 1, asButton);
        hands += sheet.lines.length;
        return sheet.result ? [table, div("gin-verdict", sheet.result.verdict)] : [table];
      }),
    );
    this.markCorrected();
    setShown(this.tip, hands > 0);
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
