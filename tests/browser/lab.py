"""A private JupyterLab on the loopback address, and notebooks in it driven by Playwright."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import sync_playwright

from tests.browser.install import installed_chromium

KERNELSPEC = {"name": "python3", "display_name": "Python 3", "language": "python"}
_PRIVATE_FOLDERS = (
    *("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"),
    *(
        "JUPYTERLAB_SETTINGS_DIR",
        "JUPYTERLAB_WORKSPACES_DIR",
        "GIN_WIDGET_HOME",
        "XDG_CONFIG_HOME",
        "XDG_STATE_HOME",
    ),
)
_SETTINGS = {
    "apputils-extension/notification": {"checkForUpdates": False},
    "docmanager-extension/plugin": {"autosave": False},
}
# No widget meets these, and they cost time in each page load or at each message from the kernel.
_BYSTANDERS = [
    *(
        f"@jupyterlab/{name}-extension"
        for name in (
            *("audio", "celltags", "console", "csvviewer", "debugger", "extensionmanager", "help"),
            *("htmlviewer", "hub", "imageviewer", "lsp", "markdownviewer", "mermaid", "pdf"),
            *("metadataform", "pluginmanager", "running", "settingeditor", "terminal", "toc"),
            *("vega5", "video", "workspaces"),
        )
    ),
    "@jupyterlab/application-extension:faviconbusy",
    "@jupyterlab/apputils-extension:kernel-status",
    "@jupyterlab/notebook-extension:execution-indicator",
    "@jupyterlab/notebook-extension:export",
    "@jupyterlab/notebook-extension:kernel-status",
]
_OFFLINE_FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]
_PANEL = "jupyterapp.shell.currentWidget"
# With no GPU, a spinner takes a good part of a core from whatever it is waiting for.
_STOP_SPINNERS = """addEventListener("animationstart", ({ target }) => {
    if (target.closest(".gin")) return;
    for (const one of target.getAnimations({ subtree: true })) {
        if (one.effect.getTiming().iterations === Infinity) one.pause();
    }
})"""


@contextmanager
def chromium(*flags):
    with sync_playwright() as playwright:
        flags = [*_OFFLINE_FLAGS, *flags]
        yield playwright.chromium.launch(executable_path=installed_chromium(), args=flags)


def script(name):
    return shutil.which(name, path=Path(sys.executable).parent)


class Server:
    """A command that serves on a free port, with Jupyter folders of its own."""

    def __init__(self, folder, command_for_port):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.url, self._log = f"http://127.0.0.1:{self.port}", folder / "server.log"
        private = {name: str(folder / name) for name in _PRIVATE_FOLDERS}
        with self._log.open("wb") as log:
            command = command_for_port(self.port)
            options = {"stdout": log, "stderr": subprocess.STDOUT}
            self._server = subprocess.Popen(
                command, cwd=folder, env=os.environ | private, **options
            )

    def __enter__(self):
        deadline = time.monotonic() + 90
        while self._server.poll() is None and time.monotonic() < deadline:
            try:
                socket.create_connection(("127.0.0.1", self.port)).close()
                return self
            except OSError:
                time.sleep(0.1)
        self.__exit__()
        raise RuntimeError(f"The server did not start:\n{self._log.read_text(encoding='utf-8')}")

    def __exit__(self, *_):
        self._server.terminate()
        try:
            self._server.wait(20)
        except subprocess.TimeoutExpired:
            self._server.kill()


class Lab(Server):
    """Started by the product's own command."""

    def __init__(self, folder):
        self.root, self.token = folder / "notebooks", secrets.token_hex(16)
        self._page_config = folder / "JUPYTER_CONFIG_DIR/labconfig/page_config.json"
        for plugin, values in _SETTINGS.items():
            path = folder / f"JUPYTERLAB_SETTINGS_DIR/@jupyterlab/{plugin}.jupyterlab-settings"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(values), encoding="utf-8")
        super().__init__(
            folder,
            lambda port: [
                *(script("gin-widget"), self.root, "--", "--no-browser", "--ip=127.0.0.1"),
                *(f"--port={port}", f"--IdentityProvider.token={self.token}"),
                *("--ServerApp.port_retries=0", "--ServerApp.terminals_enabled=False"),
                *("--LabApp.expose_app_in_browser=True", "--LabApp.news_url=None"),
                "--LabApp.extension_manager=readonly",
                "--JupyterNotebookApp.expose_app_in_browser=True",
            ],
        )

    def trim(self):
        """The pages that load from now on leave out the extensions that no widget meets."""
        config = {"disabledExtensions": dict.fromkeys(_BYSTANDERS, True), "buildCheck": False}
        self._page_config.parent.mkdir(parents=True, exist_ok=True)
        self._page_config.write_text(json.dumps(config), encoding="utf-8")

    def untrim(self):
        self._page_config.unlink()

    def address(self, name):
        route = f"lab/workspaces/{secrets.token_hex(4)}/tree/{name}" if name else ""
        return f"{self.url}/{route}?token={self.token}"

    def api(self, path, method="GET"):
        headers = {"Authorization": f"token {self.token}"}
        request = urllib.request.Request(f"{self.url}/api/{path}", headers=headers, method=method)
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(request, timeout=30) as response:
            return json.loads(response.read() or "null")

    def write_notebook(self, cells=("", "", "")):
        """Cells are code, as text or ready made. Returns the notebook's name."""
        name = f"{secrets.token_hex(4)}.ipynb"
        made = [nbformat.v4.new_code_cell(c) if isinstance(c, str) else c for c in cells]
        notebook = nbformat.v4.new_notebook(cells=made, metadata={"kernelspec": KERNELSPEC})
        nbformat.write(notebook, self.root / name)
        return name


