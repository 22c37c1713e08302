"""What Options offers, from the engine's descriptions, and the preferences that it sets."""

from typing import Literal

from typing_extensions import TypedDict

from gin_widget.engine.rules import NAMED_SETS, RULES, ruled_out_by
from gin_widget.engine.text.rule_sentences import RULE_SENTENCES, UNDESCRIBED
from gin_widget.players.levels import ADAPTIVE, LEVELS
from gin_widget.players.rating_scale import WEAKEST_BOT, shipped_scale


class Preferences(TypedDict):
    """The only state that the browser may write. storage/preferences.py checks each value."""

    pace: Literal["slow", "normal", "fast", "instant"]
    fourColour: bool
    effects: bool
    music: bool
    coach: bool
    save: bool
    arrangement: Literal["melds", "suit", "rank"]
    order: list[str]
    orderDeal: int


class OfferedSet(TypedDict):
    label: str
    summary: str
    rules: dict[str, bool | int | str]  # that differ from the defaults


class OfferedRule(TypedDict):
    name: str
    default: bool | int | str
    label: str
    since: int
    least: int
    most: int
    words: list[str]
    excludes: list[str]  # the switches that must be off while this one is on


class Offered(TypedDict):
    """The levels and rules to choose from. They are sent only once."""

    levels: list[tuple[str, str]]  # a name, and its label
    ratings: tuple[int, int]  # the least and the most that the computer can play at
    sets: list[OfferedSet]
    rules: list[OfferedRule]
    sentences: list[tuple[str, str, list[str]]]  # each is a RuleSentence
    undescribed: list[str]  # the rules that have no sentence


OFFERED: Offered = {
    "levels": [
        *((name, f"{name.title()} ({shipped_scale().levels[name]})") for name in LEVELS),
        (ADAPTIVE, "Adaptive (your rating)"),
    ],
    "ratings": (WEAKEST_BOT, shipped_scale().top),
    "sets": [
        {"label": named.label, "summary": named.summary, "rules": named.rules}
        for named in NAMED_SETS.values()
    ],
    "rules": [
        {
            "name": rule.name,
            "default": rule.default,
            "label": rule.label,
            "since": rule.since,
            "least": rule.least,
            "most": rule.most,
            "words": list(rule.words),
            "excludes": ruled_out_by(rule.name),
        }
        for rule in RULES.values()
    ],
    "sentences": [(term, text, list(when)) for term, text, when in RULE_SENTENCES],
    "undescribed": list(UNDESCRIBED),
}
