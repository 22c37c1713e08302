from importlib.resources import files

import loky
import numpy as np
import pytest

import gin_widget as gin
from gin_widget import cli
from gin_widget.engine.cards.card import cards_in
from gin_widget.engine.play.position import Deal, first_position
from gin_widget.players.expert import network, outcomes
from gin_widget.players.expert.evaluation import deadwood_chances, evaluate, outcome_chances
from gin_widget.players.expert.player import Expert
from gin_widget.simulator.encoding import first_move, knowledge_of
from gin_widget.simulator.kernel import move_list
from gin_widget.simulator.kernel.knowledge import HAND, TOP
from gin_widget.simulator.kernel.move_features import MOVE_NAMES
from gin_widget.training import gradients, trainer, training_matches
from gin_widget.training.examples import CardExamples, MoveExamples
from gin_widget.training.practice import Practice
from gin_widget.training.training_matches import BEST_RESPONSE, SELF_PLAY, TrainingMatches


def arrays(path):
    return list(network.load_brain(path).arrays().values())


@pytest.fixture
def narrow_judge(monkeypatch):
    monkeypatch.setattr(trainer, "JUDGE", (trainer.JUDGE[0], 96, 64, 48, trainer.JUDGE[-1]))


def play_in_one_process(monkeypatch):
    one_worker = loky.get_reusable_executor(1)
    monkeypatch.setattr(loky, "get_reusable_executor", lambda _: one_worker)


@pytest.mark.slow
@pytest.mark.usefixtures("narrow_judge")
def test_an_interrupted_run_resumes_to_the_same_weights_on_fewer_processes(tmp_path, monkeypatch):
    monkeypatch.setattr(trainer, "WAVES_PER_STAGE", 2)
    whole = trainer.train(tmp_path / "whole", hands=96, seed=1, tables=8)
    play_in_one_process(monkeypatch)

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
    moves, pairs, _ = Practice(brain, brain, wave, rng).play(likely_only=True)
    judged = outcome_chances(brain.judge(moves.features), moves.kinds)
    first, second = ((moves.chances - judged) @ gradients.POINTS)[pairs.T]
    assert len(pairs) > 200
    assert moves.chances.sum(axis=1) == pytest.approx(1, abs=1e-3)
    assert np.var(first - second) < 0.6 * np.var(first - rng.permutation(second))
    assert abs(np.mean(first - second)) < 1.5


def test_a_typed_positions_moves_are_paired_with_each_other():
    brain, rng = network.shipped_brain(), np.random.default_rng(0)
    wave = TrainingMatches(100, SELF_PLAY, rng).deal()
    moves, pairs, _ = Practice(brain, None, wave, rng).play(likely_only=True)
    context = moves.features[:, : MOVE_NAMES.index("kind: draw")]
    typed = pairs[context[pairs[:, 0], MOVE_NAMES.index("context: turns not seen")] > 0]
    assert len(typed) > 20
    assert np.array_equal(*context[typed.T])
    assert len(np.unique(pairs)) == pairs.size


def test_a_widened_network_answers_as_before_and_its_new_units_can_learn():
    rng = np.random.default_rng(0)
    old, new = (gradients.new_network(sizes, rng) for sizes in ((5, 4, 6, 2), (5, 7, 3, 2)))
    wide, features = gradients.widened(old, new), rng.standard_normal((9, 5), np.float32)
    assert [weights.shape for weights in wide.weights] == [(5, 7), (7, 6), (6, 2)]
    assert wide(features) == pytest.approx(old(features), abs=1e-6)
    assert gradients.card_gradients(wide, CardExamples(features, np.ones((9, 2))))[1][4:].any()


def test_weights_of_the_first_version_answer_as_they_did(tmp_path):
    rng = np.random.default_rng(0)
    old = network.Brain(*(gradients.new_network((size, 4, 3), rng) for size in (64, 164)))
    network.save_arrays(tmp_path / "old.npz", {"features_version": 1, **old.arrays()})
    brain = network.load_brain(tmp_path / "old.npz")
    features = rng.random((2, len(MOVE_NAMES)), np.float32)
    as_then = np.delete(features, [*range(16, 21), *range(41, 46)], axis=1)
    assert brain.judge(features) == pytest.approx(old.judge(as_then), abs=1e-5)


@pytest.mark.slow
@pytest.mark.usefixtures("narrow_judge")
def test_a_few_thousand_hands_teach_it_to_beat_easy(tmp_path, monkeypatch):
    play_in_one_process(monkeypatch)
    for batch in ("MOVE_BATCH", "CARD_BATCH"):
        monkeypatch.setattr(trainer, batch, 600)
    brain = network.load_brain(trainer.train(tmp_path, hands=3000, seed=1, tables=50))
    pupil, view = Expert(weights=brain), gin.deal(dealer=1, seed=1).play("take").view(0)
    assert gin.arena(pupil, "easy", matches=30, workers=1).points_interval[0] > 0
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


def card_loss(reader, examples):
    chances = network.sigmoid(reader(examples.features))
    return -np.log(np.where(examples.answers, chances, 1 - chances)).sum(axis=1).mean()


def move_loss(judge, examples):
    answers = judge(examples.features)
    chances = outcome_chances(answers, examples.kinds)
    deadwood = gradients.DEADWOOD_SHARES[examples.their_deadwood]
    misses = (chances - examples.chances) @ gradients.POINTS
    gaps = (misses[:6:2] - misses[1:6:2]) ** 2 / gradients.luck_in_gaps(examples, 3)
    return gradients.GAP_WEIGHT / 2 * gaps.sum() / len(misses) + np.mean(
        -(examples.chances * np.log(chances)).sum(axis=1)
        + gradients.POINTS_WEIGHT / 2 * misses**2
        - gradients.DEADWOOD_WEIGHT * (deadwood * np.log(deadwood_chances(answers))).sum(axis=1)
    )


@pytest.mark.parametrize("which", ["reader", "judge"])
def test_each_gradient_is_the_slope_of_the_loss(which, monkeypatch):
    monkeypatch.setattr(gradients, "luck_in_gaps", lambda *_: np.array([10, 40, 200]))
    rng = np.random.default_rng(1)
    outputs = {"reader": trainer.READER, "judge": trainer.JUDGE}[which][-1]
    start = gradients.new_network((5, 6, 4, outputs), rng)
    net = network.Network(*([rng.normal(0, 0.5, a.shape) for a in part] for part in start))
    features = rng.standard_normal((9, 5))
    if which == "reader":
        loss, examples = card_loss, CardExamples(features, rng.integers(2, size=(9, outputs)))
        found = gradients.card_gradients(net, examples)
    else:
        kinds = rng.choice([move_list.DRAW, move_list.DISCARD, move_list.KNOCK], 9)
        wanted = outcome_chances(rng.standard_normal((9, outcomes.COUNT)), kinds)
        loss, examples = move_loss, MoveExamples(features, kinds, wanted, rng.integers(60, size=9))
        found, _ = gradients.move_gradients(net, examples, pairs=3)
    for array, gradient in zip([*net.weights, *net.biases], found, strict=True):
        slopes = np.zeros_like(array)
        for at in np.ndindex(array.shape):
            for step in (1e-6, -1e-6):
                array[at] += step
                slopes[at] += loss(net, examples) / step / 2
                array[at] -= step
        assert abs(slopes).max() > 1e-3
        assert gradient == pytest.approx(slopes, abs=1e-5)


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
            moves = judged.moves[judged.best(judged.chances @ gradients.POINTS - 1000 * shy)]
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
