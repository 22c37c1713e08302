"""Hands or matches side by side in the simulator, played by numbered actions."""

import numpy as np

from gin_widget.engine.cards.card import cards_in
from gin_widget.engine.cards.hand import HAND_SIZE
from gin_widget.engine.errors import GinError, one_of
from gin_widget.engine.play.match import MOST_VOIDS_IN_A_ROW
from gin_widget.engine.rules import Rules, is_doubled, knock_limit_for
from gin_widget.engine.scoring.match_score import result_of
from gin_widget.engine.scoring.scoreboard import Line, next_dealer, starting_at
from gin_widget.players.expert.evaluation import best_moves, moves_by_rule
from gin_widget.players.expert.match_equity import Wager, payoffs, stakes
from gin_widget.players.expert.network import shipped_brain
from gin_widget.simulator.encoding import match_knowledge
from gin_widget.simulator.jit import kernel, wait_for_compiler
from gin_widget.simulator.kernel import game as t
from gin_widget.simulator.kernel import knowledge as k
from gin_widget.simulator.kernel import move_list as c
from gin_widget.simulator.kernel.arrays import Floats, Ints, Masks
from gin_widget.simulator.observations import ACTION_NAMES, match_features, observed
from gin_widget.simulator.parallel_rounds import CARD_BITS, ParallelRounds


