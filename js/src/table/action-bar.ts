// The row of buttons under my hand, and the menu of layouts that Knock may show.

import { inSymbols, inWords, layoutLabel } from "../cards";
import { button, div, h, setAttributes, setOptions, setShown, setText } from "../dom";
import type { Grouping } from "../protocol";
import { ACTION_KEYS, type ActionId, type Actions } from "./actions";

export interface ActionControls {
  act(id: ActionId): void;
  chooseLayout(index: number): void;
}

export class ActionBar {
  readonly element = div("gin-actions");
  private readonly menu = h("select", {
    class: "gin-layouts",
    "aria-label": "Layout to knock with",
  });
  /** It goes on the felt, and only while there is a choice. */
  readonly chooser = h("label", { class: "gin-chooser" }, h("span", {}, "Knock with"), this.menu);
  private readonly buttons;

  constructor(controls: ActionControls) {
    this.buttons = (Object.keys(ACTION_KEYS) as ActionId[]).map((id) => {
      const label = h("span");
      const key = h("kbd", { "aria-hidden": "true" }, ACTION_KEYS[id]);
      const element = button("gin-button", () => controls.act(id), label, key);
      setAttributes(element, { "aria-keyshortcuts": ACTION_KEYS[id], "data-action": id });
      this.element.append(element);
      return { id, label, element };
    });
    this.menu.addEventListener("change", () => controls.chooseLayout(this.menu.selectedIndex));
  }

  paint(actions: Actions, layouts: Grouping[], chosen: number): void {
    for (const { id, label, element } of this.buttons) {
      const action = actions[id];
      setShown(element, action !== undefined);
      if (!action) continue;
      setText(label, inSymbols(action.label));
      setAttributes(element, {
        "aria-label": inWords(action.name ?? action.label).trim(),
        "aria-disabled": action.whyNot ? "true" : null,
        "data-primary": action.primary,
        title: action.whyNot && inSymbols(action.whyNot),
      });
    }
    setShown(this.chooser, layouts.length > 1);
    if (layouts.length < 2) return;
    setOptions(
      this.menu,
      layouts.map((layout, at) => [String(at), layoutLabel(layout)]),
    );
    if (this.menu.selectedIndex !== chosen) this.menu.selectedIndex = chosen;
  }
}
