"""Seats one of OpenSpiel's bots at our tables. It is shown only what its own seat has seen."""

from collections.abc import Callable
from typing import Any

import pyspiel

from gin_widget.engine.cards.hand import read_melds
from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.play.moves import DRAW, PASS, TAKE, Move
from gin_widget.engine.play.view import View, dealt_view
from gin_widget.players.baselines import Greedy
from gin_widget.players.protocol import check_turn
from gin_widget.records.formats import openspiel as spiel
from gin_widget.research.openspiel_states import actions_of, game_for, imagined
from gin_widget.situations.views import ViewLike, is_real

_MOVES = {spiel.TAKE_ACTION: TAKE, spiel.DRAW_ACTION: DRAW, spiel.PASS_ACTION: PASS}


class OpenSpielGuest:
    """One of OpenSpiel's bots as one of ours. `gin.from_openspiel_bot` makes one.

    Greedy moves for it wherever OpenSpiel's game cannot give a move that is legal here.
    """

    def __init__(self, make_bot: Callable[[Any, int], Any]) -> None:
        name = getattr(make_bot, "__name__", "")
        self.__name__ = name if name.isidentifier() else "OpenSpiel"
        self._make_bot = make_bot
        self._bots: dict[tuple[str, int], Any] = {}  # by game and player
        self._last: View | None = None  # in which it last moved
        self._known = 0  # how many of this hand's actions it has made, or been told of
        self._last_knock: Move | None = None  # OpenSpiel takes the fiftieth card and knocks at once

    def __reduce__(self) -> tuple[Any, ...]:
        return OpenSpielGuest, (self._make_bot,)  # OpenSpiel's C++ bots cannot be pickled

    def on_hand_end(self, view: View) -> None:
        self._last = self._last_knock = None

    def __call__(self, source: ViewLike) -> Move:
        view = check_turn(source)
        if view.phase == "layoff":
            return Greedy()(view)
        move = self._last_knock if view.public.must_knock else self._asked(view)
        if view.public.is_last_offer and move != PASS:
            self._last_knock, move = move, TAKE
        return move if move and move in view.legal_moves else Greedy()(view)

    def _asked(self, view: View) -> Move | None:
        """Return the bot's move, or None if OpenSpiel has ended the hand for too many takes."""
        position = imagined(view)
        game, player = game_for(position.rules), int(view.seat == position.dealer)
        bot, state = self._bot(game, player), game.new_initial_state()
        if not self._goes_on(view):
            bot.restart()
            self._known = 0
        self._last = None  # until it has answered
        for at, action in enumerate(actions_of(position, view.seat)):
            if at >= self._known and state.current_player() != player:
                bot.inform_action(state, state.current_player(), action)
            state.apply_action(action)
            if state.is_terminal():
                return None
        self._known = len(state.history())
        move = _whole_move(bot, state)
        # After a knock, or a move that has to be replaced, what the bot remembers is out of date.
        if is_real(view) and move.kind != "knock" and move in view.legal_moves:
            self._last = view
        return move

    def _goes_on(self, view: View) -> bool:
        """Whether this view comes later in the hand in which the bot last moved."""
        last = self._last
        return (
            last is not None
            and is_real(view)
            and len(view.history) > len(last.history)
            and view.history[: len(last.history)] == last.history
            and dealt_view(view) == dealt_view(last)
        )

    def _bot(self, game: Any, player: int) -> Any:
        if (key := (str(game), player)) not in self._bots:
            if not isinstance(bot := self._make_bot(game, player), pyspiel.Bot):
                raise GinError(f"The function must return a pyspiel.Bot, not {quoted(bot)}.")
            self._bots[key] = bot
        return self._bots[key]


def _whole_move(bot: Any, state: Any) -> Move:
    """Ask for all the actions of one move. A knock has its discard, its melds, and then a pass."""
    action = _action(bot, state)
    if action != spiel.KNOCK_ACTION:
        return _MOVES.get(action) or Move("discard", (spiel.CARDS[action],))
    actions: list[int] = []
    while action != spiel.PASS_ACTION:
        state.apply_action(action)
        actions.append(action := _action(bot, state))
    thrown, *melds, _ = actions
    shown = read_melds(spiel.MELDS[meld - spiel.FIRST_MELD] for meld in melds)
    return Move("knock", (spiel.CARDS[thrown],), melds=shown)


def _action(bot: Any, state: Any) -> int:
    if (action := bot.step(state.clone())) not in state.legal_actions():
        raise GinError(
            f"The OpenSpiel bot chose action {quoted(action)}, and the legal actions were "
            f"{state.legal_actions()}."
        )
    return int(action)
