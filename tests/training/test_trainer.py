import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files

import jax
import loky
import numpy as np
import pytest

import gin_widget as gin
from gin_widget import cli
from gin_widget.engine.cards.card import cards_in
from gin_widget.engine.play.position import Deal, first_position
from gin_widget.players.expert import narrowing, network
from gin_widget.players.expert.evaluation import evaluate, outcome_chances
from gin_widget.players.expert.judgement import Judgement
from gin_widget.players.expert.player import Expert
from gin_widget.simulator.encoding import first_move, knowledge_of
from gin_widget.simulator.kernel import move_list
from gin_widget.simulator.kernel.knowledge import HAND, TOP
from gin_widget.simulator.kernel.move_features import MOVE_NAMES
from gin_widget.situations.views import as_view
from gin_widget.training import losses, trainer, training_matches
from gin_widget.training.batches import card_batches, move_batches
from gin_widget.training.examples import pooled
from gin_widget.training.first_weights import new_grid_reader, new_network, widened
from gin_widget.training.practice import Practice
from gin_widget.training.training_matches import BEST_RESPONSE, SELF_PLAY, TrainingMatches
from tests.samples import ROOT

RELEASED = ROOT / "tests/formats/training-2"


def arrays(path):
    return list(network.load_brain(path).arrays().values())


@pytest.fixture
def small_steps(monkeypatch):
    """Tests that share these sizes share JAX's compiled steps too."""
    for batch in ("MOVE_BATCH", "CARD_BATCH"):
        monkeypatch.setattr(trainer, batch, 600)
    monkeypatch.setattr(trainer, "GRID", (4, 1))
    monkeypatch.setattr(trainer, "GRID_BATCH", 64)
    monkeypatch.setattr(trainer, "JUDGE", (trainer.JUDGE[0], 96, 64, 48, trainer.JUDGE[-1]))


@pytest.fixture
def worker():
    with loky.ProcessPoolExecutor(1) as executor:
        yield executor


def play_with(workers, monkeypatch):
    monkeypatch.setattr(loky, "get_reusable_executor", lambda *_, **__: workers)


@pytest.mark.slow
@pytest.mark.usefixtures("small_steps")
def test_an_interrupted_run_resumes_to_the_same_weights_on_other_workers(
    tmp_path, monkeypatch, worker
):
    monkeypatch.setattr(trainer, "WAVES_PER_STAGE", 2)
    # Both runs are played by new processes, as real ones are. What other tests leave in this
    # process can change the last digits.
    with loky.ProcessPoolExecutor(2) as workers:
        play_with(workers, monkeypatch)
        whole = trainer.train(tmp_path / "whole", hands=96, seed=1, tables=8)
    play_with(worker, monkeypatch)

    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(trainer, "save_brain", interrupt)
        with pytest.raises(KeyboardInterrupt):
            trainer.train(tmp_path / "cut", hands=96, seed=1, tables=8)
    resumed = trainer.train(tmp_path / "cut", hands=96, seed=1, tables=8)
    assert all(map(np.array_equal, arrays(whole), arrays(resumed)))
    resumed.unlink()  # as if stopped after its last checkpoint
    assert trainer.train(tmp_path / "cut", hands=96, seed=1, tables=8).exists()
    for other in ({"seed": 2}, {"seed": 1, "start": network.shipped_brain()}):
        with pytest.raises(gin.GinError, match="other settings"):
            trainer.train(tmp_path / "cut", hands=96, tables=8, **other)


def test_a_twin_meets_its_tables_luck_so_their_gap_is_quieter():
    brain, rng = network.shipped_brain(), np.random.default_rng(0)
    wave = TrainingMatches(100, BEST_RESPONSE, rng).deal()
    moves, pairs, *_ = Practice(brain, brain, wave, rng).play(likely_only=True)
    judged = outcome_chances(brain.judge(moves.features), moves.kinds)
    first, second = ((moves.chances - judged) @ losses.POINTS)[pairs.T]
    assert len(pairs) > 200
    assert moves.chances.sum(axis=1) == pytest.approx(1, abs=1e-3)
    assert np.var(first - second) < 0.6 * np.var(first - rng.permutation(second))
    assert abs(np.mean(first - second)) < 1.5


