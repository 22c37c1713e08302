"""Chooses which kernel runs: plain Python, until another process has compiled the same source.

The compiled kernel is not loaded on a background thread, because an import there changes
`sys.modules` while other code may be reading it.
"""

import hashlib
import itertools
import os
import shutil
import subprocess
import sys
import threading
import warnings
from collections.abc import Callable
from functools import cache
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace

import platformdirs

from gin_widget.engine import rules
from gin_widget.engine.cards import card, melds
from gin_widget.engine.play import round_state
from gin_widget.simulator import level_settings
from gin_widget.simulator.kernel import (
    actions,
    arrays,
    bits,
    card_features,
    game,
    knowledge,
    levels,
    lookahead,
    luck,
    move_features,
    move_list,
    sampling,
)

MODULES = (
    melds,
    arrays,
    bits,
    knowledge,
    card_features,
    move_list,
    lookahead,
    move_features,
    game,
    levels,
    luck,
    sampling,
    actions,
)

# Each argument is an int, a float, a bool or a mask. A digit gives an array's dimensions.
ENTRY_POINTS: dict[Callable[..., object], str] = {
    bits.count_deadwood: "i1 i1",
    card_features.list_cards_to_read: "i2 i1 i1",
    card_features.describe_cards: "i2 i1 f2",
    card_features.spread_answers: "i2 i1 f2 f3",
    card_features.make_examples: "i2 i1 i1 f2 f2",
    card_features.answer_for_all_cards: "i1 i1 f3",
    move_list.list_candidates: "i2 b i2",
    move_features.describe_candidates: "i2 f3 i2 f2 f2",
    game.play: "i3 i2 i1 i2 i1 i2",
    game.pass_over_draws: "i3 i2 i1 i2",
    levels.choose_by_rule: "i2 i1 f2 i2",
    game.score_all: "i2 i1 i2",
    luck.note_luck: "i3 i2 i1 i1 i2 f3",
    actions.observe: "i3 f3 i1 i1 f2 m2",
    actions.act: "i3 i2 i1 i2 i1 i1 i2",
    sampling.settle_hands: "i2 f1 f1 i i i i1 f3",
}

PLAIN = SimpleNamespace(**{function.__name__: function for function in ENTRY_POINTS})

# This many uncompiled calls waste about the time that loading takes, so a few hints never load it.
_CALLS_BEFORE_LOADING = 160

_current = PLAIN
_plain_calls = itertools.count()
_loading = threading.Lock()
_failures: list[str] = []


def cache_folder() -> Path:
    """Return the folder for the compiled code, named after its sources' paths, times and contents.

    Numba by itself misses a change to a function in another file, and compiles again for a file
    that has only been moved or touched.
    """
    paths = [
        Path(str(module.__file__))
        for module in (card, round_state, rules, level_settings, *MODULES)
    ]
    sources = [(str(path), path.stat().st_mtime, path.read_bytes()) for path in paths]
    digest = hashlib.sha256(repr((sources, metadata.version("numba"))).encode()).hexdigest()[:16]
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("gin-widget")
    return Path(root, digest)


def kernel() -> SimpleNamespace:
    """The fastest kernel that is ready now. The first call sets the compiler going."""
    if _current is PLAIN and _can_compile():
        compiler = _compiler()
        status = compiler.poll() if compiler else 0
        if status:  # to load now would be to compile here, in the middle of a move
            _start_afresh(f"its process ended with status {status}")
        elif next(_plain_calls) >= _CALLS_BEFORE_LOADING and status == 0:
            _load()
    return _current


def wait_for_compiler() -> bool:
    """Wait until Numba has compiled Expert. Call this before you time Expert.

    You do not need it otherwise: Expert starts uncompiled, and changes over by itself.

    Returns:
        Whether Expert is now compiled. It is False if Numba is not installed, has failed, or is
            turned off by `GIN_WIDGET_NO_NUMBA`.

    >>> wait_for_compiler()
    True
    """
    while _current is PLAIN and _can_compile():
        if compiler := _compiler():
            compiler.wait()
        _load()
    return _current is not PLAIN


@cache
def _has_numba() -> bool:
    return find_spec("numba") is not None


def _can_compile() -> bool:
    return not os.environ.get("GIN_WIDGET_NO_NUMBA") and _has_numba() and len(_failures) < 2


@cache
def _compiler() -> "subprocess.Popen[bytes] | None":
    """Start another process to fill the cache, so that this one keeps its speed and its memory."""
    python = f"py{sys.version_info.major}{sys.version_info.minor}"
    if len(list(cache_folder().glob(f"*/*.{python}.nbi"))) >= len(ENTRY_POINTS):
        return None
    command = [sys.executable, "-c", f"import {__name__} as jit; jit.compiled_kernel()"]
    # In a session of its own, so that interrupting the kernel leaves it running.
    silence = subprocess.DEVNULL
    return subprocess.Popen(
        command, stdin=silence, stdout=silence, stderr=silence, start_new_session=True
    )


def compiled_kernel() -> SimpleNamespace:
    from gin_widget.simulator.numba_build import compiled  # Numba is slow to import

    return compiled(MODULES, ENTRY_POINTS, cache_folder())


def _load() -> None:
    global _current
    with _loading:
        if _current is not PLAIN:
            return
        try:
            _current = compiled_kernel()
        except Exception as error:
            _start_afresh(str(error))


def _start_afresh(cause: str) -> None:
    """Note a failure to compile. The first time, assume that the cache is damaged, and clear it."""
    _failures.append(cause)
    if _can_compile():
        shutil.rmtree(cache_folder(), ignore_errors=True)
        _compiler.cache_clear()
    else:  # a Numba that does not suit this NumPy, for one
        warnings.warn(f"Expert runs uncompiled, since Numba failed: {cause}", stacklevel=1)
