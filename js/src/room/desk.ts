// The teacher's widget: the class, or in its place the study of one pupil's match.

import { div, setAttributes, setShown } from "../dom";
import { onAbort } from "../lifetime";
import type { Link } from "../link";
import { CardRequest } from "../linked/card-request";
import type { RoomScene, TeacherCommand } from "../protocol";
import { ClassView } from "./class-view";
import { PupilStudy } from "./pupil-study";

export class Desk {
  readonly root: HTMLElement;
  private readonly view = new ClassView((command) => this.send(command));
  private readonly card = new CardRequest(() => this.link.send({ action: "show link" }));
  private study: PupilStudy | undefined;
  private refusal: string | undefined;
  private isRankingAsked = false;

  constructor(
    private readonly link: Link<RoomScene, TeacherCommand>,
    signal: AbortSignal,
  ) {
    this.root = div("gin-desk", this.view.element);
    link.listener = {
      onScene: () => this.paint(),
      onChange: () => {
        this.study?.listener?.onChange();
        this.paint();
      },
      onRefusal: (reason) => {
        if (this.study) return this.study.listener?.onRefusal(reason);
        this.refusal = reason;
        this.paint();
      },
      onDelivery: (delivery) => this.study?.listener?.onDelivery?.(delivery),
      onCard: (card) => {
        this.card.take(card);
        this.paint();
      },
    };
    onAbort(signal, () => {
      this.card.stop();
      this.study?.close();
    });
    this.paint();
  }

  private send(command: TeacherCommand): void {
    // The study takes the class's place, so it could not be seen behind a full screen.
    if (command.action === "study") this.view.leaveFullScreen();
    this.refusal = undefined;
    this.link.send(command);
  }

  private paint(): void {
    const { scene, state, banner } = this.link;
    const isLive = state !== "saved" && state !== "dead";
    this.card.follow(isLive ? scene.card : null);
    if (isLive && scene.reviewing && !this.isRankingAsked) this.link.send({ action: "rank" });
    this.isRankingAsked = scene.reviewing !== null;
    this.view.paint(scene, this.card.card, this.refusal, banner);
    setAttributes(this.view.element, { "data-revision": scene.revision });
    this.followStudy(scene);
  }

  private followStudy({ study }: RoomScene): void {
    if (study && study.number === this.study?.number) {
      this.study.show(study.scene);
      return;
    }
    const hadFocus = this.root.matches(":focus-within");
    const wasOpen = this.study !== undefined;
    this.study?.close();
    this.study = study ? new PupilStudy(this.link, study, this.root) : undefined;
    setShown(this.view.element, !study);
    if (hadFocus && study) this.study?.focus();
    else if (hadFocus && wasOpen) this.root.focus({ preventScroll: true });
  }
}
