"""Plays a wave of rounds, and turns what happened into examples.

Only the gap between two moves decides anything, and luck drowns it. So each table has a twin, at
which the learner tries another move with the same cards to come. The two are followed for a turn
or more, and the difference between them is then nearly free of luck.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gin_widget.players.expert import outcomes
from gin_widget.players.expert.evaluation import (
    Evaluation,
    Reading,
    best_moves,
    evaluate,
    moves_by_rule,
    read_again,
)
from gin_widget.players.expert.network import Brain, one_thread
from gin_widget.simulator.jit import wait_for_compiler
from gin_widget.simulator.kernel import game as t
from gin_widget.simulator.kernel import knowledge as k
from gin_widget.simulator.kernel import move_list as c
from gin_widget.simulator.kernel.arrays import Floats, Ints
from gin_widget.simulator.parallel_rounds import ParallelRounds
from gin_widget.training import examples
from gin_widget.training.examples import (
    CardExamples,
    Experience,
    MoveExamples,
    Positions,
    joined,
    some_of,
)
from gin_widget.training.training_matches import FROZEN, TrainingMatches, Wave

TRACE = 0.5  # the λ of TD(λ): how far a target trusts what happened over the next estimate
NOISE = 0.15  # points, added to each value so that near ties get tried
WILD_SHARE, WILD_NOISE = 0.005, 6  # so that the reader is never too sure
FORK_SHARE = 0.6  # of the decisions with a close second move and a twin to spare
FORK_NOISE = 1.5  # points; the other move is the runner-up, but for this much
CLOSE, FAR_FORK_SHARE = 4, 0.1
TWIN_DECISIONS = 2  # that the learner makes at a twin before it is given up
GRID_SHARE = 0.5  # of decisions, learnt by the grid reader
TYPED_SHARE = 0.016  # of decisions, also learnt as typed positions; more as the stock runs down

Flags = NDArray[np.bool_]


class _Step(NamedTuple):
    """The learner's decisions at one moment, and the rounds that then ended."""

    tables: Ints
    seats: Ints
    made: MoveExamples  # with the chances as they were judged then
    best_chances: Floats
    is_last: Flags  # at a twin that is now given up
    ended: Ints
    results: Ints


