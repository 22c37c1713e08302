"""A test's unseeded deals are the same in every run. GIN_TEST_SEED picks others."""

import os
import random
from types import SimpleNamespace

from gin_widget.engine import rng


def steady_luck(label):
    """From now on, this process draws its fresh seeds from a stream that the label repeats."""
    stream = random.Random(f"{os.environ.get('GIN_TEST_SEED', 0)}/{label}")
    rng.os = SimpleNamespace(urandom=stream.randbytes)
