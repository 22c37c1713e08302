// The hand's moves, a turn to a line, with the notes and variations between them.

import { inSymbols, inWords } from "../cards";
import { commandButton } from "../controls";
import { div, h, refill, setAttributes } from "../dom";
import type { Send } from "../basics";
import type { HandScene, ListedMove, StudyScene, Turn } from "../protocol";
import { deedOf, MARKS, noteOf } from "./written";

const DEEPEST = 5;

export class MoveList {
  readonly element = h("div", {
    class: "gin-moves gin-scrolls",
    role: "group",
    "aria-label": "The moves of this hand",
  });
  private drawn = "";
  private followed = "";

  constructor(private readonly send: Send) {
    this.element.addEventListener("click", ({ target }) => {
      const note = target instanceof Element && target.closest<HTMLElement>("[data-note-on]");
      if (note) send({ action: "visit", id: Number(note.dataset.noteOn) });
    });
  }

  paint({ hand, here, players, tab }: StudyScene): void {
    const wanted = JSON.stringify([hand, players]);
    if (wanted !== this.drawn) refill(this.element, hand ? this.lines(hand, players) : []);
    this.drawn = wanted;
    const longest = Math.max(...players.map((name) => name.length));
    setAttributes(this.element, { style: `--name:${Math.min(longest + 1, 9)}ch` });
    for (const move of this.element.querySelectorAll<HTMLElement>("[data-move]")) {
      const isHere = Number(move.dataset.move) === here?.id;
      setAttributes(move, { "aria-current": isHere && "step", tabindex: isHere ? 0 : -1 });
    }
    const followed = `${here?.id} ${tab.name} ${wanted.length}`;
    if (followed !== this.followed && this.follow()) this.followed = followed;
  }

  /** Brings the current turn and its notes into sight. Returns false if it is not laid out. */
  private follow(): boolean {
    const turn = this.element.querySelector<HTMLElement>(".gin-turn:has([aria-current])");
    const { clientHeight, scrollTop } = this.element;
    if (!turn || !clientHeight) return false;
    const margin = Math.max(0, Math.min(26, (clientHeight - turn.offsetHeight) / 2));
    const lowest = turn.offsetTop + turn.offsetHeight + margin - clientHeight;
    this.element.scrollTop = Math.min(turn.offsetTop - margin, Math.max(scrollTop, lowest));
    return true;
  }

  private lines({ deal, dealer, turns, result }: HandScene, players: string[]): HTMLElement[] {
    const dealt = { number: 0, depth: 0, seat: dealer, branches: false, invented: false };
    const all = [{ ...dealt, moves: [deal] }, ...turns];
    const lines = all.map((turn, at) => {
      const before = all[at - 1];
      const goesOn = !turn.branches && before?.depth === turn.depth;
      const isNumbered = turn.number > 0 && !(goesOn && before.number === turn.number);
      return this.line(turn, players[turn.seat] ?? "", isNumbered);
    });
    return result ? [...lines, div("gin-moves-result", inSymbols(result))] : lines;
  }

  private line(turn: Turn, player: string, isNumbered: boolean): HTMLElement {
    const { number, depth, moves, invented } = turn;
    const remarks = [invented && "invented", ...moves.map(({ remark }) => remark)].filter(Boolean);
    const deeds = moves.map((move, at) => {
      const element = this.move(move, player, number ? "gin-move" : "gin-deal");
      if (at < moves.length - 1 && !move.mark) element.append(",");
      return element;
    });
    const notes = moves.flatMap(({ id, notes }) =>
      notes.map((note) => {
        const element = noteOf(note);
        setAttributes(element, { "data-note-on": id });
        return element;
      }),
    );
    return h(
      "div",
      {
        class: "gin-turn",
        style: `--depth:${Math.min(depth, DEEPEST)}`,
        "data-variation": depth > 0,
        "data-branches": turn.branches,
        "data-invented": invented,
      },
      h("span", { class: "gin-turn-number" }, isNumbered ? `${number}.` : ""),
      h("bdi", { class: "gin-turn-player", title: player }, player),
      div("gin-deeds", ...deeds, h("small", {}, remarks.join(" "))),
      ...notes,
    );
  }

  private move(move: ListedMove, player: string, name: string): HTMLElement {
    const { id, text, mark } = move;
    const element = commandButton(this.send, { action: "visit", id }, deedOf(move), name);
    const said = [`${player} ${inWords(text)}`, mark && MARKS[mark]].filter(Boolean).join(", ");
    setAttributes(element, { "aria-label": said, "data-move": id });
    return element;
  }
}
