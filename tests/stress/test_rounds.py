"""Random rounds over all the options. In full: python -m tests.stress.test_rounds 100000"""

import random
import sys

import loky
import pytest

import gin_widget as gin
from gin_widget.engine.cards.card import DECK
from gin_widget.simulator.jit import wait_for_compiler
from tests.samples import EVERY_MIX_OF_OPTIONS
from tests.slow_solver import least_after_layoffs, least_deadwood, names


def check_round(seed):
    wait_for_compiler()
    chance, rules = random.Random(seed), EVERY_MIX_OF_OPTIONS[seed % 16]
    levels = chance.choices(["easy", "standard", "expert", None], k=2)
    bots = [
        gin.bot(level, seed) if level else lambda view: chance.choice(view.legal_moves)
        for level in levels
    ]
    position = gin.deal(rules=rules, seed=seed)
    while position.turn is not None:
        position = position.play(bots[position.turn](position.view(position.turn)))
        public = position.view(0).public
        laid = [move.cards for move in public.layoffs]
        assert len(gin.Hand([position.hands, position.stock, public.pile, laid])) == len(DECK), seed
    outcome = position.outcome
    if (knocker := outcome.knocker) is None:
        assert outcome.points == 0, seed
        return outcome.kind
    shown, defender = position.view(0).shown, 1 - knocker
    left = least_deadwood(names(position.hands[defender]))
    if levels[defender] and shown.deadwood:
        assert left == least_after_layoffs(
            frozenset(map(names, shown.melds)), names(outcome.hands[defender])
        ), seed
    bonuses = {10: rules.gin_bonus, 11: rules.big_gin_bonus}
    if shown.deadwood == 0:
        expected = knocker, left + bonuses[len(shown.hand)]
    elif left > shown.deadwood:
        expected = knocker, left - shown.deadwood
    else:
        expected = defender, shown.deadwood - left + rules.undercut_bonus
    assert (outcome.winner, outcome.points) == expected, seed
    return outcome.kind


@pytest.mark.slow
def test_rounds_end_with_no_card_lost_and_the_slow_solvers_score():
    assert {check_round(seed) for seed in range(200)} >= {"knock", "undercut", "gin", "void"}


if __name__ == "__main__":
    from collections import Counter

    from tests.stress import test_rounds

    seeds = range(1000, 1000 + int(sys.argv[1]))
    print(Counter(loky.get_reusable_executor().map(test_rounds.check_round, seeds, chunksize=100)))
