"""Takes a view in any of its forms, and says what kind of view it is."""

from typing import Protocol, TypeAlias

from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.play.view import Supposed, View
from gin_widget.situations.code_reader import is_code, read_code


class HasView(Protocol):
    """Such as a record's node, or a review's decision."""

    @property
    def view(self) -> View | None: ...


ViewLike: TypeAlias = View | str | HasView


def as_view(source: object) -> View:
    """The view itself, the view that a code stands for, or the view of a node."""
    if isinstance(source, str) and is_code(source):
        return read_code(source)
    view = getattr(source, "view", source)
    if view is None and source is not None:
        raise GinError(
            f"The mover's cards are not known at {source!r}. Choose a move by the other player."
        )
    if not isinstance(view, View):
        raise GinError(
            "Give a view, like position.view(0), or a view's code or a record's node, "
            f"not {quoted(source)}."
        )
    return view


def is_real(view: View) -> bool:
    """Whether the view comes from a dealt hand, and was neither typed in nor changed."""
    return not (view.typed or view.supposed)


def what_if_of(view: View) -> Supposed | None:
    """What was changed to make this view, if it is a what-if."""
    return view.supposed
