"""Work that was undone and then edited over. Redo cannot reach it, so it becomes a draft."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from gin_widget.engine.errors import GinError
from gin_widget.records.content import Content
from gin_widget.records.formats.gin.writer import write_record
from gin_widget.storage.drafts import DRAFTS, Draft, Heading, digest


class UndoneWork:
    """The undone work of one record. Its drafts have no source, so no study puts them back.

    Attributes:
        prefix: What the keys of its drafts start with.
    """

    def __init__(self, content: Content) -> None:
        self._content, self.prefix = content, "undone "
        self._waiting: list[str] = []  # until the disk takes them

    def remember(self) -> Callable[[], None]:
        """Note the record as it stands, and return what to call if that is edited over."""
        try:
            return partial(self._waiting.append, write_record(self._content))
        except GinError:  # it is too big for any file
            return lambda: None

    def keep(self, label: str, other_drafts: Callable[[], list[str]]) -> None:
        """Write what was edited over, unless the record or another of its drafts has it all."""
        while self._waiting:
            text = self._waiting[-1]
            if text != write_record(self._content) and text not in map(_text_of, other_drafts()):
                draft = Draft(Heading(f"Undone work on {label}"), text)
                DRAFTS.put(self.prefix + digest(text), draft)
            self._waiting.pop()


def _text_of(key: str) -> str | None:
    with suppress(GinError):
        if draft := DRAFTS.read(key):
            return draft.text
    return None
