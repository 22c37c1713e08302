// What the browser keeps for a guest: their seats, and how they like the table.

import type { Door } from "../protocol";

/** One value. Where the browser forbids storage, it lasts only as long as the page. */
export class Kept<Value> {
  constructor(
    private readonly storage: "localStorage" | "sessionStorage",
    private readonly name: string,
    private latest: Value,
  ) {}

  get value(): Value {
    try {
      const text = window[this.storage].getItem(this.name);
      return text === null ? this.latest : (JSON.parse(text) as Value);
    } catch {
      return this.latest;
    }
  }

  set value(value: Value) {
    this.latest = value;
    try {
      window[this.storage].setItem(this.name, JSON.stringify(value));
    } catch {
      // It is still in `latest`.
    }
  }
}

export interface KeptSeat {
  link: string;
  token: string;
  kind: Door["kind"];
  /** Its own player's, and then the other's, which is "" until someone has sat down. */
  names: [string, string];
}

const MOST_SEATS = 100;

/** The seats that this browser has had by one link. Pupils share computers, so there can be many. */
export class Seats {
  private readonly every = new Kept<KeptSeat[]>("localStorage", "gin-seats", []);
  /** The token that this tab uses. It is "" at the door, and null in a tab that is new. */
  readonly inThisTab: Kept<string | null>;

  constructor(private readonly link: string) {
    this.inThisTab = new Kept<string | null>("sessionStorage", `gin-seat ${link}`, null);
  }

  /** The latest is last. */
  get all(): KeptSeat[] {
    return this.every.value.filter(({ link }) => link === this.link);
  }

  find(token: string | null): KeptSeat | undefined {
    return this.all.find((seat) => seat.token === token);
  }

  keep(seat: Omit<KeptSeat, "link">): void {
    const others = this.every.value.filter(({ token }) => token !== seat.token);
    this.every.value = [...others, { ...seat, link: this.link }].slice(-MOST_SEATS);
  }

  forget(token: string): void {
    this.every.value = this.every.value.filter((seat) => seat.token !== token);
  }
}