def test_a_typed_positions_moves_are_paired_with_each_other():
    brain, rng = network.shipped_brain(), np.random.default_rng(0)
    wave = TrainingMatches(100, SELF_PLAY, rng).deal()
    moves, pairs, *_ = Practice(brain, None, wave, rng).play(likely_only=True)
    context = moves.features[:, : MOVE_NAMES.index("kind: draw")]
    typed = pairs[context[pairs[:, 0], MOVE_NAMES.index("context: turns not seen")] > 0]
    assert len(typed) > 20
    assert np.array_equal(*context[typed.T])
    assert len(np.unique(pairs)) == pairs.size


def test_a_widened_network_answers_as_before_and_its_new_units_can_learn():
    rng = np.random.default_rng(0)
    old, new = (new_network(sizes, rng) for sizes in ((5, 4, 6, 2), (5, 7, 3, 2)))
    wide, features = widened(old, new), rng.standard_normal((9, 5), np.float32)
    assert [weights.shape for weights in wide.weights] == [(5, 7), (7, 6), (6, 2)]
    assert wide(features) == pytest.approx(old(features), abs=1e-6)
    assert wide.weights[0][:, 4:].all()  # the new units answer, though nothing listens to them yet


def test_a_grid_reader_is_carried_on_unless_its_size_has_been_changed(monkeypatch):
    start = network.shipped_brain()._replace(grid=new_grid_reader(4, 1, np.random.default_rng(0)))
    assert len(trainer.Trainer(1, 1, 1, start, best_response=False).brain.grid.weights) == 8
    assert trainer.Trainer(1, 1, 1, start, best_response=True).brain.grid is start.grid
    monkeypatch.setattr(trainer, "GRID", (4, 1))
    assert trainer.Trainer(1, 1, 1, start, best_response=False).brain.grid is start.grid


def test_weights_of_the_first_version_answer_as_they_did(tmp_path):
    rng = np.random.default_rng(0)
    old = network.Brain(*(new_network((size, 4, 3), rng) for size in (64, 164)))
    np.savez(tmp_path / "old.npz", features_version=1, **old.arrays())
    brain = network.load_brain(tmp_path / "old.npz")
    features = rng.random((2, len(MOVE_NAMES)), np.float32)
    as_then = np.delete(features, [*range(16, 21), *range(41, 46)], axis=1)
    assert brain.judge(features) == pytest.approx(old.judge(as_then), abs=1e-5)


@pytest.mark.slow
@pytest.mark.usefixtures("small_steps")
def test_a_short_run_brings_it_close_to_easy(tmp_path, monkeypatch):
    play_with(ThreadPoolExecutor(1), monkeypatch)
    brain = network.load_brain(trainer.train(tmp_path, hands=1500, seed=1, tables=33))
    pupil, view = Expert(weights=brain), gin.deal(dealer=1, seed=1).play("take").view(0)
    assert gin.arena(pupil, "easy", matches=20, workers=1).points_interval[0] > -15
    assert gin.why(view, pupil) != gin.why(view)


def test_the_command_refuses_a_senseless_run(tmp_path, capsys):
    assert cli.main(["train", str(tmp_path), "--hands", "0"]) == 1
    assert "hands must be" in capsys.readouterr().err
    (tmp_path / "notes.txt").write_text("Not weights.")
    for name, cause in (("notes.txt", "not a file of Expert's"), ("gone.npz", "no file of that")):
        assert cli.main(["train", str(tmp_path), "--start", str(tmp_path / name)]) == 1
        assert cause in capsys.readouterr().err


def test_the_shipped_weights_are_small_and_stamped(monkeypatch):
    path = files("gin_widget.players.expert") / "weights.npz"
    assert len(path.read_bytes()) < 1_000_000
    monkeypatch.setattr(network, "FEATURES_VERSION", network.FEATURES_VERSION + 1)
    with pytest.raises(gin.GinError, match="of Expert's features"):
        network.load_brain(path)


@pytest.mark.parametrize("left_out", [("reader", "judge"), "grid_biases", "judge_weights_1"])
def test_weights_with_a_layer_missing_are_refused(tmp_path, left_out):
    whole = network.shipped_brain().arrays()
    kept = {name: array for name, array in whole.items() if not name.startswith(left_out)}
    np.savez(tmp_path / "cut.npz", features_version=network.FEATURES_VERSION, **kept)
    with pytest.raises(gin.GinError, match=r"cut\.npz lacks some of the layers"):
        network.load_brain(tmp_path / "cut.npz")


