"""A digest of a bot's code and data, which is the same in every kernel."""

import hashlib
import os
import secrets
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path, PurePath
from types import CodeType, FunctionType, ModuleType
from typing import Any

import cloudpickle

from gin_widget.research.bot_copies import CACHE_TYPE, GLOBAL_GENERATORS, LOCK_TYPES
from gin_widget.research.module_origins import (
    globals_used,
    is_own,
    keeps_nothing,
    location_of,
    looks_up_names,
    modules_imported,
    package_of,
)
from gin_widget.research.tensors import as_array, is_tensor
from gin_widget.research.text_bots.bot import TextBot

_WEIGHTS = (
    *(".npy", ".npz", ".pt", ".pth", ".ckpt", ".safetensors", ".onnx", ".h5", ".keras"),
    *(".pkl", ".pickle", ".joblib", ".msgpack", ".bin", ".gguf"),
)
# Entries of a class or a module that say where it was written, or that Python fills in later.
_BOOKKEEPING = {
    *("__builtins__", "__cached__", "__file__", "__loader__", "__path__", "__spec__"),
    *("__dict__", "__doc__", "__firstlineno__", "__module__", "__weakref__"),
    *("__annotations__", "__slotnames__", "__warningregistry__", "_abc_impl"),
}


def fingerprint(bot: object) -> str:
    """Return a digest of all that a bot refers to, and of this package with Expert's weights.

    If a part of the bot cannot be read, the digest is random, and so matches no stored one.
    A text bot's version stands for the whole digest, so a user can claim a stored one by giving it.
    """
    if isinstance(bot, TextBot) and bot.version is not None:
        return bot.version
    try:
        return _Reader().digest((bot, import_module("gin_widget"))).hex()[:32]
    except Exception:  # each library has its own error for what cannot be read
        return secrets.token_hex(16)


def _file_digest(path: str | Path) -> bytes:
    with Path(path).open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


class _Reader:
    """Walks a bot as pickle would, but leaves out addresses, line numbers and the order of sets."""

    def __init__(self) -> None:
        self._seen: dict[int, tuple[object, bytes]] = {}  # holds each value, to keep its id taken
        self._libraries: dict[str, list[bytes]] = {}

    def digest(self, value: Any, depth: int = 0) -> bytes:
        if type(value) is str and os.path.isfile(value):  # noqa: PTH113
            return _file_digest(value)
        if type(value) in (bytes, bytearray):
            return hashlib.sha256(value).digest()
        if value is None or type(value) in (bool, int, float, complex, str):
            return hashlib.sha256(ascii(value).encode()).digest()
        if id(value) not in self._seen:
            self._seen[id(value)] = value, b"%d" % depth  # for a part that leads back to it
            whole = hashlib.sha256(type(value).__name__.encode())
            for part in self._parts(value):
                whole.update(self.digest(part, depth + 1))
            self._seen[id(value)] = value, whole.digest()
        return self._seen[id(value)][1]

    def _parts(self, value: Any) -> Iterator[object]:
        kind = type(value)
        if kind in (list, tuple):
            yield from value
        elif kind is dict:
            yield from value.items()
        elif kind in (set, frozenset):
            yield from sorted(map(self.digest, value))
        elif isinstance(value, PurePath):
            yield str(value)
        elif isinstance(value, CodeType):
            yield from (value.co_code, value.co_consts, value.co_names, value.co_varnames)
            yield from (value.co_argcount, value.co_kwonlyargcount, value.co_exceptiontable)
        elif isinstance(value, FunctionType):
            yield from self._function_parts(value)
        elif isinstance(value, ModuleType):
            name = value.__name__
            yield from _contents(value) if is_own(name) else self._library(name)
        elif isinstance(value, type):
            yield from self._class_parts(value)
        elif isinstance(value, TextBot):
            yield value.retries
            yield _AskReader().digest(value.ask) if value.version is None else [value.version]
        elif is_tensor(value):
            yield from (str(value.dtype), as_array(value))
        elif kind is CACHE_TYPE or package_of(kind.__module__) == "numba":
            yield value.__wrapped__
        elif not (id(value) in GLOBAL_GENERATORS or _holds_no_data(kind)):
            yield from self._object_parts(value)

    def _function_parts(self, function: FunctionType) -> Iterator[object]:
        yield from (function.__closure__, function.__defaults__, function.__kwdefaults__)
        module = str(function.__globals__.get("__name__"))
        if not is_own(module):
            yield from (function.__qualname__, *self._library(module))
            return
        if looks_up_names(function):
            raise LookupError(function.__name__)
        yield from (function.__code__, vars(function))
        yield from (function.__globals__.get(name) for name in globals_used(function))
        for name in modules_imported(function):
            with suppress(ImportError):
                yield import_module(name) if is_own(name) else self._library(name)

    def _class_parts(self, kind: type) -> Iterator[object]:
        module, outermost = kind.__module__, kind.__qualname__.partition(".")[0]
        yield kind.__qualname__
        # A class that a call made, as make_dataclass does, names a library that does not hold it.
        if is_own(module) or (
            "__module__" in vars(kind) and not hasattr(import_module(module), outermost)
        ):
            yield from (kind.__bases__, *_contents(kind))
        else:
            yield from self._library(module)

    def _object_parts(self, value: Any) -> Iterator[object]:
        kind = type(value)
        reduce = cloudpickle.Pickler.dispatch_table.get(kind)
        try:
            parts = reduce(value) if reduce else value.__reduce_ex__(4)
        except Exception:
            if not all(is_own(base.__module__) for base in kind.__mro__[:-1]):
                raise
            parts = (object.__getstate__(value),)  # the user's class declines to be pickled
        yield kind
        if isinstance(parts, str):
            yield from (parts, *self._library(getattr(value, "__module__", None) or "builtins"))
        else:
            yield from (list(part) if isinstance(part, Iterator) else part for part in parts)

    def _library(self, module: str) -> list[object]:
        """Return a library's name and, if a bot's way of playing may be in it, its files too."""
        package = package_of(module)
        if package not in self._libraries:
            holds_bots = package == "gin_widget" or not keeps_nothing(package)
            place = location_of(package) if holds_bots else None
            files = [place, *sorted(place.rglob("*"))] if place else []
            wanted = (".py", ".so", ".pyd", *_WEIGHTS)
            self._libraries[package] = [
                _file_digest(file) for file in files if file.suffix in wanted and file.is_file()
            ]
        return [module, self._libraries[package]]


class _AskReader(_Reader):
    """Reads a text bot's function, whose client has connections that change and cannot be read."""

    def _object_parts(self, value: Any) -> Iterator[object]:
        module = type(value).__module__
        if is_own(module) or keeps_nothing(module):
            with suppress(Exception):  # it is an open file, or the like
                yield from list(super()._object_parts(value))
                return
        # A client's plain settings are kept, since the name of its model may be one of them.
        settings = getattr(value, "__dict__", {}).items()
        yield type(value).__qualname__
        yield from (
            (name, one)
            for name, one in settings
            if type(one) in (str, int, float, bool) and not name.startswith("_")
        )


def _contents(holder: object) -> list[tuple[str, object]]:
    return sorted(item for item in vars(holder).items() if item[0] not in _BOOKKEEPING)


def _holds_no_data(kind: type) -> bool:
    return kind in LOCK_TYPES or (kind.__module__, kind.__name__) == ("ssl", "SSLContext")
