// Who has joined and how far they are, and what the teacher can do about one of them.

import type { Send } from "../basics";
import { commandButton } from "../controls";
import { button, div, h, refill, rescueFocus, setAttributes, setShown, setText } from "../dom";
import type { PupilRow, RequestRow, RoomScene, TeacherCommand } from "../protocol";
import { nameBox } from "../rule-fields";
import { progressOf } from "./words";

interface Tile {
  element: HTMLElement;
  name: HTMLElement;
  partner: HTMLElement;
  progress: HTMLElement;
}

export class Pupils {
  private readonly requests = h("div", { class: "gin-room-requests", role: "status" });
  private readonly grid = div("gin-room-pupils gin-scrolls");
  private readonly tip = h("small", {}, "Press a name to change it, or to remove that pupil.");
  private readonly words = h("span");
  private readonly name = nameBox();
  private readonly renaming = h(
    "form",
    {},
    this.name,
    h("button", { class: "gin-button" }, "Rename"),
  );
  private readonly actions = div("gin-buttons");
  private readonly strip = div("gin-room-strip", this.words, this.renaming, this.actions);
  readonly element = div("gin-room-list", this.requests, this.grid, this.tip, this.strip);
  /** They last, so that a press is not lost when somebody's score changes under it. */
  private readonly tiles = new Map<string, Tile>();
  private pupils: PupilRow[] = [];
  private isPaired = false;
  private chosen: string | undefined;
  private isAskedToRemove = false;

  constructor(private readonly send: Send<TeacherCommand>) {
    setAttributes(this.name, { "aria-label": "The pupil's name" });
    this.renaming.addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.chosen) send({ action: "rename", pupil: this.chosen, name: this.name.value });
      this.choose(undefined);
    });
  }

  paint({ pupils, requests, isPaired }: RoomScene): void {
    this.isPaired = isPaired;
    this.pupils = [...pupils].sort((one, other) => one.name.localeCompare(other.name));
    refill(
      this.requests,
      requests.map((request) => this.request(request)),
    );
    this.paintTiles();
    this.paintStrip();
  }

  private request({ id: request, name, pupils }: RequestRow): HTMLElement {
    const answer = (pupil: string | null, label: string) =>
      commandButton(this.send, { action: "answer request", request, pupil }, label);
    const called = this.pupils.filter(({ id }) => pupils.includes(id));
    const stillHere =
      called.length === 1 && called[0]?.isHere ? " Their first device is still connected." : "";
    return div(
      "",
      h("span", {}, `${name} asks to go on from another device.${stillHere}`),
      div(
        "gin-buttons",
        ...called.map((one) => answer(one.id, `Move ${one.name}'s match`)),
        answer(null, "Refuse"),
      ),
    );
  }

  private paintTiles(): void {
    for (const [id, { element }] of this.tiles) {
      if (this.pupils.some((pupil) => pupil.id === id)) continue;
      rescueFocus(element);
      element.remove();
      this.tiles.delete(id);
    }
    this.pupils.forEach((pupil, place) => {
      const { element, name, partner, progress } =
        this.tiles.get(pupil.id) ?? this.newTile(pupil.id);
      setText(name, pupil.name);
      setText(partner, this.isPaired && pupil.opponent ? ` v ${pupil.opponent}` : "");
      setText(progress, progressOf(pupil));
      setAttributes(element, {
        title: pupil.opponent ? `${pupil.name} against ${pupil.opponent}` : pupil.name,
        "aria-pressed": String(pupil.id === this.chosen),
        "data-status": pupil.status,
        "data-away": !pupil.isHere,
      });
      const inPlace = this.grid.children[place] ?? null;
      if (inPlace !== element) this.grid.insertBefore(element, inPlace);
    });
  }

  private newTile(id: string): Tile {
    const [name, partner, progress] = [h("bdi"), h("small"), h("span")];
    const choose = () => this.choose(id === this.chosen ? undefined : id);
    const element = button("gin-room-pupil", choose, h("b", {}, name, partner), " ", progress);
    const tile = { element, name, partner, progress };
    this.tiles.set(id, tile);
    return tile;
  }

  private choose(id: string | undefined): void {
    [this.chosen, this.isAskedToRemove] = [id, false];
    this.name.value = this.pupils.find((pupil) => pupil.id === id)?.name ?? "";
    this.paintTiles();
    this.paintStrip();
  }

  private paintStrip(): void {
    const pupil = this.pupils.find(({ id }) => id === this.chosen);
    const odd = this.pupils.find(({ status, isHere }) => status === "waiting" && isHere);
    const tip = "Press a name to rename or remove a pupil";
    setText(this.tip, `${tip}${odd ? `, or to give ${odd.name} the computer to play` : ""}.`);
    setShown(this.tip, !pupil && this.pupils.length > 0);
    setShown(this.strip, pupil !== undefined);
    if (!pupil) return;
    const asking = (isAsked: boolean) => () => {
      this.isAskedToRemove = isAsked;
      this.paintStrip();
      this.actions.querySelector<HTMLElement>("button:last-child")?.focus();
    };
    const order = (action: "remove" | "seat computer", label: string) =>
      commandButton(this.send, { action, pupil: pupil.id }, label);
    setShown(this.renaming, !this.isAskedToRemove);
    if (this.isAskedToRemove) {
      setText(this.words, `Remove ${pupil.name}? Their match is lost.`);
      refill(this.actions, [
        order("remove", "Yes, remove"),
        button("gin-button", asking(false), "Keep"),
      ]);
    } else {
      setText(this.words, pupil.opponent ? `Against ${pupil.opponent}` : "");
      const computer = pupil.status === "waiting" ? [order("seat computer", "Play Standard")] : [];
      refill(this.actions, [...computer, button("gin-button", asking(true), "Remove")]);
    }
  }
}
