"""The Python that runs in a pupil's browser: Pyodide, with a wheel for all that we import."""

import hashlib
import json
import shutil
import sys
import zipfile
from importlib import metadata
from pathlib import Path
from typing import Any

from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import gin_widget
from gin_widget.cli.site.tools import run
from gin_widget.files import is_clutter

# What the kernel itself imports as it starts.
_KERNEL_NEEDS = ("ipython", "comm", "jedi")
# The site is the JupyterLab, and these serve only its front end.
_NOT_IN_THE_KERNEL = {"jupyterlab", "jupyterlab-widgets", "widgetsnbextension"}
_IN_THE_BROWSER = {"sys_platform": "emscripten", "platform_system": "Emscripten", "extra": ""}
_NETWORK = "Check that this computer is online."


def add_python(npm: str, work: Path, pyodide: Path) -> None:
    """Put Pyodide in a folder. Its list of packages becomes ours, so that an import loads them."""
    run(
        f"npm could not download Pyodide, which runs Python in a browser. {_NETWORK}",
        *(npm, "install", "--ignore-scripts", "--prefix", work, f"pyodide@{PYODIDE_VERSION}"),
        folder=work,
    )
    shutil.copytree(work / "node_modules/pyodide", pyodide)
    lock_file = pyodide / "pyodide-lock.json"
    lock = json.loads(lock_file.read_text(encoding="utf-8"))
    needs = {name: _needs(name) for name in ("gin-widget", *_KERNEL_NEEDS)}
    _download_wheels(set(_KERNEL_NEEDS).union(*needs.values()), lock["info"], pyodide)
    write_own_wheel(pyodide)
    entries = (_entry(wheel, needs) for wheel in pyodide.glob("*.whl"))
    lock["packages"] = {entry["name"]: entry for entry in entries}
    lock_file.write_text(json.dumps(lock), encoding="utf-8")


def _needs(package: str) -> set[str]:
    """Return all that an installed package needs in a browser, directly or not."""
    requirements = map(Requirement, metadata.requires(package) or [])
    wanted = (one for one in requirements if not one.marker or one.marker.evaluate(_IN_THE_BROWSER))
    direct = {str(canonicalize_name(one.name)) for one in wanted} - _NOT_IN_THE_KERNEL
    return direct.union(*map(_needs, direct))


def _download_wheels(packages: set[str], pyodide: dict[str, str], folder: Path) -> None:
    pinned = {name: f"{name}=={metadata.version(name)}" for name in sorted(packages - {"numpy"})}
    failure = f"pip could not download the libraries for the browser. {_NETWORK}"
    download = (sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:")
    # It has no wheel for the browser, but any other holds a version in plain Python too.
    run(failure, *download, pinned.pop("markupsafe"), folder=folder)
    target = (
        f"--python-version={pyodide['python']}",
        f"--platform=pyemscripten_{pyodide['abi_version']}_wasm32",
    )
    run(failure, *download, "--pre", *target, "numpy", "micropip", *pinned.values(), folder=folder)


def write_own_wheel(folder: Path) -> Path:
    """Pack the package that is running, since a teacher has no checkout to build it from."""
    package, stem = Path(gin_widget.__file__).parent, f"gin_widget-{gin_widget.__version__}"
    path = folder / f"{stem}-py3-none-any.whl"
    about = {
        "METADATA": metadata.distribution("gin-widget").read_text("METADATA") or "",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "RECORD": "",
    }
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as wheel:
        for file in sorted(package.rglob("*")):
            name = file.relative_to(package.parent)
            if file.is_file() and not any(map(is_clutter, name.parts)):
                wheel.write(file, name)
        for title, text in about.items():
            wheel.writestr(f"{stem}.dist-info/{title}", text)
    return path


def _entry(wheel: Path, needs: dict[str, set[str]]) -> dict[str, Any]:
    name, version = wheel.name.split("-")[:2]
    with zipfile.ZipFile(wheel) as archive:
        top_level = {path.split("/")[0].removesuffix(".py") for path in archive.namelist()}
    return {
        "name": canonicalize_name(name),
        "version": version,
        "file_name": wheel.name,
        "install_dir": "site",
        "package_type": "package",
        "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest(),
        "imports": sorted(filter(str.isidentifier, top_level)),
        "depends": sorted(needs.get(canonicalize_name(name), ())),
    }
