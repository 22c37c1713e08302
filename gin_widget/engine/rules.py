"""The numbers and switches that vary from table to table."""

from dataclasses import dataclass

from gin_widget.engine.cards import Card
from gin_widget.engine.errors import GinError, quoted, whole_number

MOST_POINTS = 1_000_000
HIGHEST_LIMIT = 100  # ten face cards
_RANGES = {
    "target": (1, MOST_POINTS),
    "gin_bonus": (0, MOST_POINTS),
    "undercut_bonus": (0, MOST_POINTS),
    "line_bonus": (0, MOST_POINTS),
    "knock_limit": (0, HIGHEST_LIMIT),
    "big_gin_bonus": (0, MOST_POINTS),
    "game_bonus": (0, MOST_POINTS),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """The rules in force. Under Oklahoma the first upcard takes the place of `knock_limit`.

    >>> Rules(target=250, oklahoma=True).gin_bonus
    25
    """

    target: int = 100
    gin_bonus: int = 25
    undercut_bonus: int = 25
    line_bonus: int = 25
    oklahoma: bool = False
    big_gin: bool = True
    knock_limit: int = 10
    big_gin_bonus: int = 31
    game_bonus: int = 100

    def __post_init__(self) -> None:
        for name, (least, most) in _RANGES.items():
            object.__setattr__(self, name, whole_number(getattr(self, name), name, least, most))
        for name in ("oklahoma", "big_gin"):
            if not isinstance(value := getattr(self, name), bool):
                raise GinError(f"{name} must be True or False, not {quoted(value)}.")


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
