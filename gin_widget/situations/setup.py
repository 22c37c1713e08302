"""Turns a typed position or a what-if into a view. Every such view is made here."""

from dataclasses import dataclass, field, fields
from typing import NamedTuple

from gin_widget.engine.play.view import View
from gin_widget.situations.changes import Changes, changed, changes_between, in_words
from gin_widget.situations.code_writer import write_code
from gin_widget.situations.typed_position import TypedPosition


class Setup(NamedTuple):
    """Plain data that describes a situation: where it starts, and what is then changed."""

    base: TypedPosition | View  # a view here is from a hand that was dealt
    changes: Changes = Changes()


@dataclass(frozen=True, slots=True, repr=False)
class Situation(View):
    """A view that was typed in or changed, and so has no deal behind it. `view_of` makes one."""

    setup: Setup = field(kw_only=True)

    @property
    def assumed(self) -> tuple[str, ...]:
        """Phrases that say what a what-if changed, and then what was assumed for lack of input."""
        base, changes = self.setup
        filled_in = base.assumed(changes.names) if isinstance(base, TypedPosition) else base.assumed
        return (*in_words(_bare_view(base), self), *filled_in)

    @property
    def code(self) -> str:
        """This view as one word to paste into a message. `gin.situation` reads it back."""
        return write_code(*self.setup)


def view_of(setup: Setup) -> View:
    """Return the view that a setup describes, or raise a `GinError` that says why it cannot be.

    Changes that change nothing are dropped, so equal situations have equal setups and codes.
    """
    base = _bare_view(setup.base)
    view = changed(base, setup.changes)
    changes = changes_between(base, view)
    if isinstance(setup.base, View) and not changes.names:
        return base
    parts = (getattr(view, one.name) for one in fields(View))
    return Situation(*parts, setup=Setup(setup.base, changes))


def setup_of(view: View) -> Setup:
    """Return the setup that `view_of` turns into this view."""
    return view.setup if isinstance(view, Situation) else Setup(view)


def _bare_view(base: TypedPosition | View) -> View:
    return base if isinstance(base, View) else base.bare_view()
