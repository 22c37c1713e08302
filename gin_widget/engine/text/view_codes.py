"""A view as one word that survives a chat message: "gin1" and then base 32.

The bytes are a checksum and a row of variable-length numbers. They tell how the view came about,
a deal and its events or what was typed, so reading one goes through the usual checks.
"""

import re
from base64 import b32decode, b32encode
from binascii import crc_hqx
from collections.abc import Iterable, Iterator
from dataclasses import asdict, astuple
from typing import Any, get_args

from gin_widget.engine.cards import DECK, Card, read_cards
from gin_widget.engine.errors import GinError
from gin_widget.engine.hand import Hand, Layout
from gin_widget.engine.match_score import Standing
from gin_widget.engine.moves import Event, MoveKind
from gin_widget.engine.one_seat import first_view, followed, opened
from gin_widget.engine.rules import HIGHEST_LIMIT, Rules
from gin_widget.engine.text.card_tokens import plain
from gin_widget.engine.typed_position import CARD_LISTS, TypedPosition
from gin_widget.engine.view import View, dealt_view, typed_view

PREFIX = "gin1"
_LONGEST = 20_000
_KINDS: tuple[MoveKind, ...] = get_args(MoveKind)
_SEAT, _DEALER, _OWN_RULES, _SCORED, _TYPED = (1 << flag for flag in range(5))
_DAMAGED = "That code is damaged or cut short. Copy the whole of it again."


def _bare(text: str) -> str:
    """Without the quotes, line breaks and full stop that a message adds."""
    return re.sub(r"[\s\"'`‘’“”<>().,*_-]", "", plain(text)).lower()


def is_code(text: str) -> bool:
    return _bare(text).startswith("gin")


def write_code(view: View) -> str:
    data = bytearray()
    for number in _numbers(view):
        while number >= 128:
            data.append(128 | number & 127)
            number >>= 7
        data.append(number)
    return PREFIX + b32encode(crc_hqx(data, 1).to_bytes(2) + data).decode().rstrip("=").lower()


def _numbers(view: View) -> Iterator[int]:
    start = view if view.typed else dealt_view(view)
    typed, standing = view.typed, start.standing
    own_rules = view.rules != Rules()
    scored = standing != Standing()
    flags = (view.seat, view.dealer, own_rules, scored, typed is not None)
    yield sum(int(flag) << at for at, flag in enumerate(flags))
    yield from astuple(view.rules) if own_rules else ()
    yield from (*standing.score, *standing.hands_won) if scored else ()
    if typed:
        for name in CARD_LISTS:
            yield from _listed(getattr(typed, name))
        yield from (0 if n is None else n + 1 for n in (typed.stock_size, typed.knock_limit))
        yield from (typed.score is not None, typed.first_offer)
        return
    yield from (_as_number(start.hand), DECK.index(start.public.pile[0]))
    for event in view.history:
        # The commonest events, my draw and either discard, fit in one byte.
        if event.card and event.kind in ("draw", "discard"):
            yield len(_KINDS) + 1 + DECK.index(event.card)
            continue
        yield _KINDS.index(event.kind)
        if event.kind in ("knock", "layoff"):
            yield from (DECK.index(card) for card in (event.card, event.on) if card)
        if event.shown:
            yield len(event.shown.melds)
            yield from map(_as_number, (*event.shown.melds, event.shown.unmatched))
    if view.outcome:
        yield from (len(_KINDS), _as_number(view.opponent_known))


def _listed(cards: tuple[Card, ...]) -> Iterable[int]:
    return (len(cards), *map(DECK.index, cards))


def _as_number(hand: Hand) -> int:
    return sum(1 << DECK.index(card) for card in hand)


def _as_hand(number: int) -> Hand:
    return Hand(card for at, card in enumerate(DECK) if number >> at & 1)


def read_code(text: str) -> View:
    code = _bare(text)
    if not code.startswith(PREFIX):
        raise GinError(f'A code starts with "{PREFIX}". This one may be from a newer gin-widget.')
    digits = code.removeprefix(PREFIX).upper()
    try:
        data = b32decode(digits + "=" * (-len(digits) % 8))
    except ValueError:
        raise GinError(_DAMAGED) from None
    if len(code) > _LONGEST or data[:2] != crc_hqx(data[2:], 1).to_bytes(2):
        raise GinError(_DAMAGED)
    groups = re.findall(rb"[\x80-\xff]{0,8}[\x00-\x7f]", data[2:])
    try:
        return _view(
            iter([sum((byte & 127) << 7 * at for at, byte in enumerate(g)) for g in groups])
        )
    except (StopIteration, IndexError):
        raise GinError(_DAMAGED) from None


def _view(numbers: Iterator[int]) -> View:
    flags = next(numbers)
    rules = Rules()
    standing = Standing()
    if flags & _OWN_RULES:
        values: dict[str, Any] = {
            name: type(usual)(next(numbers)) for name, usual in asdict(rules).items()
        }
        rules = Rules(**values)
    if flags & _SCORED:
        standing = Standing((next(numbers), next(numbers)), (next(numbers), next(numbers)))
    if standing.finisher(rules) is not None or max(standing.hands_won) > rules.target:
        raise GinError(_DAMAGED)
    if flags & _TYPED:
        return typed_view(_typed(numbers, rules, standing))
    seat = int(bool(flags & _SEAT))
    dealer = int(bool(flags & _DEALER))
    view = first_view(seat, _as_hand(next(numbers)), DECK[next(numbers)], dealer, rules, standing)
    for number in numbers:
        if view.outcome:
            raise GinError(_DAMAGED)
        is_reveal = number == len(_KINDS)
        view = (
            opened(view, _as_hand(next(numbers)))
            if is_reveal
            else followed(view, _event(view, number, numbers))
        )
    return view


def _typed(numbers: Iterator[int], rules: Rules, standing: Standing) -> TypedPosition:
    lists = {
        name: read_cards([DECK[next(numbers)] for _ in range(next(numbers))]) for name in CARD_LISTS
    }
    stock_size, knock_limit = [
        n - 1 if n else None for n in (next(numbers), min(next(numbers), HIGHEST_LIMIT + 1))
    ]
    score = standing.score if next(numbers) else None
    return TypedPosition(
        **lists,
        stock_size=stock_size,
        knock_limit=knock_limit,
        score=score,
        rules=rules,
        first_offer=bool(next(numbers)),
    )


def _event(view: View, number: int, numbers: Iterator[int]) -> Event:
    seat = view.turn or 0
    if number > len(_KINDS):
        drawing = view.phase == "draw" and seat == view.seat
        return Event(seat, "draw" if drawing else "discard", DECK[number - len(_KINDS) - 1])
    kind = _KINDS[number]
    if kind == "discard" or (kind == "draw" and seat == view.seat):
        raise GinError(_DAMAGED)
    card = DECK[next(numbers)] if kind in ("knock", "layoff") else None
    if kind in ("knock", "big gin"):
        melds = [_as_hand(next(numbers)) for _ in range(next(numbers))]
        return Event(seat, kind, card, shown=Layout(melds, _as_hand(next(numbers))))
    on = DECK[next(numbers)] if kind == "layoff" else None
    return Event(seat, kind, view.upcard if kind in ("pass", "take") else card, on)
