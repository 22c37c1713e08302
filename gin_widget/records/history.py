"""Every edit of a record, each with its inverse. Python and the study share it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from gin_widget.engine.errors import GinError


class _Step(NamedTuple):
    put: Callable[[object], None]
    old: object
    new: object


@dataclass
class Edit:
    what: str  # like "the comment on take"
    place: object = None  # where a study should look when it is undone
    steps: list[_Step] = field(default_factory=list)
    continues: bool = False  # as a comment does while it is typed
    before_undoing: Callable[[], None] = lambda: None

    def revert(self) -> None:
        for step in reversed(self.steps):
            step.put(step.old)

    def apply(self) -> None:
        for step in self.steps:
            step.put(step.new)


class History:
    """The edits of one record, which can be undone and redone.

    `before_edit` runs as each edit begins, `settle` as its last part, and `on_change` after it.

    A new edit discards whatever could have been redone. So that this work is not lost,
    `before_undoing` runs before the first undo of a series, and returns what to call if that work
    is then discarded.
    """

    def __init__(
        self,
        before_edit: Callable[[], None],
        settle: Callable[[], None],
        on_change: Callable[[], None],
        before_undoing: Callable[[], Callable[[], None]],
    ) -> None:
        self.done: list[Edit] = []
        self.undone: list[Edit] = []
        self._open: Edit | None = None
        self._before_edit, self._settle, self._on_change = before_edit, settle, on_change
        self._before_undoing = before_undoing
        self._on_edited_over: Callable[[], None] = lambda: None

    @contextmanager
    def edit(self, what: str, place: object = None) -> Iterator[Edit]:
        """Make the changes inside as one edit, or none of them if one fails.

        An edit inside another is part of it, and names it if it has no name.
        """
        outer = self._open
        if outer is None:
            self._before_edit()
        edit = self._open = outer or Edit(what, place)
        start = len(edit.steps)
        try:
            yield edit
            if outer is None and edit.steps:
                self._settle()
        except BaseException:
            Edit("", steps=edit.steps[start:]).revert()
            del edit.steps[start:]
            raise
        finally:
            self._open = outer
        if len(edit.steps) > start and not edit.what:
            edit.what, edit.place = what, place
        if outer is None and edit.steps:
            self._add(edit)
            self._on_change()

    def change(self, put: Callable[[object], None], old: object, new: object) -> None:
        assert self._open is not None
        self._open.steps.append(_Step(put, old, new))
        put(new)

    def _add(self, edit: Edit) -> None:
        last = self.done[-1] if self.done and not self.undone else None
        if last and last.continues and edit.continues and last.place is edit.place:
            last.steps += edit.steps
            return
        if self.undone:
            self._on_edited_over()
        self.done.append(edit)
        self.undone = []

    def undo(self) -> str:
        if not self.done:
            raise GinError("There is nothing to undo.")
        if not self.undone:
            self._on_edited_over = self._before_undoing()
        self.undone.append(edit := self.done.pop())
        edit.before_undoing()
        edit.revert()
        self._on_change()
        return f"Undid {edit.what}."

    def redo(self) -> str:
        if not self.undone:
            raise GinError("There is nothing to redo.")
        self.done.append(edit := self.undone.pop())
        edit.apply()
        self._on_change()
        return f"Redid {edit.what}."

    def clear(self) -> None:
        self.done, self.undone = [], []
