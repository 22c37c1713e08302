"""Replaces the judge's values with those of rollouts."""

from contextlib import suppress

from gin_widget.engine.rng import Seed
from gin_widget.players.expert.candidates import Candidate
from gin_widget.players.expert.judgement import Judgement
from gin_widget.progress_bar import progress_bar
from gin_widget.simulator.jit import wait_for_compiler

_UNCOMPILED_DEALS, _UNCOMPILED_MOVES = 20, 3


def rolled_out(
    judgement: Judgement, candidates: list[Candidate], wanted: int, seed: Seed, to_the_end: bool
) -> tuple[list[Candidate], int, list[str]]:
    """Return the candidates ranked by rollouts, the number of deals played, and any notes."""
    notes, deals = [], wanted
    if not wait_for_compiler() and (
        deals > _UNCOMPILED_DEALS or len(candidates) > _UNCOMPILED_MOVES
    ):
        deals = min(deals, _UNCOMPILED_DEALS)
        candidates = candidates[:_UNCOMPILED_MOVES]
        notes.append(
            f"Without Numba, the rollouts are cut to {deals} deals and {len(candidates)} moves."
        )
    tally = None
    with suppress(KeyboardInterrupt), progress_bar(deals, "deals") as progress:
        for tally in judgement.rollouts(candidates, deals, seed, to_the_end):
            progress.update(tally.deals - progress.n)
    played = tally.deals if tally else 0
    if played < deals:
        notes.append(f"The rollouts were interrupted after {played} of {deals} deals.")
    if tally:
        first = candidates[0].move
        candidates = tally.ranked()
        if candidates[0].move != first:
            notes.append(f'Without rollouts, Expert plays "{first}".')
    return candidates, played, notes
