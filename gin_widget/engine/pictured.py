"""Lets an engine object draw itself in a notebook without the engine importing any drawing."""

from importlib import import_module


class Pictured:
    __slots__ = ()

    _drawn_by = "pictures"  # the module of gin_widget.display that has its picture

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        picture = import_module(f"gin_widget.display.{self._drawn_by}").picture
        return {"text/plain": repr(self), "text/html": str(picture(self))}
