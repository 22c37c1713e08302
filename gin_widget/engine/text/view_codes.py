"""Writes a view as one word that survives a chat message: "gin", a version, and then base 32.

The bytes are a checksum and a row of variable-length numbers: some flags, the rules, the score,
the deal and its events. Reading a code replays those events, so it goes through the usual checks.

Version 1 has the first nine rules by position. Later versions have, by name, the rules that differ
from the defaults. A code gets the earliest version that can hold it.
"""

import json
from base64 import b32encode
from binascii import crc_hqx
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple, get_args

from gin_widget.engine.cards.card import DECK
from gin_widget.engine.cards.hand import Hand
from gin_widget.engine.play.moves import Event, MoveKind
from gin_widget.engine.play.round_state import RoundState
from gin_widget.engine.rules import Rules, differences, has_boxes, version_needed
from gin_widget.engine.scoring.scoreboard import Scoreboard, starting_at

PREFIX = "gin"
RULES_BY_POSITION = (
    *("target", "gin_bonus", "undercut_bonus", "line_bonus", "oklahoma"),
    *("big_gin", "knock_limit", "big_gin_bonus", "game_bonus"),
)
KINDS: tuple[MoveKind, ...] = get_args(MoveKind)
SEAT, DEALER, OWN_RULES, SCORED = (1 << flag for flag in range(4))
_PLACES = {card.bit: place for place, card in enumerate(DECK)}  # DECK.index is slow


class Story(NamedTuple):
    """The deal and the events that led to a view."""

    seat: int
    dealt: Hand
    opening: RoundState
    scoreboard: Scoreboard  # before the round
    history: tuple[Event, ...]
    revealed: Hand | None


def checksum(data: bytes | bytearray) -> bytes:
    return crc_hqx(data, 1).to_bytes(2)


def code_of(story: Story) -> str:
    """Return the code of the view that this story leads to."""
    version = version_needed(story.opening.rules)
    return as_code(story_numbers(story, version), version)


def as_code(numbers: Iterable[int], version: int) -> str:
    """Return these numbers as one word, with a checksum."""
    data = bytearray()
    for number in numbers:
        while number >= 128:
            data.append(128 | number & 127)
            number >>= 7
        data.append(number)
    digits = b32encode(checksum(data) + data).decode().rstrip("=").lower()
    return f"{PREFIX}{version}{digits}"


def _rule_numbers(rules: Rules, version: int) -> Iterable[int]:
    if version == 1:
        return (getattr(rules, name) for name in RULES_BY_POSITION)
    return json_numbers(differences(rules))


def json_numbers(fields: Mapping[str, object]) -> Iterable[int]:
    """Return the length of these fields as JSON, and then its characters."""
    text = json.dumps(fields, separators=(",", ":"))
    return (len(text), *text.encode())


def heading_numbers(seat: int, dealer: int, scoreboard: Scoreboard, version: int) -> Iterator[int]:
    """Yield what every code starts with: one number for the flags, the rules and the score."""
    rules = scoreboard.rules
    own_rules = bool(differences(rules))
    scored = scoreboard != starting_at(rules)
    yield sum(int(flag) << at for at, flag in enumerate((seat, dealer, own_rules, scored)))
    yield from _rule_numbers(rules, version) if own_rules else ()
    for game in scoreboard.games if scored else ():
        yield from (*game.score, *game.hands_won, *(game.boxes if has_boxes(rules) else ()))


def story_numbers(story: Story, version: int) -> Iterator[int]:
    """Yield the heading, the deal and the events."""
    yield from heading_numbers(story.seat, story.opening.dealer, story.scoreboard, version)
    yield from (_as_number(story.dealt), *(_PLACES[card.bit] for card in story.opening.pile))
    for event in story.history:
        # The commonest events, my draw and either discard, fit in one byte.
        if event.card and event.kind in ("draw", "discard"):
            yield len(KINDS) + 1 + _PLACES[event.card.bit]
            continue
        yield KINDS.index(event.kind)
        if event.kind in ("knock", "layoff"):
            yield from (_PLACES[card.bit] for card in (event.card, event.on) if card)
        if event.shown:
            yield len(event.shown.melds)
            yield from map(_as_number, (*event.shown.melds, event.shown.unmatched))
    if story.revealed is not None:
        yield from (len(KINDS), _as_number(story.revealed))


def _as_number(hand: Hand) -> int:
    return sum(1 << _PLACES[card.bit] for card in hand)
