"""The rules that vary from table to table. Each is described here, and only here.

The Options dialog, a file's tags, the settings, view codes and `rows()` are all made from these
descriptions. A default must never change, since stored files leave out the rules that are at their
defaults.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from difflib import get_close_matches
from typing import Any, NamedTuple, TypeAlias

from gin_widget.engine.cards.card import Card
from gin_widget.engine.errors import GinError, one_of, quoted, whole_number

MOST_POINTS = 1_000_000
MOST_BOXES = 100
HIGHEST_LIMIT = 100  # ten face cards
SWITCHES = dict.fromkeys(("yes", "y", "on", "true"), True)
SWITCHES |= dict.fromkeys(("no", "n", "off", "false"), False)


RuleValue: TypeAlias = int | str


class Rule(NamedTuple):
    """The description of one rule, which is a whole number, a switch, or one of a few words."""

    name: str
    default: RuleValue
    label: str
    since: int  # the first version of the stored forms that has it
    least: int = 0
    most: int = MOST_POINTS
    words: tuple[str, ...] = ()
    excludes: tuple[str, ...] = ()  # the switches that cannot be on while this one is

    @property
    def is_switch(self) -> bool:
        return isinstance(self.default, bool)

    @property
    def tag(self) -> str:
        return self.name.title().replace("_", "")

    def checked(self, value: object) -> RuleValue:
        if self.words:
            return one_of(value, self.name, self.words)
        if not self.is_switch:
            return whole_number(value, self.name, self.least, self.most)
        if not isinstance(value, bool):
            raise GinError(f"{self.name} must be True or False, not {quoted(value)}.")
        return value

    def written(self, value: RuleValue) -> str:
        return ("yes" if value else "no") if self.is_switch else str(value)

    def read(self, text: str) -> RuleValue:
        """Return the value that some text gives this rule, as in a tag or on the command line."""
        text = text.strip().lower()
        is_number = re.fullmatch(r"[0-9]{1,9}|[0-9]{1,3}(?:,[0-9]{3}){1,2}", text)
        return self.checked(int(text.replace(",", "")) if is_number else SWITCHES.get(text, text))


def _rule(default: RuleValue, label: str, **details: Any) -> Any:
    return field(default=default, metadata={"default": default, "label": label, **details})


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """The rules of a match. Give only those that differ from the defaults, as keywords.

    *Hand points* are the points that hands score toward the target. The game, line and shutout
    bonuses are added when the game ends. A line bonus is also called a *box*.

    Attributes:
        target: The hand points that a player needs to end the game. The default is 100.
        gin_bonus: What gin scores on top of the defender's deadwood. The default is 25.
        undercut_bonus: What an undercut scores on top of the difference in deadwood. The default is
            25.
        line_bonus: What a player gets at the end of the game for each hand won. The default is 25.
        oklahoma: Whether each hand's first upcard sets its knock limit, in place of `knock_limit`.
            An ace then allows only gin. It is off by default.
        big_gin: Whether a player whose eleven cards all meld may end the hand with no discard. It
            is on by default.
        knock_limit: The most deadwood with which a player may knock. The default is 10.
        big_gin_bonus: What Big Gin scores in place of the gin bonus. The default is 31.
        game_bonus: The bonus for the player who reaches the target. The default is 100.
        spades_double: Whether a hand scores double if its first upcard is a spade. It is off by
            default.
        gin_boxes: How many extra line bonuses a gin or a Big Gin earns. The default is 0.
        undercut_boxes: How many extra line bonuses an undercut earns. The default is 0.
        next_dealer: Who deals the next hand: the "loser" of the last, which is the default, its
            "winner", or each player in turn with "alternate".
        hollywood: Whether the hands are scored in three games at once. It is off by default.
        shutout: Whether the hand points of the player who reaches the target are doubled if the
            other player never scored. It is on by default.
        fiftieth_card: Whether the last discard of a hand is offered to the other player, who may
            take it only to knock. It is off by default.
        eleven_card_deal: Whether the non-dealer is dealt eleven cards and discards first, with no
            card turned up. It is off by default, and cannot be combined with `oklahoma` or
            `spades_double`.

    >>> Rules(target=250, oklahoma=True).gin_bonus
    25
    >>> Rules.named("oklahoma", target=250).spades_double
    True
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
    spades_double: bool = _rule(False, "Spades double", since=2)
    gin_boxes: int = _rule(0, "Extra boxes for gin", since=2, most=MOST_BOXES)
    undercut_boxes: int = _rule(0, "Extra boxes for an undercut", since=2, most=MOST_BOXES)
    next_dealer: str = _rule(
        "loser", "Who deals next", since=2, words=("loser", "winner", "alternate")
    )
    hollywood: bool = _rule(False, "Hollywood", since=2)
    shutout: bool = _rule(True, "Shutout bonus", since=2)
    fiftieth_card: bool = _rule(False, "Fiftieth card", since=3)
    eleven_card_deal: bool = _rule(
        False, "Eleven-card deal", since=3, excludes=("oklahoma", "spades_double")
    )

    def __post_init__(self) -> None:
        for name, rule in RULES.items():
            object.__setattr__(self, name, rule.checked(getattr(self, name)))
        for name, rule in RULES.items():
            if clashing := [
                one for one in rule.excludes if getattr(self, name) and getattr(self, one)
            ]:
                others = " or ".join(f"{RULES[one].label} ({one})" for one in clashing)
                raise GinError(
                    f"{rule.label} ({name}) cannot be mixed with {others}. Choose one or the other."
                )

    @classmethod
    def named(cls, name: str, **changes: RuleValue) -> "Rules":
        """Return a well-known set of rules, with any changes that you give.

        Args:
            name: One of "classic", "traditional", "oklahoma", "hollywood", "straight" and "eaai".
            **changes: Rules to set differently, such as `target=250`.
        """
        return with_changes(
            cls(), NAMED_SETS[one_of(name, "The set of rules", NAMED_SETS)].rules | changes
        )


