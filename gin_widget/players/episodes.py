"""Hands or matches side by side in the simulator, played by numbered actions."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from gin_widget.engine.cards.card import DECK
from gin_widget.engine.cards.hand import HAND_SIZE
from gin_widget.engine.errors import GinError
from gin_widget.engine.play.match import MOST_VOIDS_IN_A_ROW
from gin_widget.engine.play.position import Position, first_position
from gin_widget.engine.play.round_state import FULL_STOCK
from gin_widget.engine.rules import Rules, is_doubled, knock_limit_for
from gin_widget.engine.scoring.match_score import result_of
from gin_widget.engine.scoring.scoreboard import Line, next_dealer, starting_at
from gin_widget.players.expert.match_equity import Wager, payoffs, stakes
from gin_widget.simulator.encoding import match_knowledge
from gin_widget.simulator.jit import kernel, wait_for_compiler
from gin_widget.simulator.kernel import game as t
from gin_widget.simulator.kernel import knowledge as k
from gin_widget.simulator.kernel import move_list as c
from gin_widget.simulator.kernel.arrays import Floats, Ints, Masks
from gin_widget.simulator.observations import ACTION_NAMES, match_features, observed
from gin_widget.simulator.parallel_rounds import CARD_BITS, ParallelRounds

Start: TypeAlias = Callable[[int], Position]  # from a seed, to the position that an episode opens

_MOST_DEALS = 100  # for one episode, while the opponent ends each before the agent can move


class OpponentSeat(ABC):
    """Whoever has seat 1 at every table. A seat that keeps its own copy of the game follows it."""

    @abstractmethod
    def answer(self, episodes: "Episodes", tables: Ints) -> None:
        """Play at each of these tables until seat 0 is to move, or the round is over."""

    def see_rounds(self, tables: Ints, position_at: Callable[[int], Position]) -> None:  # noqa: B027
        """Hear that a round begins at each of these tables."""

    def see_actions(self, tables: Ints, actions: Ints) -> None:  # noqa: B027
        """Hear of seat 0's action at each of these tables."""


