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
}
