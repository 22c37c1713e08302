// A link holds a token, so it is in no scene: a notebook would save it. Each view asks for it.

import type { LinkCard } from "../protocol";

const FIRST_WAIT_MS = 2000;

export class CardRequest {
  card: LinkCard | null = null;
  private wanted: number | null = null;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly ask: () => void) {}

  /** Takes a number that changes with the link, or null while there is none. */
  follow(wanted: number | null): void {
    if (wanted === this.wanted) return;
    this.stop();
    [this.wanted, this.card] = [wanted, null];
    if (wanted !== null) this.askAfter(0);
  }

  take(card: LinkCard): void {
    this.stop();
    if (this.wanted !== null) this.card = card;
  }

  stop(): void {
    clearTimeout(this.timer);
  }

  /** A page that is loading can miss the answer, so it asks again, less and less often. */
  private askAfter(wait: number): void {
    this.timer = setTimeout(() => {
      this.askAfter(2 * wait || FIRST_WAIT_MS);
      this.ask();
    }, wait);
  }
}
