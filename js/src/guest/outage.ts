// What the page says while the server is silent: nothing at first, and more as it lasts.

/** Most drops are mended sooner than this, and need not be mentioned. */
export const GRACE_MS = 1200;
/** A table that was closed while this page was offline never gets to say goodbye. */
export const LONG_MS = 30_000;

const RECONNECTING = "The connection is lost. Trying to reconnect…";
const MAY_HAVE_CLOSED =
  "If you are online, the table may have closed. Ask whoever sent you the link. Trying to reconnect…";
const IF_IT_LASTS = "If this lasts, ask whoever sent you the link.";

export class Outage {
  private timers: ReturnType<typeof setTimeout>[] = [];
  private excuse: string | undefined;

  constructor(private readonly say: (trouble: string) => void) {}

  /** The line has dropped. Each failed try comes here too, and does not restart the clock. */
  begin(): void {
    if (this.timers.length) return;
    const { excuse } = this;
    const after = (wait: number, words: string) => setTimeout(() => this.say(words), wait);
    this.timers = excuse
      ? [after(LONG_MS, `${excuse} ${IF_IT_LASTS}`)]
      : [after(GRACE_MS, RECONNECTING), after(LONG_MS, MAY_HAVE_CLOSED)];
  }

  /** The server has spoken. `excuse` is why it has sent us away for now, if it has. */
  end(excuse?: string): void {
    for (const timer of this.timers) clearTimeout(timer);
    [this.timers, this.excuse] = [[], excuse];
  }
}
