// The keys that mean something else in a study than at the table.

import type { Table } from "../table/table";
import type { Way } from "../basics";
import type { StudyScene } from "../protocol";

const WAYS: Record<string, Way | undefined> = {
  Home: "start",
  ArrowLeft: "back",
  ArrowRight: "on",
  End: "end",
};

/** Returns whether the key was one of them. */
export function onStudyKey(
  table: Table,
  { here, rounds }: StudyScene,
  key: string,
  event: KeyboardEvent,
): boolean {
  if (key === "Y") {
    table.send({ action: "redo" });
    return true;
  }
  if (!here || event.target instanceof HTMLSelectElement) return false;
  const way = WAYS[key];
  const number = here.round + (key === "[" ? -1 : 1);
  const { cursor } = table.selection;
  if (way) table.send({ action: "go", way });
  else if (key === "[" || key === "]") {
    if (number >= 1 && number <= rounds) table.send({ action: "round", number });
  } else if (key === "," || key === ".") table.stepAlongHand(key === "," ? -1 : 1);
  else if (key === "C") table.screen.pane.startComment();
  else if (key === "H" && cursor) table.highlight(cursor);
  else return false;
  return true;
}
