"""Figures about one candidate, read back from what the judge was shown."""

from typing import NamedTuple

from gin_widget.players.expert.judgement import Judgement
from gin_widget.players.expert.kernel import move_list as c
from gin_widget.players.expert.kernel.bits import count, place, unmatched
from gin_widget.players.expert.kernel.card_features import GINS, KNOCKS, MELDS
from gin_widget.players.expert.kernel.lookahead import chances_of_one_draw
from gin_widget.players.expert.kernel.move_features import ONE_DRAW, likely_layoffs, open_ends


class Facts(NamedTuple):
    unmatched: int
    meld_chance: float  # that one draw puts more cards in melds
    knock_chance: float  # that one draw lets me knock
    gin_chance: float
    risk: float  # that the card thrown melds for them
    worst_risk: float  # that it lets them knock or go gin
    layoffs: float  # points that they could lay off on this layout, on average


def facts_of(judgement: Judgement, row: int) -> Facts:
    odds = judgement.evaluation.odds[0]
    fields = judgement.evaluation.moves[row].tolist()
    kept = fields[c.KEPT]
    sets = fields[c.SETS]
    thrown = fields[c.THROWN]
    to_them = odds[place(thrown)] * bool(thrown)
    return Facts(
        count(unmatched(kept, sets)),
        *chances_of_one_draw(judgement.evaluation.features[row, ONE_DRAW:]),
        float(to_them[MELDS]),
        float(max(to_them[KNOCKS], to_them[GINS])),
        likely_layoffs(odds, open_ends(judgement.known, kept, sets)[0])[1],
    )
