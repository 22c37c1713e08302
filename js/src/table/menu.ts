// Everything that is not needed at each turn, behind one button.

import type { Arrangement, Send } from "../basics";
import { button, div, h, setAttributes, setShown } from "../dom";
import type { Preferences } from "../protocol";
import { icon } from "./icons";
import type { PanelName } from "./panels/panel";
import { hasOwnOrder } from "./rows";
import type { Stage } from "./stage";

export interface MenuControls {
  open(panel: PanelName): void;
  arrange(arrangement: Arrangement): void;
  togglePractice(): void;
  send: Send;
}

const ARRANGEMENTS = { melds: "Group melds", suit: "Suit", rank: "Rank" };

export class Menu {
  private readonly opener = button("gin-tool", () => this.show(!this.isOpen), icon("menu"));
  private readonly list = h("div", { class: "gin-dropdown", tabindex: -1, hidden: true });
  readonly element = div("gin-main-menu", this.opener, this.list);
  private readonly items;
  private readonly arrangers;

  constructor(controls: MenuControls) {
    const closing = (act: () => void) => () => {
      this.close();
      act();
    };
    const item = (label: string, key: string, act: () => void, fits: (stage: Stage) => boolean) => {
      const sign = h("kbd", { "aria-hidden": "true" }, key);
      return { fits, element: button("gin-menu-item", closing(act), label, sign) };
    };
    const panel = (name: PanelName) => () => controls.open(name);
    const atTable = ({ study }: Stage) => !study;
    const inMatch = ({ study, playout }: Stage) => !study && !playout;
    this.items = [
      item("Options", "O", panel("options"), inMatch),
      item("Score", "C", panel("score"), atTable),
      item("Moves", "M", panel("moves"), atTable),
      item("Rules", "H", panel("rules"), atTable),
      item(
        "Practice",
        "X",
        () => controls.togglePractice(),
        (stage) => atTable(stage) && stage.seating === "computer" && !stage.practice,
      ),
      item(
        "High scores",
        "Y",
        () => controls.send({ action: "high scores", page: 0 }),
        (stage) => inMatch(stage) && stage.seating !== "bots",
      ),
      item("All keys", "?", panel("keys"), ({ study }) => !study?.page),
    ];
    this.arrangers = (Object.keys(ARRANGEMENTS) as Arrangement[]).map((way) => {
      const arrange = closing(() => controls.arrange(way));
      const element = button("gin-chip", arrange, ARRANGEMENTS[way]);
      if (way !== "melds") setAttributes(element, { "aria-label": `Sort by ${way}` });
      return { way, element };
    });
    const elements = (parts: { element: HTMLElement }[]) => parts.map(({ element }) => element);
    this.list.append(...elements(this.items), div("gin-arrange", ...elements(this.arrangers)));
    setAttributes(this.opener, { "aria-label": "Menu", title: "Menu", "aria-expanded": "false" });
  }

  get isOpen(): boolean {
    return !this.list.hidden;
  }

  close(): void {
    this.show(false);
  }

  /** A press or the focus anywhere else closes it. */
  closeUnlessAt({ target }: Event): void {
    if (this.isOpen && !this.element.contains(target as Node)) this.close();
  }

  /** Moves the focus up or down the open menu. */
  step(by: number): void {
    const stops = [...this.list.querySelectorAll<HTMLElement>("button:not([hidden])")];
    const at = stops.findIndex((stop) => stop.matches(":focus"));
    stops.at(at === -1 ? Math.min(by, 0) : (at + by) % stops.length)?.focus();
  }

  paint(stage: Stage, preferences: Preferences): void {
    for (const { fits, element } of this.items) setShown(element, fits(stage));
    const current = hasOwnOrder(stage, preferences) ? null : preferences.arrangement;
    for (const { way, element } of this.arrangers) {
      setAttributes(element, { "aria-pressed": String(way === current) });
    }
  }

  private show(isOpen: boolean): void {
    setShown(this.list, isOpen);
    setAttributes(this.opener, { "aria-expanded": String(isOpen) });
  }
}
