// One visit to a link: from its door to a seat, and on until the table is closed.

import { NOTHING_OFFERED } from "../offered";
import { download } from "../download";
import { TableForm, type TableChoice } from "../lobby/table-form";
import { Replay } from "../page/replay";
import type { Door, Goodbye, GuestReview, Offered, Scene, SocketMessage } from "../protocol";
import { awaitingTeacher, whichOne, type Namesake } from "../room/notices";
import type { Exit } from "../table/menu";
import type { TableLink } from "../table/table";
import { Hall, type Choice, type Notice } from "./hall";
import { Kept, Seats } from "./memory";
import { NameForm } from "./name-form";
import { awaitingHost, CONNECTING, farewell, seatLabel, UNREACHABLE, welcome } from "./notices";
import { Outage } from "./outage";
import { Reviewing } from "./reviewing";
import { SeatLink } from "./seat-link";
import { showTable, titleOf } from "./seated";
import { Socket } from "./socket";

interface Claim extends TableChoice {
  name: string;
  /** The same key makes it the same claim, should its answer be lost. */
  key: string;
  namesake?: Namesake;
}

const ASK_IF_TAKEN = { namesake: "ask" } as const;

const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-").padEnd(22, "-");

export class Visit {
  readonly socket: Socket;
  private readonly hall = new Hall();
  private readonly form = new NameForm((name) => this.ask(name));
  private readonly tableForm = new TableForm();
  private readonly outage = new Outage((trouble) => this.report(trouble));
  private readonly seats: Seats;
  private readonly claim: Kept<Claim | null>;
  /** Seats that this server does not know. They are kept, since the right one may come back. */
  private readonly unknown = new Set<string>();
  private offered: Offered = NOTHING_OFFERED;
  private kind: Door["kind"] = "invitation";
  private door: Door | undefined;
  private notice: Notice | undefined;
  private seat: SeatLink | undefined;
  private reviewing: Reviewing | undefined;
  private table: AbortController | undefined;
  private review: GuestReview | undefined;
  private isClaimSent = false;

  /** `link` is the token in the page's address. */
  constructor(
    private readonly page: HTMLElement,
    private readonly link: string,
    address: string,
  ) {
    this.seats = new Seats(link);
    this.claim = new Kept<Claim | null>("sessionStorage", `gin-claim ${link}`, null);
    this.socket = new Socket(address, {
      onOpen: () => {
        this.isClaimSent = false;
        this.socket.send({ action: "hello", token: this.token || link });
      },
      onMessage: (message) => this.hear(message),
      onDrop: () => this.dropped(),
    });
  }

  begin(): void {
    const inUse = this.seats.inThisTab.value;
    const latest = this.seats.all.at(-1);
    if (inUse !== null || latest?.kind !== "classroom") {
      this.enter(inUse ?? (latest?.kind === "invitation" ? latest.token : ""));
      return;
    }
    // At school, the last person at this computer may have been someone else.
    const [name] = latest.names;
    this.show({
      title: `Are you ${name}?`,
      choices: [
        { label: `Continue as ${name}`, act: () => this.enter(latest.token), primary: true },
        { label: `I am not ${name}`, act: () => this.enter("") },
      ],
    });
  }

  /** The seat's token, or "" at the door. */
  private get token(): string {
    const token = this.seats.inThisTab.value ?? "";
    return this.unknown.has(token) ? "" : token;
  }

  private enter(token: string): void {
    this.seats.inThisTab.value = token;
    this.kind = this.seats.find(token)?.kind ?? this.kind;
    this.review = undefined; // it may be another pupil's
    this.form.clear();
    this.outage.end();
    this.show(CONNECTING);
    this.socket.connect();
  }

  private hear(message: SocketMessage): void {
    const { offered, door, seat, scene, refusal, review, goodbye } = message;
    if (goodbye) {
      this.part(goodbye);
      return;
    }
    if (message.pong) return;
    this.socket.settle();
    this.outage.end();
    this.offered = offered ?? this.offered;
    this.review = review ?? this.review;
    if (seat) this.remember(seat);
    if (message.namesake) this.askWhichOne(message.namesake);
    else if (door) this.atDoor(door);
    if (scene) this.atTable(scene);
    if (this.seat) this.seat.hear(message);
    else if (refusal) {
      this.claim.value = null;
      if (this.door) this.atDoor({ ...this.door, waiting: false });
      this.form.refuse(refusal);
    }
  }

  private atDoor(door: Door): void {
    [this.door, this.kind] = [door, door.kind];
    if (door.waiting) {
      const giveUp = () => {
        this.claim.value = null;
        this.enter("");
      };
      this.show(door.kind === "classroom" ? awaitingTeacher(giveUp) : awaitingHost(door));
      return;
    }
    if (this.claim.value && !this.isClaimSent) this.sendClaim();
    const { submit, ...notice } = welcome(door, this.offered);
    if (door.kind === "lobby") this.form.alsoAsk(this.tableForm.offering(this.offered));
    this.show({ ...notice, extra: [this.form.labelled(submit)], choices: this.earlierSeats() });
  }

