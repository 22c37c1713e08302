"""Plays candidate moves out, each on the same deals of the unseen cards.

Two things reduce the noise. The luck of each draw is measured, and taken out by regression. And
play stops after a few turns, when the moves have had their effect, and the judge estimates the
rest.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gin_widget.players.expert import outcomes
from gin_widget.players.expert.candidates import Candidate, parts_of
from gin_widget.players.expert.evaluation import evaluate, moves_by_rule
from gin_widget.players.expert.match_equity import adjusted, wager_of
from gin_widget.players.expert.move_values import MoveValues
from gin_widget.players.expert.sampling import sample_deals
from gin_widget.simulator.encoding import opponents_knowledge
from gin_widget.simulator.jit import kernel
from gin_widget.simulator.kernel import game as t
from gin_widget.simulator.kernel import knowledge as k
from gin_widget.simulator.kernel import move_list as c
from gin_widget.simulator.kernel.arrays import Floats, Ints
from gin_widget.simulator.kernel.luck import MEASURES
from gin_widget.simulator.parallel_rounds import ParallelRounds

TURNS = 3  # that the analysed seat plays after this one, before the judge estimates the rest
_DEALS_AT_A_TIME = 20
_FOLDS = 10
_FEWEST_FOR_LUCK = 60  # deals; with fewer, the regression would only add noise


class Lines(NamedTuple):
    """How play went for the judging seat, by deal and candidate."""

    chances: Floats  # of each outcome
    values: Floats
    luck: Floats  # each seat's measures


def _less_luck(results: Floats, luck: Floats) -> Floats:
    """Return each deal's results for each candidate, as if its luck had been average.

    All candidates share the regression's slopes, or noise in the slopes would get into the gaps
    between them. The slopes for a deal are fitted to the other deals, so that neither the mean nor
    the spread is biased.
    """
    if len(results) < _FEWEST_FOR_LUCK:
        return results
    evened, folds = results.copy(), np.arange(len(results)) % _FOLDS
    for fold in range(_FOLDS):
        causes, effects = (
            np.concatenate(one[folds != fold] - one[folds != fold].mean(axis=0))
            for one in (luck, results)
        )
        slopes = np.linalg.lstsq(causes, effects, rcond=1e-4)[0]
        evened[folds == fold] -= luck[folds == fold] @ slopes
    return evened


class Tally:
    def __init__(self, valued: MoveValues, candidates: list[Candidate]) -> None:
        self.deals = 0
        self._points, self._candidates = valued.stakes.points, candidates
        self._batches: list[Lines] = []

    def add(self, lines: Lines) -> None:
        self._batches.append(lines)
        self.deals += len(lines.values)

    def ranked(self) -> list[Candidate]:
        """The candidates as the rollouts value them, best first."""
        chances, values, luck = map(np.concatenate, zip(*self._batches, strict=True))
        evened = _less_luck(np.dstack([values, chances]).astype(float), luck)
        values, chances = evened[..., 0], evened[..., 1:].mean(axis=0).clip(0)
        chances /= chances.sum(axis=1, keepdims=True)
        means = values.mean(axis=0)
        margins, gap_margins = (
            1.96 * spread.std(axis=0, ddof=1) / len(values) ** 0.5
            for spread in (values, values - values[:, [means.argmax()]])
        )
        summed = [
            replace(
                one,
                points=float(chances[at] @ self._points),
                value=float(means[at]),
                parts=parts_of(chances[at], self._points),
                interval=(float(means[at] - margins[at]), float(means[at] + margins[at])),
                gap_margin=float(gap_margins[at]),
            )
            for at, one in enumerate(self._candidates)
        ]
        return sorted(summed, key=lambda one: -one.value)


def lines_of_play(
    valued: MoveValues, rows: list[int], deals: int, turns: int | None, rng: np.random.Generator
) -> Lines:
    """Play each of these candidates on sampled deals. With `turns=None`, play to the end."""
    hands, stocks, unnamed = sample_deals(valued, deals, rng)
    seats = np.tile(np.stack([valued.known, opponents_knowledge(valued.view)]), (deals, 1, 1))
    seats[:, 1, k.HAND] = hands
    seats[:, :, k.PILE] |= unnamed.sum(axis=1)[:, None]  # at the table, both players saw them
    return lines_from(valued, rows, seats, stocks, turns, rng)


def lines_from(
    valued: MoveValues,
    rows: list[int],
    seats: Ints,
    stocks: Ints,
    turns: int | None,
    rng: np.random.Generator,
) -> Lines:
    """Play each of these candidates on the deals that are given. The judging seat is seat 0."""
    deals, size = len(seats), len(seats) * len(rows)
    seats, stocks = seats.repeat(len(rows), axis=0), stocks.repeat(len(rows), axis=0)
    rounds = ParallelRounds(seats, stocks, np.zeros(size, np.int64))
    luck = np.zeros((size, 2, MEASURES), np.float32)
    estimates = np.zeros((size, outcomes.COUNT), np.float32)
    turns_left = np.full(size, np.inf if turns is None else turns)
    was_cut = np.zeros(size, bool)
    tables, moves = rounds.unfinished, np.tile(valued.evaluation.moves[rows], (deals, 1))
    while len(tables):
        kernel().note_luck(rounds.seats, rounds.stocks, rounds.turns, tables, moves, luck)
        rounds.play_keeping_step(tables, moves)
        tables = rounds.unfinished
        moves, estimates[tables] = _next_moves(valued, rounds, tables, rng)
        is_mine = rounds.turns[tables] == 0
        is_drawing = rounds.seats[tables, 0, k.PHASE] != k.DISCARDING
        turns_left[tables] -= is_mine & is_drawing
        is_cut = is_mine & ~is_drawing & (turns_left[tables] <= 0)
        rounds.turns[tables[is_cut]] = t.OVER
        was_cut[tables[is_cut]] = True
        tables, moves = tables[~is_cut], moves[~is_cut]
    endings, winners, margins = rounds.results.T
    signs = np.where(winners == 0, 1, -1) * (endings != t.VOIDED)
    exact = adjusted(wager_of(valued.view), signs, endings, margins)
    return Lines(
        np.where(was_cut[:, None], estimates, outcomes.certainty(rounds.results, 0)).reshape(
            deals, len(rows), -1
        ),
        np.where(was_cut, estimates @ valued.stakes.values, exact).reshape(deals, -1),
        luck.reshape(deals, len(rows), -1),
    )


def _next_moves(
    valued: MoveValues, rounds: ParallelRounds, tables: Ints, rng: np.random.Generator
) -> tuple[Ints, Floats]:
    """Return the next move at each table, and the chances of each outcome after Expert's moves."""
    known, mine = rounds.movers(tables), valued.stakes.values
    levels = valued.known[k.OPPONENT] * rounds.turns[tables]
    by_expert = levels == k.EXPERT
    at_stake = np.stack([mine, -mine[outcomes.FROM_OPPOSITE]])[rounds.turns[tables[by_expert]]]
    judged = evaluate(valued.brain, known[by_expert], likely_only=True)
    best = judged.best(judged.worth(at_stake))
    moves = np.empty((len(tables), c.SIZE), np.int64)
    chances = np.zeros((len(tables), outcomes.COUNT), np.float32)
    moves[by_expert], chances[by_expert] = judged.moves[best], judged.chances[best]
    moves[~by_expert] = moves_by_rule(known[~by_expert], levels[~by_expert], rng)
    return moves, chances


def play_out(
    valued: MoveValues,
    candidates: list[Candidate],
    deals: int,
    turns: int | None,
    rng: np.random.Generator,
) -> Iterator[Tally]:
    """Play the candidates out, and yield the same growing tally after every few deals."""
    tally, rows = Tally(valued, candidates), [one.row for one in candidates]
    for done in range(0, deals, _DEALS_AT_A_TIME):
        tally.add(lines_of_play(valued, rows, min(_DEALS_AT_A_TIME, deals - done), turns, rng))
        yield tally
