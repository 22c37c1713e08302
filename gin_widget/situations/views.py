"""Takes a view in any of its forms, and says what kind of view it is."""

from typing import NamedTuple, Protocol, TypeAlias, runtime_checkable

from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.play.view import View
from gin_widget.situations.changes import in_words
from gin_widget.situations.code_reader import is_code, read_code
from gin_widget.situations.setup import Setup, Situation, setup_of, view_of


@runtime_checkable
class HasView(Protocol):
    """Anything with a view, such as a record's node, or a review's decision."""

    @property
    def view(self) -> View | None: ...


ViewLike: TypeAlias = View | str | HasView


def as_view(source: object) -> View:
    """Return the view itself, the view that a code stands for, or the view of a node."""
    if isinstance(source, View):
        return source
    if isinstance(source, str) and is_code(source):
        return read_code(source)
    view = getattr(source, "view", source)
    if view is None and source is not None:
        raise GinError(
            f"The record does not know the cards of the player who moves at {source!r}. Choose a "
            "move by the other player."
        )
    if not isinstance(view, View):
        raise GinError(
            "Give a view, like position.view(0), or a view's code or a record's node, "
            f"not {quoted(source)}."
        )
    return view


def is_real(view: View) -> bool:
    """Whether the view comes from a dealt hand, and was neither typed in nor changed."""
    return not isinstance(view, Situation)


class WhatIf(NamedTuple):
    """How a what-if differs from the view that it was made from."""

    real: View  # before any change
    clauses: tuple[str, ...]  # each change in words


def what_if_of(view: View) -> WhatIf | None:
    """Return what was changed to make this view, or None if it is no what-if."""
    base, changes = setup_of(view)
    if not changes.names:
        return None
    real = view_of(Setup(base))
    return WhatIf(real, in_words(real, view))
