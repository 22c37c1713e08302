"""Any bot as an environment's opponent.

A bot needs views, and may choose its own layout and layoffs, and the simulator has neither. So the
engine plays each round too, in step with the simulator, and has the last word on its result.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from inspect import ismethod
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from gin_widget.engine.errors import GinError
from gin_widget.engine.play.position import Position
from gin_widget.engine.play.view import View
from gin_widget.players.baselines import Greedy
from gin_widget.players.episodes import Episodes, OpponentSeat
from gin_widget.players.listener import Listener
from gin_widget.players.protocol import Bot, defend
from gin_widget.research.bot_copies import packed, unpacked
from gin_widget.research.global_seeds import seeded_globals
from gin_widget.simulator.observations import action_of, move_of_action

_Numbers = NDArray[np.int64]


class _Table:
    """The engine's copy of the round at one table, and the bot that plays there."""

    def __init__(self, bot: Bot, position: Position, untold: bytes | None = None) -> None:
        self.untold = untold  # the pickle of a bot with a memory, from before it was told anything
        self.bot, self.position, self._listener = bot, position, Listener(bot)
        self._abandoned: tuple[Position, Listener] | None = None

    def begin(self, position: Position) -> None:
        if self._listener.is_listening and not (self.position.outcome or self._abandoned):
            self._abandoned = self.position, self._listener
        self.position, self._listener = position, Listener(self.bot)

    def answer(self) -> Iterator[int]:
        """Play on until the agent must act or the round is over, and yield the bot's actions."""
        self._close_abandoned_round()
        while self.position.turn == 1:
            view = self.position.views[1]
            with _blamed_on_bot(view):
                self._listener.catch_up(view)
                move = self.bot(view)
            try:
                self.position = self.position.play(move)
            except GinError as error:
                raise _failure(f"made an illegal move ({error})", view) from None
            if view.phase != "layoff":
                yield action_of(self.position.moves[-1])
        while self.position.phase == "layoff":
            self.position = self.position.play(defend(self.position.views[0]))
        with _blamed_on_bot(self.position.views[1]):
            self._listener.catch_up(self.position.views[1])

    def _close_abandoned_round(self) -> None:
        """Tell the bot an ending for a round that was cut short, as it may tidy up only then."""
        if self._abandoned:
            (position, listener), self._abandoned = self._abandoned, None
            while position.turn is not None:
                position = position.play(Greedy()(position.views[position.turn]))
            with _blamed_on_bot(position.views[1]):
                listener.catch_up(position.views[1])


# By the id of each bot's memory, the one table that it follows, in whichever environment.
_followed: WeakValueDictionary[int, _Table] = WeakValueDictionary()


class BotSeat(OpponentSeat):
    """A bot in seat 1 of every table.

    A bot with a memory can follow only one table, so any other table gets a copy of it.
    """

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._tables: dict[int, _Table] = {}

    def see_rounds(self, tables: _Numbers, position_at: Callable[[int], Position]) -> None:
        for at in tables.tolist():
            if at in self._tables:
                self._tables[at].begin(position_at(at))
            else:
                self._tables[at] = self._new_table(at, position_at(at))

    def _new_table(self, at: int, position: Position) -> _Table:
        bot = self._bot
        if (memory := Listener(bot).memory) is None:
            return _Table(bot, position)
        if (first := _followed.get(id(memory))) is None:
            first = _followed[id(memory)] = _Table(bot, position, _pickled(bot))
            return first
        is_the_same = first.bot is bot or (ismethod(bot) and bot == first.bot)
        if first.untold is None or not is_the_same:
            raise GinError(
                "The opponent has on_event or on_hand_end, so it can follow only one table, and it "
                "cannot be copied for another. Use environments of one table, each with a new bot."
            )
        return _Table(unpacked(first.untold, f"{at}/{position.views[1].hand}"), position)

    def see_actions(self, tables: _Numbers, actions: _Numbers) -> None:
        for at, action in zip(tables.tolist(), actions.tolist(), strict=True):
            table = self._tables[at]
            table.position = table.position.play(move_of_action(table.position.views[0], action))

    def answer(self, episodes: Episodes, tables: _Numbers) -> None:
        with seeded_globals(str(episodes.rng.integers(2**63))):
            for at in tables.tolist():
                table = self._tables[at]
                for action in table.answer():
                    episodes.play(*np.array([[at], [action]], np.int64))
                if table.position.outcome:
                    episodes.rounds.settle(at, table.position.outcome)


def _pickled(bot: Bot) -> bytes | None:
    try:
        return packed(bot)
    except Exception:  # each library has its own error for what cannot be pickled
        return None


@contextmanager
def _blamed_on_bot(view: View) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise _failure(f"raised {error!r}", view) from error


def _failure(deed: str, view: View) -> GinError:
    return GinError(
        f'The opponent {deed}. It had been shown gin.situation("{view.code}"). '
        "Call reset() to start again."
    )
