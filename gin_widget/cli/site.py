"""Builds a JupyterLite site with the course, which needs no network beyond its own files.

Run from a checkout, with npm on the path: python -m gin_widget.cli.site OUTPUT
"""

import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from importlib import metadata
from pathlib import Path

from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from gin_widget.cli.launch import FIRST_NOTEBOOK, copy_notebooks

# What the kernel itself imports as it starts.
_KERNEL_NEEDS = ("ipython", "comm", "jedi")
# The site is the JupyterLab, and these serve only its front end.
_NOT_IN_THE_KERNEL = {"jupyterlab", "jupyterlab-widgets", "widgetsnbextension"}
# Their Lab extensions are swept into the site if they happen to be installed.
_OTHER_HOSTS = ["@jupyter-notebook/lab-extension", "@voila-dashboards/jupyterlab-preview"]
_IN_THE_BROWSER = {"sys_platform": "emscripten", "platform_system": "Emscripten", "extra": ""}
_REDIRECT = (
    '<!doctype html><title>Gin Rummy</title><meta http-equiv="refresh" '
    f'content="0; url=lab/index.html?path={FIRST_NOTEBOOK}">'
)


def _run(*command: str | Path, folder: Path) -> None:
    subprocess.run(command, cwd=folder, check=True)


def _needs(package: str) -> set[str]:
    """All that an installed package needs in a browser, directly or not."""
    requirements = map(Requirement, metadata.requires(package) or [])
    wanted = (one for one in requirements if not one.marker or one.marker.evaluate(_IN_THE_BROWSER))
    direct = {str(canonicalize_name(one.name)) for one in wanted} - _NOT_IN_THE_KERNEL
    return direct.union(*map(_needs, direct))


def _fetch_pyodide(work: Path) -> Path:
    _run(
        shutil.which("npm") or "npm",
        "install",
        "--prefix",
        work,
        f"pyodide@{PYODIDE_VERSION}",
        folder=work,
    )
    # Where JupyterLite looks for a copy to serve.
    return Path(shutil.copytree(work / "node_modules/pyodide", work / "source/static/pyodide"))


def _add_packages(pyodide: Path) -> None:
    """Pyodide's list of packages is replaced by ours, so that `import gin_widget` loads them."""
    lock_file = pyodide / "pyodide-lock.json"
    lock = json.loads(lock_file.read_text(encoding="utf-8"))
    needs = {name: _needs(name) for name in ("gin-widget", *_KERNEL_NEEDS)}
    others = set(_KERNEL_NEEDS).union(*needs.values()) - {"numpy"}
    # It has no wheel for the browser, but any other holds a version in plain Python too.
    others.remove("markupsafe")
    target = [
        "--python-version",
        lock["info"]["python"],
        "--platform",
        f"pyemscripten_{lock['info']['abi_version']}_wasm32",
    ]
    pinned = [f"{name}=={metadata.version(name)}" for name in sorted(others)]
    pip = (sys.executable, "-m", "pip", "--quiet")
    _run(
        *pip,
        "download",
        "--no-deps",
        "--pre",
        "--only-binary=:all:",
        *target,
        "numpy",
        "micropip",
        *pinned,
        folder=pyodide,
    )
    _run(
        *pip,
        "download",
        "--no-deps",
        f"markupsafe=={metadata.version('markupsafe')}",
        folder=pyodide,
    )
    _run(*pip, "wheel", "--no-deps", Path(__file__).parents[2], folder=pyodide)
    lock["packages"] = {}
    for wheel in pyodide.glob("*.whl"):
        name, version = wheel.name.split("-")[:2]
        with zipfile.ZipFile(wheel) as archive:
            top_level = {path.split("/")[0].removesuffix(".py") for path in archive.namelist()}
        lock["packages"][canonicalize_name(name)] = {
            "name": canonicalize_name(name),
            "version": version,
            "file_name": wheel.name,
            "install_dir": "site",
            "package_type": "package",
            "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest(),
            "imports": sorted(filter(str.isidentifier, top_level)),
            "depends": sorted(needs.get(canonicalize_name(name), ())),
        }
    lock_file.write_text(json.dumps(lock), encoding="utf-8")


def build_site(output: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        pyodide, source = _fetch_pyodide(work), work / "source"
        _add_packages(pyodide)
        copy_notebooks(source / "files")
        kernel = {"@jupyterlite/pyodide-kernel-extension:kernel": {"disablePyPIFallback": True}}
        settings = {
            "appName": "Gin Rummy",
            "exposeAppInBrowser": True,
            "litePluginSettings": kernel,
            "disabledExtensions": _OTHER_HOSTS,
        }
        (source / "jupyter-lite.json").write_text(
            json.dumps({"jupyter-config-data": settings}), encoding="utf-8"
        )
        options = ["--apps", "lab", "--no-sourcemaps", "--output-dir", str(work / "site")]
        _run(sys.executable, "-m", "jupyterlite_core", "build", *options, folder=source)
        # JupyterLite reads its settings through index.html, so the link to hand out is another.
        (work / "site" / "start.html").write_text(_REDIRECT, encoding="utf-8")
        shutil.copytree(work / "site", output, dirs_exist_ok=True)


if __name__ == "__main__":
    build_site(Path(sys.argv[1]).resolve())
    print(f"Put {sys.argv[1]} on any static web host, and hand out the link to its start.html.")
