// Stands where the kernel would on a shared page. See display/sharing/replay.py.

import { NOTHING_OFFERED } from "../offered";
import type { LinkListener } from "../link";
import type { Tab, Way } from "../basics";
import type { BoardCommand, Here, Preferences, ReplayData, Scene } from "../protocol";
import type { TableLink } from "../table/table";

type Mistake = ReplayData["reasons"][string];

const reasoningOn = ([heading, seat, page]: Mistake): Scene["reasoning"] => ({
  heading,
  seat,
  pages: [page],
  opensAt: 0,
  replies: [],
  switch: null,
  walk: null,
  closable: true,
  tip: "",
  advice: null,
  notes: [],
  moves: [],
  cards: "",
  round: null,
  score: null,
});

export class Replay implements TableLink {
  readonly state = "ready";
  readonly banner = undefined;
  readonly offered = NOTHING_OFFERED;
  listener: LinkListener | undefined;
  preferences: Preferences;
  scene: Scene;
  private at: number;
  private tab: Tab["name"] = "moves";
  private revision = 0;

  /** With `leave`, there is a table to go back to. */
  constructor(
    private readonly data: ReplayData,
    private readonly leave?: () => void,
  ) {
    this.preferences = data.preferences;
    this.at = data.hands[0]?.deal.id ?? 0;
    this.scene = this.sceneWith();
  }

  prefer(change: Partial<Preferences>): void {
    this.preferences = { ...this.preferences, ...change };
    this.listener?.onChange();
  }

  send(command: BoardCommand): void {
    let mistake;
    if (command.action === "leave study") return this.leave?.();
    if (command.action === "go") this.at = this.step(command.way);
    else if (command.action === "visit") this.at = command.id;
    else if (command.action === "round")
      this.at = this.data.hands[command.number - 1]?.deal.id ?? this.at;
    else if (command.action === "tab" && this.tabs.includes(command.tab)) this.tab = command.tab;
    else if (command.action === "mistake") {
      this.at = this.data.points[command.id]?.[0] ?? this.at;
      mistake = this.data.reasons[command.id];
    } else if (command.action !== "dismiss") return;
    this.scene = this.sceneWith(mistake);
    this.listener?.onScene();
  }

  private get tabs(): Tab["name"][] {
    return this.data.review ? ["moves", "review"] : ["moves"];
  }

  private endOf(id: number): number {
    const next = this.data.points[id]?.[1];
    return next ? this.endOf(next) : id;
  }

  /** Past either end of a hand lies the next one. */
  private step(way: Way): number {
    const { at, data } = this;
    const { round = 1, inVariation } = this.scene.study?.here ?? {};
    const [earlier, own, later] = [2, 1, 0].map((back) => data.hands[round - back]?.deal.id);
    const [parent = 0, next = 0] = data.points[at] ?? [];
    const ways = {
      start: own,
      back: parent || (earlier && this.endOf(earlier)),
      on: next || (inVariation ? at : later),
      end: this.endOf(at),
    };
    return ways[way] ?? at;
  }

  private flatScene(id: number): Record<string, unknown> {
    const point = this.data.points[id];
    if (!point) return { "round.events": [] };
    const [parent, , changes] = point;
    const scene = this.flatScene(parent);
    for (const [number, value] of Object.entries(changes)) {
      const name = this.data.names[Number(number)] ?? "";
      scene[name] = name === "round.events" ? [scene[name], value].flat() : value;
    }
    return scene;
  }

  private sceneWith(mistake?: Mistake): Scene {
    const { players, bothOpen, hands, review } = this.data;
    const flat = Object.entries(this.flatScene(this.at));
    const part = (name: string): unknown =>
      Object.fromEntries(
        flat.flatMap(([key, value]) =>
          key.startsWith(`${name}.`) ? [[key.slice(name.length + 1), value]] : [],
        ),
      );
    const here = part("here") as Here;
    const tab: Tab =
      review && this.tab === "review"
        ? { name: "review", content: review }
        : { name: "moves", content: null };
    const page = { tabs: this.tabs };
    return {
      ...(part("scene") as Scene),
      round: part("round") as Scene["round"],
      revision: ++this.revision,
      reasoning: mistake ? reasoningOn(mistake) : null,
      study: {
        players,
        bothOpen,
        annotator: "",
        here,
        hand: hands[here.round - 1] ?? null,
        tab,
        page,
        rounds: hands.length,
        atTable: !!this.leave,
        canRedo: false,
      },
    };
  }
}
