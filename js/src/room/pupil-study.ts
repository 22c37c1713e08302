// The ordinary study, inside the teacher's widget. Its scenes and commands ride on the class's.

import { button, div, h } from "../dom";
import { claimKeyboard } from "../keyboard";
import { attach } from "../lifetime";
import type { Link, LinkListener } from "../link";
import type {
  BoardCommand,
  OpenStudy,
  Preferences,
  RoomScene,
  Scene,
  TeacherCommand,
} from "../protocol";
import { listenToPointer } from "../table/pointer";
import { Table, type TableLink } from "../table/table";
import { onKey } from "../table/typing";

export class PupilStudy implements TableLink {
  listener: LinkListener | undefined;
  scene: Scene;
  readonly number: number;
  private readonly lifetime = new AbortController();
  private readonly board: HTMLElement;

  constructor(
    private readonly link: Link<RoomScene, TeacherCommand>,
    { number, title, scene }: OpenStudy,
    parent: HTMLElement,
  ) {
    [this.number, this.scene] = [number, scene];
    const { signal } = this.lifetime;
    const table = new Table(this, signal);
    const leave = () => this.send({ action: "leave study" });
    const back = button("gin-button", leave, "Back to the standings");
    this.board = table.screen.root;
    listenToPointer(table);
    claimKeyboard(this.board, (event) => onKey(table, event), signal);
    attach(parent, div("gin gin-room-way-back", back, h("b", {}, title)), signal);
    attach(parent, this.board, signal);
  }

  get state() {
    return this.link.state;
  }

  get banner() {
    return this.link.banner;
  }

  get offered() {
    return this.link.offered;
  }

  get preferences() {
    return this.link.preferences;
  }

  prefer(change: Partial<Preferences>): void {
    this.link.prefer(change);
  }

  send(command: BoardCommand): void {
    this.link.send({ action: "in study", message: { ...command, revision: this.scene.revision } });
  }

  show(scene: Scene): void {
    if (scene.revision === this.scene.revision) return;
    this.scene = scene;
    this.listener?.onScene();
  }

  focus(): void {
    this.board.focus({ preventScroll: true });
  }

  close(): void {
    this.lifetime.abort();
  }
}
