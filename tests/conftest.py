import pytest
from hypothesis import settings

from tests.steady_luck import steady_luck

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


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
