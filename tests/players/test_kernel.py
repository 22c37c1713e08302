"""The kernel has its own deadwood and its own referee. Both are held to the engine's."""

import os
import random
import shutil
import subprocess
import sys

import numpy as np
import pytest

import gin_widget as gin
from gin_widget.engine.cards.card import DECK
from gin_widget.engine.scoring.scoreboard import starting_at
from gin_widget.players.expert.match_equity import Wager, adjusted, payoffs
from gin_widget.players.expert.move_values import value_moves
from gin_widget.players.expert.network import shipped_brain
from gin_widget.players.expert.race import match_chances
from gin_widget.players.expert.sampling import sample_deals
from gin_widget.simulator import jit
from gin_widget.simulator.encoding import first_move, knowledge_of, layout_of
from gin_widget.simulator.kernel import bits
from gin_widget.simulator.kernel import game as t
from gin_widget.simulator.kernel import knowledge as k
from gin_widget.simulator.kernel import move_list as c
from gin_widget.simulator.parallel_rounds import ParallelRounds
from tests.samples import EACH_RULE_CHANGED, EVERY_MIX_OF_OPTIONS, KNOCKER, decisions, drawn


def judge(view):
    return value_moves(view, shipped_brain())


def dense_hand(chance, size):
    ranks = chance.choice([4, 5, 7, 13])
    low = chance.randint(1, 14 - ranks)
    return gin.Hand(chance.sample([card for card in DECK if low <= card.rank < low + ranks], size))


def test_no_libraries_are_listed_while_numba_may_be_loading():
    script = """
import gin_widget as gin, threadpoolctl
expert = gin.bot("expert")
threadpoolctl.ThreadpoolController.__init__ = None
print(expert(gin.deal(dealer=1, seed=1).view(0)))
"""
    environment = os.environ | {"GIN_WIDGET_NO_NUMBA": "1"}
    move = subprocess.check_output([sys.executable, "-c", script], text=True, env=environment)
    assert move.strip() in ("take", "pass")


def test_numba_compiles_the_kernel():
    assert jit.wait_for_compiler()
    assert jit.kernel() is not jit.PLAIN


def test_deadwood_agrees_with_the_engine_compiled_or_not():
    chance = random.Random(1)
    hands = [dense_hand(chance, 10 + n % 2) for n in range(1500)]
    for kernel in (jit.PLAIN, jit.kernel()):
        counts = np.zeros(len(hands), np.int64)
        kernel.count_deadwood(np.array([hand.bits for hand in hands]), counts)
        assert counts.tolist() == [hand.deadwood for hand in hands]


def test_the_lookahead_finds_the_best_discard():
    chance = random.Random(2)
    for hand in (dense_hand(chance, 11) for _ in range(800)):
        assert bits.after_throwing(hand.bits, 1)[0] == min((hand - card).deadwood for card in hand)


def test_values_are_the_same_uncompiled(monkeypatch):
    views = [view for view in decisions(3, 4) if view.phase != "layoff"][::2]
    compiled = [judge(view).values for view in views]
    monkeypatch.setattr(jit, "_current", jit.PLAIN)
    for view, values in zip(views, compiled, strict=True):
        assert judge(view).values == pytest.approx(values, abs=0.001)


def test_rounding_does_not_rank_equal_moves_below_the_best():
    position = drawn(KNOCKER, "Th")
    candidates = gin.analyse(position.view(position.turn), opponent="standard").candidates
    twos = [one for one in candidates if str(one.move).startswith("discard 2")]
    assert [str(one.move) for one in twos] == ["discard 2c", "discard 2d", "discard 2s"]
    assert len({one.value for one in twos}) == 1


