// A table's line to its seat, over a socket. It stands where link.ts does in a notebook.

import type { LinkListener, LinkState } from "../link";
import type { BoardCommand, Offered, Preferences, Scene, SocketMessage } from "../protocol";
import type { Exit } from "../table/menu";
import type { TableLink } from "../table/table";
import { Kept } from "./memory";

/** It quotes the moment that it answers, so the server makes it once however often it is sent. */
type Move = BoardCommand & { moment: string };

const MOVES: BoardCommand["action"][] = ["play", "best layoffs", "next round", "rematch"];

const USUAL: Preferences = {
  pace: "normal",
  fourColour: false,
  effects: true,
  music: false,
  coach: false,
  save: false,
  arrangement: "melds",
  order: [],
  orderDeal: 0,
};

export class SeatLink implements TableLink {
  listener: LinkListener | undefined;
  preferences: Preferences;
  scene: Scene;
  private readonly liked = new Kept<Partial<Preferences>>("localStorage", "gin-preferences", {});
  /** The move that has had no answer. It outlasts a reload. */
  private readonly unanswered: Kept<Move | null>;
  private moveSerial: number | undefined;
  private serial = 0;
  private revision = 0;
  private trouble: string | undefined;
  private isConnected = false;

  constructor(
    private readonly post: (message: object) => void,
    token: string,
    scene: Scene,
    readonly offered: Offered,
    readonly exit?: Exit,
  ) {
    this.unanswered = new Kept<Move | null>("sessionStorage", `gin-move ${token}`, null);
    this.preferences = { ...USUAL, ...this.liked.value };
    this.scene = { ...scene, revision: 0 };
  }

  get state(): LinkState {
    return this.isConnected && !this.unanswered.value ? "ready" : "waiting";
  }

  get banner(): string | undefined {
    const move = this.unanswered.value ? " Your move is kept until then." : "";
    return this.trouble && this.trouble + move;
  }

  prefer(change: Partial<Preferences>): void {
    this.liked.value = this.preferences = { ...this.preferences, ...change };
    this.listener?.onChange();
  }

  send(command: BoardCommand): void {
    if (!MOVES.includes(command.action)) {
      const moment = this.scene.linked?.moment;
      if (this.isConnected) this.post({ ...command, moment, serial: ++this.serial });
    } else if (!this.unanswered.value) {
      // One at a time: the first may have been made already, so a second cannot replace it.
      this.unanswered.value = { ...command, moment: this.scene.linked?.moment ?? "" };
      if (this.isConnected) this.postMove();
      else this.listener?.onChange();
    }
  }

  hear({ answers, scene, refusal, delivery, review, card }: SocketMessage): void {
    if (answers !== undefined && answers === this.moveSerial) this.unanswered.value = null;
    if (scene) {
      // The server counts afresh on each socket.
      this.scene = { ...scene, revision: ++this.revision };
      // Once the game has moved on, the move has been made or never can be.
      if (this.unanswered.value?.moment !== scene.linked?.moment) this.unanswered.value = null;
      if (!this.isConnected) this.postMove();
      [this.isConnected, this.trouble] = [true, undefined];
      this.listener?.onScene();
    }
    if (refusal !== undefined) this.listener?.onRefusal(refusal);
    if (delivery) this.listener?.onDelivery?.(delivery);
    if (review) this.listener?.onReview?.(review);
    if (card) this.listener?.onCard?.(card);
  }

  /** The line is down, until the next scene. `trouble` is what the table says meanwhile. */
  interrupt(trouble?: string): void {
    this.isConnected = false;
    this.trouble = trouble ?? this.trouble;
    this.listener?.onChange();
  }

  private postMove(): void {
    const move = this.unanswered.value;
    if (move) this.post({ ...move, serial: (this.moveSerial = ++this.serial) });
  }
}
