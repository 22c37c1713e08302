"""Lets an engine object draw itself in a notebook without the engine importing any drawing."""


class Pictured:
    __slots__ = ()

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        from gin_widget.display.pictures import picture

        return {"text/plain": repr(self), "text/html": picture(self)}
