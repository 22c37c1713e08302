"""Chooses which of a teacher's files to publish. Anyone with the link can read a site's files."""

import json
import posixpath
import re
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import unquote

from gin_widget.cli.launch import shipped_notebooks
from gin_widget.cli.site.output import is_site
from gin_widget.coaching.classroom.hand_in import Paper
from gin_widget.coaching.classroom.notebooks import (
    LAST_ANSWERED,
    joined,
    papers_in_notebook,
    read_notebook,
)
from gin_widget.coaching.classroom.senders import account_in
from gin_widget.engine.errors import GinError
from gin_widget.files import decoded, files_at, read_bytes
from gin_widget.storage.folder_id import folder_id

# Not texts, pages or zips, which is what hand-ins and answer keys are.
_MATERIAL = (".py", ".gin", ".csv", ".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".pdf")
_WIDGET = "application/vnd.jupyter.widget-view+json"
# With the kernel of the teacher's computer, a pupil might be asked to choose one.
_KERNEL = {
    "kernelspec": {"name": "python", "display_name": "Python (Pyodide)", "language": "python"},
    "language_info": {"name": "python"},
}
_NBGRADERS_HAND_INS = ("submitted/", "autograded/")


@dataclass
class Contents:
    """What becomes of a teacher's folder.

    Attributes:
        files: The files to publish, by their paths in the site.
        left_out: The reason for each file or subfolder that is not published.
    """

    files: dict[str, bytes] = field(default_factory=dict)
    left_out: dict[str, str] = field(default_factory=dict)


def contents_of(folder: Path) -> Contents:
    """Choose the notebooks and the files that they name, but nothing that a pupil handed in."""
    if not folder.is_dir():
        raise GinError(f"There is no folder {folder}. Name the folder that holds your notebooks.")
    if any(map(is_site, (folder, *folder.parents))):
        raise GinError(f"{folder} is part of a site. Name the folder that holds your notebooks.")
    paths = {
        path.relative_to(folder).as_posix(): path
        for path in files_at(folder)
        if not any(is_site(folder / parent) for parent in path.relative_to(folder).parents)
    }
    contents, notebooks = Contents(), dict[str, dict[str, Any]]()
    for name in [name for name in paths if name.lower().endswith(".ipynb")]:
        try:
            notebooks[name] = read_notebook(decoded(read_bytes(paths.pop(name)), checked=False))
        except GinError:
            contents.left_out[name] = "it cannot be read as a notebook"
    handed_in = _folders_with_hand_ins(notebooks)
    contents.left_out |= dict.fromkeys(handed_in, "it holds notebooks that pupils handed in")
    texts = {}
    for name, notebook in notebooks.items():
        if name.startswith(handed_in) or _is_the_courses(name, notebook):
            continue
        if reason := _why_private(notebook):
            contents.left_out[name] = reason
        else:
            contents.files[name] = json.dumps(_for_pupils(notebook), indent=1).encode()
            texts[name] = "\n".join(_sources(notebook))
    others = {name: path for name, path in paths.items() if not name.startswith(handed_in)}
    _add_material(contents, texts, others)
    return contents


def _folders_with_hand_ins(notebooks: dict[str, dict[str, Any]]) -> tuple[str, ...]:
    """The whole folder is meant, since a notebook with no answers may still bear a pupil's name."""
    here, folders = folder_id(), []
    for name, notebook in notebooks.items():
        papers = (one for one in papers_in_notebook(notebook) if isinstance(one, Paper))
        is_handed_in = account_in(name) or name.startswith(_NBGRADERS_HAND_INS)
        if is_handed_in or any(paper.writer != here for paper in papers):
            if "/" not in name:
                raise GinError(
                    f"{name} seems to be a pupil's work, so nothing was built. Move what pupils "
                    "handed in to another folder. If the notebook is your own, and you answered "
                    "it on another computer, clear its outputs and save it."
                )
            folders.append(name.partition("/")[0] + "/")
    return tuple(dict.fromkeys(folders))


def _why_private(notebook: dict[str, Any]) -> str:
    code = "\n".join(_sources(notebook, "code"))
    if re.search(r"\b(class_results|standings)\s*\(", code):
        return "it shows the results of a class"
    if re.search(r"(\bgin(_widget)?\.|(?<![\w.]))(classroom|invite|join)\s*\(", code):
        return "it may show the link to a live game, and who is playing"
    # In the copy that nbgrader makes for pupils, each answer's cell says where the answer goes.
    has_solution = any(
        cell.get("metadata", {}).get("nbgrader", {}).get("solution")
        and not re.search("YOUR (CODE|ANSWER) HERE", joined(cell.get("source", "")))
        for cell in notebook["cells"]
    )
    if has_solution or re.search("BEGIN (SOLUTION|HIDDEN TESTS)", code):
        return "it holds nbgrader's solutions or hidden tests"
    return ""


def _sources(notebook: dict[str, Any], kind: str = "") -> list[str]:
    cells = (cell for cell in notebook["cells"] if kind in ("", cell.get("cell_type")))
    return [joined(cell.get("source", "")) for cell in cells]


def _is_the_courses(name: str, notebook: dict[str, Any]) -> bool:
    """Whether it is one of ours that has at most been run. Every site has a fresh copy of those."""
    ours = shipped_notebooks() / name
    return ours.is_file() and _sources(json.loads(read_bytes(ours))) == _sources(notebook)


def _for_pupils(notebook: dict[str, Any]) -> dict[str, Any]:
    """Take out the teacher's own answers, and the widgets, which die with their kernel."""
    notebook["metadata"] = notebook.get("metadata", {}) | _KERNEL
    for key in ("widgets", LAST_ANSWERED):
        notebook["metadata"].pop(key, None)
    for cell in notebook["cells"]:
        if list(papers_in_notebook({"cells": [cell]})) and "outputs" in cell:
            cell["outputs"] = []
        for output in cell.get("outputs", ()):
            output.get("data", {}).pop(_WIDGET, None)
    return notebook


def _add_material(contents: Contents, texts: dict[str, str], others: dict[str, Path]) -> None:
    """Publish each file that a published notebook or module names."""
    while texts:
        user, text = texts.popitem()
        for name in [name for name in others if _is_named(name, user, unquote(text))]:
            if name.lower().endswith(_MATERIAL):
                contents.files[name] = data = read_bytes(others.pop(name))
                if name.endswith(".py"):
                    texts[name] = decoded(data, checked=False)
    for name in others:
        if not (shipped_notebooks() / name).is_file():
            is_material = name.lower().endswith(_MATERIAL)
            why = "no notebook names it" if is_material else "files of its kind are not published"
            contents.left_out[name] = why


def _is_named(name: str, user: str, text: str) -> bool:
    relative = posixpath.relpath(name, PurePosixPath(user).parent)
    ways = [rf"(?<![\w./-])(\./)?{re.escape(relative)}(?!\w)"]
    if name.endswith(".py"):
        module = re.escape(relative.removesuffix(".py").removesuffix("/__init__").replace("/", "."))
        ways.append(rf"^\s*(from|import|import .*,)\s+{module}\b")
    return bool(re.search("|".join(ways), text, re.MULTILINE))
