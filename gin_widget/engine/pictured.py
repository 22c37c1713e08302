"""Lets a value draw itself in a notebook without its own layer importing any drawing."""

from importlib import import_module
from types import ModuleType


def display_module(name: str) -> ModuleType:
    """Return a module of `gin_widget.display`, such as "pictures", importing it on first use.

    This is the only way in which a lower layer reaches a higher one.
    """
    return import_module(f"gin_widget.display.{name}")


class Pictured:
    """A base class for values that a notebook shows as a picture."""

    __slots__ = ()

    _drawn_by = "pictures"  # the module of gin_widget.display that has its picture

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        picture = display_module(self._drawn_by).picture
        return {"text/plain": repr(self), "text/html": str(picture(self))}
