// A JupyterLab extension that runs a lesson, or the start page, as soon as it is opened.
//
// Opening a notebook must never run a stranger's code. So a cell is run only if the page's settings
// list its very code, under its notebook's path. cli/opener.py makes that list.

interface Cell {
  model: {
    type: string;
    sharedModel: { getSource(): string };
    outputs?: { toJSON(): { data?: Record<string, { model_id?: string } | undefined> }[] };
  };
}

interface Kernel {
  requestExecute(content: object): {
    onIOPub: (message: { content: { text?: string } }) => void;
    done: Promise<unknown>;
  };
}

interface Panel {
  node: HTMLElement;
  isDisposed: boolean;
  revealed: Promise<void>;
  context: {
    path: string;
    ready: Promise<void>;
    save(): Promise<void>;
    model: { getMetadata(key: string): unknown };
  };
  content: { widgets: Cell[] };
  sessionContext: { ready: Promise<void>; session: { kernel: Kernel | null } | null };
}

interface App {
  commands: { execute(command: string, details: object): Promise<unknown> };
  docRegistry: { addWidgetExtension(kind: string, extension: object): void };
}

const NAME = "gin-widget-opener";
const WIDGET_OUTPUT = "application/vnd.jupyter.widget-view+json";
const STYLE = `
[data-gin-starting] :is(.gin-how-to-start, .jp-Notebook-footer) { display: none }
[data-gin-starting]::after {
  content: "Shuffling the cards…";
  position: absolute; top: 45%; left: 50%; translate: -50%; z-index: 10;
  padding: 10px 20px; border-radius: 20px; background: #17724d; color: #fff;
  font: 600 15px var(--jp-ui-font-family); white-space: nowrap;
}
.gin-signpost {
  margin: 2px 0 0 24px; padding: 0 12px; height: 24px; border: 0; border-radius: 12px;
  background: #17724d; color: #fff; font: 600 13px var(--jp-ui-font-family);
  max-width: calc(100% - 24px); overflow: hidden; white-space: nowrap; cursor: pointer;
}
.jp-Toolbar-spacer:has(.gin-signpost) { position: relative; overflow: hidden }
.jp-Toolbar-spacer > .gin-signpost { position: absolute }`;

function codeToRun(path: string): string[] {
  const text = document.getElementById("jupyter-config-data")?.textContent ?? "{}";
  const { ginOpeningCells } = JSON.parse(text) as { ginOpeningCells?: Record<string, string[]> };
  return ginOpeningCells?.[path] ?? [];
}

async function printedBy(kernel: Kernel, code: string): Promise<string> {
  const request = kernel.requestExecute({ code, store_history: false, stop_on_error: false });
  let printed = "";
  request.onIOPub = ({ content }) => (printed += content.text ?? "");
  await request.done;
  return printed;
}

/** Python looks in the notebook's folder first, where a stranger's gin_widget.py could be. */
async function preferInstalledModules(kernel: Kernel): Promise<void> {
  await printedBy(kernel, '__import__("sys").path.sort(key=lambda folder: folder == "")');
}

/** Jupyter has a request for this, but JupyterLite never answers it. */
async function liveWidgets(kernel: Kernel): Promise<Set<string | undefined>> {
  const printed = await printedBy(kernel, 'print(*__import__("comm").get_comm_manager().comms)');
  return new Set(printed.match(/\S+/g));
}

/** On a laptop the table fills the page, so the way to the first lesson goes in the toolbar. */
function putUpSignpost(app: App, { context, node }: Panel): void {
  const signpost = context.model.getMetadata("gin_signpost") as Record<string, string> | undefined;
  if (!signpost) return;
  const { label: textContent, path } = signpost;
  const button = document.createElement("button");
  Object.assign(button, { className: "gin-signpost", textContent });
  button.addEventListener("click", () => void app.commands.execute("docmanager:open", { path }));
  node.querySelector(".jp-Toolbar-spacer")?.append(button);
}

async function start(app: App, panel: Panel): Promise<void> {
  const { context, sessionContext, node } = panel;
  await Promise.all([context.ready, panel.revealed]);
  const known = codeToRun(context.path);
  const ours = () =>
    panel.content.widgets.filter(
      ({ model }) => model.type === "code" && known.includes(model.sharedModel.getSource()),
    );
  if (ours().length === 0) return;
  node.toggleAttribute("data-gin-starting", true);
  try {
    await sessionContext.ready;
    putUpSignpost(app, panel);
    const kernel = sessionContext.session?.kernel;
    if (!kernel || panel.isDisposed) return;
    await preferInstalledModules(kernel);
    // After a reload the kernel may still have a match going, which a second run would replace.
    const alive = await liveWidgets(kernel);
    const isAlive = ({ model }: Cell) =>
      model.outputs?.toJSON().some(({ data }) => alive.has(data?.[WIDGET_OUTPUT]?.model_id));
    const cells = ours().filter((cell) => !isAlive(cell));
    // Lab's own commands would also scroll to the cell, and act on whichever tab is in front.
    await Promise.all(
      cells.map((cell) => {
        const kind = cell.constructor as unknown as {
          execute(cell: Cell, session: object): Promise<unknown>;
        };
        return kind.execute(cell, sessionContext);
      }),
    );
    // So that a reload finds these widgets again. The cards are dealt, so nobody waits for it.
    if (cells.length > 0) context.save().catch(console.error);
  } finally {
    node.toggleAttribute("data-gin-starting", false);
  }
}

const plugin = {
  id: `${NAME}:plugin`,
  autoStart: true,
  activate(app: App) {
    document.head.append(Object.assign(document.createElement("style"), { textContent: STYLE }));
    app.docRegistry.addWidgetExtension("Notebook", {
      createNew: (panel: Panel) => void start(app, panel).catch(console.error),
    });
  },
};

// This is all that Lab asks of a prebuilt extension that imports nothing from it.
const host = window as unknown as { _JUPYTERLAB?: Record<string, object> };
(host._JUPYTERLAB ??= {})[NAME] = {
  init: () => undefined,
  get: () => Promise.resolve(() => ({ __esModule: true, default: plugin })),
};
