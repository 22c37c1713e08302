import io
import sys
from types import SimpleNamespace

import pytest
from tqdm import std

from gin_widget.progress_bar import progress_bar


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def work(monkeypatch):
    """Runs a job of ten steps, which takes so many seconds by tqdm's clock."""

    def run(seconds, stream, shown=True):
        clock = [0.0]
        monkeypatch.setattr(std, "time", lambda: clock[0])
        monkeypatch.setattr(sys, "stderr", stream)
        with progress_bar(10, "matches", shown) as bar:
            for _ in range(10):
                clock[0] += seconds / 10
                bar.update()

    return run


@pytest.mark.parametrize(
    ("kind", "seconds", "shown", "is_drawn"),
    [
        (Terminal, 2, True, True),
        (Terminal, 0.95, True, False),
        (Terminal, 2, False, False),
        (io.StringIO, 60, True, False),
    ],
)
def test_a_bar_is_drawn_only_in_a_terminal_and_after_a_second(work, kind, seconds, shown, is_drawn):
    work(seconds, stream := kind(), shown)
    assert bool(stream.getvalue()) == is_drawn


def test_a_stream_that_feeds_a_log_gets_no_bar(work):
    lines = []
    work(60, SimpleNamespace(write=lines.append, flush=lambda: None))
    work(60, None)
    assert lines == []
