// A WebSocket that comes back by itself, and finds out when it has died without a word.

import type { SocketMessage } from "../protocol";

export interface SocketListener {
  onOpen(): void;
  onMessage(message: SocketMessage): void;
  onDrop(): void;
}

/** A phone that changes network leaves its socket open and dead, so silence is met with a ping. */
export const IDLE_MS = 5000;
export const UNANSWERED_MS = 1000;
export const PATIENCE_MS = 5000;
const [FIRST_RETRY_MS, LAST_RETRY_MS] = [200, 4000];

export class Socket {
  private line: WebSocket | undefined;
  private isWanted = false;
  private isPinged = false;
  private isAnswerDue = false;
  private failures = 0;
  /** For the next ping, the end of patience or the next try: only one is ever due. */
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly address: string,
    private readonly listener: SocketListener,
  ) {}

  get isOpen(): boolean {
    return this.line?.readyState === WebSocket.OPEN;
  }

  /** Starts afresh, and lets go of any line that there was. */
  connect(): void {
    this.close();
    this.isWanted = true;
    const line = (this.line = new WebSocket(this.address));
    line.onopen = () => this.listener.onOpen();
    line.onclose = () => this.drop();
    line.onmessage = ({ data }: MessageEvent<string>) => {
      this.isPinged = this.isAnswerDue = false;
      this.after(IDLE_MS, () => this.ping());
      this.listener.onMessage(JSON.parse(data) as SocketMessage);
    };
    this.isPinged = true;
    this.after(2 * PATIENCE_MS, () => this.drop());
  }

  /** Returns whether there was a line to send it on. */
  send(message: object): boolean {
    if (!this.isOpen) return false;
    this.line?.send(JSON.stringify(message));
    if (!this.isPinged && !this.isAnswerDue) this.after(UNANSWERED_MS, () => this.ping());
    this.isAnswerDue = true;
    return true;
  }

  /** The server has let us in, so the next drop is retried at once. */
  settle(): void {
    this.failures = 0;
  }

  /** For when the device wakes, or finds a network. */
  check(): void {
    if (this.isOpen) this.ping();
    else if (this.isWanted) this.connect();
  }

  close(): void {
    const { line } = this;
    clearTimeout(this.timer);
    [this.line, this.isWanted] = [undefined, false];
    if (!line) return;
    line.onopen = line.onclose = line.onmessage = null;
    line.close();
  }

  private ping(): void {
    if (this.isPinged) return;
    this.isPinged = true;
    this.send({ action: "ping" });
    this.after(PATIENCE_MS, () => this.drop());
  }

  private drop(): void {
    this.close();
    this.isWanted = true;
    const wait = Math.min(FIRST_RETRY_MS * 2 ** this.failures++, LAST_RETRY_MS);
    // At random, so that a whole class does not come back in the same instant.
    this.after(wait * (0.5 + Math.random() / 2), () => this.connect());
    this.listener.onDrop();
  }

  private after(wait: number, act: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(act, wait);
  }
}
