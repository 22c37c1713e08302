"""Seats a bot in OpenSpiel's gin_rummy. It reads its own cards, the open moves and the knocker's
melds, and nothing else of the state."""

from dataclasses import replace
from typing import Any

import pyspiel

from gin_widget.engine.cards.hand import HAND_SIZE, Hand, Layout
from gin_widget.engine.cards.layoffs import best_defence
from gin_widget.engine.errors import GinError
from gin_widget.engine.play.legality import refusal, shown_layout
from gin_widget.engine.play.moves import Event, Move
from gin_widget.engine.play.one_seat import first_view
from gin_widget.engine.play.view import View, after
from gin_widget.engine.scoring.scoreboard import starting_at
from gin_widget.engine.text.moves import read_move
from gin_widget.players.expert.race import FURTHEST
from gin_widget.players.listener import Listener
from gin_widget.players.protocol import Bot
from gin_widget.records.formats import openspiel as spiel

_PHASE = pyspiel.gin_rummy.Phase
_UPCARD_DEALT = 2 * HAND_SIZE
_LONGEST_MELD = 5
_ACTIONS = {"take": spiel.TAKE_ACTION, "draw": spiel.DRAW_ACTION, "pass": spiel.PASS_ACTION}


class OpenSpielBot(pyspiel.Bot):  # type: ignore[misc]
    """Made by `gin.openspiel_bot`. It goes by the state that it is given, so needs no restart."""

    def __init__(self, bot: Bot) -> None:
        super().__init__()
        self._bot = bot
        self._listeners = Listener(bot), Listener(bot)
        # A knock is several of OpenSpiel's actions. These are the rest, by the history before each.
        self._plan: dict[tuple[int, ...], int] = {}

    def restart(self) -> None:
        self._plan = {}

    def restart_at(self, state: Any) -> None:
        self.restart()

    def step(self, state: Any) -> int:
        if state.current_player() < 0:
            raise GinError("No player is to move in that state: it is over, or a card is due.")
        history = tuple(state.history())
        if history in self._plan:
            return self._plan[history]
        actions = self._planned(state)
        self._plan = {(*history, *actions[:at]): actions[at] for at in range(1, len(actions))}
        return actions[0]

    def step_with_policy(self, state: Any) -> tuple[list[tuple[int, float]], int]:
        action = self.step(state)
        return [(action, 1.0)], action

    def _planned(self, state: Any) -> list[int]:
        rules = spiel.rules_of(state.get_game())
        seat, phase, history = state.current_player(), state.current_phase(), state.history()
        if phase == _PHASE.LAYOFF:
            return _defence(state, seat)
        if phase == _PHASE.KNOCK:
            raise GinError("That state is partway through a knock that this bot did not begin.")
        # One hand is played for its points alone, as with the target far off.
        dealt = [spiel.CARDS[action] for action in history[: _UPCARD_DEALT + 1]]
        hand = Hand(dealt[HAND_SIZE * seat :][:HAND_SIZE])
        view = first_view(seat, hand, dealt[-1], 1, starting_at(replace(rules, target=FURTHEST)))
        view = _after_actions(view, history[_UPCARD_DEALT + 1 :])
        if phase == _PHASE.WALL:  # the upcard may be taken, but only to knock
            view = replace(view, public=view.public._replace(turn=seat, phase="draw"))
            view = after(view, Event(seat, "take", view.upcard))
        self._listeners[seat].catch_up(view)
        move = read_move(self._bot(view))
        if reason := refusal(view.public, view.hand, move):
            raise GinError(f"The bot made an illegal move. {reason}")
        if move.kind == "knock":
            return _knock(view, move)
        if phase == _PHASE.WALL:
            return [spiel.PASS_ACTION]
        return [spiel.CARDS.index(move.card) if move.card else _ACTIONS[move.kind]]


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
    """OpenSpiel's melds have five cards at most, so a longer run goes down in pieces."""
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


def _defence(state: Any, seat: int) -> list[int]:
    hand = Hand(spiel.CARDS[number] for number in state.hands()[seat])
    if state.finished_layoffs():
        return _meld_actions(hand.layouts()[0])
    melds = [spiel.MELDS[number] for number in state.layed_melds()[1 - seat]]
    laid = [spiel.CARDS.index(card) for move in best_defence(melds, hand) for card in move.cards]
    return [next((one for one in laid if one in state.legal_actions()), spiel.PASS_ACTION)]
