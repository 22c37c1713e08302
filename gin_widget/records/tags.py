"""A record's tags. In a file, the rules are tags too, so those names are not free."""

import re
from collections.abc import Iterator, Mapping, MutableMapping
from functools import cache, partial

from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.rules import Rule, Rules, rules_of_version, version_needed
from gin_widget.records.history import History
from gin_widget.records.partial_position import SEATS

TAG_NAME = r"\w(?:[\w .-]{0,60}\w)?"
OWN_SEAT = "OwnSeat"  # where the record's maker sat, if that was North
FORFEIT = "Forfeit"  # who lost the match by a fault, and its cause, like "North: timeout"
ANNOTATOR = "Annotator"  # who wrote the comments
_USUAL = {name.lower(): name for name in (*SEATS, "Date", "Event", "Expert")}


def squeezed(name: str) -> str:
    return name.replace(" ", "").replace("_", "").replace("-", "").lower()


@cache
def rules_by_tag(version: int) -> dict[str, Rule]:
    """Return the rules of a version of the format, by tag. Later rules are plain tags in it."""
    return {squeezed(rule.name): rule for rule in rules_of_version(version)}


def checked_name(name: object, rules: Rules) -> str:
    """The usual spelling of a tag's name. The names of the rules are refused."""
    if not isinstance(name, str) or not re.fullmatch(TAG_NAME, name):
        raise GinError(f"A tag's name is a word or a few, like Event, not {quoted(name)}.")
    if squeezed(name) == "format" or squeezed(name) in rules_by_tag(version_needed(rules)):
        raise GinError(
            f"{name} cannot be set as a tag, since that name is kept for a rule or for the "
            "file's format. A record's rules are fixed when it is made."
        )
    return usual_name(name)


class Tags(MutableMapping[str, str]):
    """A record's tags, such as "Event" and "Date", used like a dictionary of text.

    The tags "South" and "North" are the names of the players in seats 0 and 1.

    Attributes:
        rules: The record's rules, which a file also writes as tags.

    >>> record = gin.Record(gin.deal(seed=7))
    >>> record.tags["South"] = "Ana"
    >>> record.names
    ('Ana', 'North')
    """

    def __init__(self, rules: Rules, history: History) -> None:
        self.rules, self._history = rules, history
        self.data: dict[str, str] = {}

    def become(self, data: dict[str, str], what: str = "the tags") -> None:
        """Internal: replace all the tags, as one edit."""
        with self._history.edit(what):
            if list(data.items()) != list(self.data.items()):
                self._history.change(partial(setattr, self, "data"), self.data, data)

    def __setitem__(self, name: str, value: object) -> None:
        name = checked_name(name, self.rules)
        what = "the change of name" if name in SEATS else f"the tag {name}"
        self.become(self.data | {name: str(value)}, what)

    def __getitem__(self, name: str) -> str:
        return self.data[usual_name(name)]

    def __delitem__(self, name: str) -> None:
        data = self.copy()
        del data[usual_name(name)]
        self.become(data, f"the deletion of the tag {name}")

    def __iter__(self) -> Iterator[str]:
        return iter(self.data)

    def __len__(self) -> int:
        return len(self.data)

    def __repr__(self) -> str:
        return repr(self.data)

    def copy(self) -> dict[str, str]:
        """Return the tags as a plain dictionary."""
        return dict(self.data)


def names_in(tags: Mapping[str, str]) -> tuple[str, str]:
    south, north = (tags.get(seat) or seat for seat in SEATS)
    return south, north


def usual_name(name: str) -> str:
    return _USUAL.get(str(name).lower(), name)


def is_usual(name: str) -> bool:
    return name.lower() in _USUAL
