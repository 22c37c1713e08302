"""The weights mean something only while the features stay as they were trained."""

import numpy as np
import pytest

import gin_widget as gin
from gin_widget.engine.cards.card import cards_in
from gin_widget.players.expert.evaluation import first_reading
from gin_widget.players.expert.grid_reader import grid_features
from gin_widget.players.expert.move_values import value_moves
from gin_widget.players.expert.network import load_brain, shipped_brain
from gin_widget.simulator import jit
from gin_widget.simulator.encoding import first_move
from gin_widget.simulator.kernel import card_features, move_features, move_list
from tests.samples import ROOT, cases

CHANGED = "If this change is meant, raise FEATURES_VERSION, train again, and pin the new values."


@pytest.fixture(scope="module")
def valued():
    """Some features are the first reader's answers, so these weights are ones that never change."""
    brain = load_brain(ROOT / "tests/formats/training-2/expert.npz")
    return value_moves(gin.situation(cases("features.json", "view")), brain)


def assert_pinned(names, row, pinned):
    """A feature that is left out is 0."""
    expected = dict.fromkeys(names, 0) | pinned
    assert dict(zip(names, row, strict=True)) == pytest.approx(expected, abs=1e-3), CHANGED


def test_each_input_of_each_network_has_a_name_of_its_own():
    reader, judge = (len(network.weights[0]) for network in shipped_brain()[:2])
    assert len(set(card_features.CARD_NAMES)) == reader
    assert len(set(move_features.MOVE_NAMES)) == judge
    assert len(move_features.GROUPS["kind"]) == move_list.KINDS


@pytest.mark.parametrize(("card", "pinned"), cases("features.json", "cards").items())
def test_what_the_reader_is_shown(valued, card, pinned):
    rows = np.zeros((52, card_features.CARD_FEATURES), np.float32)
    jit.kernel().describe_cards(valued.known[None], np.zeros(1, np.int64), rows)
    at = cards_in(card_features.readable_cards(valued.known)).index(card)
    assert_pinned(card_features.CARD_NAMES, rows[at], pinned)


@pytest.mark.parametrize(("move", "pinned"), cases("features.json", "moves").items())
def test_what_the_judge_is_shown(valued, move, pinned):
    at = [first_move(row) for row in valued.evaluation.moves].index(move)
    assert_pinned(move_features.MOVE_NAMES, valued.evaluation.features[at], pinned)


def test_what_the_grid_reader_is_shown(valued):
    seats = valued.known[None]
    totals = grid_features(seats, first_reading(valued.brain, seats)).sum(axis=(0, 1, 2))
    assert totals == pytest.approx(cases("features.json", "grid"), abs=0.01), CHANGED
