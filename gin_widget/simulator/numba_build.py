"""Compiles the kernel with Numba."""

import inspect
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

import numba
from numba.cpython.unsafe.numbers import leading_zeros
from numba.extending import intrinsic, overload

from gin_widget.simulator.kernel import bits

_OPTIONS = {"error_model": "numpy", "_nrt": False}  # no allocation, so no reference counts
_TYPES = {"i": numba.int64, "f": numba.float32, "b": numba.boolean, "m": numba.int8}


def _population_count(_typing: Any, cards: Any) -> Any:
    return cards(cards), lambda _context, builder, _signature, values: builder.ctpop(values[0])


@cache
def _register_helpers(modules: tuple[ModuleType, ...]) -> None:
    count_bits = intrinsic(_population_count)
    instructions: dict[Callable[..., Any], Callable[..., Any]] = {
        bits.count: lambda cards: lambda cards: count_bits(numba.int64(cards)),
        bits.length: lambda cards: lambda cards: 64 - leading_zeros(numba.int64(cards)),
    }
    for module in modules:
        for function in vars(module).values():
            if not inspect.isfunction(function) or inspect.getmodule(function) is not module:
                continue
            if function in instructions:
                overload(function, strict=False)(instructions[function])
            else:
                overload(function, strict=False, jit_options=_OPTIONS | {"forceinline": True})(
                    lambda *_, function=function: function
                )


def _numba_type(code: str) -> Any:
    """Return the Numba type for a code like "i2", which is a two-dimensional array of ints."""
    element = _TYPES[code[0]]
    return numba.types.Array(element, int(code[1]), "C") if code[1:] else element


def compiled(
    modules: tuple[ModuleType, ...],
    entry_points: dict[Callable[..., object], str],
    cache_folder: Path,
) -> SimpleNamespace:
    _register_helpers(modules)
    usual = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(cache_folder)
    try:
        compilers = {f: numba.njit(cache=True, nogil=True, **_OPTIONS)(f) for f in entry_points}
    finally:
        numba.config.CACHE_DIR = usual
    for function, codes in entry_points.items():
        compilers[function].compile(tuple(map(_numba_type, codes.split())))
        compilers[function].disable_compile()
    return SimpleNamespace(**{f.__name__: compiler for f, compiler in compilers.items()})
