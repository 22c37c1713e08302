"""What a record holds, for the code that reads, writes and compares records."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from gin_widget.engine.rules import Rules
from gin_widget.records.history import History
from gin_widget.records.tags import Tags
from gin_widget.records.tree import SheetEntry


class Content(Protocol):
    """A `Record`, or the `Parts` that one is made from."""

    @property
    def title(self) -> str: ...
    @property
    def tags(self) -> Mapping[str, str]: ...
    @property
    def rules(self) -> Rules: ...
    @property
    def rounds(self) -> Sequence[SheetEntry]: ...


class Editable(Content, Protocol):
    """A `Record`."""

    rounds: list[SheetEntry]
    title: str

    @property
    def tags(self) -> Tags: ...
    @property
    def history(self) -> History: ...
    @property
    def names(self) -> tuple[str, str]: ...


class Parts(NamedTuple):
    title: str
    tags: dict[str, str]
    rules: Rules
    rounds: list[SheetEntry]
