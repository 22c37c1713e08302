(() => {
  const NAME = "gin-widget-opener";
  const WIDGET_OUTPUT = "application/vnd.jupyter.widget-view+json";
  const STYLE = `
[data-gin-starting] :is(.gin-how-to-start, .jp-Notebook-footer) { display: none }
[data-gin-starting]::after {
  content: "Shuffling the cards\u2026";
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
  function codeToRun(path) {
    const text = document.getElementById("jupyter-config-data")?.textContent ?? "{}";
    const { ginOpeningCells } = JSON.parse(text);
    return ginOpeningCells?.[path] ?? [];
  }
  async function printedBy(kernel, code) {
    const request = kernel.requestExecute({ code, store_history: false, stop_on_error: false });
    let printed = "";
    request.onIOPub = ({ content }) => printed += content.text ?? "";
    await request.done;
    return printed;
  }
  async function preferInstalledModules(kernel) {
    await printedBy(kernel, '__import__("sys").path.sort(key=lambda folder: folder == "")');
  }
  async function liveWidgets(kernel) {
    const printed = await printedBy(kernel, 'print(*__import__("comm").get_comm_manager().comms)');
    return new Set(printed.match(/\S+/g));
  }
  function putUpSignpost(app, { context, node }) {
    const signpost = context.model.getMetadata("gin_signpost");
    if (!signpost) return;
    const { label: textContent, path } = signpost;
    const button = document.createElement("button");
    Object.assign(button, { className: "gin-signpost", textContent });
    button.addEventListener("click", () => void app.commands.execute("docmanager:open", { path }));
    node.querySelector(".jp-Toolbar-spacer")?.append(button);
  }
  async function start(app, panel) {
    const { context, sessionContext, node } = panel;
    await Promise.all([context.ready, panel.revealed]);
    const known = codeToRun(context.path);
    const ours = () => panel.content.widgets.filter(
      ({ model }) => model.type === "code" && known.includes(model.sharedModel.getSource())
    );
    if (ours().length === 0) return;
    node.toggleAttribute("data-gin-starting", true);
    try {
      await sessionContext.ready;
      putUpSignpost(app, panel);
      const kernel = sessionContext.session?.kernel;
      if (!kernel || panel.isDisposed) return;
      await preferInstalledModules(kernel);
      const alive = await liveWidgets(kernel);
      const isAlive = ({ model }) => model.outputs?.toJSON().some(({ data }) => alive.has(data?.[WIDGET_OUTPUT]?.model_id));
      const cells = ours().filter((cell) => !isAlive(cell));
      await Promise.all(
        cells.map((cell) => {
          const kind = cell.constructor;
          return kind.execute(cell, sessionContext);
        })
      );
      if (cells.length > 0) context.save().catch(console.error);
    } finally {
      node.toggleAttribute("data-gin-starting", false);
    }
  }
  const plugin = {
    id: `${NAME}:plugin`,
    autoStart: true,
    activate(app) {
      document.head.append(Object.assign(document.createElement("style"), { textContent: STYLE }));
      app.docRegistry.addWidgetExtension("Notebook", {
        createNew: (panel) => void start(app, panel).catch(console.error)
      });
    }
  };
  const host = window;
  (host._JUPYTERLAB ??= {})[NAME] = {
    init: () => void 0,
    get: () => Promise.resolve(() => ({ __esModule: true, default: plugin }))
  };
})();
