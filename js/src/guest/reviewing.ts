// A guest's review comes whole, in one message, and is then stepped through in the browser.
// This stands between the table and its link, and shows the review while one is open.
// Against a person it is fetched as soon as the match is over, since the host may then leave.

import { download } from "../download";
import type { LinkListener } from "../link";
import { Replay } from "../page/replay";
import type { BoardCommand, GuestReview, Preferences, Scene } from "../protocol";
import type { TableLink } from "../table/table";

export class Reviewing implements TableLink {
  listener: LinkListener | undefined;
  private replay: Replay | undefined;
  private kept: GuestReview | undefined;
  private isOrdered = false;
  /** What was pressed before the review had arrived. */
  private awaited: BoardCommand | undefined;
  private onLeave = () => this.listener?.onScene();
  private deal: number;

  constructor(private readonly link: TableLink) {
    this.deal = link.scene.deal;
    link.listener = {
      onScene: () => {
        const { deal, seating, linked } = link.scene;
        if (deal !== this.deal) {
          this.replay = this.kept = this.awaited = undefined;
          [this.deal, this.isOrdered] = [deal, false];
        }
        const isDue = seating === "link" && linked?.whyNoReview === null && !linked.ended;
        if (isDue || this.awaited) this.order();
        this.listener?.onScene();
      },
      onReview: (review) => {
        const { awaited } = this;
        [this.kept, this.awaited] = [review, undefined];
        if (awaited) this.send(awaited);
      },
      onRefusal: (reason) => {
        [this.isOrdered, this.awaited] = [false, undefined];
        this.listener?.onRefusal(reason);
      },
      onChange: () => {
        if (link.state !== "ready") this.isOrdered = false; // the order went with the line
        this.listener?.onChange();
      },
      onDelivery: (delivery) => this.listener?.onDelivery?.(delivery),
      onCard: (card) => this.listener?.onCard?.(card),
    };
  }

  get scene(): Scene {
    const { scene } = this.link;
    const linked =
      scene.linked && this.kept ? { ...scene.linked, whyNoReview: null } : scene.linked;
    // Revisions below zero cannot be mistaken for the table's own.
    const shown = this.replay && {
      ...this.replay.scene,
      revision: -1 - this.replay.scene.revision,
    };
    return { ...(shown ?? scene), linked };
  }

  get state() {
    return this.link.state;
  }

  get banner() {
    return this.replay ? undefined : this.link.banner;
  }

  get exit() {
    return this.link.exit;
  }

  get offered() {
    return this.link.offered;
  }

  get preferences() {
    return this.link.preferences;
  }

  prefer(change: Partial<Preferences>): void {
    this.link.prefer(change);
  }

  send(command: BoardCommand): void {
    const { action } = command;
    if (this.kept && action === "download") download(this.kept.record);
    else if (this.kept && action === "review") this.open(this.kept);
    else if (this.replay && action !== "answer claim" && action !== "show link") {
      this.replay.send(command);
    } else if (action === "review" || (action === "download" && this.isOrdered)) {
      this.awaited = command;
      this.order();
    } else this.link.send(command);
  }

  private order(): void {
    if (this.kept || this.isOrdered) return;
    this.isOrdered = this.link.state === "ready";
    if (this.isOrdered) this.link.send({ action: "review" });
  }

  /** Does this at once, or if the review is open, when its reader has finished with it. */
  whenFree(act: () => void): void {
    if (this.replay) this.onLeave = act;
    else act();
  }

  private open({ replay }: GuestReview): void {
    if (!replay) return;
    this.replay = new Replay(replay, () => {
      this.replay = undefined;
      this.onLeave();
    });
    this.replay.listener = this.listener;
    this.replay.send({ action: "tab", tab: "review" });
  }
}