RULES = {one.name: Rule(one.name, **one.metadata) for one in fields(Rules)}
LATEST_VERSION = max(rule.since for rule in RULES.values())


class NamedSet(NamedTuple):
    label: str
    summary: str
    rules: dict[str, RuleValue]  # that differ from the defaults


NAMED_SETS = {
    "classic": NamedSet("Classic", "Knock on 10 or less. Gin, undercut and line are 25 each.", {}),
    "traditional": NamedSet(
        "Traditional",
        "The older bonuses: gin 20, undercut 10 and line 20.",
        {"gin_bonus": 20, "undercut_bonus": 10, "line_bonus": 20},
    ),
    "oklahoma": NamedSet(
        "Oklahoma",
        "The first upcard sets the knock limit, and a spade doubles the hand.",
        {"oklahoma": True, "spades_double": True, "target": 150},
    ),
    "hollywood": NamedSet("Hollywood", "Three games are scored at once.", {"hollywood": True}),
    "straight": NamedSet("Straight gin", "No knocking: only gin ends a hand.", {"knock_limit": 0}),
    "eaai": NamedSet(
        "EAAI-21",
        "The research challenge: no Big Gin or match bonuses, and the deal alternates.",
        {
            "big_gin": False,
            "line_bonus": 0,
            "game_bonus": 0,
            "shutout": False,
            "next_dealer": "alternate",
        },
    ),
}


def differences(rules: Rules, other: Rules | None = None) -> dict[str, RuleValue]:
    """Return the rules, by name, that differ from `other`, or else from the defaults."""
    return {
        name: value
        for name, rule in RULES.items()
        if (value := getattr(rules, name)) != getattr(other, name, rule.default)
    }


def ruled_out_by(name: str) -> list[str]:
    """Return the switches that must be off while this one is on."""
    return [*RULES[name].excludes, *(one for one in RULES if name in RULES[one].excludes)]


def version_needed(rules: Rules) -> int:
    """Return the earliest version of the stored forms that can hold these rules."""
    return max((RULES[name].since for name in differences(rules)), default=1)


def rules_of_version(version: int) -> list[Rule]:
    return [rule for rule in RULES.values() if rule.since <= version]


def stored_form(rules: Rules) -> dict[str, RuleValue]:
    return {one.name: getattr(rules, one.name) for one in rules_of_version(version_needed(rules))}


def with_changes(rules: Rules, changes: Mapping[str, Any]) -> Rules:
    for name in changes.keys() - RULES.keys():
        meant = get_close_matches(str(name), RULES, 1, 0.8)
        remedy = f"Did you mean {meant[0]}?" if meant else "A newer gin-widget may have it."
        raise GinError(f"There is no rule {quoted(name)}. {remedy}")
    return replace(rules, **changes)


def as_rules(rules: object) -> Rules:
    if rules is None:
        return Rules()
    if not isinstance(rules, Rules):
        raise GinError(
            f"rules must be made by gin.Rules(...) or gin.Rules.named(...), not {quoted(rules)}."
        )
    return rules


def knock_limit_for(rules: Rules, first_upcard: Card | None) -> int:
    if not (rules.oklahoma and first_upcard):
        return rules.knock_limit
    return 0 if first_upcard.rank == 1 else first_upcard.points


def is_doubled(rules: Rules, first_upcard: Card | None) -> bool:
    return rules.spades_double and first_upcard is not None and first_upcard.suit == "s"


def check_first_upcard(rules: Rules, is_given: bool) -> None:
    """Raise an error if a deal has an upcard that the rules forbid, or lacks one that they need."""
    if is_given and rules.eleven_card_deal:
        raise GinError(
            "The eleven-card deal has no first upcard. The non-dealer holds eleven cards instead."
        )
    if not (is_given or rules.eleven_card_deal):
        raise GinError("The first upcard is missing. Name it as well as the cards that were dealt.")


def check_can_double(rules: Rules, doubled: bool) -> None:
    if doubled and not rules.spades_double:
        raise GinError("A hand can be doubled only under gin.Rules(spades_double=True).")


def has_boxes(rules: Rules) -> bool:
    return bool(rules.gin_boxes or rules.undercut_boxes)


def in_brief(rules: Rules) -> str:
    """Return the rules in a few words, like "to 150, Oklahoma, no Big Gin"."""

    def described(rule: Rule, value: RuleValue) -> str:
        if rule.is_switch:
            return rule.label if value else f"no {rule.label}"
        return f"{rule.label}{':' if rule.words else ''} {value}"

    changed = differences(rules)
    changed.pop("target", None)
    return ", ".join([f"to {rules.target}", *(described(RULES[n], changed[n]) for n in changed)])


def highest_knock_limit(rules: Rules) -> int:
    """Return the highest knock limit that a hand can have under these rules."""
    return knock_limit_for(rules, Card("Kc"))
