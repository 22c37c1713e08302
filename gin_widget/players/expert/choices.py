"""Many decisions at once: the moves that each offers, and what Expert makes of them."""

from collections.abc import Sequence
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from gin_widget.engine.cards.card import bits_of
from gin_widget.engine.cards.melds import in_runs
from gin_widget.engine.play.moves import Move
from gin_widget.engine.play.view import View
from gin_widget.players.expert.evaluation import evaluate
from gin_widget.players.expert.match_equity import stakes, wager_of
from gin_widget.players.expert.move_values import level_ties
from gin_widget.players.expert.narrowing import narrowed
from gin_widget.players.expert.network import shipped_brain
from gin_widget.simulator.encoding import knowledge_of
from gin_widget.simulator.jit import kernel
from gin_widget.simulator.kernel import knowledge as k
from gin_widget.simulator.kernel import move_list as c
from gin_widget.simulator.kernel.arrays import Floats, Ints
from gin_widget.simulator.kernel.bits import in_sets

Flags = NDArray[np.bool_]

NONE = -1  # in place of a row
_KINDS = {"take": c.DISCARD, "discard": c.DISCARD, "knock": c.KNOCK, "big gin": c.BIG_GIN}


class Choices:
    """The moves of many decisions, as arrays that are indexed either by decision or by row.

    A row is one move of one decision.

    Attributes:
        known: By decision, what its player knows.
        moves: By row, the move as the kernel lists it.
        worth: By row, the move's value against a strong player.
        chances: By row, the chance of each outcome.
        decision: By row, the decision that it belongs to.
        best: By decision, the row that Expert plays.
    """

    def __init__(self, known: Ints, at_stake: Floats) -> None:
        evaluation = narrowed(evaluate(shipped_brain(), known), at_stake)
        self.known, self.moves, self.worth = known, evaluation.moves, evaluation.worth(at_stake)
        self.chances, self.decision = evaluation.chances, self.moves[:, c.SEAT]
        self._firsts = np.searchsorted(self.decision, np.arange(len(known)))
        self.best = evaluation.best(self.worth)

        kinds = self.moves[:, c.KIND]
        self.takes: Flags = self.moves[:, c.TAKEN] != 0
        passes_last_card = (kinds == c.VOID) & (self.moves[:, c.THROWN] == 0)
        self.declines: Flags = (kinds < c.DISCARD) | passes_last_card
        self.discards: Flags = np.isin(kinds, (c.DISCARD, c.VOID)) & ~(self.takes | self.declines)
        self.ends: Flags = np.isin(kinds, (c.KNOCK, c.GIN, c.BIG_GIN))  # after a take, too
        self.knocks: Flags = self.ends & ~self.takes

    @classmethod
    def in_views(cls, views: Sequence[View], opponent: str = "expert") -> Self:
        """Return the decisions of these views, of which none may be a layoff."""
        known = np.array([knowledge_of(view, opponent) for view in views])
        return cls(known, np.array([stakes(wager_of(view)).values for view in views]))

    def level_ties(self) -> None:
        """Rank moves of nearly equal worth as an analysis does. Play has no need of that."""
        for worth in np.split(self.worth, self._firsts[1:]):
            level_ties(worth)
        self.best = self.best_of(np.ones(len(self.worth), bool))

    @cached_property
    def throws_loose(self) -> Flags:
        """By row, whether the card thrown is in no meld that the hand could make."""
        hands = self.known[self.decision, k.HAND] | self.moves[:, c.TAKEN]
        melded = in_runs(hands) | in_sets(hands)
        loose: Flags = self.moves[:, c.THROWN] & melded == 0
        return loose

    @cached_property
    def deadwood(self) -> Ints:
        """By row, the deadwood of the cards that are kept."""
        counts = np.zeros(len(self.moves), np.int64)
        kernel().count_deadwood(np.ascontiguousarray(self.moves[:, c.KEPT]), counts)
        return counts

    def best_of(self, among: Flags, by: Floats | None = None) -> Ints:
        """Return each decision's best row among these, by worth or another measure, or NONE."""
        scores = np.where(among, self.worth if by is None else by, -np.inf)
        is_top = among & (scores == np.maximum.reduceat(scores, self._firsts)[self.decision])
        rows = np.full(len(self.known), NONE)
        tops = np.flatnonzero(is_top)[::-1]  # so that the first of a tie is written last
        rows[self.decision[tops]] = tops
        return rows

    def total(self, by_row: Floats | Flags) -> Floats:
        """Return the sum over each decision's rows."""
        return np.add.reduceat(by_row.astype(np.float32), self._firsts)

    def loss(self, rows: Ints) -> Floats:
        """Return how much less than the best each decision's row is worth."""
        return self.worth[self.best] - self.worth[rows]

    def rows_of(self, kinds: Ints, taken: Ints, thrown: Ints) -> Ints:
        """Return the row of a move for each decision, with the best layout or sequel for it."""
        kinds, taken, thrown = (one[self.decision] for one in (kinds, taken, thrown))
        same_card = self.moves[:, c.THROWN] == thrown
        alike = np.select(
            [taken != 0, kinds < c.DISCARD, np.isin(kinds, (c.DISCARD, c.VOID))],
            [self.takes, self.declines, self.discards & same_card],
            self.knocks & same_card,
        )
        return self.best_of(alike)

    def rows_played(self, moves: Sequence[Move]) -> Ints:
        """Return what `rows_of` does, given each decision's move as the engine has it."""
        fields = [
            (_KINDS.get(move.kind, c.DRAW), move.kind == "take", bits_of(move.cards))
            for move in moves
        ]
        return self.rows_of(*np.array(fields, np.int64).T)