def test_weights_that_diverged_are_refused(tmp_path):
    spoilt = network.shipped_brain().arrays() | {"judge_biases_0": np.full(256, np.nan)}
    np.savez(tmp_path / "nan.npz", features_version=network.FEATURES_VERSION, **spoilt)
    with pytest.raises(gin.GinError, match="not numbers"):
        network.load_brain(tmp_path / "nan.npz")


def test_the_command_says_how_to_get_its_extra_and_playing_never_needs_it(tmp_path):
    script = """
import sys
sys.modules.update(jax=None, optax=None)
import gin_widget as gin, gin_widget.cli, gin_widget.training.practice
print(gin.bot("expert")(gin.situation("78h 2cds Kc Qd 4s 5c Ad", upcard="9h")))
sys.exit(gin_widget.cli.main(["train", "run"]))
"""
    ran = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True
    )
    assert (ran.returncode, ran.stdout) == (1, "take\n")
    assert "optax" in ran.stderr.partition("python -m pip install")[2]
    assert not (tmp_path / "run").exists()


def test_weights_trained_with_the_second_release_value_moves_as_they_did(monkeypatch):
    monkeypatch.setattr(narrowing, "MOST", 0)  # which that release did not do
    brain = network.load_brain(RELEASED / "expert.npz")
    as_read = json.loads((RELEASED / "as-read.json").read_text(encoding="utf-8"))
    assert len(as_read) > 3
    for code, values in as_read.items():
        found = Judgement(as_view(code), brain).candidates()
        assert {str(one.move): one.value for one in found} == pytest.approx(values, abs=2e-3)


def test_a_run_of_the_second_release_resumes(monkeypatch):
    monkeypatch.setattr(trainer, "READER", (69, 8, 8, 5))  # the sample is narrow, to be small
    monkeypatch.setattr(trainer, "JUDGE", (174, 8, 8, 8, 60))
    run = trainer.Trainer(hands=720, seed=1, tables=20, start=None, best_response=False)
    run.resume(RELEASED / "checkpoint.npz")
    assert (run.done, run.waves) == (10, 12)
    np.testing.assert_equal(
        [*run.brain._replace(grid=None).arrays().values()], arrays(RELEASED / "expert.npz")
    )


def test_a_run_from_the_second_releases_shipped_weights_resumes_from_shipped(tmp_path):
    def stored(best_response):
        # What that release wrote for: --start shipped --hands 3600 --seed 1
        digest = bytes.fromhex("f3b53c2120a1522f")
        sizes = [69, 64, 32, 5, 174, 256, 160, 96, 60]
        settings = [2, *sizes, 1, 600, 2, best_response, *digest]
        network.save_brain(brain, tmp_path / "checkpoint.npz", settings=settings, done=1)
        return tmp_path / "checkpoint.npz"

    brain = network.load_brain(RELEASED / "expert.npz")
    run = trainer.Trainer(3600, 1, 600, network.shipped_brain(), best_response=False)
    run.resume(stored(False))
    assert (run.done, run.brain.judge.weights[0].shape) == (1, brain.judge.weights[0].shape)
    with pytest.raises(gin.GinError, match="other settings"):
        trainer.Trainer(3600, 1, 600, brain, best_response=False).resume(stored(False))
    # Its opponent must stay the same, and today's shipped weights are another.
    with pytest.raises(gin.GinError, match="give that release's weights"):
        trainer.Trainer(3600, 1, 600, network.shipped_brain(), True).resume(stored(True))


@pytest.mark.parametrize("kept", [0, 100, None])
def test_a_damaged_checkpoint_is_named_and_left_alone(kept, tmp_path, capsys):
    damaged = (RELEASED / "expert.npz").read_bytes()[:kept]
    (tmp_path / "checkpoint.npz").write_bytes(damaged)
    assert cli.main(["train", str(tmp_path)]) == 1
    assert "checkpoint.npz is damaged" in capsys.readouterr().err
    assert (tmp_path / "checkpoint.npz").read_bytes() == damaged


@pytest.fixture(scope="module")
def experience():
    brain, rng = network.shipped_brain(), np.random.default_rng(0)
    waves = (TrainingMatches(10, SELF_PLAY, rng).deal() for _ in range(2))
    return pooled([Practice(brain, None, wave, rng).play(likely_only=True) for wave in waves])


