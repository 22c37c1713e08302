// Keeps a widget in touch with its kernel, however slowly the page loads it.
//
// anywidget gives a model two seconds to load its module. If the page is busy for longer, the
// module still loads and draws, but anywidget's handler rejects every message from then on. That
// handler only adds the wait to ipywidgets' own, so the cure is to put ipywidgets' handler back.

import type { AnyModel } from "@anywidget/types";

type Handler = (message: object) => Promise<void>;

/** The parts of ipywidgets' `WidgetModel` that anywidget's stand-in for it leaves out. */
export interface JupyterModel {
  /** Missing from a model that was saved with a notebook or exported to a page. */
  comm?: { on_msg(handler: Handler): void };
  comm_live: boolean;
  _handle_comm_msg: Handler;
}

/** The parts of Lab's widget manager that lead to the notebook's outputs. */
export interface LabManager {
  context?: { model: LabNotebook };
  restoredStatus: boolean;
  has_model(id: string): boolean;
  get_model(id: string): Promise<{ views?: object }>;
}

export interface LabNotebook {
  dirty: boolean;
  cells?: Iterable<{ outputs?: Outputs }>;
  getMetadata(key: string): unknown;
  setMetadata(key: string, value: object): void;
}

interface Outputs {
  length: number;
  get(index: number): { data: Record<string, { model_id?: string } | undefined>; toJSON(): object };
  set(index: number, output: object): void;
  add(output: object): void;
}

export const WIDGET_OUTPUT = "application/vnd.jupyter.widget-view+json";
// Lab looks for an output's model every 100 ms, so by then it has found it or given up.
const LAB_HAS_LOOKED_MS = 150;

/** Other hosts, such as marimo, have no such model and no time limit. */
export function jupyterModel(model: AnyModel): JupyterModel | undefined {
  if (!("comm_target_name" in Object(model.widget_manager))) return undefined;
  // Backbone's `set` returns the model itself, and with no attributes it changes nothing.
  return (model.set as unknown as (attributes: object) => JupyterModel | undefined)({});
}

export async function stayInTouch(model: AnyModel): Promise<void> {
  const jupyter = jupyterModel(model);
  const comm = jupyter?.comm;
  if (!comm) return;
  try {
    // ipywidgets ignores a message with no method, so only anywidget's wait can fail.
    await jupyter._handle_comm_msg({ content: { data: {} } });
  } catch {
    const ipywidgets = Object.getPrototypeOf(Object.getPrototypeOf(jupyter)) as JupyterModel;
    comm.on_msg(ipywidgets._handle_comm_msg.bind(jupyter));
  }
  // Always asked, since a reloading page also misses what is sent while it rebuilds its models.
  if (jupyter.comm_live) model.send({ request: "catch up" });
  setTimeout(() => void redrawAbandoned(model.widget_manager), LAB_HAS_LOOKED_MS);
}

/**
 * A reloading Lab also gives each output two seconds to find its model. After a stall it shows
 * "model not found" without looking again. Setting such an output afresh makes Lab draw it.
 */
async function redrawAbandoned(widgetManager: object): Promise<void> {
  const manager = widgetManager as LabManager;
  const notebook = manager.context?.model;
  // Until it has restored every model, Lab means to try again by itself.
  if (!notebook?.cells || !manager.restoredStatus) return;
  const shown = [...notebook.cells].flatMap(({ outputs }) =>
    Array.from({ length: outputs?.length ?? 0 }, (_, index) => {
      const output = outputs?.get(index);
      const redraw = () => output && outputs?.set(index, output.toJSON());
      return { id: output?.data[WIDGET_OUTPUT]?.model_id, redraw };
    }),
  );
  for (const id of new Set(shown.map((output) => output.id))) {
    if (!id || !manager.has_model(id)) continue;
    const { views } = await manager.get_model(id);
    const itsOutputs = shown.filter((output) => output.id === id);
    if (!views || Object.keys(views).length >= itsOutputs.length) continue;
    const { dirty } = notebook;
    for (const { redraw } of itsOutputs) redraw();
    notebook.dirty = dirty;
  }
}
