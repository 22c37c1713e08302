"""Reads a view's code, of any version. view_codes.py and code_writer.py describe them."""

import json
import re
from base64 import b32decode
from collections.abc import Callable, Iterator
from typing import Any

from gin_widget.engine.cards.card import DECK, read_cards
from gin_widget.engine.cards.hand import Hand, Layout
from gin_widget.engine.errors import GinError
from gin_widget.engine.play.moves import Event
from gin_widget.engine.play.one_seat import first_view, followed, opened
from gin_widget.engine.play.view import View
from gin_widget.engine.rules import (
    HIGHEST_LIMIT,
    LATEST_VERSION,
    RULES,
    Rules,
    has_boxes,
    with_changes,
)
from gin_widget.engine.scoring.scoreboard import GameScore, Scoreboard, starting_at, why_impossible
from gin_widget.engine.text.card_tokens import plain
from gin_widget.engine.text.view_codes import (
    DEALER,
    KINDS,
    OWN_RULES,
    PREFIX,
    RULES_BY_POSITION,
    SCORED,
    SEAT,
    checksum,
)
from gin_widget.situations.changes import Changes
from gin_widget.situations.code_writer import DOUBLED, SUPPOSED, SUPPOSED_SINCE, TYPED
from gin_widget.situations.setup import Setup, view_of
from gin_widget.situations.typed_position import CARD_LISTS, TypedPosition
from gin_widget.situations.what_if import suppose

_LONGEST = 20_000
_DAMAGED = "That code is damaged or cut short. Copy the whole of it again."


def _bare(text: str) -> str:
    """Return a code without the quotes, line breaks and full stop that a message may add."""
    return re.sub(r"[\s\"'`‘’“”<>().,*_-]", "", plain(text)).lower()


def is_code(text: str) -> bool:
    return _bare(text).startswith(PREFIX)


def _rules_by_position(numbers: Iterator[int]) -> Rules:
    values = {
        name: (bool if RULES[name].is_switch else int)(next(numbers)) for name in RULES_BY_POSITION
    }
    return with_changes(Rules(), values)


def _by_name(numbers: Iterator[int]) -> dict[str, Any]:
    try:
        return dict(json.loads(bytes([next(numbers) for _ in range(next(numbers))])))
    except (ValueError, TypeError, RecursionError):
        raise GinError(_DAMAGED) from None


def _rules_by_name(numbers: Iterator[int]) -> Rules:
    return with_changes(Rules(), _by_name(numbers))


def _as_hand(number: int) -> Hand:
    return Hand(card for at, card in enumerate(DECK) if number >> at & 1)


def read_code(text: str) -> View:
    code = _bare(text)
    version, digits = code[len(PREFIX) :][:1], code[len(PREFIX) + 1 :].upper()
    if version not in map(str, range(1, max(LATEST_VERSION, SUPPOSED_SINCE) + 1)):
        raise GinError(f'A code starts like "{PREFIX}1". This one may be from a newer gin-widget.')
    try:
        data = b32decode(digits + "=" * (-len(digits) % 8))
    except ValueError:
        raise GinError(_DAMAGED) from None
    if len(code) > _LONGEST or data[:2] != checksum(data[2:]):
        raise GinError(_DAMAGED)
    groups = re.findall(rb"[\x80-\xff]{0,8}[\x00-\x7f]", data[2:])
    numbers = [sum((byte & 127) << 7 * at for at, byte in enumerate(group)) for group in groups]
    try:
        return _view(iter(numbers), _rules_by_position if version == "1" else _rules_by_name)
    except (StopIteration, IndexError):
        raise GinError(_DAMAGED) from None


def _view(numbers: Iterator[int], read_rules: Callable[[Iterator[int]], Rules]) -> View:
    flags = next(numbers)
    changes = _by_name(numbers) if flags & SUPPOSED else {}
    if changes.keys() - {*Changes._fields} or not isinstance(changes.get("rules", {}), dict):
        raise GinError(_DAMAGED)
    base = _base_view(flags, numbers, read_rules)
    if not changes:
        return base
    if "rules" in changes:
        changes["rules"] = with_changes(base.rules, changes["rules"])
    # A code states the limit and the doubling if they changed, so neither is worked out again.
    return suppose(base, **{"knock_limit": base.knock_limit, "doubled": base.doubled, **changes})


def _base_view(
    flags: int, numbers: Iterator[int], read_rules: Callable[[Iterator[int]], Rules]
) -> View:
    rules = read_rules(numbers) if flags & OWN_RULES else Rules()
    scoreboard = starting_at(rules)
    if flags & SCORED:
        scoreboard = Scoreboard(rules, tuple([_game(numbers, rules) for _ in scoreboard.games]))
    if scoreboard.is_over or why_impossible(scoreboard):
        raise GinError(_DAMAGED)
    if flags & TYPED:
        return view_of(Setup(_typed(numbers, rules, scoreboard)))
    seat = int(bool(flags & SEAT))
    dealer = int(bool(flags & DEALER))
    hand = _as_hand(next(numbers))
    upcard = None if rules.eleven_card_deal else DECK[next(numbers)]
    view = first_view(seat, hand, upcard, dealer, scoreboard)
    for number in numbers:
        if view.outcome:
            raise GinError(_DAMAGED)
        is_reveal = number == len(KINDS)
        view = (
            opened(view, _as_hand(next(numbers)))
            if is_reveal
            else followed(view, _event(view, number, numbers))
        )
    return view


def _game(numbers: Iterator[int], rules: Rules) -> GameScore:
    return GameScore(*[(next(numbers), next(numbers)) for _ in range(2 + has_boxes(rules))])


def _typed(numbers: Iterator[int], rules: Rules, scoreboard: Scoreboard) -> TypedPosition:
    lists = {
        name: read_cards([DECK[next(numbers)] for _ in range(next(numbers))]) for name in CARD_LISTS
    }
    stock_size, knock_limit = [
        n - 1 if n else None for n in (next(numbers), min(next(numbers), HIGHEST_LIMIT + 1))
    ]
    score = scoreboard.score if next(numbers) else None
    return TypedPosition(
        **lists,
        stock_size=stock_size,
        knock_limit=knock_limit,
        score=score,
        rules=rules,
        first_offer=bool(next(numbers)),
        doubled=DOUBLED[next(numbers)] if rules.spades_double else None,
    )


def _event(view: View, number: int, numbers: Iterator[int]) -> Event:
    seat = view.turn or 0
    if number > len(KINDS):
        drawing = view.phase == "draw" and seat == view.seat
        return Event(seat, "draw" if drawing else "discard", DECK[number - len(KINDS) - 1])
    kind = KINDS[number]
    if kind == "discard" or (kind == "draw" and seat == view.seat):
        raise GinError(_DAMAGED)
    card = DECK[next(numbers)] if kind in ("knock", "layoff") else None
    if kind in ("knock", "big gin"):
        melds = [_as_hand(next(numbers)) for _ in range(next(numbers))]
        return Event(seat, kind, card, shown=Layout(melds, _as_hand(next(numbers))))
    on = DECK[next(numbers)] if kind == "layoff" else None
    return Event(seat, kind, view.upcard if kind in ("pass", "take") else card, on)
