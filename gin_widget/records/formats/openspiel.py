"""Imports OpenSpiel's games from their actions alone, so the library need not be installed."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any

from gin_widget.engine.cards.card import Card
from gin_widget.engine.cards.hand import HAND_SIZE, Hand, read_melds
from gin_widget.engine.cards.layoffs import grown
from gin_widget.engine.cards.melds import extensions
from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.play.moves import DONE, DRAW, PASS, TAKE, Move
from gin_widget.engine.rules import Rules, with_changes
from gin_widget.engine.scoring.scoreboard import starting_at
from gin_widget.records.edits import add_round
from gin_widget.records.partial_position import SEATS, KnownDeal, Play
from gin_widget.records.record import Record
from gin_widget.records.rounds import Round
from gin_widget.records.tree import Point

CARDS = [Card(rank + suit) for suit in "scdh" for rank in "A23456789TJQK"]
TAKE_ACTION, DRAW_ACTION, PASS_ACTION, KNOCK_ACTION, FIRST_MELD = range(52, 57)
MELDS = [
    *(
        Hand(c for suit, c in enumerate(CARDS[rank::13]) if suit != missing)
        for rank in range(13)
        for missing in range(5)
    ),
    *(
        Hand(CARDS[13 * suit + low :][:size])
        for size in (3, 4, 5)
        for suit in range(4)
        for low in range(14 - size)
    ),
]
_MOST_TAKES = 50  # in all, where ours are in a row
_USUAL_DECK = {"num_ranks": "13", "num_suits": "4", "hand_size": "10"}
_RULE_NAMES = {
    "gin_bonus": "gin_bonus",
    "undercut_bonus": "undercut_bonus",
    "knock_card": "knock_limit",
    "oklahoma": "oklahoma",
}
# The actions alone; or, from a game written in Python such as Kaggle's, each with its player.
_SERIALIZED = re.compile(
    r"\[Game\]\s+(?P<game>\w+)\((?P<parameters>.*)\)\s+\[State\]"
    r"(?:\s*history=(?P<history>.*)|(?P<actions>[-0-9,\s]*)$)"
)


class _DiffersError(Exception):
    """The game goes on in a way that these rules have no moves for."""


def from_openspiel(state: Any) -> Record:
    """Return the record of a hand that was played in OpenSpiel's gin_rummy.

    Player 0 sits South. Where OpenSpiel's rules differ from ours, the record has the moves that are
    legal here, and the last move's comment and the tag `Differences` say what happened there.

    Args:
        state: A pyspiel state, or the text from `pyspiel.serialize_game_and_state`. A state whose
            cards were resampled is refused.

    >>> deal = "\\n".join(map(str, range(21)))
    >>> from_openspiel(f"[Game]\\ngin_rummy()\\n[State]\\n{deal}\\n54\\n").mainline
    [<Node: Player 0 pass>]
    """
    rules, actions = _read(state)
    if len(actions) <= 2 * HAND_SIZE or max(actions[: 2 * HAND_SIZE + 1]) >= len(CARDS):
        raise GinError("That game's deal is not complete, so there is nothing to record.")
    dealt = [CARDS[action] for action in actions[: 2 * HAND_SIZE + 1]]
    record = Record(rules=rules)
    record.tags.update(South="Player 0", North="Player 1", Source="OpenSpiel")
    hands = Hand(dealt[:HAND_SIZE]), Hand(dealt[HAND_SIZE:-1])
    round_ = add_round(record, Round(KnownDeal(1, hands, dealt[-1]), starting_at(record.rules)))
    try:
        _play(round_, actions[len(dealt) :])
    except _DiffersError as difference:
        record.tags["Differences"] = round_.end.comment = str(difference)
    record.history.clear()
    return record


def _read(state: Any) -> tuple[Rules, list[int]]:
    if hasattr(state, "get_game"):
        _check_follows_from_its_actions(state)
        state = f"[Game]\n{state.get_game()}\n[State]\n{state.history_str()}"
    found = _SERIALIZED.search(state) if isinstance(state, str) else None
    if not found:
        raise GinError(
            f"Give a pyspiel state, or the text from serialize_game_and_state, not {quoted(state)}."
        )
    rules = _rules(found["game"], found["parameters"])
    history = re.sub(r"-?\d+:", "", found["history"] or found["actions"] or "")
    actions = history.replace(",", " ").split()
    for action in actions:
        if not re.fullmatch(r"[0-9]{1,3}", action) or int(action) >= FIRST_MELD + len(MELDS):
            raise GinError(f"{action[:20]} is not one of gin_rummy's actions.")
    return rules, list(map(int, actions))


def _check_follows_from_its_actions(state: Any) -> None:
    replay = state.get_game().new_initial_state()
    try:
        for action in state.history():
            replay.apply_action(action)
    except RuntimeError:
        replay = None
    if str(replay) != str(state):
        raise GinError(
            "That state's cards do not follow from its history, as happens after resampling. "
            "A record is made from the actions alone."
        )


def rules_of(game: Any) -> Rules:
    name, _, parameters = str(game).removesuffix(")").partition("(")
    return _rules(name, parameters)


def _rules(game: str, parameters: str) -> Rules:
    if game.removesuffix("_proxy") != "gin_rummy":
        raise GinError(f"That is a game of {game}, not gin_rummy.")
    changes: dict[str, object] = {"big_gin": False}
    for parameter in filter(str.strip, parameters.split(",")):
        name, _, text = map(str.strip, parameter.partition("="))
        if name in _RULE_NAMES:
            is_number = re.fullmatch(r"-?[0-9]{1,9}", text)
            switch = {"true": True, "false": False}.get(text.lower(), text)
            changes[_RULE_NAMES[name]] = int(text) if is_number else switch
        elif name not in _USUAL_DECK:
            raise GinError(f"That game has the parameter {quoted(name)}, which is not known here.")
        elif text != _USUAL_DECK[name]:
            raise GinError(
                f"That game has {name}={text}, and only {name}={_USUAL_DECK[name]} is supported."
            )
    return with_changes(Rules(), changes)


def _card(action: int) -> Card:
    if action >= len(CARDS):
        raise GinError(f"The game has action {action} where a card belongs.")
    return CARDS[action]


def _play(point: Point, actions: list[int]) -> None:
    rest, takes = iter(actions), 0
    for action in rest:
        public = point.board.public
        if public.turn is None:
            if action == KNOCK_ACTION:
                raise _DiffersError(
                    "The hand is void here. In OpenSpiel the next "
                    "player then took the upcard to knock."
                )
            return None
        if action == KNOCK_ACTION:
            return _knock(point, list(rest))
        if action == DRAW_ACTION:
            if (drawn := next(rest, None)) is not None:
                point = point.play(Play(DRAW, _card(drawn)))
        elif action in (TAKE_ACTION, PASS_ACTION):
            takes += action == TAKE_ACTION and public.phase == "draw"
            point = point.play(TAKE if action == TAKE_ACTION else PASS)
            if takes == _MOST_TAKES:
                raise _DiffersError(
                    f"OpenSpiel ended the hand with no score after {takes} takes in all."
                )
        else:
            point = point.play(Move("discard", (_thrown(point, action),)))
    return None


def _thrown(point: Point, action: int) -> Card:
    card, public = _card(action), point.board.public
    if card is public.just_taken:
        raise _DiffersError(
            f"In OpenSpiel {SEATS[public.turn or 0]} now threw back {card}, the card just taken. "
            "That is not legal here, so the record stops."
        )
    return card


def _until_pass(actions: Iterator[int]) -> list[int]:
    return list(takewhile(lambda action: action != PASS_ACTION, actions))


def _melds(actions: list[int]) -> list[Hand]:
    if min(actions, default=FIRST_MELD) < FIRST_MELD:
        raise GinError(f"The game has action {min(actions)} where a meld belongs.")
    return [MELDS[action - FIRST_MELD] for action in actions]


def _knock(point: Point, actions: list[int]) -> None:
    """Play a knock's actions: the card thrown, then the melds, layoffs and defender's melds.

    Each of the three lists ends with a pass.
    """
    if PASS_ACTION not in actions:
        raise _DiffersError("The game stopped partway through a knock.")
    rest = iter(actions)
    knock = Move(
        "knock", (_thrown(point, next(rest)),), melds=read_melds(_melds(_until_pass(rest)))
    )
    point = point.play(knock)
    is_gin = point.board.public.phase == "over"
    if not is_gin:
        laid = [_card(action) for action in _until_pass(rest)]
        layoffs = _placed(point.board.public.open_melds, laid)
        if layoffs is None:
            raise _DiffersError(f"OpenSpiel's layoffs ({Hand(laid)}) do not all fit here.")
        for move in [*layoffs, DONE] if actions.count(PASS_ACTION) > 1 else layoffs:
            point = point.play(move)
    if actions.count(PASS_ACTION) == (2 if is_gin else 3):
        _compare_scores(point, _melds(_until_pass(rest)))


def _placed(melds: Sequence[Hand], cards: list[Card]) -> list[Move] | None:
    """OpenSpiel does not say which meld a card went on, so find a way that fits them all."""
    if not cards:
        return []
    for meld in (meld for meld in melds if extensions(meld.bits) & cards[0].bit):
        move = Move("layoff", (cards[0],), min(meld))
        if (later := _placed(grown(melds, [move]), cards[1:])) is not None:
            return [move, *later]
    return None


def _compare_scores(point: Point, defenders_melds: list[Hand]) -> None:
    outcome = point.board.any_view.outcome
    rules = point.board.public.rules
    assert outcome is not None
    assert outcome.knocker is not None
    shown = outcome.deadwood[outcome.knocker]
    left = (outcome.layouts[1 - outcome.knocker].hand - defenders_melds).points
    theirs = (
        left
        - shown
        + (0 if shown else rules.gin_bonus)
        - (rules.undercut_bonus if left < shown else 0)
    )
    ours = outcome.points if outcome.winner == outcome.knocker else -outcome.points
    if theirs != ours:
        cause = (
            "a tie is an undercut"
            if left == outcome.deadwood[1 - outcome.knocker]
            else "the defender's cards count at their least"
        )
        raise _DiffersError(
            f"OpenSpiel scored the knock {theirs:+}. It is {ours:+} here, where {cause}."
        )
