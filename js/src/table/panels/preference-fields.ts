// The part of Options that takes effect at once.

import { div, h, setShown } from "../../dom";
import type { Preferences } from "../../protocol";
import { checkbox, field, fill } from "../../rule-fields";
import { PAUSE_MS } from "../pacer";
import type { Stage } from "../stage";
import type { PanelControls } from "./panel";

const SWITCHES = {
  coach: "Coach: stop me before a costly move",
  fourColour: "Four-colour deck",
  effects: "Sound effects",
  music: "Music",
  save: "Save my matches",
};

export class PreferenceFields {
  readonly element: HTMLElement;
  private readonly pace = h("select");
  private readonly paceField = field("Computer's pace", this.pace);
  private readonly switches = (Object.keys(SWITCHES) as (keyof typeof SWITCHES)[]).map((name) => {
    const box = checkbox();
    return { name, box, element: field(SWITCHES[name], box) };
  });
  private readonly notSaved = h("small", {}, "This table was made with save=False.");

  constructor(controls: PanelControls) {
    this.pace.addEventListener("change", () =>
      controls.prefer({ pace: this.pace.value as Preferences["pace"] }),
    );
    for (const { name, box } of this.switches) {
      box.addEventListener("change", () => controls.prefer({ [name]: box.checked }));
    }
    this.element = div(
      "",
      div("gin-heading", "The table"),
      div("gin-fields", this.paceField, ...this.switches.map(({ element }) => element)),
      this.notSaved,
    );
  }

  paint({ seating, linked, saves }: Stage, preferences: Preferences): void {
    const isOwnMatch = seating !== "bots" && !linked;
    // By link, only a host's own notebook saves anything.
    const unfit = { coach: !isOwnMatch, save: !isOwnMatch && !(linked && saves) };
    fill(this.pace, Object.keys(PAUSE_MS), preferences.pace);
    setShown(this.paceField, seating === "computer" || seating === "bots");
    for (const { name, box, element } of this.switches) {
      box.disabled = name === "save" && !saves;
      box.checked = preferences[name] && !box.disabled;
      setShown(element, (name !== "coach" && name !== "save") || !unfit[name]);
    }
    setShown(this.notSaved, isOwnMatch && !saves);
  }
}
