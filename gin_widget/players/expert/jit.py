"""Which kernel runs: the plain one, until Numba has compiled the same source in the background."""

import atexit
import hashlib
import os
import subprocess
import sys
import threading
import warnings
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace

import platformdirs

from gin_widget.engine import cards, melds, round_state
from gin_widget.players.expert.kernel import (
    arrays,
    bits,
    card_features,
    knowledge,
    lookahead,
    move_features,
    move_list,
    sampling,
    simulator,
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
    simulator,
    sampling,
)

# Each argument is an int, a float or a bool, and a digit makes it an array of that many dimensions.
ENTRY_POINTS: dict[Callable[..., object], str] = {
    bits.count_deadwood: "i1 i1",
    card_features.describe_cards: "i2 f2",
    card_features.spread_answers: "i2 f2 f3",
    card_features.make_examples: "i2 i1 i1 f2 f2",
    move_list.list_candidates: "i2 b i2",
    move_features.describe_candidates: "i2 f3 i2 f2 f2",
    simulator.play: "i3 i2 i1 i2 i1 i2",
    simulator.score_all: "i2 i1 i2",
    sampling.settle_hands: "i2 f1 i i i1 f3",
}

PLAIN = SimpleNamespace(**{function.__name__: function for function in ENTRY_POINTS})

_current = PLAIN
_loading = threading.Lock()


def cache_folder() -> Path:
    """Named after all the sources, since Numba misses a change to a function in another file."""
    sources = (Path(str(module.__file__)).read_bytes() for module in (cards, round_state, *MODULES))
    digest = hashlib.sha256(b"".join(sources)).hexdigest()[:16]
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("gin-widget")
    return Path(root, digest)


def kernel() -> SimpleNamespace:
    """The fastest kernel that is ready now. The first call sets the compiler going."""
    _start_compiling()
    return _current


def wait_for_compiler() -> bool:
    """For long jobs, which gain by waiting. Returns whether the kernel is compiled."""
    _load()
    return _current is not PLAIN


def _can_compile() -> bool:
    return not os.environ.get("GIN_WIDGET_NO_NUMBA") and find_spec("numba") is not None


@cache
def _start_compiling() -> None:
    if _current is PLAIN and _can_compile():
        threading.Thread(target=_compile_apart, name="gin-widget compiler", daemon=True).start()
        # Python must not shut down around a thread that is inside LLVM.
        atexit.register(_loading.acquire)


def _compile_apart() -> None:
    """Another process fills the cache, so that this one keeps its speed and its memory."""
    python = f"py{sys.version_info.major}{sys.version_info.minor}"
    if len(list(cache_folder().glob(f"*/*.{python}.nbi"))) < len(ENTRY_POINTS):
        command = [sys.executable, "-m", "gin_widget.players.expert.numba_build"]
        silence = subprocess.DEVNULL
        subprocess.run(command, stdin=silence, stdout=silence, stderr=silence, check=False)
    _load()


def _load() -> None:
    global _current
    with _loading:
        if _current is PLAIN and _can_compile():
            _current = _compiled_or_plain()


@cache
def _compiled_or_plain() -> SimpleNamespace:
    try:
        from gin_widget.players.expert.numba_build import compiled_kernel

        return compiled_kernel()
    except Exception as error:  # a Numba that does not suit this NumPy, for one
        warnings.warn(f"Expert runs uncompiled, since Numba failed: {error}", stacklevel=1)
        return PLAIN
