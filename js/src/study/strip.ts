// What lies under a study's board: the graph, the steppers, and on a phone the current note.

import { div, h, refill, setAttributes, setOptions, setShown } from "../dom";
import type { Send, Way } from "../basics";
import type { HandScene, StudyScene } from "../protocol";
import { Graph } from "./graph";
import { deedOf, noteOf } from "./written";

const STEPS: [Way, string, string][] = [
  ["start", "«", "To the deal"],
  ["back", "‹", "Step back"],
  ["on", "›", "Step forward"],
  ["end", "»", "To the end"],
];

export class Strip {
  private readonly round = h("select", { "aria-label": "Hand" });
  private readonly seat = h("select", { "aria-label": "Seen from" });
  private readonly now = div("gin-now");
  private readonly graph: Graph;
  readonly element: HTMLElement;
  private study: StudyScene | null = null;

  constructor(send: Send) {
    const steps = STEPS.map(([way, sign, name]) => {
      const element = h("button", { type: "button", class: "gin-stepper" }, sign);
      setAttributes(element, { "aria-label": name, title: name });
      // Unlike a move, a step is meant to be clicked many times over.
      element.addEventListener("click", () => send({ action: "go", way }));
      return element;
    });
    this.graph = new Graph(send);
    this.element = div(
      "gin-strip",
      this.graph.element,
      div("gin-study-menu", div("gin-steppers", ...steps), div("gin-pair", this.round, this.seat)),
      this.now,
    );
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
    if (!study?.here || !study.hand) return;
    const { here, hand, players, rounds, bothOpen } = study;
    setOptions(
      this.round,
      Array.from({ length: rounds }, (_, at) => [String(at + 1), `Hand ${at + 1}`]),
    );
    this.round.value = String(here.round);
    setShown(this.round, rounds > 1);
    const seats = players.flatMap((name, seat): [string, string][] =>
      here.known[seat] ? [[String(seat), name === "You" ? "Your seat" : `${name}'s seat`]] : [],
    );
    setShown(this.seat, !study.page && seats.length > 1);
    setOptions(this.seat, [...seats, ["both", "Both hands"]]);
    this.seat.value = bothOpen ? "both" : String(here.seat);
    setShown(this.graph.element, hand.graph.length > 0);
    this.graph.paint(hand, here.number, players[here.seat].replace(/^You$/, "you"));
    setShown(this.now, (!!study.page && !study.atTable) || study.tab.name === "moves");
    refill(this.now, currentNote(hand, here.id, players));
  }
}

function currentNote({ deal, dealer, turns }: HandScene, id: number, players: string[]): Node[] {
  const turn = turns.find(({ moves }) => moves.some((move) => move.id === id));
  const move = turn?.moves.find((one) => one.id === id) ?? deal;
  const place = turn ? `${turn.depth ? "Variation, " : ""}${turn.number}. ` : "";
  const player = h("bdi", {}, players[turn?.seat ?? dealer] ?? "");
  const remark = h("small", {}, turn?.invented ? "invented" : move.remark);
  return [
    div("gin-now-move", place, player, " ", ...deedOf(move), " ", remark),
    ...move.notes.map(noteOf),
  ];
}
