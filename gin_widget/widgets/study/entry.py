"""Entering a hand from a real table, where one card says most of a turn."""

import re
from typing import Any, NamedTuple

from gin_widget.engine.cards import DECK, Card, read_cards, spell
from gin_widget.engine.errors import GinError
from gin_widget.engine.hand import HAND_SIZE, Hand
from gin_widget.engine.match_score import Standing
from gin_widget.engine.melds import extensions
from gin_widget.engine.moves import DRAW, TAKE, Move
from gin_widget.engine.round_state import RoundState
from gin_widget.records.notation import read_play, read_result
from gin_widget.records.partial_position import KnownDeal, PartialPosition, Play
from gin_widget.records.record import Record
from gin_widget.records.tree import Node, Point, Round, sequel
from gin_widget.widgets.scenes.callouts import as_written

_LETTERS = {"p": "pass", "t": "take", "d": "draw"}
_MOVE = re.compile(r"(pass|take|draw|discard|knock|big|lay|done)", re.I)


def enter_deal(record: Record, text: str, dealer: int) -> Round:
    cards = read_cards(text)
    if len(cards) != HAND_SIZE + 1:
        raise GinError(f"Name your ten cards and then the upcard: 11 in all, not {len(cards)}.")
    following = sequel(record.rounds[-1] if record.rounds else None)
    goes_on = following and following[0].finisher(record.rules) is None
    standing = following[0] if following and goes_on else Standing()
    return record.add_round(KnownDeal(dealer, (Hand(cards[:-1]), Hand()), cards[-1]), standing)


def enter(point: Point, text: str) -> Point:
    """Returns where that leads. If any of it is refused, the caller puts the record back."""
    text = _LETTERS.get(text.strip().lower(), text.strip())
    board = point.board
    if result := re.fullmatch(r"result:?(.*)", text, re.I):
        point.round.enter_result(read_result(result[1]))
    elif _MOVE.match(text):
        point = point.play(_spelt_out(board, text))
    elif board.public.turn is None and isinstance(point, Node):
        point.reveal(text)
    else:
        if not (cards := read_cards(text)):
            raise GinError('Name a card or a move, like "Kd" or "pass".')
        for card in cards:
            for play in _meaning(point.board, card):
                point = point.play(play)
    return point


def _spelt_out(board: PartialPosition, text: str) -> Play:
    """For an unknown hand, a knock may be just the card thrown and then the ten shown."""
    short = re.fullmatch(r"(knock|big ?gin)\b((?:(?!showing|keeping).)*)", text, re.I)
    if board.mover or not short or len(cards := read_cards(short[2])) != HAND_SIZE + 1:
        return read_play(text)
    is_knock = short[1].lower() == "knock"
    return read_play(
        f"knock {cards[0]} keeping {spell(cards[1:])}"
        if is_knock
        else f"big gin keeping {spell(cards)}"
    )


def _melds_taking(public: RoundState, card: Card) -> list[Hand]:
    return [meld for meld in public.open_melds if card.bit & extensions(meld.bits)]


def _meaning(board: PartialPosition, card: Card) -> list[Play]:
    public = board.public
    discard = Play(Move("discard", (card,)))
    if public.phase == "layoff":
        fitting = _melds_taking(public, card)
        if not fitting:
            raise GinError(f"{card} fits none of the knocker's melds.")
        return [Play(Move("layoff", (card,), min(fitting[0])))]
    if public.phase == "discard":
        return [discard]
    if public.pile and card is public.pile[-1]:
        return [Play(TAKE)]
    return [Play(DRAW, card)] if board.mover else [Play(DRAW), discard]


class _Request(NamedTuple):
    prompt: str
    cards: Hand
    buttons: list[dict[str, Any]]
    single: bool = True


def _button(label: str, text: str, more: str = "") -> dict[str, Any]:
    """With `more`, the button only starts the text, and that says how to go on."""
    return {"label": label, "text": text, "more": more}


def entry_scene(point: Point | None, names: tuple[str, str]) -> dict[str, Any]:
    """What to ask for now, the cards that could be the answer, and whether one is enough."""
    is_deal = point is None or bool(point is point.round.end and point.round.result)
    if point is None or is_deal:
        prompt = "Pick or type your ten cards, then the first upcard. Then say who dealt."
        request = _Request(prompt, Hand(DECK), [], single=False)
    else:
        request = _request(point.board, names)
        if point.board.public.turn is None or not all(point.board.views):
            how = 'Say who scored what, like "South 12", or "void".'
            request.buttons.append(_button("Just the result", "result ", how))
    return request._asdict() | {"cards": str(request.cards), "deal": is_deal}


def _request(board: PartialPosition, names: tuple[str, str]) -> _Request:
    public, mover, view = board.public, board.mover, board.any_view
    theirs = view.unseen + view.opponent_known
    if public.turn is None:
        name = as_written(names[1 - view.seat])
        prompt = f"Which {view.opponent_size} cards was {name} left holding?"
        return _Request(prompt, theirs, [], single=False)
    name = as_written(names[public.turn])
    upcard = Hand(() if public.both_passed else public.pile[-1:])
    held = mover.hand if mover else theirs
    if public.phase == "offer":
        buttons = [_button("Take", "take"), _button("Pass", "pass")]
        return _Request(f"Did {name} take {upcard}?", upcard, buttons)
    if public.phase == "draw":
        buttons = [_button(f"Took {upcard}", "take")] if upcard else []
        if mover:
            prompt = f"{name}'s turn: which card came from the stock?"
            return _Request(prompt, mover.unseen + upcard, buttons)
        prompt = f"{name}'s turn: which card was thrown after a draw?"
        return _Request(prompt, theirs + upcard, [*buttons, _button("Drew", "draw")])
    if public.phase == "discard":
        more = "Name the card thrown." if mover else "Name the card thrown, then the ten shown."
        buttons = [_button("Knocked", "knock ", more)]
        if public.rules.big_gin:
            more = "" if mover else "Name all eleven cards."
            buttons.append(_button("Big Gin", "big gin ", more))
        return _Request(f"Which card did {name} throw?", held, buttons)
    fitting = Hand(card for card in held if _melds_taking(public, card))
    return _Request(f"Did {name} lay off a card?", fitting, [_button("Done", "done")])
