"""Bots as pickles: to send to a worker, or to make a fresh copy for each match."""

import io
import pickle
import sys
import sysconfig
from contextlib import suppress
from types import ModuleType
from typing import Any

from gin_widget.engine.errors import GinError
from gin_widget.players.protocol import Bot, Player


class _CopyingUnpickler(pickle.Unpickler):
    """In the process that pickled a notebook's class, cloudpickle would load it over the live
    one, and cut that off from the notebook's variables. With no tracking id it makes a new one."""

    def find_class(self, module: str, name: str) -> Any:
        found = super().find_class(module, name)
        if module.startswith("cloudpickle") and name.startswith("_make_skeleton_"):
            return lambda *details: found(*details[:-2], None, details[-1])
        return found


def unpacked(data: bytes) -> Any:
    return _CopyingUnpickler(io.BytesIO(data)).load()


def is_ours(bot: object) -> bool:
    """One of those has no memory."""
    return isinstance(bot, Player) and type(bot).__module__.startswith("gin_widget.")


def copyable(bot: Bot, name: str) -> Bot | bytes:
    """Pickled, which unlike a deep copy takes a function's closure and globals too."""
    try:
        return bot if is_ours(bot) else packed(bot)
    except (pickle.PicklingError, TypeError) as error:
        raise GinError(f"{name} cannot be copied for each match: {error}") from error


def packed(bots: object) -> bytes:
    """By value, so that workers play a bot as it is here, and not as its file is by now."""
    import cloudpickle

    registered = cloudpickle.list_registry_pickle_by_value()
    own = [module for module in _users_modules() if module.__name__ not in registered]
    try:
        for module in own:
            cloudpickle.register_pickle_by_value(module)
        with suppress(pickle.PicklingError, TypeError):
            return bytes(cloudpickle.dumps(bots))
    finally:
        for module in own:
            cloudpickle.unregister_pickle_by_value(module)
    # Its module holds something like a lock. Workers can still import that for themselves.
    return bytes(cloudpickle.dumps(bots))


def _users_modules() -> list[ModuleType]:
    """Single files that are not installed. A package is left for workers to import."""
    library = sysconfig.get_path("stdlib")
    found = []
    for name, module in sys.modules.copy().items():
        details = vars(module) if type(module) is ModuleType else {}
        path = str(details.get("__file__"))
        is_installed = path.startswith(library) or "-packages" in path
        is_single = details.get("__name__") == name and not details.get("__package__")
        if is_single and path.endswith(".py") and not is_installed:
            found.append(module)
    return found