class Site(Server):
    """A JupyterLite site that has been built."""

    def __init__(self, folder, built):
        options = ["--bind", "127.0.0.1", "--directory", built]
        super().__init__(
            folder, lambda port: [sys.executable, "-m", "http.server", *options, str(port)]
        )

    def address(self, name):
        return f"{self.url}/{f'lab/index.html?path={name}' if name else 'start.html'}"


class Notebook:
    """One browser tab, which records what the kernel sends, page errors and outside requests.

    With no name, it opens whatever the server opens by default.
    """

    def __init__(self, lab, browser, name=None, init_script="", **context):
        self.lab, self.frames, self.errors, self.outside_requests = lab, [], [], []
        self.page = browser.new_page(**{"viewport": {"width": 1280, "height": 900}, **context})
        self.page.set_default_timeout(int(os.environ.get("GIN_TEST_PATIENCE_MS", 30_000)))
        self.page.add_init_script(_STOP_SPINNERS)
        self.page.add_init_script(init_script)
        self.page.on("websocket", lambda link: link.on("framereceived", self._record_frame))
        self.page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))
        self.page.on("request", self._record_request)
        self.page.goto(lab.address(name))
        self.wait_for_kernel()

    def _record_frame(self, frame):
        self.frames.append(frame if isinstance(frame, bytes) else frame.encode())

    def _record_request(self, request):
        if not request.url.startswith((self.lab.url, "blob:", "data:")):
            self.outside_requests.append(request.url)

    def wait_for_kernel(self):
        self.page.wait_for_function(
            f"""() => {{
                const kernel = window.{_PANEL.replace(".", "?.")}?.sessionContext?.session?.kernel;
                return kernel?.connectionStatus === "connected" && kernel.status === "idle"
                    && !document.querySelector("#jupyterlab-splash");
            }}""",
            polling=50,  # and not at each frame, which would have the browser draw them all
            timeout=90_000,
        )

    def panel(self, expression):
        """Evaluate something on Lab's notebook panel, like "content.widgets.length"."""
        return self.page.evaluate(f"{_PANEL}.{expression}")

    def command(self, name, **arguments):
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments])

    def close_sidebar(self):
        self.page.evaluate("jupyterapp.shell.collapseLeft()")

    def open_sidebar(self):
        self.page.evaluate("jupyterapp.shell.expandLeft()")

    def use_phone(self, height=740):
        """A window of 360 px, which leaves a widget 244 px."""
        self.close_sidebar()
        self.page.set_viewport_size({"width": 360, "height": height})

    def use_theme(self, theme):
        name = f"JupyterLab {theme}"
        in_theme = self.page.locator(f'body[data-jp-theme-name="{name}"]')
        if not in_theme.count():
            self.command("apputils:change-theme", theme=name)
            in_theme.wait_for(state="attached")
            self.wait_for_kernel()

    def run(self, cell, code=None):
        """Run a cell to its end, after typing new code into it if that is given."""
        if code is not None:
            self.panel(f"content.model.cells.get({cell}).sharedModel.setSource({json.dumps(code)})")
        self.panel(f"content.activeCellIndex = {cell}")
        self.command("notebook:run-cell")

    def python(self, code):
        """Run code in the kernel outside any cell, and return what it prints."""
        printed, error = self.page.evaluate(
            f"""async (code) => {{
                let printed = "";
                const run = {_PANEL}.sessionContext.session.kernel.requestExecute({{ code }});
                run.onIOPub = (message) => {{ printed += message.content.text ?? "" }};
                const late = new Promise((_, fail) => setTimeout(fail, 240_000, "Kernel hung."));
                const {{ ename, evalue }} = (await Promise.race([run.done, late])).content;
                return [printed.trim(), ename && `${{ename}}: ${{evalue}}`];
            }}""",
            code,
        )
        if error:
            raise RuntimeError(error)
        return printed

    def reload(self):
        self.command("docmanager:save")
        self.page.reload()
        self.wait_for_kernel()

    @contextmanager
    def reading(self, cells):
        """Open another notebook, untrusted and with no kernel, and yield its outputs."""
        no_kernel = {"shouldStart": False, "canStart": False}
        name = self.lab.write_notebook(cells)
        self.command("docmanager:open", path=name, kernelPreference=no_kernel)
        self.page.wait_for_function(f"{_PANEL}.context.path === {name!r}")
        try:
            yield self.page.locator(f"[id={self.panel('id')!r}] .jp-OutputArea")
        finally:
            self.panel("dispose()")
            self.wait_for_kernel()

    def close(self):
        """The kernel stops after the page lets go of it, or Lab would ask for another."""
        session = self.panel("sessionContext.session?.id")
        self.page.context.close()
        if session:
            self.lab.api(f"sessions/{session}", "DELETE")
