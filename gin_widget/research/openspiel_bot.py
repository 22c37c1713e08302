"""Seats a bot in OpenSpiel's gin_rummy. The bot is shown only what its own seat has seen."""

from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import Any, cast

import pyspiel

from gin_widget.engine.cards.hand import HAND_SIZE, Hand, Layout
from gin_widget.engine.cards.layoffs import best_defence
from gin_widget.engine.errors import GinError
from gin_widget.engine.play.dealing import deal
from gin_widget.engine.play.legality import refusal, shown_layout
from gin_widget.engine.play.moves import Event, Move
from gin_widget.engine.play.one_seat import first_view
from gin_widget.engine.play.view import View, after
from gin_widget.engine.rules import Rules
from gin_widget.engine.scoring.scoreboard import starting_at
from gin_widget.engine.text.moves import read_move
from gin_widget.players.expert.race import FURTHEST
from gin_widget.players.listener import Listener
from gin_widget.players.protocol import Bot
from gin_widget.records.formats import openspiel as spiel
from gin_widget.research.bot_copies import packed, unpacked

_PHASE = pyspiel.gin_rummy.Phase
_UPCARD_DEALT = 2 * HAND_SIZE
_LONGEST_MELD = 5
_MOST_PLANS = 10_000  # actions; a knock whose plan was dropped is finished with the best melds
_ACTIONS = {"take": spiel.TAKE_ACTION, "draw": spiel.DRAW_ACTION, "pass": spiel.PASS_ACTION}


class OpenSpielBot(pyspiel.Bot):  # type: ignore[misc]
    """One of our bots as a `pyspiel.Bot`. `gin.openspiel_bot` makes one.

    It chooses from the state that it is given, so it can play several games side by side.
    """

    def __init__(self, bot: Bot) -> None:
        super().__init__()
        self._bot = bot
        self._deal: list[int] = []  # of the game that the listeners follow
        self._listeners: dict[int, Listener] = {}
        # A knock is several of OpenSpiel's actions. These are the rest, by the history before each.
        self._plans: dict[tuple[int, ...], int] = {}

    def restart(self) -> None:
        """Do nothing, as each state tells the bot all that it needs."""

    def restart_at(self, state: Any) -> None:
        """Do nothing, as the bot can play on from any state."""

    def is_clonable(self) -> bool:
        """Return True, as `clone` always works."""
        return True

    def clone(self) -> "OpenSpielBot":
        """Return a bot with a copy of this one's memory. What cannot be copied is shared."""
        with suppress(Exception):  # each library has its own error for what cannot be pickled
            return cast(OpenSpielBot, unpacked(packed(self)))
        twin = OpenSpielBot(self._bot)
        twin._plans = self._plans.copy()
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        return OpenSpielBot, (self._bot,), vars(self)

    def step(self, state: Any) -> int:
        """Return the action for the player who is to move in a state."""
        if state.current_player() < 0:
            raise GinError("No player is to move in that state: it is over, or a card is due.")
        history = tuple(state.history())
        if (action := self._plans.get(history)) not in state.legal_actions():
            action, *later = actions = self._planned(state)
            self._plans |= {(*history, *actions[:at]): one for at, one in enumerate(later, 1)}
            while len(self._plans) > _MOST_PLANS:
                del self._plans[next(iter(self._plans))]
        self._tell_ending(state, action, state.current_player())
        return cast(int, action)

    def step_with_policy(self, state: Any) -> tuple[list[tuple[int, float]], int]:
        """Return a policy that is sure of one action, and that action."""
        action = self.step(state)
        return [(action, 1.0)], action

    def inform_action(self, state: Any, player_id: int, action: int) -> None:
        """Hear of the other player's action in a state. If it ends the hand, the bot is told."""
        if player_id >= 0:
            self._tell_ending(state, action, 1 - player_id)

    def _listener(self, state: Any, seat: int) -> Listener:
        if (deal := state.history()[: _UPCARD_DEALT + 1]) != self._deal:
            self._deal, self._listeners = deal, {}
        return self._listeners.setdefault(seat, Listener(self._bot))

    def _tell_ending(self, state: Any, action: Any, seat: int) -> None:
        if not (Listener(self._bot).is_listening and action in state.legal_actions()):
            return
        if (ending := state.child(action)).is_terminal() and (view := _last_view(ending, seat)):
            self._listener(state, seat).catch_up(view)

    def _planned(self, state: Any) -> list[int]:
        rules, seat, phase = _rules(state), state.current_player(), state.current_phase()
        if phase == _PHASE.LAYOFF:
            return _defence(state, seat)
        if phase == _PHASE.KNOCK:
            return _rest_of_a_knock(state, seat)
        view = _view(state, rules, seat)
        if phase == _PHASE.WALL:  # the upcard may be taken, but only to knock
            view = replace(view, public=view.public._replace(turn=seat, phase="draw"))
            view = after(view, Event(seat, "take", view.upcard))
        self._listener(state, seat).catch_up(view)
        move = read_move(self._bot(view))
        if reason := refusal(view.public, view.hand, move):
            raise GinError(f"The bot made an illegal move. {reason}")
        if move.kind == "knock":
            return _knock(view, move)
        if phase == _PHASE.WALL:
            return [spiel.PASS_ACTION]
        return [spiel.CARDS.index(move.card) if move.card else _ACTIONS[move.kind]]


