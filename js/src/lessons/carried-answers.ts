// Keeps an exercise's answers in its notebook's outputs, which are what Jupyter saves.
//
// The kernel updates the output under an exercise itself. But Lab forgets where to put such updates
// when its page is reloaded, and an exercise in a box or an Output widget has no output of its own.

import type { AnyModel } from "@anywidget/types";
import { type LabManager, type LabNotebook, WIDGET_OUTPUT } from "../jupyter";

// coaching/classroom/notebooks.py reads these two.
const ANSWERS = "application/vnd.gin-widget.answers";
const LAST_ANSWERED = "gin_last_answered";
// Marks the output of an exercise that has no picture.
const OWNER = "application/vnd.gin-widget.owner";

/** It is empty for a widget that asks nothing. */
interface Carried {
  widget?: string;
  answers?: string;
  writer?: string;
  date?: string;
}

/** Returns a function that stops it. */
export function keepAnswersInNotebook(model: AnyModel, el: HTMLElement): () => void {
  const keep = () => {
    const carried = model.get("_carried") as Carried | undefined;
    const notebook = (Object(model.widget_manager) as Partial<LabManager>).context?.model;
    if (!notebook?.cells || !carried?.answers) return;
    stamp(notebook, carried);
    if (updateOutputs(notebook, carried)) return;
    const cell = el.closest<HTMLElement>(".jp-Cell")?.dataset.windowedListIndex;
    const data = { "text/plain": "", [OWNER]: carried.widget, [ANSWERS]: carried.answers };
    [...notebook.cells][Number(cell)]?.outputs?.add(output(data));
  };
  // A view is made before it is put in its cell, and gets a size when it is.
  const placing = new ResizeObserver(keep);
  placing.observe(el);
  model.on("change:_carried", keep);
  return () => {
    placing.disconnect();
    model.off("change:_carried", keep);
  };
}

/** Running a cell wipes its outputs but not this, so every copy shows where it was handed out. */
function stamp(notebook: LabNotebook, { writer, date }: Carried): void {
  const stamps = Object(notebook.getMetadata(LAST_ANSWERED)) as Record<string, string>;
  if (writer && date && date > (stamps[writer] ?? ""))
    notebook.setMetadata(LAST_ANSWERED, { ...stamps, [writer]: date });
}

/** Returns whether the exercise has an output in the notebook. */
function updateOutputs(notebook: LabNotebook, { widget, answers }: Carried): boolean {
  let hasOutput = false;
  for (const { outputs } of notebook.cells ?? []) {
    for (let at = 0; outputs && at < outputs.length; at++) {
      const isWidget = (index: number) =>
        index >= 0 && outputs.get(index).data[WIDGET_OUTPUT]?.model_id === widget;
      const data: Record<string, unknown> = outputs.get(at).data;
      const isItsOwn = ANSWERS in data && (isWidget(at - 1) || data[OWNER] === widget);
      if (isItsOwn && data[ANSWERS] !== answers)
        outputs.set(at, output({ ...data, [ANSWERS]: answers }));
      hasOutput ||= isItsOwn || isWidget(at);
    }
  }
  return hasOutput;
}

function output(data: object): object {
  return { output_type: "display_data", data, metadata: {} };
}
