"""A match as it is stored: its moves as text, which replay from its seeds."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from gin_widget.engine.play.match import Match, dealt_again


@dataclass(frozen=True)
class Redeal:
    """From this hand on, counted from 0, the cards come from another seed."""

    hand: int
    seed: int = field(repr=False)


def moves_of(match: Match) -> list[str]:
    """Return a text for each round, with ; between its moves."""
    return [";".join(map(str, position.moves)) for position in match.rounds]


def played_through(match: Match, moves: Sequence[str], redeals: Sequence[Redeal] = ()) -> Match:
    """Return a match after these moves. If they do not fit, the error may name a hidden card."""
    seeds = {redeal.hand: redeal.seed for redeal in redeals}
    for hand, text in enumerate(moves):
        match = match.next_round() if hand else match
        match = dealt_again(match, seeds[hand]) if hand in seeds else match
        for move in filter(None, text.split(";")):
            match = match.play(move)
    return match
