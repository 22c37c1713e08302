"""Replaces the judge's values with those of rollouts."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from gin_widget.engine.rng import Rng, Seed
from gin_widget.explain.ranked_moves import Candidate, parts_of
from gin_widget.players.expert import outcomes
from gin_widget.players.expert.jit import wait_for_compiler
from gin_widget.players.expert.judgement import Judgement
from gin_widget.players.expert.kernel import knowledge as k
from gin_widget.players.expert.kernel import simulator as t
from gin_widget.players.expert.kernel.arrays import Ints
from gin_widget.players.expert.match_equity import adjusted, bonuses
from gin_widget.players.expert.rollouts import play_out
from gin_widget.progress_bar import progress_bar

_UNCOMPILED_DEALS, _UNCOMPILED_MOVES = 20, 3


def rolled_out(
    judgement: Judgement, candidates: list[Candidate], wanted: int, seed: Seed
) -> tuple[list[Candidate], int, list[str]]:
    """The candidates ranked anew, the number of deals played, and any notes on cuts."""
    notes, deals = [], wanted
    if not wait_for_compiler() and (
        deals > _UNCOMPILED_DEALS or len(candidates) > _UNCOMPILED_MOVES
    ):
        deals = min(deals, _UNCOMPILED_DEALS)
        candidates = candidates[:_UNCOMPILED_MOVES]
        notes.append(
            f"Without Numba, the rollouts are cut to {deals} deals and {len(candidates)} moves."
        )
    rng = np.random.default_rng(Rng("rollouts", seed).below(2**63))
    batches = []
    with suppress(KeyboardInterrupt), progress_bar(deals, "deals") as progress:
        for batch in play_out(judgement, [one.row for one in candidates], deals, rng):
            batches.append(batch)
            progress.update(len(batch))
    played = sum(map(len, batches))
    if played < deals:
        notes.append(f"The rollouts were interrupted after {played} of {deals} deals.")
    if played:
        first = candidates[0].move
        candidates = _summed_up(judgement, candidates, np.concatenate(batches))
        if candidates[0].move != first:
            notes.append(f'Without rollouts, Expert plays "{first}".')
    return candidates, played, notes


def _summed_up(judgement: Judgement, candidates: list[Candidate], results: Ints) -> list[Candidate]:
    """`results` is by deal and candidate."""
    signs = np.where(results[..., t.WINNER] == 0, 1, -1)
    points = signs * (
        results[..., t.MARGIN] + bonuses(judgement.view.rules)[results[..., t.ENDING]]
    )
    values = adjusted(points, int(judgement.known[k.MY_NEED]), int(judgement.known[k.THEIR_NEED]))
    means = values.mean(axis=0)
    best = values.mean(axis=0).argmax()
    margins, gap_margins = (
        1.96 * spread.std(axis=0, ddof=1) / len(values) ** 0.5
        for spread in (values, values - values[:, [best]])
    )
    summed = [
        replace(
            one,
            points=float(points[:, at].mean()),
            value=float(means[at]),
            parts=parts_of(
                outcomes.certainty(results[:, at], 0).mean(axis=0), judgement.stakes.points
            ),
            interval=(float(means[at] - margins[at]), float(means[at] + margins[at])),
            gap_margin=float(gap_margins[at]),
        )
        for at, one in enumerate(candidates)
    ]
    return sorted(summed, key=lambda one: -one.value)