def _rules(state: Any) -> Rules:
    """Return a game's rules with a distant target, so that a bot plays for this hand's points."""
    return replace(spiel.rules_of(state.get_game()), target=FURTHEST)


def _hand(state: Any, seat: int) -> Hand:
    return Hand(spiel.CARDS[number] for number in state.hands()[seat])


def _view(state: Any, rules: Rules, seat: int) -> View:
    history = state.history()
    with suppress(GinError, IndexError):
        dealt = [spiel.CARDS[action] for action in history[: _UPCARD_DEALT + 1]]
        hand = Hand(dealt[HAND_SIZE * seat :][:HAND_SIZE])
        view = first_view(seat, hand, dealt[_UPCARD_DEALT], 1, starting_at(rules))
        view = _after_actions(view, history[_UPCARD_DEALT + 1 :])
        if view.hand == _hand(state, seat):
            return view
    raise GinError(
        f"Player {seat}'s cards do not follow from that state's history, as happens when it is "
        "resampled for the other player. A bot needs the history of its own hand."
    )


def _last_view(state: Any, seat: int) -> View | None:
    """Return a seat's view of a finished game, or None if it could not have gone so here."""
    history = state.history()
    draws = (card for action, card in pairwise(history) if action == spiel.DRAW_ACTION)
    *dealt, upcard = (spiel.CARDS[number] for number in history[: _UPCARD_DEALT + 1])
    hands, stock = (dealt[:HAND_SIZE], dealt[HAND_SIZE:]), [spiel.CARDS[one] for one in draws]
    try:
        position = deal(hands=hands, upcard=upcard, stock=stock, dealer=1, rules=_rules(state))
        for node in spiel.from_openspiel(state).mainline:
            position = position.play(node.move)
    except GinError:
        return None
    return position.view(seat)


def _after_actions(view: View, actions: list[int]) -> View:
    rest = iter(actions)
    for action in rest:
        seat = view.turn or 0
        if action == spiel.DRAW_ACTION:
            drawn = spiel.CARDS[next(rest)]
            event = Event(seat, "draw", drawn if seat == view.seat else None)
        elif action < len(spiel.CARDS):
            event = Event(seat, "discard", spiel.CARDS[action])
        else:
            event = Event(seat, "take" if action == spiel.TAKE_ACTION else "pass", view.upcard)
        view = after(view, event)
    return view


def _meld_actions(layout: Layout) -> list[int]:
    """Return a layout as actions. OpenSpiel's melds have at most five cards, so long runs are
    split.
    """
    pieces = []
    for meld in layout.melds:
        cards = sorted(meld)
        while len(cards) > _LONGEST_MELD:
            pieces.append(cards[:3])
            cards = cards[3:]
        pieces.append(cards)
    melds = (spiel.FIRST_MELD + spiel.MELDS.index(Hand(piece)) for piece in pieces)
    return [*melds, spiel.PASS_ACTION]


def _knock(view: View, move: Move) -> list[int]:
    melds = _meld_actions(shown_layout(view.hand, move))
    return [spiel.KNOCK_ACTION, spiel.CARDS.index(move.cards[0]), *melds]


def _rest_of_a_knock(state: Any, seat: int) -> list[int]:
    """Finish a knock that someone else began, with the least deadwood."""
    hand = _hand(state, seat)
    if discards := [action for action in state.legal_actions() if action < len(spiel.CARDS)]:
        return [min(discards, key=lambda action: (hand - spiel.CARDS[action]).deadwood)]
    return _meld_actions(hand.layouts()[0])


def _defence(state: Any, seat: int) -> list[int]:
    hand = _hand(state, seat)
    if state.finished_layoffs():
        return _meld_actions(hand.layouts()[0])
    melds = [spiel.MELDS[number] for number in state.layed_melds()[1 - seat]]
    laid = [spiel.CARDS.index(card) for move in best_defence(melds, hand) for card in move.cards]
    return [next((one for one in laid if one in state.legal_actions()), spiel.PASS_ACTION)]
