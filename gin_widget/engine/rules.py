"""The numbers and switches that vary from table to table. Each is described here, and only here.

Options, tags, settings, codes and rows all follow from these descriptions. A default never
changes, since what users stored leaves defaults unsaid.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, NamedTuple

from gin_widget.engine.cards import Card
from gin_widget.engine.errors import GinError, quoted, whole_number

MOST_POINTS = 1_000_000
HIGHEST_LIMIT = 100  # ten face cards


class Rule(NamedTuple):
    """A whole number, or a switch if its default is True or False."""

    name: str
    default: int
    label: str
    since: int  # the first version of the stored forms that has it
    least: int
    most: int

    @property
    def is_switch(self) -> bool:
        return isinstance(self.default, bool)

    @property
    def tag(self) -> str:
        return self.name.title().replace("_", "")

    def checked(self, value: object) -> int:
        if not self.is_switch:
            return whole_number(value, self.name, self.least, self.most)
        if not isinstance(value, bool):
            raise GinError(f"{self.name} must be True or False, not {quoted(value)}.")
        return value


def _rule(default: int, label: str, *, since: int, least: int = 0, most: int = MOST_POINTS) -> Any:
    described = {"default": default, "label": label, "since": since, "least": least, "most": most}
    return field(default=default, metadata=described)


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """The rules in force. Under Oklahoma the first upcard takes the place of `knock_limit`.

    >>> Rules(target=250, oklahoma=True).gin_bonus
    25
    """

    target: int = _rule(100, "Target", since=1, least=1)
    gin_bonus: int = _rule(25, "Gin bonus", since=1)
    undercut_bonus: int = _rule(25, "Undercut bonus", since=1)
    line_bonus: int = _rule(25, "Line bonus", since=1)
    oklahoma: bool = _rule(False, "Oklahoma", since=1)
    big_gin: bool = _rule(True, "Big Gin", since=1)
    knock_limit: int = _rule(10, "Knock limit", since=1, most=HIGHEST_LIMIT)
    big_gin_bonus: int = _rule(31, "Big Gin bonus", since=1)
    game_bonus: int = _rule(100, "Game bonus", since=1)

    def __post_init__(self) -> None:
        for name, rule in RULES.items():
            object.__setattr__(self, name, rule.checked(getattr(self, name)))


RULES = {one.name: Rule(one.name, **one.metadata) for one in fields(Rules)}
LATEST_VERSION = max(rule.since for rule in RULES.values())


class Menu(NamedTuple):
    """The usual values of one rule, or of several that go together."""

    label: str
    rules: tuple[str, ...]
    choices: tuple[tuple[int, ...], ...]


MENUS = (
    Menu("Target", ("target",), ((100,), (250,))),
    Menu(
        "Bonuses: gin, undercut, line",
        ("gin_bonus", "undercut_bonus", "line_bonus"),
        ((25, 25, 25), (20, 10, 20)),
    ),
)


def differences(rules: Rules, other: Rules | None = None) -> dict[str, int]:
    """By name, the rules that are not as in the other, or else not at their default."""
    return {
        name: value
        for name, rule in RULES.items()
        if (value := getattr(rules, name)) != getattr(other, name, rule.default)
    }


def version_needed(rules: Rules) -> int:
    """The earliest that can hold these rules, so that the most readers can open what is stored."""
    return max((RULES[name].since for name in differences(rules)), default=1)


def rules_of_version(version: int) -> list[Rule]:
    return [rule for rule in RULES.values() if rule.since <= version]


def stored_form(rules: Rules) -> dict[str, int]:
    return {one.name: getattr(rules, one.name) for one in rules_of_version(version_needed(rules))}


def with_changes(rules: Rules, changes: Mapping[str, Any]) -> Rules:
    for name in changes.keys() - RULES.keys():
        raise GinError(f"There is no rule {quoted(name)}. A newer gin-widget may have it.")
    return replace(rules, **changes)


def as_rules(rules: object) -> Rules:
    if rules is None:
        return Rules()
    if not isinstance(rules, Rules):
        raise GinError(f"rules must be made by gin.Rules(...), not {quoted(rules)}.")
    return rules


def knock_limit_for(rules: Rules, first_upcard: Card) -> int:
    if not rules.oklahoma:
        return rules.knock_limit
    return 0 if first_upcard.rank == 1 else first_upcard.points


def highest_knock_limit(rules: Rules) -> int:
    """For cards with no deal around them, and so no first upcard."""
    return knock_limit_for(rules, Card("Kc"))