@pytest.mark.parametrize(
    ("seed", "rules"), list(enumerate([*EVERY_MIX_OF_OPTIONS * 2, *EACH_RULE_CHANGED * 3]))
)
@pytest.mark.slow
def test_self_play_follows_the_engine_move_for_move(seed, rules):
    chance = random.Random(seed)
    position = gin.deal(rules=rules, seed=seed)
    seats = np.array([[knowledge_of(view) for view in position.views]])
    seats[:, :, k.PHASE] = seats[0, position.turn, k.PHASE]
    stock = np.array([[card.bit for card in reversed(position.stock)]])
    rounds = ParallelRounds(seats, stock, np.array([position.turn]))
    while position.phase not in ("layoff", "over"):
        view = position.view(position.turn)
        assert rounds.movers(rounds.unfinished)[0].tolist() == knowledge_of(view).tolist()
        judgement = judge(view)
        moves = judgement.evaluation.moves
        offered = {first_move(row) for row in moves}
        assert set(view.legal_moves) <= offered
        assert all(move in view.legal_moves for move in offered)
        row = judgement.values.argmax() if chance.random() < 0.85 else chance.randrange(len(moves))
        rounds.play(rounds.unfinished, moves[[row]])
        position = position.play(first_move(moves[row]))
    while position.turn is not None:
        position = position.play(gin.bot()(position.view(position.turn)))
    ending, winner, margin = rounds.results[0]
    assert (t.KINDS[ending], payoffs(rules, position.view(0).doubled)[ending, margin]) == (
        position.outcome.kind,
        position.outcome.points,
    )
    assert (None if ending == t.VOIDED else winner) == position.outcome.winner


def test_each_layout_within_the_limit_is_a_candidate():
    view = gin.situation("Acdh 23c 789TJs Kd")
    knocks = [row for row in judge(view).evaluation.moves if row[c.KIND] == c.KNOCK]
    shown = {layout_of(row) for row in knocks if first_move(row).card == "Kd"}
    assert shown == set((view.hand - "Kd").layouts())


def test_sampled_hands_have_the_deadwood_of_real_ones():
    rng, sampled, true = np.random.default_rng(1), [], []
    expert = gin.bot("expert")
    for seed in range(150):
        position = gin.deal(seed=seed)
        while position.phase in ("offer", "draw", "discard"):
            view = position.view(position.turn)
            if view.stock_size == 19 and view.phase == "draw":
                hands, stocks, _ = sample_deals(judge(view), 8, rng)
                assert {int(hand).bit_count() for hand in hands} == {10}
                assert set(hands | stocks.sum(axis=1)) == {
                    view.unseen.bits | view.opponent_known.bits
                }
                sampled += [bits.deadwood(int(hand)) for hand in hands]
                true.append(position.hands[1 - view.seat].deadwood)
                break
            position = position.play(expert(view))
    assert len(true) > 50
    assert np.mean(sampled) == pytest.approx(np.mean(true), abs=3.5)  # random hands average 58


def test_points_count_for_less_once_they_are_past_the_target():
    assert match_chances()[100, 100] == pytest.approx(0.5)

    def worth(points, rules, score):
        wager = Wager(starting_at(rules, score), doubled=False, seat=0)
        return adjusted(wager, np.sign(points), np.full(2, t.KNOCKED), np.abs(points))

    assert worth([20, -20], gin.Rules(target=250), (0, 0)) == pytest.approx([20, -20], abs=1)
    five, fifty = worth([5, 50], gin.Rules(), (95, 60))
    assert five == fifty > 0


@pytest.mark.slow
def test_no_thread_is_started_and_a_few_decisions_do_not_load_numba():
    """A thread that imports changes sys.modules while the notebook's own code may be reading it."""
    script = """
import sys, threading, gin_widget as gin
from gin_widget.simulator import jit
view = gin.deal(dealer=1, seed=1).view(0)
for decisions in (3, 60):
    for _ in range(decisions):
        gin.analyse(view)
    print(threading.active_count(), "numba" in sys.modules, jit.kernel() is not jit.PLAIN)
"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.splitlines() == ["1 False False", "1 True True"]


def test_a_damaged_cache_is_thrown_away_and_built_again(tmp_path):
    """The build is stood in for by a copy of the good cache, since a real one takes a while."""
    script = """
import shutil, sys, warnings
from gin_widget.simulator import jit
warnings.simplefilter("error")
def build():
    if not jit.cache_folder().exists():
        shutil.copytree(sys.argv[1], jit.cache_folder())
build.cache_clear, jit._compiler = lambda: None, build
print(jit.wait_for_compiler())
"""
    good = jit.cache_folder()
    copy = shutil.copytree(good, tmp_path / good.name)
    damaged = min(copy.rglob("*.nbi"))
    damaged.write_bytes(b"")
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    printed = subprocess.check_output(
        [sys.executable, "-c", script, good], text=True, env=environment
    )
    assert (printed.strip(), damaged.stat().st_size > 0) == ("True", True)
