"""The wire: commands come up from a browser as JSON objects, and scenes go down as JSON.

Both are declared once, in commands/ and scenes/. `make bundle` writes the front end's types,
js/src/protocol.ts, from those declarations.
"""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import MISSING, asdict, dataclass, fields
from functools import lru_cache
from typing import Any, ClassVar, Literal, TypeVar, get_args, get_origin

import cattrs
from cattrs.strategies import configure_union_passthrough
from typing_extensions import dataclass_transform

from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.rules import Rules

STALE = "The cards had already moved on, so that was not done."
_PLAIN = frozenset({int, float, bool, type(None)})


@dataclass_transform(frozen_default=True)
class Command:
    """Something that a browser asks for. Each subclass is a frozen dataclass.

    A subclass with no `action` is a group: the commands that one kind of receiver obeys.

    Attributes:
        action: The command's name on the wire.
        timeless: Whether it means the same whatever has happened since it was sent. Any other
            command is refused if it answers a scene that has been replaced.
        moves_no_card: Whether the scene before it still counts as current afterwards. That suits
            a command that is sent while a person types or selects.
        members: The commands of a group, by action.
    """

    __dataclass_fields__: ClassVar[dict[str, Any]]
    action: ClassVar[str]
    timeless: ClassVar[bool]
    moves_no_card: ClassVar[bool]
    members: ClassVar[dict[str, type[Any]]]

    def __init_subclass__(
        cls, action: str = "", timeless: bool = False, moves_no_card: bool = False
    ) -> None:
        cls.action, cls.timeless, cls.moves_no_card = action, timeless, moves_no_card
        dataclass(frozen=True, eq=False)(cls)
        cls.members = {}
        if action:
            for group in cls.__mro__:
                vars(group).get("members", {})[action] = cls


C = TypeVar("C", bound=Command)


def wire_name(field_name: str) -> str:
    """Returns the browser's spelling of a command's field: then_done is thenDone."""
    return re.sub(r"_(.)", lambda found: found[1].upper(), field_name)


_converter = cattrs.Converter(detailed_validation=False)
configure_union_passthrough(str | bool | int | float | None, _converter)
_converter.register_structure_hook_func(
    lambda kind: get_origin(kind) == get_origin(Literal[0]),
    lambda value, kind: get_args(kind)[get_args(kind).index(value)],
)


def _checked(value: object, kind: Any) -> object:
    """cattrs would make "no" into True, so a value must come through it unchanged."""
    if type(value) is kind:
        return value
    checked = _converter.structure(value, kind)
    if json.dumps(checked) != json.dumps(value):
        raise ValueError
    return checked


def unknown_command(action: object) -> GinError:
    return GinError(f"The command {quoted(action)} is not known here.")


def read_command(message: dict[str, Any], group: type[C]) -> C:
    """Returns the command of this group that a message holds, with every field checked."""
    action = message.get("action")
    kind: type[C] | None = group.members.get(action) if isinstance(action, str) else None
    if kind is None:
        raise unknown_command(action)
    values = {}
    for field in fields(kind):
        name = wire_name(field.name)
        if name in message:
            try:
                values[field.name] = _checked(message[name], field.type)
            except (ValueError, TypeError, LookupError, AttributeError, OverflowError):
                given = quoted(message[name])
                raise GinError(f'The command "{action}" cannot have {given} as "{name}".') from None
        elif field.default is MISSING:
            raise GinError(f'The command "{action}" needs "{name}".')
    return kind(**values)


def refusal_for(error: Exception) -> str:
    """Returns what a browser is told. Only a GinError is sure to name no hidden card."""
    if isinstance(error, GinError):
        return str(error)
    return f"Something went wrong in Python ({type(error).__name__}). See .error."


def as_plain(value: Any) -> Any:
    """Returns a scene, or any part of one, as the dicts, lists and text that JSON can hold."""
    if isinstance(value, dict):
        return dict(zip(value, _all_plain(value.values()), strict=True))
    if isinstance(value, (list, tuple)):
        return _all_plain(value)
    if isinstance(value, str):
        # A lone surrogate, as from half of an emoji, cannot be encoded and would stop the message.
        return value.encode("utf-8", "replace").decode()
    if isinstance(value, Command):
        given = (one for one in fields(value) if getattr(value, one.name) != one.default)
        details = {wire_name(one.name): as_plain(getattr(value, one.name)) for one in given}
        return {"action": value.action, **details}
    return dict(_rule_values(value)) if isinstance(value, Rules) else value


def _all_plain(values: Iterable[Any]) -> list[Any]:
    """Most of a scene is plain already, and a call for each such value would slow every click."""
    return [
        one if type(one) in _PLAIN or (type(one) is str and one.isascii()) else as_plain(one)
        for one in values
    ]


@lru_cache(maxsize=16)
def _rule_values(rules: Rules) -> dict[str, Any]:
    return asdict(rules)


class Revisions:
    """Numbers the scenes sent to one screen, and knows which of them a command may answer."""

    def __init__(self) -> None:
        self._latest = -1
        self._current_since = 0  # the first revision that showed the cards as they are
        self._moment: object = None

    def numbered(self, scene: Mapping[str, object]) -> dict[str, Any]:
        """Returns a scene as it is sent, with the next revision."""
        self._latest += 1
        sent = {**as_plain(scene), "revision": self._latest}
        # In play by link, a phrase or a dropped connection brings a scene and moves no card.
        last, self._moment = self._moment, (sent.get("linked") or {}).get("moment")
        if last is None or last != self._moment:
            self._current_since = self._latest
        return sent

    def carry_out(self, message: dict[str, Any], group: type[C], obey: Callable[[C], None]) -> None:
        """Has the command in a message obeyed, unless it is malformed or stale."""
        command = read_command(message, group)
        current = range(self._current_since, self._latest + 1)
        if not command.timeless and message.get("revision") not in current:
            raise GinError(STALE)
        obey(command)
        if command.moves_no_card:
            self._current_since = current.start
