"""The `site` command. The site that it builds needs no network beyond its own files."""

import json
import shutil
import sys
import tempfile
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import quote

from gin_widget.cli.launch import FIRST_NOTEBOOK, copy_notebooks
from gin_widget.cli.opener import OPENER, notebooks_in, opener_settings
from gin_widget.cli.site.contents import Contents, contents_of
from gin_widget.cli.site.output import FIRST_PAGE, check_output, put_site
from gin_widget.cli.site.tools import run
from gin_widget.engine.errors import GinError
from gin_widget.extras import require

# Only these, since JupyterLite would sweep in every extension that a teacher has installed.
_EXTENSIONS = (
    "anywidget",
    "@jupyter-widgets/jupyterlab-manager",
    "@jupyterlite/pyodide-kernel-extension",
)
_SETTINGS = {
    "appName": "Gin Rummy",
    "exposeAppInBrowser": True,
    "litePluginSettings": {
        "@jupyterlite/pyodide-kernel-extension:kernel": {"disablePyPIFallback": True}
    },
}
_REDIRECT = (
    '<!doctype html><title>Gin Rummy</title><meta http-equiv="refresh" '
    f'content="0; url=lab/index.html?path={FIRST_NOTEBOOK}">'
)


def build_site(folder: Path | None, output: Path) -> None:
    """Build the course, with the notebooks in a folder, and say what is published."""
    contents = contents_of(folder) if folder else Contents()
    check_output(output)
    if find_spec("pip") is None:
        raise GinError("Building a site needs pip. To install it, run: python -m ensurepip")
    for library in ("jupyterlite_core", "jupyterlite_pyodide_kernel"):
        require(library, extra="site")
    if not (npm := shutil.which("npm")):
        raise GinError(
            "Building a site needs the npm command, which downloads Python for the browser. "
            "Install Node.js, which includes npm, and try again."
        )
    for name in sorted(contents.files):
        print(f"Publishing {name}")
    for name, reason in sorted(contents.left_out.items()):
        print(f"Leaving out {name}: {reason}.")
    print("Downloading Python for the browser, and building the site.", flush=True)
    with tempfile.TemporaryDirectory() as work:
        put_site(_built(npm, Path(work), contents.files), output)
    print(f"The site is in {output}. Put that folder on any web host, and hand out a link to:")
    print(f"  {FIRST_PAGE}  (the course)")
    for name in sorted(name for name in contents.files if name.endswith(".ipynb")):
        print(f"  lab/index.html?path={quote(name)}")


def _built(npm: str, work: Path, files: Mapping[str, bytes]) -> Path:
    from jupyter_core.paths import jupyter_path
    from nbformat import read

    from gin_widget.cli.site.python import add_python

    source, site = work / "source", work / "site"
    add_python(npm, work, source / "static/pyodide")  # where JupyterLite looks for a copy to serve
    copy_notebooks(source / "files")
    # JupyterLite shows commas in a stored picture whose text is saved as a list of lines.
    for path in notebooks_in(source / "files"):
        path.write_text(json.dumps(read(path, as_version=4)), encoding="utf-8")
    for name, data in files.items():
        (source / "files" / name).parent.mkdir(parents=True, exist_ok=True)
        (source / "files" / name).write_bytes(data)
    settings = json.dumps({"jupyter-config-data": _SETTINGS | opener_settings(source / "files")})
    (source / "jupyter-lite.json").write_text(settings, encoding="utf-8")
    options = ["--apps=lab", "--no-sourcemaps", "--ignore-sys-prefix", f"--output-dir={site}"]
    options.append(f"--LiteBuildConfig.federated_extensions={OPENER}")
    for name in _EXTENSIONS:
        if not (found := [*filter(Path.is_dir, map(Path, jupyter_path("labextensions", name)))]):
            raise GinError(f"JupyterLab's extension {name} is missing from this installation.")
        options.append(f"--LiteBuildConfig.federated_extensions={found[0]}")
    build = (sys.executable, "-m", "jupyterlite_core", "build", *options)
    run("JupyterLite could not build the site.", *build, folder=source)
    # JupyterLite reads its settings through index.html, so the link to hand out is another page.
    (site / FIRST_PAGE).write_text(_REDIRECT, encoding="utf-8")
    return site
