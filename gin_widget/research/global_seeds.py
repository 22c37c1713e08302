"""Makes a bot repeatable, even if it draws from the global generators."""

import random
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from gin_widget.engine.rng import Rng


@contextmanager
def seeded_globals(seed: str) -> Iterator[None]:
    """Seed `random` and `numpy.random` for a while, so that a bot that uses them repeats."""
    python_state = random.getstate()
    numpy_state = np.random.get_state()
    random.seed(seed)
    np.random.seed(Rng("arena", seed).below(2**32))
    try:
        yield
    finally:
        random.setstate(python_state)
        np.random.set_state(numpy_state)
