"""Bots as pickles: to send to a worker, or to make a fresh copy for each match."""

import io
import pickle
import random
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache, partial
from pkgutil import resolve_name
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

import cloudpickle
import numpy as np

from gin_widget.players.protocol import Bot, Player
from gin_widget.research.module_origins import (
    is_own,
    keeps_nothing,
    looks_up_names,
    modules_imported,
)
from gin_widget.research.text_bots.bot import TextBot

LOCK_TYPES = type(threading.Lock()), type(threading.RLock())
CACHE_TYPE = type(cache(len))
# Each match seeds these, so `from random import choice` must not take a copy of its generator.
GLOBAL_GENERATORS = {
    id(vars(random)["_inst"]): "random:_inst",
    id(vars(np.random.mtrand)["_rand"]): "numpy.random.mtrand:_rand",
}


class Entrant(NamedTuple):
    """A bot that is ready for an arena or a league."""

    bot: Bot | bytes  # a pickle is loaded afresh for each match
    forgets: bool  # whether all that it learns in a match is gone by the next


def is_ours(bot: object) -> bool:
    """Return whether a bot is one of the package's own, which have no memory."""
    return isinstance(bot, Player) and type(bot).__module__.startswith("gin_widget.")


def as_entrant(bot: Bot) -> Entrant:
    """Pickle a bot, which unlike a deep copy takes its closure, globals and modules too."""
    if is_ours(bot):
        return Entrant(bot, forgets=True)
    is_text = isinstance(bot, TextBot)
    try:
        data, shared = _pickled(bot, may_hold_libraries=not is_text)
        (trial := _Unpickler(data)).load()
    except Exception:  # each library has its own error for what cannot be pickled
        return Entrant(bot, forgets=False)
    forgets = all(map(keeps_nothing, shared | trial.modules))
    # A copy of a model's client would gain nothing, and lose its count of the costs.
    return Entrant(bot if is_text and not forgets else data, forgets)


def packed(value: object) -> bytes:
    """Pickle the user's code by value, so that workers play a bot as it is in this process."""
    return _pickled(value)[0]


def unpacked(data: bytes, seed: str | None = None) -> Any:
    """Load a copy that shares no class, function or module of the user's with the original.

    A `seed` is mixed into each of its random generators, or all copies would draw alike.
    """
    return _Unpickler(data, seed).load()


def _pickled(value: object, may_hold_libraries: bool = True) -> tuple[bytes, set[str]]:
    with io.BytesIO() as file, _own_modules_by_value() as own:
        pickler = _Pickler(file, own, may_hold_libraries)
        pickler.dump(value)
        return file.getvalue(), pickler.shared


@contextmanager
def _own_modules_by_value() -> Iterator[list[ModuleType]]:
    is_own_package = cache(is_own)
    own = [
        module
        for name, module in sys.modules.copy().items()
        if type(module) is ModuleType
        and vars(module).get("__name__") == name
        and vars(module).get("__spec__")
        and is_own_package(name.partition(".")[0])
    ]
    registered = cloudpickle.list_registry_pickle_by_value()
    added = [module for module in own if module.__name__ not in registered]
    for module in added:
        cloudpickle.register_pickle_by_value(module)
    try:
        yield own
    finally:
        for module in added:
            cloudpickle.unregister_pickle_by_value(module)


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """Copies the user's own code, and notes in `shared` the modules that it only refers to."""

    def __init__(self, file: io.BytesIO, own: list[ModuleType], may_hold_libraries: bool) -> None:
        super().__init__(file)
        self._is_allowed = cache(
            lambda module: may_hold_libraries or keeps_nothing(module) or is_own(module)
        )
        self.shared: set[str] = set()
        # A module's lock guards something outside the bot, so the copies go on sharing it.
        self._locks = {
            id(value): (module.__name__, name)
            for module in own
            for name, value in vars(module).copy().items()
            if type(value) in LOCK_TYPES and module.__name__ != "__main__"
        }

    def reducer_override(self, value: Any) -> Any:
        if not self._is_allowed(type(value).__module__):  # before a model's weights are copied
            raise pickle.PicklingError(f"{type(value).__name__} is a library's")
        if id(value) in GLOBAL_GENERATORS:
            return resolve_name, (GLOBAL_GENERATORS[id(value)],)
        if type(value) in (random.Random, np.random.Generator, np.random.RandomState):
            return _generator, (pickle.dumps(value),)
        if place := self._locks.get(id(value)):
            self.shared.add(place[0])
            return resolve_name, (":".join(place),)
        if isinstance(value, ModuleType):
            return self._reduce_module(value)
        if isinstance(value, CACHE_TYPE) and is_own(value.__module__):
            return _empty_cache, (value.__wrapped__, value.cache_parameters())
        reduced = super().reducer_override(value)
        if isinstance(value, FunctionType) and reduced is not NotImplemented:
            imported = modules_imported(value)
            # A copy would lack those names, or mix its own classes with the original's.
            if looks_up_names(value) or any(map(is_own, imported)):
                raise pickle.PicklingError(f"{value.__name__} finds the user's code as it runs")
            self.shared.update(imported)
        return reduced

    def _reduce_module(self, module: ModuleType) -> Any:
        if not is_own(module.__name__):
            self.shared.add(module.__name__)
            return NotImplemented
        if "__getattr__" in vars(module):
            raise pickle.PicklingError(f"{module.__name__} finds its names as it runs")
        names = self.globals_ref.setdefault(id(vars(module)), {})
        machinery = ("__builtins__", "__loader__", "__spec__")
        return _ModuleCopy, (names,), {k: v for k, v in vars(module).items() if k not in machinery}


class _ModuleCopy:
    """A module whose attributes are its functions' globals. cloudpickle would part the two."""

    def __init__(self, names: dict[str, Any]) -> None:
        self.__dict__ = names


def _generator(data: bytes, seed: str | None = None) -> Any:
    generator = pickle.loads(data)
    if seed is None:
        return generator
    entropy = [int(generator.random() * 2**53), *seed.encode()]
    if isinstance(generator, random.Random):
        return random.Random(str(entropy))
    bits = np.random.MT19937 if type(generator) is np.random.RandomState else np.random.PCG64
    return type(generator)(bits(entropy))


def _empty_cache(function: Callable[..., Any], parameters: dict[str, Any]) -> Any:
    return lru_cache(**parameters)(function)


class _Unpickler(pickle.Unpickler):
    """Loads a pickle, and notes in `modules` where it took classes and functions from."""

    def __init__(self, data: bytes, seed: str | None = None) -> None:
        super().__init__(io.BytesIO(data))
        self._seed = seed
        self.modules: set[str] = set()

    def find_class(self, module: str, name: str) -> Any:
        self.modules.add(module)
        found = super().find_class(module, name)
        if found is _generator:
            return partial(_generator, seed=self._seed)
        # Given its tracking id, cloudpickle would load a notebook's class over the live one.
        if module.startswith("cloudpickle") and name.startswith("_make_skeleton_"):
            return lambda *details: found(*details[:-2], None, details[-1])
        return found