  private askWhichOne(name: string): void {
    const answer = (namesake: Namesake) => {
      this.claim.value = this.claim.value && { ...this.claim.value, namesake };
      this.sendClaim();
    };
    this.show(whichOne(name, answer));
  }

  private earlierSeats(butFor = ""): Choice[] {
    return this.seats.all
      .filter(({ token }) => !this.unknown.has(token) && token !== butFor)
      .map((seat) => ({ label: seatLabel(seat), act: () => this.enter(seat.token) }))
      .reverse();
  }

  private ask(name: string): void {
    if (this.claim.value && this.isClaimSent) return;
    const more = { invitation: {}, classroom: ASK_IF_TAKEN, lobby: this.tableForm.choice };
    this.claim.value = { name, key: this.claim.value?.key ?? randomKey(), ...more[this.kind] };
    this.sendClaim();
  }

  private sendClaim(): void {
    this.isClaimSent = this.socket.send({ action: "claim", ...this.claim.value });
  }

  private remember(token: string): void {
    const name = this.claim.value?.name ?? this.seats.find(this.token)?.names[0] ?? "";
    this.seats.keep({ token, kind: this.kind, names: [name, ""] });
    this.seats.inThisTab.value = token;
    this.claim.value = null;
  }

  private atTable(scene: Scene): void {
    const { token, kind } = this;
    document.title = titleOf(scene);
    const [name, other] = [scene.names[0], scene.linked?.other === "open" ? "" : scene.names[1]];
    if (token && this.seats.find(token)?.names.join() !== [name, other].join()) {
      this.seats.keep({ token, kind, names: [name, other] });
    }
    if (scene.deal !== this.seat?.scene.deal) this.review = undefined;
    if (this.seat) return;
    const exit: Exit = {
      label: (name) => (kind === "lobby" ? "Back to the lobby" : `I am not ${name}`),
      leave: () => this.enter(""),
    };
    const post = (message: object) => void this.socket.send(message);
    const seat = new SeatLink(post, token, scene, this.offered, token ? exit : undefined);
    const reviewing = new Reviewing(seat);
    this.play(reviewing);
    [this.seat, this.reviewing] = [seat, reviewing];
  }

  private part(goodbye: Goodbye): void {
    const { reason, text, retry } = goodbye;
    const { token, review } = this;
    this.outage.end(retry ? text : undefined);
    if (retry) {
      if (this.seat) this.seat.interrupt(text);
      else this.show(farewell(goodbye));
      return;
    }
    if (reason === "unknown" && token) {
      this.unknown.add(token);
      this.socket.connect();
      return;
    }
    this.socket.close();
    this.claim.value = null;
    if (reason === "replaced") this.seats.forget(token);
    const choices = review && reason !== "elsewhere" ? this.reviewChoices(review) : [];
    const again = (label: string, next: string) => {
      const act = () => {
        this.unknown.clear();
        this.enter(next);
      };
      choices.push({ label, act });
    };
    const isTurnedOut = reason === "replaced" || reason === "refused";
    if (isTurnedOut && this.kind === "classroom") again("Join again", "");
    else if (reason === "replaced") again("Ask for the seat again", "");
    else if (reason === "elsewhere") again("Play here", token);
    else if (this.kind === "lobby" && token) again("Back to the lobby", "");
    else if (reason === "unknown" || (reason === "closed" && token && !review)) {
      again("Try again", this.seats.inThisTab.value ?? "");
    }
    // A class's or a lobby's link may have given this browser other seats, which outlast its door.
    const hasMany = this.seats.all.some(({ kind }) => kind !== "invitation");
    if (hasMany && (this.kind !== "lobby" || !token)) choices.push(...this.earlierSeats(token));
    const canResume = this.kind === "invitation" && !review;
    const notice = { ...farewell(goodbye, this.seat?.scene, canResume), choices };
    if (this.reviewing) this.reviewing.whenFree(() => this.show(notice));
    else this.show(notice);
  }

  private reviewChoices({ replay: data, record }: GuestReview): Choice[] {
    const saving = { label: "Download the record", act: () => download(record) };
    if (!data) return [saving];
    const open = () => {
      const { notice = CONNECTING } = this;
      const replay = new Replay(data, () => this.show(notice));
      replay.send({ action: "tab", tab: "review" });
      this.play(replay);
    };
    return [{ label: "Review your play", act: open, primary: true }, saving];
  }

  private dropped(): void {
    this.seat?.interrupt();
    this.outage.begin();
  }

  private report(trouble: string): void {
    if (this.seat) this.seat.interrupt(trouble);
    else if (this.notice === CONNECTING) this.show(UNREACHABLE);
    else if (this.notice !== UNREACHABLE) this.hall.interrupt(trouble);
  }

  private play(link: TableLink): void {
    this.clear();
    this.hall.element.remove();
    this.table = new AbortController();
    showTable(this.page, link, this.table.signal);
  }

  private show(notice: Notice): void {
    this.clear();
    if (!this.hall.element.isConnected) this.page.append(this.hall.element);
    this.hall.show((this.notice = notice));
  }

  private clear(): void {
    this.table?.abort();
    this.table = this.seat = this.reviewing = undefined;
  }
}
