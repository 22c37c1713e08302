// The study's bar: stepping, the round, and whose cards are shown.

import { div, h, setAttributes, setOptions, setShown } from "../dom";
import type { Way } from "../basics";
import type { BoardCommand, StudyScene } from "../protocol";

const STEPS: [Way, string, string][] = [
  ["start", "«", "To the deal"],
  ["back", "‹", "Step back"],
  ["on", "›", "Step on"],
  ["end", "»", "To the end"],
];

export class StudyMenu {
  private readonly round = h("select", { "aria-label": "Hand" });
  private readonly seat = h("select", { "aria-label": "Seen from" });
  readonly element: HTMLElement;
  private study: StudyScene | null = null;

  constructor(send: (command: BoardCommand) => void) {
    const steps = STEPS.map(([way, sign, name]) => {
      const element = h("button", { type: "button", class: "gin-menu-item gin-stepper" }, sign);
      setAttributes(element, { "aria-label": name, title: name });
      // Unlike a move, a step is meant to be clicked many times over.
      element.addEventListener("click", () => send({ action: "go", way }));
      return element;
    });
    this.element = div("gin-menu gin-study-menu", this.round, ...steps, this.seat);
    this.round.addEventListener("change", () =>
      send({ action: "round", number: Number(this.round.value) }),
    );
    this.seat.addEventListener("change", () => {
      const bothOpen = this.seat.value === "both";
      const seat = bothOpen ? this.study?.here?.seat : Number(this.seat.value);
      send({ action: "seat", seat: seat ? 1 : 0, bothOpen });
    });
  }

  paint(study: StudyScene | null): void {
    this.study = study;
    setShown(this.element, Boolean(study?.here));
    if (!study?.here) return;
    const { here, players, rounds, bothOpen } = study;
    setOptions(
      this.round,
      Array.from({ length: rounds }, (_, at) => [String(at + 1), `Hand ${at + 1}`]),
    );
    this.round.value = String(here.round);
    const seats = players.flatMap((name, seat): [string, string][] =>
      here.known[seat] ? [[String(seat), `Seat: ${name}`]] : [],
    );
    setShown(this.seat, !study.page && seats.length > 0);
    const canOpen = seats.length > 1;
    setOptions(this.seat, canOpen ? [...seats, ["both", "Both open"]] : seats);
    this.seat.value = bothOpen && canOpen ? "both" : String(here.seat);
  }
}
