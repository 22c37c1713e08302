"""The kernel's array types, and two helpers for writing features into them."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float32]
Masks: TypeAlias = NDArray[np.int8]


def put(features: Floats, at: int, values: tuple[float, ...]) -> int:
    """Write the values from this place on, and return the next place."""
    for value in values:
        features[at] = value
        at += 1
    return at


def ramp(value: float, start: float, end: float) -> float:
    """0 up to `start`, 1 from `end` on, and a straight line between. It may run downward."""
    return min(max((value - start) / (end - start), 0.0), 1.0)
