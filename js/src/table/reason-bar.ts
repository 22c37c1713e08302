// A reason's buttons. Each keeps its place and its key from one page to the next.

import { button, div, h, refill, setAttributes, setShown, setText } from "../dom";
import type { Send } from "../basics";
import type { BoardCommand, ReasoningScene } from "../protocol";
import { replyButtons } from "./callout";

const SWITCH_KEY = "Z";

/** What a key does while this reason is on show. Null if it is the reason's key, but idle. */
export function commandFor(key: string, scene: ReasoningScene): BoardCommand | null | undefined {
  if (key === "Escape") return scene.closable ? { action: "dismiss" } : undefined;
  if (key === SWITCH_KEY) return scene.switch?.command;
  if (scene.walk) return { 1: scene.walk.earlier, 2: scene.walk.later }[key];
  return scene.replies[Number(key) - 1]?.command;
}

function keyed(label: Node | string, key: string, onPress: () => void): HTMLElement {
  const sign = { ArrowLeft: "←", ArrowRight: "→" }[key] ?? key;
  const element = button("gin-button", onPress, label, h("kbd", { "aria-hidden": "true" }, sign));
  setAttributes(element, { "aria-keyshortcuts": key });
  return element;
}

const setIdle = (element: HTMLElement, isIdle: boolean) =>
  setAttributes(element, { "aria-disabled": isIdle && "true" });

export class ReasonBar {
  private readonly switchLabel = h("span");
  /** It goes beside the heading. */
  readonly switcher = keyed(this.switchLabel, SWITCH_KEY, () => this.press(SWITCH_KEY));
  private readonly earlier = keyed("Earlier", "1", () => this.press("1"));
  private readonly later = keyed("Later", "2", () => this.press("2"));
  private readonly place = h("small");
  private readonly walk = div("gin-pager", this.earlier, this.place, this.later);
  private readonly back = keyed("Back", "ArrowLeft", () => this.turn(-1));
  private readonly on = keyed("Next", "ArrowRight", () => this.turn(1));
  private readonly count = h("small");
  private readonly pager = div("gin-pager", this.back, this.count, this.on);
  private readonly replies = div("gin-buttons");
  // The pager comes and goes above the rest, so that they stay under the pointer.
  readonly element = div("gin-reason-bar", this.pager, this.walk, this.replies);
  private scene: ReasoningScene | null = null;

  constructor(
    private readonly send: Send,
    private readonly turn: (pages: number) => void,
  ) {
    setAttributes(this.on, { "aria-label": "Next step" });
    setAttributes(this.back, { "aria-label": "Back a step" });
    this.switcher.classList.add("gin-switch");
  }

  paint(scene: ReasoningScene | null, at: number): void {
    this.scene = scene;
    const { pages = [], replies = [], walk } = scene ?? {};
    setShown(this.switcher, !!scene?.switch);
    setText(this.switchLabel, scene?.switch?.inSteps ? "Reason" : "Steps");
    setShown(this.walk, !!walk);
    setText(this.place, walk?.place ?? "");
    setIdle(this.earlier, !walk?.earlier);
    setIdle(this.later, !walk?.later);
    setShown(this.pager, pages.length > 1);
    setText(this.count, `Step ${at + 1} of ${pages.length}`);
    setIdle(this.back, at === 0);
    setIdle(this.on, at === pages.length - 1);
    refill(this.replies, replyButtons(replies, this.send));
  }

  private press(key: string): void {
    const command = this.scene && commandFor(key, this.scene);
    if (command) this.send(command);
  }
}
