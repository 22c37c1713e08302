import importlib
import sys

import pytest

from tests.players.conftest import compiled  # noqa: F401


@pytest.fixture
def modules(tmp_path, monkeypatch):
    """Writes modules by their paths, and imports the first of them anew."""
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    packages = set()

    def forget():
        for name in [name for name in sys.modules if name.partition(".")[0] in packages]:
            del sys.modules[name]

    def load(files, folder="code"):
        for name, text in files.items():
            (path := tmp_path / folder / f"{name}.py").parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
            packages.add(name.partition("/")[0])
        forget()
        monkeypatch.syspath_prepend(tmp_path / folder)
        return importlib.import_module(next(iter(files)).replace("/", "."))

    yield load
    forget()