class Practice:
    """One wave of training rounds, in which table `size + n` is the twin of table `n`."""

    def __init__(
        self, brain: Brain, frozen: Brain | None, wave: Wave, rng: np.random.Generator
    ) -> None:
        self._brain, self._frozen, self._rng = brain, frozen, rng
        self._size = len(wave.styles)
        dealt, twice = wave.rounds, np.tile(np.arange(self._size), 2)
        self._stakes, self._styles, turns = (
            wave.stakes[twice],
            wave.styles[twice],
            dealt.turns[twice],
        )
        turns[self._size :] = t.OVER
        self._rounds = ParallelRounds(dealt.seats[twice], dealt.stocks[twice], turns)
        self._forker = np.zeros(len(turns), np.int64)  # by twin, the seat whose move differed
        self._decisions_left = np.zeros(len(turns), np.int64)
        # As they were at each table's last decision.
        self._hands = np.zeros(len(turns), np.int64)
        self._readings = Reading.blank(len(turns))
        self._steps: list[_Step] = []
        self._known_truths: list[MoveExamples] = []
        self._cards: list[CardExamples] = []
        self._positions: list[Positions] = []
        self._typed: list[tuple[Ints, Ints, Ints, MoveExamples]] = []

    @property
    def results(self) -> Ints:
        return self._rounds.results[: self._size]

    def play(self, likely_only: bool) -> Experience:
        rounds = self._rounds
        while len(tables := rounds.unfinished):
            styles = self._styles[tables, rounds.turns[tables]]
            others = tables[styles != k.EXPERT]
            others_moves = self._rivals_moves(others, styles[styles != k.EXPERT])
            step, moving, moves = self._decide(tables[styles == k.EXPERT], likely_only)
            moving = np.concatenate([moving, others])
            rounds.play_keeping_step(moving, np.concatenate([moves, others_moves]))
            ended = moving[rounds.turns[moving] == t.OVER]
            self._steps.append(step._replace(ended=ended, results=rounds.results[ended]))
        typed, typed_pairs = self._as_typed()
        made, pairs = self._with_targets()
        return Experience(
            joined([typed, *made, *self._known_truths]),
            np.concatenate([typed_pairs, pairs + len(typed.kinds)]),
            joined(self._cards),
            joined(self._positions),
        )

    def _rivals_moves(self, tables: Ints, styles: Ints) -> Ints:
        known = self._rounds.movers(tables)
        if self._frozen and FROZEN in styles:
            return best_moves(self._frozen, known, self._stakes[tables, 1], likely_only=False)
        return moves_by_rule(known, styles, self._rng)

    def _decide(self, tables: Ints, likely_only: bool) -> tuple[_Step, Ints, Ints]:
        """Choose the learner's moves. Return the step, the tables that move, and their moves."""
        rounds, rng = self._rounds, self._rng
        seats, known = rounds.turns[tables], rounds.movers(tables)
        theirs = rounds.seats[tables, 1 - seats, k.HAND]
        news = (known[:, k.HAND] & ~self._hands[tables]) * (known[:, k.PHASE] == k.DISCARDING)
        reading = read_again(
            self._brain, known, news, Reading(*(a[tables] for a in self._readings))
        )
        self._hands[tables] = known[:, k.HAND]
        self._readings.odds[tables], self._readings.shifts[tables] = reading
        judged = evaluate(self._brain, known, likely_only, reading.odds)
        worth = judged.worth(self._stakes[tables, seats])
        is_main = tables < self._size
        spread = np.where(rng.random(len(tables)) < WILD_SHARE, WILD_NOISE, NOISE) * is_main
        noise = spread[judged.moves[:, c.SEAT]] * rng.standard_normal(len(worth))
        best, chosen = judged.best(worth), judged.best(worth + noise)
        self._note_truths(judged, known, theirs, is_main)

        follows_fork = ~is_main & (seats == self._forker[tables])
        self._decisions_left[tables[follows_fork]] -= 1
        is_last = follows_fork & (self._decisions_left[tables] == 0)
        rounds.turns[tables[is_last]] = t.OVER
        forking, others = self._forks(tables, known, judged, worth, chosen)
        twins = tables[forking] + self._size
        rounds.copy_tables(tables[forking], twins)
        for by_table in (self._hands, *self._readings):
            by_table[twins] = by_table[tables[forking]]
        self._forker[twins], self._decisions_left[twins] = seats[forking], TWIN_DECISIONS

        noted = np.flatnonzero(is_main | follows_fork)
        deciders = np.concatenate([noted, forking])
        step = _Step(
            np.concatenate([tables[noted], twins]),
            seats[deciders],
            examples.as_judged(judged, np.concatenate([chosen[noted], others]), theirs),
            judged.chances[best[deciders]],
            is_last[deciders],
            tables[:0],
            tables[:0],
        )
        moving = np.concatenate([tables[~is_last], twins])
        return step, moving, judged.moves[np.concatenate([chosen[~is_last], others])]

    def _forks(
        self, tables: Ints, known: Ints, judged: Evaluation, worth: Floats, chosen: Ints
    ) -> tuple[Ints, Ints]:
        """Which of the decisions are tried another way at their twin, and the rows of those."""
        rng, moves = self._rng, judged.moves
        is_drawing = (known[:, k.PHASE] != k.DISCARDING)[moves[:, c.SEAT]]
        firsts = first_moves(known, moves)
        is_same = firsts == firsts[chosen][moves[:, c.SEAT]]
        noise = FORK_NOISE * rng.standard_normal(len(worth), np.float32) * ~is_drawing
        others = judged.best(worth + noise - 1e4 * is_same)
        gaps = worth[chosen] - worth[others]
        share = FORK_SHARE * np.where(gaps < CLOSE, 1, FAR_FORK_SHARE)
        # Whether to knock is seldom asked, and matters more.
        knocks = moves[chosen, c.KIND] == c.KNOCK, moves[others, c.KIND] == c.KNOCK
        share[(knocks[0] != knocks[1]) & (gaps < 2 * CLOSE)] = 1
        has_twin = (tables < self._size) & (
            self._rounds.turns[tables % self._size + self._size] == t.OVER
        )
        forking = np.flatnonzero(has_twin & ~is_same[others] & (rng.random(len(tables)) < share))
        return forking, others[forking]

    def _note_truths(self, judged: Evaluation, known: Ints, theirs: Ints, is_main: Flags) -> None:
        kinds, seats = judged.moves[:, c.KIND], judged.moves[:, c.SEAT]
        knocks = np.flatnonzero((kinds >= c.KNOCK) & (kinds != c.VOID) & is_main[seats])
        self._known_truths.append(examples.knock_examples(judged, knocks, theirs))
        self._cards.append(examples.card_examples(known[is_main], theirs[is_main], self._rng))
        is_kept = is_main & (self._rng.random(len(known)) < GRID_SHARE)
        self._positions.append(Positions(known[is_kept], theirs[is_kept]))
        share = TYPED_SHARE * np.interp(known[:, k.STOCK], (10, 25), (3, 1))
        is_typed = is_main & (self._rng.random(len(known)) < share)
        rows = np.flatnonzero(is_typed[seats])
        moves = judged.moves[rows]
        before = sum(len(earlier[0]) for earlier in self._typed)
        moves[:, c.SEAT] = before + is_typed.cumsum()[seats[rows]] - 1
        informed = examples.as_judged(judged, rows, theirs)
        self._typed.append((known[is_typed], theirs[is_typed], moves, informed))

    def _as_typed(self) -> tuple[MoveExamples, Ints]:
        """Return examples with their history removed, and pairs of one seat's moves among them.

        The moves are paired at random, since choosing the close ones would use what the seat no
        longer knows.
        """
        *columns, informed = zip(*self._typed, strict=True)
        known, theirs, moves = map(np.concatenate, columns)
        typed = examples.as_if_typed(known, self._rng)
        self._cards.append(examples.card_examples(typed.repeat(3, 0), theirs.repeat(3), self._rng))
        self._positions.append(Positions(typed[::3], theirs[::3]))
        seats = moves[:, c.SEAT]
        pairs = np.argsort(seats + self._rng.random(len(seats)))[len(seats) % 2 :].reshape(-1, 2)
        as_typed = examples.typed_examples(self._brain, typed, moves, joined(list(informed)))
        return as_typed, pairs[seats[pairs[:, 0]] == seats[pairs[:, 1]]]

    def _with_targets(self) -> tuple[list[MoveExamples], Ints]:
        """Work back from the results. A noisy move is replaced by the best one's estimate."""
        size, count = self._size, 0
        targets = np.zeros((2 * size, 2, outcomes.COUNT), np.float32)
        found, pairs = [], []
        for tables, seats, made, best_chances, is_last, ended, results in reversed(self._steps):
            for seat in (0, 1):
                targets[ended, seat] = outcomes.certainty(results, seat)
            surprise = targets[tables, seats] - made.chances
            # Where a twin is given up, it is taken to meet the luck that its table then met.
            of_main = np.full((size, 2), -1)
            mains = np.flatnonzero(tables < size)
            of_main[tables[mains], seats[mains]] = mains
            partners = of_main[tables % size, seats]
            surprise[is_last] = surprise[partners[is_last]] * (partners[is_last, None] >= 0)
            is_paired = (tables >= size) & ~is_last & (partners >= 0)
            # Knocks have examples of their own, and a void round needs none.
            is_kept = (made.kinds <= c.DISCARD) & ~is_last | is_paired
            is_kept[partners[is_paired]] = True
            rows = count + is_kept.cumsum() - 1
            pairs.append(np.stack([rows[partners[is_paired]], rows[is_paired]], axis=1))
            made = made._replace(chances=made.chances + surprise)
            found.append(some_of(made, np.flatnonzero(is_kept)))
            count += int(is_kept.sum())
            # A new twin may have the number of one just given up, whose target must stand.
            for part in (~is_last, is_last):
                targets[tables[part], seats[part]] = (best_chances + TRACE * surprise)[part]
        return found, np.concatenate(pairs)


def first_moves(known: Ints, moves: Ints) -> Ints:
    """Return a number for each row, which is the same for rows that begin with the same move."""
    is_drawing = (known[:, k.PHASE] != k.DISCARDING)[moves[:, c.SEAT]]
    throws = moves[:, c.THROWN] * np.where(moves[:, c.KIND] == c.KNOCK, -1, 1)
    return np.where(is_drawing, moves[:, c.TAKEN], throws)


def play_wave(
    brain: Brain, frozen: Brain | None, room: TrainingMatches, likely_only: bool
) -> tuple[TrainingMatches, Experience]:
    """Play a round at each of a room's tables. This is a worker's job, and does not need JAX."""
    wait_for_compiler()
    with one_thread():
        practice = Practice(brain, frozen, room.deal(), room.rng)
        experience = practice.play(likely_only)
        room.score(practice.results)
    return room, experience
