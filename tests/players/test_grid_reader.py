import numpy as np
import pytest

import gin_widget as gin
from gin_widget.engine.cards.card import cards_in
from gin_widget.engine.cards.melds import ALL_CARDS
from gin_widget.players.expert.evaluation import Reading, no_news, read, read_again
from gin_widget.players.expert.forgetting import forgetting
from gin_widget.players.expert.network import load_brain, save_brain, shipped_brain
from gin_widget.simulator.encoding import knowledge_of
from gin_widget.simulator.kernel import knowledge as k
from gin_widget.training.examples import as_if_typed
from gin_widget.training.first_weights import new_grid_reader

CARD_SETS = [*range(k.HAND, k.TURNS_SINCE_TAKE), *range(k.LAST_THROWN, k.SIZE)]


@pytest.fixture(scope="module")
def views():
    position, found = gin.deal(seed=2), []
    while position.phase != "over":
        found.append(view := position.view(position.turn))
        takes = "take" in view.legal_moves and len(found) % 5 == 0
        position = position.play("take" if takes else view.legal_moves[0 if len(found) > 1 else -1])
        if position.phase == "draw" and len(found) % 5 != 4:
            position = position.play("draw")
    return found


@pytest.fixture(scope="module")
def seats(views):
    return np.array([knowledge_of(view) for view in views])


@pytest.fixture(scope="module")
def brain():
    grid = new_grid_reader(8, 2, rng := np.random.default_rng(0))
    grid.weights[-1][:] = rng.normal(0, 0.3, grid.weights[-1].shape)
    return shipped_brain()._replace(grid=grid)


def age_of(known, card):
    return sum(2**digit for digit in range(4) if known[k.AGE_1 + digit] & card.bit)


def test_a_cards_age_is_their_discards_since_they_last_acted_on_it(views, seats):
    ages = set()
    for view, known in zip(views, seats, strict=True):
        expected, after_takes, last = {}, 0, None
        for event in view.history:
            card = last.card if last and (last.kind, event.kind) == ("discard", "draw") else None
            if event.seat != view.seat and (card := card or event.card):
                expected[card] = 0
                if event.kind == "discard":
                    expected = {one: min(age + 1, 15) for one, age in expected.items()}
                    after_takes |= card.bit * (last.kind == "take")
            last = event
        assert {card: age_of(known, card) for card in expected} == expected
        assert known[k.THROWN_AFTER_TAKE] == after_takes
        ages |= {*expected.values()}
    assert ages == {*range(16)}


def test_training_gives_a_typed_position_the_order_that_it_gets_at_the_table():
    view = gin.situation(
        "78h 2cds Kc Qd 4s 5c Ad", opponent_took="Js Ts", opponent_discarded="Kh 9c 3d", upcard="3d"
    )
    known = knowledge_of(view)
    typed = as_if_typed(np.tile(known, (100, 1)), np.random.default_rng(0))
    whole = typed[(typed[:, k.THEY_TOOK] != 0) & (typed[:, k.THIRD_THROWN] != 0)]
    assert whole[0, k.THROWN_AFTER_TAKE :].tolist() == known[k.THROWN_AFTER_TAKE :].tolist()


def test_forgetting_some_moves_leaves_no_trace_of_them_and_keeps_the_order_of_the_rest(seats):
    known = max(seats, key=lambda one: int(one[k.THEY_TOOK]).bit_count())
    takes = cards_in(int(known[k.THEY_TOOK]))
    no_refusals = forgetting(known, refusals=ALL_CARDS)
    assert len({age_of(known, card) for card in takes}) > 2
    assert all(age_of(no_refusals, card) == age_of(known, card) for card in takes)
    assert not (no_refusals[k.LAST_THROWN :] & ~known[k.THEY_TOOK]).any()
    assert not forgetting(known, takes=ALL_CARDS)[k.THROWN_AFTER_TAKE]
    latest = min(takes, key=lambda card: age_of(known, card))
    left = forgetting(known, takes=latest.bit)
    (follower,) = cards_in(int(known[k.THROWN_AFTER_TAKE] ^ left[k.THROWN_AFTER_TAKE]))
    assert (age_of(left, follower), age_of(left, latest)) == (age_of(known, latest), 0)


def test_a_new_grid_reader_changes_no_answer(seats):
    plain = shipped_brain()._replace(grid=None)
    new = plain._replace(grid=new_grid_reader(8, 2, np.random.default_rng(0)))
    assert np.array_equal(read(new, seats), read(plain, seats))


def test_it_treats_the_suits_alike_and_heeds_the_order_of_play(brain, seats):
    odds, turned, timeless = read(brain, seats), seats.copy(), seats.copy()
    turned[:, CARD_SETS] = (seats[:, CARD_SETS] << 16 | seats[:, CARD_SETS] >> 48) & ALL_CARDS
    np.testing.assert_allclose(read(brain, turned), np.roll(odds, 16, axis=1), atol=1e-4)
    timeless[:, k.AGE_1 :] = 0
    assert abs(read(brain, timeless) - odds).max() > 0.01


def test_a_seat_is_read_alike_alone_in_a_crowd_and_again(brain, seats):
    crowd = np.tile(seats, (4, 1))
    reading = read_again(brain, crowd, no_news(crowd), Reading.blank(len(crowd)))
    odds = reading.odds.copy()
    np.testing.assert_allclose(read(brain, crowd[-1:]), odds[-1:], atol=1e-4)
    news = crowd[:, k.HAND] & -crowd[:, k.HAND]
    again = read_again(brain, crowd, news, reading).odds
    np.testing.assert_allclose(again[..., 2:], odds[..., 2:], atol=1e-4)


def test_its_weights_are_saved_with_the_rest(brain, seats, tmp_path):
    save_brain(brain, tmp_path / "expert.npz")
    assert np.array_equal(read(load_brain(tmp_path / "expert.npz"), seats), read(brain, seats))
