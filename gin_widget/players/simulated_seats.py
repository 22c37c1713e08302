"""The built-in players as an environment's opponent, moving at all of its tables at once."""

from abc import abstractmethod
from dataclasses import dataclass

import numpy as np

from gin_widget.players.episodes import Episodes, OpponentSeat
from gin_widget.players.expert.choices import Choices
from gin_widget.players.expert.evaluation import best_moves, moves_by_rule
from gin_widget.players.expert.network import shipped_brain
from gin_widget.players.expert.slips import EAGERNESS, slipped
from gin_widget.players.opponent import Opponent
from gin_widget.players.rated import Rated
from gin_widget.players.rating_scale import shipped_scale
from gin_widget.simulator.kernel import knowledge as k
from gin_widget.simulator.kernel.arrays import Ints


class _SimulatedSeat(OpponentSeat):
    def answer(self, episodes: Episodes, tables: Ints) -> None:
        while len(tables := tables[episodes.turns[tables] == 1]):
            self.move(episodes, tables)

    @abstractmethod
    def move(self, episodes: Episodes, tables: Ints) -> None:
        """Make one move at each of these tables."""


class _Random(_SimulatedSeat):
    def move(self, episodes: Episodes, tables: Ints) -> None:
        _, masks = episodes.observe(episodes.turns[tables], tables)
        draws = 1 + episodes.rng.random(masks.shape, np.float32)
        episodes.play(tables, (masks * draws).argmax(axis=1).astype(np.int64))


@dataclass
class _ByRule(_SimulatedSeat):
    level: int

    def move(self, episodes: Episodes, tables: Ints) -> None:
        rounds, levels = episodes.rounds, np.full(len(tables), self.level, np.int64)
        rounds.play(tables, moves_by_rule(rounds.movers(tables), levels, episodes.rng))


class _Expert(_SimulatedSeat):
    def move(self, episodes: Episodes, tables: Ints) -> None:
        rounds, at_stake = episodes.rounds, episodes.stakes_of_opponent(tables)
        known = rounds.movers(tables)
        rounds.play(tables, best_moves(shipped_brain(), known, at_stake, likely_only=False))


@dataclass
class _Rated(_SimulatedSeat):
    blur: float

    def move(self, episodes: Episodes, tables: Ints) -> None:
        choices = Choices(episodes.rounds.movers(tables), episodes.stakes_of_opponent(tables))
        blur = np.full(len(tables), self.blur, np.float32)
        luck = episodes.rng.uniform(1e-6, 1 - 1e-6, len(choices.moves)).astype(np.float32)
        episodes.rounds.play(tables, choices.moves[slipped(choices, blur, EAGERNESS * blur, luck)])


def simulated_seat(opponent: Opponent) -> OpponentSeat:
    """Return the simulator's copy of a player that was asked for by its level or its rating."""
    if isinstance(opponent.bot, Rated):
        blur = shipped_scale().blur_for(opponent.bot.rating)
        return _Rated(blur) if blur else _Expert()
    level = opponent.name.lower()
    if level == "random":
        return _Random()
    return _Expert() if level == "expert" else _ByRule(k.OPPONENTS.index(level))
