import gc
import os
from pathlib import Path

import pytest
from hypothesis import settings

from tests.loopback import sitecustomize as loopback_only
from tests.steady_luck import steady_luck

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Importing it has kept this process on loopback. This does the same for those that tests start.
_paths = [str(Path(loopback_only.__file__).parent), os.environ.get("PYTHONPATH")]
os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, _paths))


def pytest_collection_finish():
    """The collector would go through every library's objects again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the user's saved matches, or another test's."""
    monkeypatch.setenv("GIN_WIDGET_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def in_tmp(tmp_path, monkeypatch):
    """An empty working folder."""
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")


@pytest.fixture(autouse=True)
def luck(request):
    steady_luck(request.node.nodeid)
