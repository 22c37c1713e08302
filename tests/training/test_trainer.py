from importlib.resources import files

import numpy as np
import pytest

import gin_widget as gin
from gin_widget.cli import launch
from gin_widget.players.expert import judgement, network
from gin_widget.training import trainer


def arrays(path):
    return list(network.load_brain(path).arrays().values())


def test_an_interrupted_run_resumes_to_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(trainer, "WAVES_PER_STAGE", 2)
    whole = trainer.train(tmp_path / "whole", hands=48, seed=1, tables=8)

    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(trainer, "save_brain", interrupt)
        with pytest.raises(KeyboardInterrupt):
            trainer.train(tmp_path / "cut", hands=48, seed=1, tables=8)
    resumed = trainer.train(tmp_path / "cut", hands=48, seed=1, tables=8)
    assert all(map(np.array_equal, arrays(whole), arrays(resumed)))
    with pytest.raises(gin.GinError, match="other settings"):
        trainer.train(tmp_path / "cut", hands=48, seed=2, tables=8)


def test_a_few_thousand_hands_teach_it_to_beat_easy(tmp_path, monkeypatch):
    brain = network.load_brain(trainer.train(tmp_path, hands=4000, seed=1, tables=40))
    monkeypatch.setattr(judgement, "shipped_brain", lambda: brain)
    assert gin.arena("expert", "easy", matches=30, workers=1).points_interval[0] > 0


def test_the_command_refuses_a_senseless_run(tmp_path, capsys):
    assert launch.main(["train", str(tmp_path), "--hands", "0"]) == 1
    assert "hands must be" in capsys.readouterr().err


def test_the_shipped_weights_are_small_and_stamped(monkeypatch):
    path = files("gin_widget.players.expert") / "weights.npz"
    assert len(path.read_bytes()) < 1_000_000
    monkeypatch.setattr(network, "FEATURES_VERSION", network.FEATURES_VERSION + 1)
    with pytest.raises(gin.GinError, match="for features"):
        network.load_brain(path)
