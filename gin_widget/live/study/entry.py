"""Entering a hand from a real table, where naming one card is enough for most turns."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from gin_widget.engine.cards.card import DECK, Card, each_card, read_cards, spell
from gin_widget.engine.cards.hand import HAND_SIZE, Hand
from gin_widget.engine.cards.melds import extensions
from gin_widget.engine.errors import GinError
from gin_widget.engine.play.moves import DRAW, TAKE, Move
from gin_widget.engine.play.round_state import RoundState
from gin_widget.engine.scoring.scoreboard import Scoreboard, starting_at
from gin_widget.engine.text.cards import as_written
from gin_widget.live.scenes.study import Dealt, EntryButton, EntryScene
from gin_widget.live.study.cursor import Cursor
from gin_widget.live.study.insertion import Insertion
from gin_widget.live.study.move_list import deed
from gin_widget.records.edits import add_round
from gin_widget.records.notation import play_text, read_play
from gin_widget.records.partial_position import KnownDeal, PartialPosition, Play
from gin_widget.records.reader_name import possessive, readers_seat
from gin_widget.records.record import Record
from gin_widget.records.rounds import PadLine, Round
from gin_widget.records.score_pad import next_hand
from gin_widget.records.tree import Node, Point, SheetEntry

_LETTERS = {"p": "pass", "t": "take", "d": "draw"}
_THEIR_KNOCK = "Name the card thrown, then the ten shown."
_MOVE = re.compile(r"(pass|take|draw|discard|knock|gin|big|lay|done)", re.I)


def enter_deal(record: Record, text: str, dealer: int | None) -> Round:
    cards = read_cards(text)
    scoreboard, due = _next_deal(record)
    read = _eleven_card_deal if scoreboard.rules.eleven_card_deal else _deal_with_upcard
    has_new_rules = bool(record.rounds) and record.rounds[-1].rules != scoreboard.rules
    round_ = add_round(record, Round(read(cards, dealer, due), scoreboard))
    round_.change("follows", not has_new_rules)
    return round_


def _next_deal(record: Record) -> tuple[Scoreboard, int | None]:
    """The score and the dealer. On a score sheet, the rules may have changed since it began."""
    return next_hand(record) or (starting_at(record.rounds[-1].rules), None)


def _deal_with_upcard(cards: Sequence[Card], dealer: int | None, due: int | None) -> KnownDeal:
    if len(cards) != HAND_SIZE + 1:
        raise GinError(f"Name your ten cards and then the upcard: 11 in all, not {len(cards)}.")
    if (dealer := due if dealer is None else dealer) is None:
        raise GinError("Now say who dealt.")
    return KnownDeal(dealer, (Hand(cards[:-1]), Hand()), cards[-1])


def _eleven_card_deal(cards: Sequence[Card], dealer: int | None, due: int | None) -> KnownDeal:
    """Return an eleven-card deal. If the dealer is not known, the number of cards shows it."""
    dealer = due if dealer is None else dealer
    if len(cards) - HAND_SIZE not in ((0, 1) if dealer is None else (dealer,)):
        raise GinError(
            f"Name ten cards if you dealt, and eleven if they did. You named {len(cards)}"
            + ("." if dealer is None else f", and {('you', 'they')[dealer]} dealt.")
        )
    return KnownDeal(len(cards) - HAND_SIZE, (Hand(cards), Hand()), None)


def wants_a_deal(point: Point | None) -> bool:
    return point is None or bool(point is point.round.end and point.round.result)


def is_a_move(text: str) -> bool:
    return text.lower() in _LETTERS or bool(_MOVE.match(text))


def plays_in(board: PartialPosition, text: str) -> list[Play]:
    """Returns the legal moves, in full, that some typed cards or a typed move stand for."""
    text = _LETTERS.get(text.lower(), text)
    meanings: list[Callable[[PartialPosition], list[Play]]] = [partial(_spelt_out, text=text)]
    if not _MOVE.match(text):
        meanings = [partial(_meaning, card=card) for card in each_card(text)]
    if not meanings:
        raise GinError('Name a card or a move, like "Kd" or "pass".')
    plays = []
    for meaning in meanings:
        for given in meaning(board):
            board, play = board.play(given)
            plays.append(play)
    return plays


def _spelt_out(board: PartialPosition, text: str) -> list[Play]:
    """Reads a move. For an unknown hand the draw may be left out, and a knock be just 11 cards."""
    text = re.sub(r"^gin\b", "knock", text, flags=re.I)
    short = re.fullmatch(r"(knock|big ?gin)\b((?:(?!showing|keeping).)*)", text, re.I)
    if short and not board.mover and len(cards := read_cards(short[2])) == HAND_SIZE + 1:
        thrown = cards[:1] if short[1].lower() == "knock" else []
        text = f"{short[1]} {spell(thrown)} keeping {spell(cards[len(thrown) :])}"
    play = read_play(text)
    ends_turn = play.move.kind in ("discard", "knock", "big gin")
    if play.move.kind in ("knock", "big gin") and board.public.is_last_offer:
        return [Play(TAKE), play]
    return (
        [Play(DRAW), play]
        if ends_turn and board.public.phase == "draw" and not board.mover
        else [play]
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
        return [Play(Move("knock", (card,))) if public.must_knock else discard]
    if public.pile and card is public.pile[-1]:
        return [Play(TAKE)]
    return [Play(DRAW, card)] if board.mover else [Play(DRAW), discard]


class _Request(NamedTuple):
    prompt: str
    cards: Hand
    buttons: list[EntryButton]
    single: bool = True


def _button(label: str, text: str, more: str = "") -> EntryButton:
    return {"label": label, "text": text, "more": more}


def entry_scene(cursor: Cursor) -> EntryScene:
    """Returns the Enter tab: what to ask for now, and the cards that could be the answer."""
    point, names = cursor.point, cursor.record.names
    if cursor.mending:
        return _mending_scene(cursor, cursor.mending)
    if point is None or wants_a_deal(point):
        rounds = cursor.record.rounds
        scoreboard, due = _next_deal(cursor.record)
        dealer = (
            "Then say who dealt."
            if due is None
            else f"It is {possessive(names[due])} deal, so then press Enter."
        )
        prompt = f"Hand {len(rounds) + 1}: pick or type your ten cards, then the upcard. {dealer}"
        if scoreboard.rules.eleven_card_deal:
            prompt = f"Hand {len(rounds) + 1}: pick or type your cards, " + (
                "ten if you dealt and eleven if they did."
                if due is None
                else f"{('ten', 'eleven')[due]} of them. {dealer}"
            )
        request = _Request(prompt, Hand(DECK), [], single=False)
    elif point.board.any_view.outcome:
        request = _Request("This variation is over.", Hand(), [])
    else:
        request = _request(point.board, names)
    if isinstance(point, Node) and point.revealed:
        cards, more = f"reveal {spell(point.revealed)} ", "Change any card that is wrong."
        request.buttons.append(_button("Correct their cards", cards, more))
    if isinstance(point, PadLine):
        request.buttons.append(_result_button(point, names))
    elif point and not point.board.any_view.outcome:
        defence = point.board.public.phase == "layoff" and point.board.mover is None
        if defence or (wants_a_deal(point) and point.board.public.turn is None):
            request.buttons.append(
                _button("Their cards", "reveal ", "Name the cards that they were left holding.")
            )
        if not point.round.worked_out:
            request.buttons.append(_result_button(point.round, names))
            if point.round.result and point.board.public.turn is not None:
                request.buttons.append(_button("Go on with this hand", "result none"))
    return {
        "prompt": request.prompt,
        "buttons": request.buttons,
        "single": request.single,
        "cards": str(request.cards),
        "deal": wants_a_deal(point),
        "dealt": _deal_scene(cursor) if point else None,
        "correcting": None,
        "inserted": None,
    }


def _mending_scene(cursor: Cursor, mending: Insertion | Node) -> EntryScene:
    names = cursor.record.names
    request = _request(cursor.on_board.board, names)
    scene: EntryScene = {
        "prompt": request.prompt,
        "buttons": request.buttons,
        "single": request.single,
        "cards": str(request.cards),
        "deal": False,
        "dealt": None,
        "correcting": None,
        "inserted": None,
    }
    if isinstance(mending, Node):
        is_hidden = mending.move == DRAW and not (
            mending.played.drawn and mending.seat in cursor.open_seats
        )
        scene["correcting"] = "draw" if is_hidden else play_text(mending.played)
        return scene
    turns = [
        f"{as_written(names[seat])} "
        + ", ".join(deed(node, names[seat], cursor.open_seats) for node in moves)
        for seat, moves in groupby(mending.nodes, key=lambda node: node.seat)
    ]
    scene["inserted"] = {"turns": turns, "isWhole": mending.is_whole}
    return scene


def _result_button(entry: SheetEntry, names: tuple[str, str]) -> EntryButton:
    how = f'Say who scored what, like "{as_written(names[0])} 12", or "void".'
    return _button("Change the result" if entry.result else "Just the result", "result ", how)


def _deal_scene(cursor: Cursor) -> Dealt:
    """Returns the deal, to be corrected. A hand that the board hides is hidden here too."""
    if not isinstance(entry := cursor.here.round, Round):
        upcard = None if entry.rules.eleven_card_deal else ""
        return {"hands": ("", ""), "upcard": upcard, "dealer": entry.dealer}
    deal = entry.deal
    south, north = [
        spell(sorted(hand, key=lambda card: card.bit))
        if cursor.both_open or seat == cursor.seat or not deal.is_whole(seat)
        else None
        for seat, hand in enumerate(deal.hands)
    ]
    upcard = str(deal.upcard) if deal.upcard else None
    return {"hands": (south, north), "upcard": upcard, "dealer": deal.dealer}


def _request(board: PartialPosition, names: tuple[str, str]) -> _Request:
    public, mover, view = board.public, board.mover, board.any_view
    theirs = view.unseen + view.opponent_known
    if public.turn is None:
        name = as_written(names[1 - view.seat])
        prompt = f"Which {view.opponent_size} cards was {name} left holding?"
        return _Request(prompt, theirs, [], single=False)
    is_reader = public.turn == readers_seat(names)
    name = "you" if is_reader else as_written(names[public.turn])
    whose = "Your" if is_reader else f"{name}'s"
    upcard = Hand(() if public.both_passed else public.pile[-1:])
    held = mover.hand if mover else theirs
    if public.phase == "offer":
        buttons = [_button("Take", "take"), _button("Pass", "pass")]
        aim = ", to knock" if public.is_last_offer else ""
        return _Request(f"Did {name} take {upcard}{aim}?", upcard, buttons)
    if public.phase == "draw":
        buttons = [_button(f"Took {upcard}", "take")] if upcard else []
        if mover:
            prompt = f"{whose} turn: which card came from the stock?"
            return _Request(prompt, mover.unseen + upcard, buttons)
        prompt = f"{whose} turn: which card was thrown after a draw?"
        return _Request(
            prompt,
            theirs + upcard,
            [*buttons, _button("Drew", "draw"), _button("Knocked", "knock ", _THEIR_KNOCK)],
        )
    if public.phase == "discard":
        more = "Name the card thrown." if mover else _THEIR_KNOCK
        buttons = [_button("Knocked", "knock ", more)]
        if public.rules.big_gin:
            more = "" if mover else "Name all eleven cards."
            buttons.append(_button("Big Gin", "big gin ", more))
        if public.must_knock and not mover:
            return _Request(f"How did {name} end the hand?", Hand(), buttons)
        aim = ", to knock" if public.must_knock else ""
        return _Request(f"Which card did {name} throw{aim}?", held, buttons)
    fitting = Hand(card for card in held if _melds_taking(public, card))
    return _Request(f"Did {name} lay off a card?", fitting, [_button("Done", "done")])