@pytest.mark.parametrize("size", [16, 50, 4096])
def test_batches_have_each_example_once_and_keep_pairs_together(size, experience):
    moves, pairs, cards, _ = experience
    rng, numbers = np.random.default_rng(0), np.arange(len(moves.kinds))
    numbered = moves._replace(their_deadwood=numbers)
    found, found_pairs = [], []
    for batch, counts, gap_weights in move_batches(numbered, pairs, size, rng):
        assert len(batch.kinds) == size
        found += batch.their_deadwood[counts > 0].tolist()
        found_pairs += batch.their_deadwood.reshape(-1, 2)[gap_weights > 0].tolist()
    assert (sorted(found), sorted(found_pairs)) == (numbers.tolist(), sorted(pairs.tolist()))
    assert sum(one.counts.sum() for one in card_batches(cards, size, rng)) == len(cards.answers)


def test_the_losses_are_of_the_answers_that_expert_plays_by(experience):
    (reader, judge, _), (moves, pairs, cards, _) = network.shipped_brain(), experience
    rng = np.random.default_rng(0)
    chances = network.sigmoid(reader(cards.features))
    expected = -np.log(np.where(cards.answers, chances, 1 - chances)).sum(axis=1).mean()
    (batch,) = card_batches(cards, 4096, rng)
    assert jax.jit(losses.reader_loss)(reader, batch)[0] == pytest.approx(expected, rel=1e-4)
    misses = (outcome_chances(judge(moves.features), moves.kinds) - moves.chances) @ losses.POINTS
    expected = np.mean(np.diff(misses[pairs]) ** 2)
    (batch,) = move_batches(moves, pairs, 4096, rng)
    assert jax.jit(losses.judge_loss)(judge, batch)[1] == pytest.approx(expected, rel=1e-3)


def dealt_as(rounds, table, match):
    """The match with its latest round dealt the cards that the trainer dealt."""
    hands = tuple(gin.Hand.from_bits(int(known[HAND])) for known in rounds.seats[table])
    upcard, *stock = (
        cards_in(int(bit))[0] for bit in (rounds.seats[table, 0, TOP], *rounds.stocks[table, ::-1])
    )
    deal = Deal(match.position.dealer, hands, upcard, tuple(stock))
    return gin.Match(
        start=first_position(deal, match.position.brought_forward, match.position.earlier)
    )


def test_the_trainers_matches_keep_the_score_and_the_deal_as_a_match_does(monkeypatch):
    monkeypatch.setattr(training_matches, "TABLES_PER_MATCH", 1)
    training, kinds, finished = TrainingMatches(8, SELF_PLAY, np.random.default_rng(3)), set(), 0
    matches = [None] * 8
    for _ in range(14):
        fixtures = list(training.fixtures)
        rounds, _, _ = training.deal()
        for table, fixture in enumerate(fixtures):
            new = gin.Match(start=gin.deal(rules=fixture.scoreboard.rules, dealer=fixture.dealer))
            matches[table] = dealt_as(rounds, table, matches[table] or new)
            position = matches[table].position
            told = "expert" if position.turn else fixture.rival.told
            assert rounds.turns[table] == position.turn
            assert (
                rounds.movers(np.array([table]))[0].tolist()
                == knowledge_of(position.view(position.turn), told).tolist()
            )
        while len(tables := rounds.unfinished):
            judged = evaluate(network.shipped_brain(), rounds.movers(tables), likely_only=True)
            # Table 0 never ends a hand, so that void ones are met too.
            shy = (tables[judged.moves[:, move_list.SEAT]] == 0) & np.isin(
                judged.moves[:, move_list.KIND], [move_list.KNOCK, move_list.GIN, move_list.BIG_GIN]
            )
            moves = judged.moves[judged.best(judged.chances @ losses.POINTS - 1000 * shy)]
            rounds.play(tables, moves)
            for table, move in zip(tables, moves, strict=True):
                matches[table] = matches[table].play(first_move(move))
        training.score(rounds.results)
        for table, match in enumerate(matches):
            while match.position.turn is not None:
                match = match.play(gin.bot()(match.position.view(match.position.turn)))
            kinds.add(match.position.outcome.kind)
            assert fixtures[table].scoreboard.score == match.score
            assert (training.fixtures[table] is not fixtures[table]) == bool(match.result)
            finished += bool(match.result)
            matches[table] = None if match.result else match.next_round()
    assert kinds >= {"knock", "undercut", "gin", "void"}
    assert finished > 5
