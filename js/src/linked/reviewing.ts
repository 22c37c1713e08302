// A guest's review comes whole, in one message, and is then stepped through in the browser.
// This stands between the table and its link, and shows the review while one is open.

import { download } from "../download";
import type { LinkListener } from "../link";
import { Replay } from "../page/replay";
import type { BoardCommand, Keepsake, Preferences, Scene } from "../protocol";
import type { TableLink } from "../table/table";

export class Reviewing implements TableLink {
  listener: LinkListener | undefined;
  private replay: Replay | undefined;
  private kept: Keepsake | undefined;
  private isAwaited = false;
  private onLeave = () => this.listener?.onScene();
  private deal: number;

  /** `onScene` is told of each scene from the link, whatever is on show. */
  constructor(
    private readonly link: TableLink,
    onScene?: () => void,
  ) {
    this.deal = link.scene.deal;
    link.listener = {
      onScene: () => {
        if (link.scene.deal !== this.deal) this.replay = this.kept = undefined;
        this.deal = link.scene.deal;
        onScene?.();
        this.listener?.onScene();
      },
      onKeepsake: (keepsake) => {
        this.kept = keepsake;
        if (this.isAwaited) this.open(keepsake);
      },
      onRefusal: (reason) => {
        this.isAwaited = false;
        this.listener?.onRefusal(reason);
      },
      onChange: () => this.listener?.onChange(),
      onDelivery: (delivery) => this.listener?.onDelivery?.(delivery),
      onCard: (card) => this.listener?.onCard?.(card),
    };
  }

  get scene(): Scene {
    const { scene } = this.link;
    const linked =
      scene.linked && this.kept ? { ...scene.linked, whyNoReview: null } : scene.linked;
    // Revisions below zero cannot be mistaken for the table's own.
    const review = this.replay && {
      ...this.replay.scene,
      revision: -1 - this.replay.scene.revision,
    };
    return { ...(review ?? scene), linked };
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
    } else {
      this.isAwaited ||= action === "review";
      this.link.send(command);
    }
  }

  /** Does this at once, or if the review is open, when its reader has finished with it. */
  whenFree(act: () => void): void {
    if (this.replay) this.onLeave = act;
    else act();
  }

  private open({ replay }: Keepsake): void {
    this.isAwaited = false;
    if (!replay) return;
    this.replay = new Replay(replay, () => {
      this.replay = undefined;
      this.onLeave();
    });
    this.replay.listener = this.listener;
    this.replay.send({ action: "tab", tab: "review" });
  }
}
