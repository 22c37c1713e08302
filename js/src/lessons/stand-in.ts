// Keeps an exercise's still picture current, since that is what a saved notebook carries.
//
// The kernel updates that output itself. But Lab forgets where to put such updates when its page
// is reloaded, and a pupil who then went on answering would hand in only the earlier answers.

import { type LabManager, WIDGET_OUTPUT } from "../jupyter";
import type { Model } from "../link";

const ANSWERS = "application/vnd.gin-widget.answers";
// Marks the output of an exercise that is inside a box, and so has no picture next to it.
const OWNER = "application/vnd.gin-widget.owner";

interface Update {
  widget?: string;
  standIn?: Record<string, string>;
}

/** Returns a function that stops it. */
export function keepStandInCurrent(model: Model): () => void {
  const update = ({ widget, standIn }: Update) => {
    if (!standIn) return;
    const manager = model.widget_manager as unknown as Partial<LabManager> | undefined;
    for (const { outputs } of manager?.context?.model.cells ?? []) {
      for (let at = 0; outputs && at < outputs.length; at++) {
        const data: Record<string, unknown> = outputs.get(at).data;
        const isItsOwn = widget
          ? at > 0 && outputs.get(at - 1).data[WIDGET_OUTPUT]?.model_id === widget
          : data[OWNER] === standIn[OWNER];
        if (isItsOwn && ANSWERS in data && data[ANSWERS] !== standIn[ANSWERS])
          outputs.set(at, { output_type: "display_data", data: standIn, metadata: {} });
      }
    }
  };
  model.on("msg:custom", update);
  return () => model.off("msg:custom", update);
}