class Episodes:
    """Hands or matches at many tables, for the environments.

    An `opponent` has seat 1 and answers at once, so seat 0 is then always to move. After `act`,
    `rewards` has seat 0's reward at each table, which is 0 until the episode is over.

    `is_ready` is False until the first deal, and again if the opponent fails partway through.
    """

    def __init__(
        self,
        size: int,
        rules: Rules,
        whole_match: bool,
        opponent: OpponentSeat | None,
        usual_start: Start | None,
    ) -> None:
        wait_for_compiler()
        self.opponent, self.rules, self._whole_match = opponent, rules, whole_match
        self.rng, self.is_ready = np.random.default_rng(), False
        self._usual_start = usual_start
        self._has_scores = whole_match  # until it has, every table is at 0 to 0, which is quicker
        self.tables, self._start = np.arange(size, dtype=np.int64), starting_at(rules)
        self._standings = [self._start] * size
        self._dealers, self._voids = np.zeros((2, size), np.int64)
        self._moves = np.empty((size, c.SIZE), np.int64)
        self._limits = np.array([knock_limit_for(rules, card) for card in DECK])
        self._doubles = np.array([is_doubled(rules, card) for card in DECK])
        self._paid = np.array([payoffs(rules, doubled) for doubled in (False, True)])
        # What the seats know of the match, before its first hand.
        self._known_at_start = match_knowledge(self._start, False, 0)
        self._matches = np.tile(match_features(self._start, False, 0), (size, 2, 1)).astype("f")
        self.rounds = ParallelRounds.dealt(
            np.zeros((size, 2, k.SIZE), np.int64), np.tile(CARD_BITS, (size, 1)), self._dealers
        )
        self.rewards = np.zeros(size, np.float32)
        self.terminated, self.truncated = np.zeros((2, size), bool)

    @property
    def turns(self) -> Ints:
        return self.rounds.turns

    def seed(self, seed: int | np.random.Generator | None) -> None:
        """Deal from this seed or generator. With None, the deals go on from the last."""
        self.rng = self.rng if seed is None else np.random.default_rng(seed)

    def start(self, tables: Ints, start: Start | None = None) -> None:
        """Begin an episode at these tables. One that ends before seat 0 can move is dealt again."""
        start, self.is_ready = start or self._usual_start, False
        for _ in range(_MOST_DEALS):
            self.rewards[tables] = self.terminated[tables] = self.truncated[tables] = 0
            self._voids[tables] = 0
            if start:
                self._set_up(tables, start)
            elif len(tables):
                self._dealers[tables] = self.rng.integers(2, size=len(tables))
                for table in tables.tolist() if self._has_scores else ():
                    self._standings[table] = self._start
                self._deal(tables)
            if self.opponent:
                self._carry_on(tables)
            if not (self.opponent and len(tables := tables[self.turns[tables] == t.OVER])):
                self.is_ready = True
                return
        raise GinError(
            f"The opponent ended the episode before the agent could move, {_MOST_DEALS} times in "
            "a row. Start from a position in which the agent, who has seat 0, is to move."
        )

    def observe(self, viewers: Ints, tables: Ints | slice = slice(None)) -> tuple[Floats, Masks]:
        """Return the features and the action mask of one seat at each of these tables."""
        rounds = self.rounds
        return observed(rounds.seats[tables], self._matches[tables], rounds.turns[tables], viewers)

    def state(self, table: int) -> Floats:
        """Return both seats' features, and then how near each card is to the top of the stock."""
        features, _ = self.observe(np.arange(2, dtype=np.int64), np.full(2, table))
        stock, nearness = self.rounds.stock_at(table), np.zeros(len(DECK), np.float32)
        nearness[stock] = 1 - np.arange(len(stock)) / FULL_STOCK
        return np.concatenate([*features, nearness])

    def act(self, tables: Ints, actions: Ints) -> bool:
        """Play one action at each of these tables. Return whether any episode may be over."""
        if not (self.play(tables, actions) or self.opponent):
            return False
        self.is_ready = False
        if self.opponent:
            self.opponent.see_actions(tables, actions)
        self._carry_on(tables)
        self.is_ready = True
        return True

    def forfeit(self, table: int) -> None:
        """End an episode with a reward for seat 0 that no way of playing on could fall below."""
        worst = 1 if self._whole_match else self._paid[int(self._is_doubled(table))].max()
        self.rewards[table], self.terminated[table], self.turns[table] = -worst, True, t.OVER

    def stakes_of_opponent(self, tables: Ints) -> Floats:
        """Return what each outcome is worth to seat 1, which plays for the same reward as 0."""
        wagers = (Wager(self._standings[at], self._is_doubled(at), 1) for at in tables.tolist())
        return np.array(
            [one.values if self._whole_match else one.points for one in map(stakes, wagers)]
        )

    def _is_doubled(self, table: int) -> bool:
        return bool(self._matches[table, 0, 0])

    def play(self, tables: Ints, actions: Ints) -> int:
        """Play one action at each of these tables, and no more. Return how many rounds ended."""
        rounds = self.rounds
        ended: int = kernel().act(
            rounds.seats, rounds.stocks, rounds.turns, rounds.results, tables, actions, self._moves
        )
        if ended < 0:
            action, where = (
                int(actions[~ended]),
                f" at table {tables[~ended]}" if len(self.tables) > 1 else "",
            )
            if not 0 <= action < len(ACTION_NAMES):
                raise GinError(
                    f"An action must be 0 to {len(ACTION_NAMES) - 1}, not {action}{where}."
                )
            raise GinError(
                f'Action {action}, "{ACTION_NAMES[action]}", is not legal now{where}. '
                "Choose one whose action_mask is 1."
            )
        return ended

    def _carry_on(self, tables: Ints) -> None:
        """Play on until each of these tables has an agent to move, or its episode is over."""
        while len(tables):
            if self.opponent:
                self.opponent.answer(self, tables)
            tables = self._score(tables[self.turns[tables] == t.OVER])
            if len(tables):
                self._deal(tables)

    def _set_up(self, tables: Ints, start: Start) -> None:
        positions = {table: start(int(self.rng.integers(2**63))) for table in tables.tolist()}
        self._has_scores = True
        for table, position in positions.items():
            scoreboard, doubled = position.views[0].scoreboard, position.views[0].doubled
            self._standings[table], self._dealers[table] = scoreboard, position.dealer
            self._matches[table] = [match_features(scoreboard, doubled, seat) for seat in (0, 1)]
            self.rounds.set_up(table, position)
        if self.opponent:
            self.opponent.see_rounds(tables, positions.__getitem__)

    def _deal(self, tables: Ints) -> None:
        order = self.rng.random((len(tables), len(CARD_BITS))).argsort(axis=1)
        upcards = order[:, 2 * HAND_SIZE]
        seats = np.full((len(tables), 2, k.SIZE), self._known_at_start)
        self._matches[tables, :, 0] = self._doubles[upcards, None]
        seats[:, :, k.LIMIT] = self._limits[upcards, None]
        for at, table in enumerate(tables.tolist() if self._has_scores else ()):
            for seat in (0, 1):
                wager = Wager(self._standings[table], bool(self._doubles[upcards[at]]), seat)
                seats[at, seat] = match_knowledge(*wager)
                self._matches[table, seat] = match_features(*wager)
            # A situation's own knock limit holds for the rest of its match.
            seats[at, :, k.LIMIT] = knock_limit_for(self._standings[table].rules, DECK[upcards[at]])
        dealt = ParallelRounds.dealt(
            seats, CARD_BITS[order], self._dealers[tables], self.rules.eleven_card_deal
        )
        rounds = self.rounds
        rounds.seats[tables], rounds.stocks[tables] = dealt.seats, dealt.stocks
        rounds.turns[tables] = dealt.turns
        if self.opponent:
            self.opponent.see_rounds(tables, self._as_dealt)

    def _as_dealt(self, table: int) -> Position:
        return first_position(self.rounds.deal_at(table), self._standings[table])

    def _score(self, tables: Ints) -> Ints:
        """Score these finished rounds, and return the tables whose match goes on."""
        endings, winners, margins = self.rounds.results[tables].T
        points = self._paid[self._matches[tables, 0, 0].astype(int), endings, margins]
        if not self._whole_match:
            self.rewards[tables], self.terminated[tables] = np.where(winners, -points, points), True
            return tables[:0]
        for table, ending, winner, paid in np.stack([tables, endings, winners, points], 1).tolist():
            line = Line(None if ending == t.VOIDED else winner, paid, t.KINDS[ending])
            self._standings[table] = scoreboard = self._standings[table].after(line)
            self._dealers[table] = next_dealer(self.rules, int(self._dealers[table]), line.winner)
            self._voids[table] = (self._voids[table] + 1) * (line.winner is None)
            self.truncated[table] = self._voids[table] == MOST_VOIDS_IN_A_ROW
            if result := result_of(scoreboard):
                self.terminated[table] = True
                self.rewards[table] = 0 if result.winner is None else 1 - 2 * result.winner
        going_on: Ints = tables[~(self.terminated[tables] | self.truncated[tables])]
        return going_on
