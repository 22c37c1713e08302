// What each key does.

import { isTypedInto } from "../keyboard";
import { SAY_KEY } from "../linked/phrases";
import { onStudyKey } from "../study/keys";
import { THEM } from "../basics";
import { ACTION_KEYS, actionsOf, type ActionId } from "./actions";
import type { Dropdown } from "./dropdown";
import { ARRANGEMENT_KEYS, PANEL_KEYS } from "./keys";
import { sameAgain } from "./panels/score-sheet";
import { commandFor } from "./reason-bar";
import { faceUp } from "./rows";
import { chosenDiscard, isAsked, NOTHING, wrapped } from "./selection";
import type { Table } from "./table";

/** Undo, practice, hints and high scores, none of which a table by link has. */
const AIDS = ["U", "X", "I", "Y"];

/** Returns whether the key was the table's. */
export function onKey(table: Table, event: KeyboardEvent): boolean {
  const key = event.key.length === 1 ? event.key.toUpperCase() : event.key;
  if (table.screen.panels.name) return inPanel(table, key, event);
  if (isTypedInto(event.target)) {
    if (key === "Escape") table.screen.root.focus();
    return key === "Escape";
  }
  const menu = table.screen.dropdowns.find(({ isOpen }) => isOpen);
  if (menu && inMenu(menu, key)) return true;
  const { callout, reasoning } = table.stage;
  const page = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (page && table.screen.pane.reasons.turn(page)) return true;
  if (table.stage.study && onStudyKey(table, table.stage.study, key, event)) return true;
  if (key.startsWith("Arrow")) {
    if (event.target instanceof HTMLSelectElement && /Up|Down/.test(key)) return false;
    const step = key === "ArrowRight" || key === "ArrowDown" ? 1 : -1;
    if (/Up|Down/.test(key)) stepThroughChoices(table, step);
    else table.stepAlongHand(step, event.shiftKey);
    return true;
  }
  if (key === " ") return false;
  // A key held down must not play a move at each turn.
  if (event.repeat) return key !== "Tab";

  const offered = Object.keys(actionsOf(table.stage, table.selection)) as ActionId[];
  const action = offered.find((id) => ACTION_KEYS[id] === key);
  const [panel, arrangement] = [PANEL_KEYS[key], ARRANGEMENT_KEYS[key]];
  const reply = callout
    ? callout.replies[Number(key) - 1]?.command
    : reasoning && commandFor(key, reasoning);
  const { phrases } = table.screen;
  if (action) table.act(action);
  else if (key === SAY_KEY && !phrases.element.hidden) phrases.dropdown.open();
  else if (table.stage.linked && !table.stage.study && AIDS.includes(key)) return false;
  else if (arrangement) table.arrange(arrangement);
  else if (key === "U") table.undo();
  else if (reply) table.send(reply);
  else if (key === "Escape") table.select({ ...NOTHING, cursor: table.selection.cursor });
  else if (table.stage.study && key !== "?") return false;
  else if (table.stage.playout && (panel === "options" || key === "Y")) return false;
  else if (panel) table.open(panel);
  else if (key === "X") table.togglePractice();
  else if (key === "I") table.send({ action: "hint" });
  else if (key === "Y") table.send({ action: "high scores", page: 0 });
  else return false;
  return true;
}

function inMenu(menu: Dropdown, key: string): boolean {
  const step = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 }[key];
  if (step) menu.step(step);
  else if (!["Tab", "Shift", "Enter", " "].includes(key)) menu.close();
  return !!step || key === "Escape";
}

function inPanel(table: Table, key: string, event: KeyboardEvent): boolean {
  const { panels } = table.screen;
  // A click beside the panel can leave the focus on the table itself.
  if (key === "Tab" && event.target === table.screen.root) return panels.takeFocus();
  const typing = event.target instanceof HTMLSelectElement || isTypedInto(event.target);
  if (event.repeat || (typing && key !== "Escape")) return false;
  const panel = PANEL_KEYS[key];
  if (key === "N" && panels.name === "score" && table.stage.sheet?.result) {
    table.send(sameAgain(table.stage));
    panels.close();
  } else if (key === "Escape" || panel === panels.name) panels.leave();
  else if (!panel || table.stage.study || table.stage.playout) return false;
  else if (panels.leave()) table.open(panel);
  return true;
}

/** The knocker's melds while laying off; else the entries of the layout menu. */
function stepThroughChoices(table: Table, step: number): void {
  const { selection, screen } = table;
  const { round } = table.stage;
  if (isAsked(round, "layoff")) {
    const melds = screen.rows[THEM].filter((fan) => fan.isMeld);
    const meld = wrapped((selection.meld ?? (step > 0 ? -1 : 0)) + step, melds.length);
    if (melds.length === 0) return;
    table.select({ meld });
    screen.voice.say(`Meld ${faceUp(melds.slice(meld, meld + 1)).join(", ")}.`);
    return;
  }
  const layouts = chosenDiscard(round, selection)?.knocks ?? [];
  const layout = wrapped(selection.layout + step, layouts.length);
  const chosen = layouts[layout];
  if (!chosen) return;
  table.chooseLayout(layout);
  screen.voice.say(`${chosen.deadwood} deadwood, showing ${chosen.melds.join("; ")}.`);
}
