"""Another library's tensor as a NumPy array, without importing that library."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def is_tensor(value: object) -> bool:
    """Return whether a value behaves as a PyTorch tensor."""
    return hasattr(type(value), "detach") and hasattr(type(value), "tolist")


def as_array(value: Any) -> NDArray[Any]:
    """Return the numbers of an array, a list or a tensor, whatever its device and precision."""
    if isinstance(value, list | tuple):
        return np.array([as_array(one) for one in value])
    if is_tensor(value):
        value = value.detach()
        try:
            return np.asarray(value)
        except (TypeError, RuntimeError):  # it is on a GPU, or NumPy lacks its dtype
            return np.array(value.tolist())
    array = np.asarray(value)
    # JAX adds its own floats to NumPy, such as bfloat16.
    return array.astype(float) if array.dtype.isbuiltin == 2 else array