class Episodes:
    """Hands or matches at many tables, for the environments.

    An `opponent` has seat 1 and answers at once, so seat 0 is then always to move. After `act`,
    `rewards` has seat 0's reward at each table, which is 0 until the episode is over.
    """

    def __init__(self, size: int, rules: Rules, whole_match: bool, opponent: str | None) -> None:
        if opponent is not None:
            opponent = one_of(opponent, "opponent", (*k.OPPONENTS, "random"))
        wait_for_compiler()
        self.opponent, self._rules, self._whole_match = opponent, rules, whole_match
        self._rng = np.random.default_rng()
        self.tables, self._start = np.arange(size, dtype=np.int64), starting_at(rules)
        self._standings = [self._start] * size
        self._dealers, self._voids = np.zeros((2, size), np.int64)
        self._moves = np.empty((size, c.SIZE), np.int64)
        upcards = [cards_in(int(bit))[0] for bit in CARD_BITS]
        self._limits = np.array([knock_limit_for(rules, card) for card in upcards])
        self._doubles = np.array([is_doubled(rules, card) for card in upcards])
        self._paid = np.array([payoffs(rules, doubled) for doubled in (False, True)])
        # What the seats know of the match, before its first hand.
        self._known_at_start = match_knowledge(self._start, False, 0)
        self._matches = np.tile(match_features(self._start, False, 0), (size, 2, 1)).astype("f")
        self._rounds = ParallelRounds.dealt(
            np.zeros((size, 2, k.SIZE), np.int64), np.tile(CARD_BITS, (size, 1)), self._dealers
        )
        self.rewards = np.zeros(size, np.float32)
        self.terminated, self.truncated = np.zeros((2, size), bool)

    @property
    def turns(self) -> Ints:
        return self._rounds.turns

    def seed(self, seed: int | np.random.Generator | None) -> None:
        """Deal from this seed or generator. With None, the deals go on from the last."""
        self._rng = self._rng if seed is None else np.random.default_rng(seed)

    def start(self, tables: Ints) -> None:
        """Begin an episode at these tables. One that ends before seat 0 can move is dealt again."""
        while len(tables):
            self.rewards[tables] = self.terminated[tables] = self.truncated[tables] = 0
            self._dealers[tables], self._voids[tables] = self._rng.integers(2, size=len(tables)), 0
            for table in tables.tolist() if self._whole_match else ():
                self._standings[table] = self._start
            self._deal(tables)
            if not self.opponent:
                return
            self._carry_on(tables)
            tables = tables[self.turns[tables] == t.OVER]

    def observe(self, viewers: Ints, tables: Ints | slice = slice(None)) -> tuple[Floats, Masks]:
        """Return the features and the action mask of one seat at each of these tables."""
        rounds = self._rounds
        return observed(rounds.seats[tables], self._matches[tables], rounds.turns[tables], viewers)

    def act(self, tables: Ints, actions: Ints) -> bool:
        """Play one action at each of these tables. Return whether any episode may be over."""
        ended = self._play(tables, actions)
        if ended or self.opponent:
            self._carry_on(tables)
        return bool(ended or self.opponent)

    def _play(self, tables: Ints, actions: Ints) -> int:
        rounds = self._rounds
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
            while self.opponent and len(theirs := tables[self.turns[tables] == 1]):
                self._answer(theirs)
            tables = self._score(tables[self.turns[tables] == t.OVER])
            if len(tables):
                self._deal(tables)

    def _answer(self, tables: Ints) -> None:
        rounds = self._rounds
        if self.opponent == "random":
            _, masks = self.observe(rounds.turns[tables], tables)
            draws = 1 + self._rng.random(masks.shape, np.float32)
            self._play(tables, (masks * draws).argmax(axis=1).astype(np.int64))
        elif self.opponent == "expert":
            at_stake = np.array([self._experts_stakes(table) for table in tables.tolist()])
            known = rounds.movers(tables)
            rounds.play(tables, best_moves(shipped_brain(), known, at_stake, likely_only=False))
        else:
            levels = np.full(len(tables), k.OPPONENTS.index(self.opponent), np.int64)
            rounds.play(tables, moves_by_rule(rounds.movers(tables), levels, self._rng))

    def _experts_stakes(self, table: int) -> Floats:
        at_stake = stakes(Wager(self._standings[table], bool(self._matches[table, 0, 0]), 1))
        return at_stake.values if self._whole_match else at_stake.points

    def _deal(self, tables: Ints) -> None:
        order = self._rng.random((len(tables), len(CARD_BITS))).argsort(axis=1)
        upcards = order[:, 2 * HAND_SIZE]
        seats = np.full((len(tables), 2, k.SIZE), self._known_at_start)
        self._matches[tables, :, 0] = self._doubles[upcards, None]
        for at, table in enumerate(tables.tolist() if self._whole_match else ()):
            for seat in (0, 1):
                wager = Wager(self._standings[table], bool(self._doubles[upcards[at]]), seat)
                seats[at, seat] = match_knowledge(*wager)
                self._matches[table, seat] = match_features(*wager)
        seats[:, :, k.LIMIT] = self._limits[upcards, None]
        dealt = ParallelRounds.dealt(
            seats, CARD_BITS[order], self._dealers[tables], self._rules.eleven_card_deal
        )
        rounds = self._rounds
        rounds.seats[tables], rounds.stocks[tables] = dealt.seats, dealt.stocks
        rounds.turns[tables] = dealt.turns

    def _score(self, tables: Ints) -> Ints:
        """Score these finished rounds, and return the tables whose match goes on."""
        endings, winners, margins = self._rounds.results[tables].T
        points = self._paid[self._matches[tables, 0, 0].astype(int), endings, margins]
        if not self._whole_match:
            self.rewards[tables], self.terminated[tables] = np.where(winners, -points, points), True
            return tables[:0]
        for table, ending, winner, paid in np.stack([tables, endings, winners, points], 1).tolist():
            line = Line(None if ending == t.VOIDED else winner, paid, t.KINDS[ending])
            self._standings[table] = scoreboard = self._standings[table].after(line)
            self._dealers[table] = next_dealer(self._rules, int(self._dealers[table]), line.winner)
            self._voids[table] = (self._voids[table] + 1) * (line.winner is None)
            self.truncated[table] = self._voids[table] == MOST_VOIDS_IN_A_ROW
            if result := result_of(scoreboard):
                self.terminated[table] = True
                self.rewards[table] = 0 if result.winner is None else 1 - 2 * result.winner
        going_on: Ints = tables[~(self.terminated[tables] | self.truncated[tables])]
        return going_on
