// The class as the teacher, and the projector, see it: first the link and the pupils, then the standings.

import type { Send } from "../basics";
import { commandButton } from "../controls";
import { button, div, h, refill, setAttributes, setShown, setText } from "../dom";
import { LinkBox } from "../linked/link-box";
import type { LinkCard, RoomScene, TeacherCommand } from "../protocol";
import { FullScreen } from "../table/full-screen";
import { Pupils } from "./pupils";
import { standings } from "./standings";
import { closingQuestion, collection, headcount } from "./words";

export class ClassView {
  readonly element: HTMLElement;
  private readonly title = h("div", { class: "gin-room-title", role: "heading", "aria-level": 2 });
  private readonly terms = div("gin-room-terms");
  private readonly fullScreen = new FullScreen();
  private readonly offers = div("gin-room-offers");
  private readonly notice = h("p", { class: "gin-room-notice", role: "alert" });
  private readonly box = new LinkBox();
  private readonly count = h("div", { class: "gin-title", role: "status" });
  private readonly pupils: Pupils;
  private readonly open: HTMLElement;
  private readonly results = div("gin-room-results gin-scrolls");
  private readonly earlierList = div("gin-room-earlier");
  private readonly earlier = h(
    "details",
    {},
    h("summary", {}, "Earlier classes"),
    this.earlierList,
  );
  private readonly remark = h("span", { role: "status" });
  private readonly actions = div("gin-buttons");
  private readonly banner = h("div", { class: "gin-banner", role: "alert", hidden: true });
  private isAskedToClose = false;
  private scene: RoomScene | undefined;

  constructor(private readonly send: Send<TeacherCommand>) {
    this.pupils = new Pupils(send);
    this.open = div(
      "gin-room-open",
      this.box.element,
      div("gin-room-class", this.count, this.pupils.element),
    );
    this.element = h(
      "div",
      { class: "gin gin-room", role: "group", "aria-label": "Gin Rummy classroom" },
      div("gin-room-head", div("", this.title, this.terms), this.fullScreen.element),
      this.offers,
      this.notice,
      this.open,
      this.results,
      this.earlier,
      div("gin-room-foot", this.remark, this.actions),
      this.banner,
    );
    this.fullScreen.serve(this.element);
  }

  leaveFullScreen(): void {
    if (this.element.hasAttribute("data-full")) this.fullScreen.element.click();
  }

  paint(scene: RoomScene, card: LinkCard | null, refusal?: string, banner?: string): void {
    const { isClosed } = (this.scene = scene);
    const open = scene.isJoining
      ? "Scan the code or open the link to play"
      : "The class is playing";
    setText(this.title, isClosed ? "Standings" : open);
    setText(this.terms, scene.terms);
    setText(this.notice, refusal ?? scene.notice ?? "");
    setShown(this.open, !isClosed);
    this.box.show(card);
    setText(this.count, headcount(scene));
    this.pupils.paint(scene);
    setShown(this.results, isClosed);
    refill(this.results, isClosed ? standings(scene, this.send) : []);
    this.paintEarlier(scene);
    this.paintFoot(scene);
    setText(this.banner, banner ?? "");
    setShown(this.banner, banner !== undefined);
  }

  private paintEarlier({ earlier, isClosed }: RoomScene): void {
    const left = isClosed ? undefined : earlier.find(({ isInterrupted }) => isInterrupted);
    const opener = (room: string, label: string, name?: string) =>
      commandButton(this.send, { action: "resume", room }, label, name);
    const offer = left && [
      h("span", {}, `A class was left open. ${left.summary}.`),
      primary(opener(left.key, "Resume that class")),
    ];
    refill(this.offers, offer ?? []);
    const others = earlier.filter((one) => one !== left);
    setShown(this.earlier, others.length > 0);
    refill(
      this.earlierList,
      others.map(({ key, summary }) => opener(key, summary, "gin-menu-item")),
    );
  }

  private paintFoot(scene: RoomScene): void {
    const asking = (isAsked: boolean) => () => {
      this.isAskedToClose = isAsked;
      this.paintFoot(this.scene ?? scene);
      this.actions.querySelector<HTMLElement>("button:last-child")?.focus();
    };
    const order = (command: TeacherCommand, label: string) =>
      commandButton(this.send, command, label);
    setAttributes(this.remark, { "data-quiet": !scene.isClosed && !this.isAskedToClose });
    if (scene.isClosed) {
      const [words, allowed] = [collection(scene), scene.card === null];
      const label = allowed ? "Start the link again" : "Stop the link";
      this.isAskedToClose = false;
      setText(this.remark, words);
      const isNeeded = words !== "" || !allowed;
      refill(this.actions, isNeeded ? [order({ action: "collecting", allowed }, label)] : []);
    } else if (this.isAskedToClose) {
      setText(this.remark, closingQuestion(scene));
      const close = primary(order({ action: "close room" }, "Yes, close it"));
      refill(this.actions, [close, button("gin-button", asking(false), "Not yet")]);
    } else {
      const allowed = !scene.isJoining;
      setText(this.remark, scene.reach);
      refill(this.actions, [
        order({ action: "joining", allowed }, allowed ? "Allow joining" : "Stop joining"),
        button("gin-button", asking(true), "Close the room"),
      ]);
    }
  }
}

function primary(element: HTMLElement): HTMLElement {
  setAttributes(element, { "data-primary": true });
  return element;
}
