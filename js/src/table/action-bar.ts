// The row of buttons under my hand, with the layout menu beside Knock.

import { inSymbols, inWords, layoutLabel } from "../cards";
import { button, div, h, rescueFocus, setAttributes, setOptions, setShown, setText } from "../dom";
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
  private readonly buttons;

  constructor(controls: ActionControls) {
    this.buttons = (Object.keys(ACTION_KEYS) as ActionId[]).map((id) => {
      const label = h("span");
      const key = h("kbd", { "aria-hidden": "true" }, ACTION_KEYS[id]);
      const element = button("gin-button", () => controls.act(id), label, key);
      setAttributes(element, { "aria-keyshortcuts": ACTION_KEYS[id] });
      this.element.append(element, ...(id === "knock" ? [this.menu] : []));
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
    setShown(this.menu, actions.knock !== undefined);
    if (layouts.length === 0) rescueFocus(this.menu);
    setAttributes(this.menu, { disabled: layouts.length === 0 });
    const labels = layouts.length ? layouts.map(layoutLabel) : ["Layout"];
    setOptions(
      this.menu,
      labels.map((label, at) => [String(at), label]),
    );
    if (this.menu.selectedIndex !== chosen) this.menu.selectedIndex = chosen;
  }
}
