"""A record's tags, and the tags that stand for its rules in a file."""

import re
from collections.abc import Callable, Iterator, MutableMapping
from dataclasses import asdict, replace

from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.rules import Rules
from gin_widget.records.partial_position import SEATS

TAG_NAME = r"\w(?:[\w .-]{0,60}\w)?"
_SWITCHES = {"yes": True, "on": True, "true": True, "no": False, "off": False, "false": False}


def squeezed(name: str) -> str:
    return re.sub(r"[ _-]", "", name).lower()


_RULES = {squeezed(name): name for name in asdict(Rules())}
_USUAL = {name.lower(): name for name in (*SEATS, "Date", "Event", "Expert")}


def is_rule(name: str) -> bool:
    return squeezed(name) in _RULES


def rule_tags(rules: Rules) -> dict[str, str]:
    def written(value: int) -> str:
        return ("yes" if value else "no") if isinstance(value, bool) else str(value)

    return {name.title().replace("_", ""): written(value) for name, value in asdict(rules).items()}


def with_rule(rules: Rules, name: str, text: str) -> Rules:
    field = _RULES[squeezed(name)]
    text = text.strip().lower()
    digits = text.replace(",", "")
    value = int(digits) if re.fullmatch(r"[0-9]{1,9}", digits) else _SWITCHES.get(text, text)
    return replace(rules, **{field: value})  # type: ignore[arg-type]


class Tags(MutableMapping[str, str]):
    """Names and their text. South and North are the players."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        self.data: dict[str, str] = {}
        self._on_change = on_change

    def __setitem__(self, name: str, value: object) -> None:
        if not isinstance(name, str) or not re.fullmatch(TAG_NAME, name):
            raise GinError(f"A tag's name is a word or a few, like Event, not {quoted(name)}.")
        if is_rule(name) or squeezed(name) == "format":
            raise GinError(f"{name} is not a tag to set: the moves were checked under it.")
        self.data[usual_name(name)] = str(value)
        self._on_change()

    def __getitem__(self, name: str) -> str:
        return self.data[usual_name(name)]

    def __delitem__(self, name: str) -> None:
        del self.data[usual_name(name)]
        self._on_change()

    def __iter__(self) -> Iterator[str]:
        return iter(self.data)

    def __len__(self) -> int:
        return len(self.data)

    def __repr__(self) -> str:
        return repr(self.data)

    def copy(self) -> dict[str, str]:
        return dict(self.data)


def usual_name(name: str) -> str:
    return _USUAL.get(str(name).lower(), name)
