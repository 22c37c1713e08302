"""A view with something changed, and a position dealt behind any view."""

import random

import pytest

import gin_widget as gin
from tests.explain.test_reasons import AT_97, KEEPS_A_KING, WAITS
from tests.samples import DEFENDER, EVERY_MIX_OF_OPTIONS, KNOCKER, decisions, drawn, random_round
from tests.widgets.wire import Wire


def in_sight(view):
    return view.hand, view.phase, view.opponent_known, view.score, view.knock_limit, view.just_taken


def random_changes(view, chance):
    unseen, dead = list(view.unseen), list(view.dead)
    changes = {
        "score": (chance.randrange(100), chance.randrange(100)),
        "dead": chance.sample(unseen, 2),
        "discards": chance.sample(dead, len(dead) // 2),
        "opponent_took": chance.sample(unseen + dead, chance.randrange(3)),
        "stock_size": chance.randint(3, max(view.stock_size - 2, 3)),
        "upcard": chance.choice(unseen),
        "knock_limit": chance.randrange(11),
        "rules": gin.Rules(gin_bonus=20),
    }
    return dict(chance.sample(sorted(changes.items(), key=lambda item: item[0]), 2))


def test_the_score_the_dead_cards_and_a_take_each_move_the_ranking():
    assert gin.analyse(gin.situation(AT_97, score=(0, 0))).best == "discard Kc"
    assert gin.analyse(gin.situation(WAITS, dead="8c 2h 6h 5s")).best == "knock Jh"
    view = gin.situation(KEEPS_A_KING)
    supposed = gin.situation(view, opponent_took="2s 7c")
    before, after = (gin.analyse(one) for one in (view, supposed))
    assert (before.best, supposed.assumed[0]) == ("discard 6c", "they took 7c")
    assert {*view.assumed} <= {*supposed.assumed}
    assert after.best != "discard 6c"
    assert "(was +" in after._repr_mimebundle_()["text/html"]


def test_the_score_is_the_seats_own_first_and_no_change_is_the_same_view():
    view = drawn(KNOCKER, "4d", seat=1).view(1)
    supposed = gin.situation(view, score=(97, 60))
    assert (supposed.score, supposed.history) == ((60, 97), view.history)
    assert gin.situation(view) == gin.situation(supposed, score=(0, 0)) == view


def test_knocking_gains_less_on_waiting_as_the_stock_runs_down_as_each_what_if_says():
    view = gin.situation("456c JQKh As 2d 3h 4s Kc", stock_size=28)
    data = gin.analyse(view).steps[-2].data
    leads = [knock - wait for knock, wait in data["by_stock"].values()]
    assert leads[0] > leads[-1] + 3
    for stock, (knock, _) in data["by_stock"].items():
        analysis = gin.analyse(gin.situation(view, stock_size=stock))
        assert analysis.candidate(data["knock"].move).value == pytest.approx(knock, abs=0.01)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"dead": "Jh"}, "Jh cannot be dead: it is in your hand"),
        ({"dead": "5d", "opponent_took": "5d"}, "5d cannot be dead: it is in their hand"),
        ({"stock_size": 30}, "size of the stock must be a whole number from 2 to 25"),
        ({"score": (100, 0)}, "reached the target of 100"),
        ({"score": 97}, "both players' points"),
        ({"upcard": "5d"}, "no upcard to take"),
        ({"opponent_passed": "5d"}, "type the whole position in"),
        ({"dead": "A23456789d TJKd 2345678c A2678h 56789s"}, "Ah|would be over"),
    ],
)
def test_what_cannot_be_supposed_is_refused(changes, cause):
    with pytest.raises(gin.GinError, match=cause):
        gin.situation(WAITS, **changes)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.slow
def test_any_what_if_has_a_code_can_be_analysed_and_can_be_played_out(seed):
    chance, made = random.Random(seed), 0
    for view in decisions(seed, seed + 10)[::6]:
        for _ in range(2):  # the second is a change to the first
            try:
                view = gin.situation(view, **random_changes(view, chance))
            except gin.GinError:
                continue
            made += 1
            assert gin.situation(view.code) == view
            assert gin.analyse(view).steps[-1].text
            dealt = gin.deal_from(view, seed).view(view.seat)
            assert in_sight(dealt) == in_sight(view)
            assert {*dealt.public.pile} >= {*view.public.pile}
    assert made


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(EVERY_MIX_OF_OPTIONS))[::2])
def test_a_position_is_dealt_of_which_a_real_view_is_the_view(seed, rules):
    *positions, over = random_round(seed, rules)
    for view in (position.view(seat) for position in positions[-25:] for seat in (0, 1)):
        assert gin.deal_from(view, seed).view(view.seat) == view
    with pytest.raises(gin.GinError, match="over"):
        gin.deal_from(over.view(0))


@pytest.mark.parametrize(
    "said",
    [
        {},
        {"upcard": "9c"},
        {"upcard": "9c", "first_offer": True, "opponent_passed": "9c"},
        {"upcard": "9c", "opponent_took": "7d 8d 3s", "score": (40, 75)},
        {"upcard": "9c", "opponent_took": "7d", "opponent_discarded": "Kd Qd", "stock_size": 9},
        {"discards": "9c", "knock_limit": 3, "rules": gin.Rules(oklahoma=True)},
    ],
)
def test_a_typed_view_is_given_a_past_that_a_record_can_hold(said):
    view = gin.situation(KNOCKER, **said)
    position = gin.deal_from(view, seed=1)
    dealt = position.view(0)
    assert in_sight(dealt) == in_sight(view)
    assert {*dealt.legal_moves} >= {*view.legal_moves}
    assert view.upcard in (None, dealt.upcard)
    assert view.stock_size - dealt.stock_size == (said == {"upcard": "9c"} or "rules" in said)
    assert gin.loads(gin.Record(position).dumps()) == gin.Record(position)


def test_the_unseen_cards_follow_experts_reading_and_not_the_real_deal():
    view = gin.situation("A23c 2h 4h 9s Js Kh Qc 5s", upcard="Kd", opponent_took="7d")
    hands = [gin.deal_from(view, seed).hands[1] for seed in range(60)]
    assert sum("8d" in hand for hand in hands) > 3 * sum("Ks" in hand for hand in hands)
    assert gin.deal_from(view.code, seed=3) == gin.deal_from(view, seed=3)


def test_a_view_a_code_or_a_node_of_either_seat_can_be_played_from():
    record = gin.Record(drawn(KNOCKER, "4d", seat=1).play("discard Kc"))
    node = record.mainline[-1]
    for start in (node, node.view, node.view.code):
        table = gin.play("easy", start=start, seed=1)
        assert (table.hand, table.phase) == (node.view.hand, "discard")
    assert gin.play(start=record.rounds[0]).hand == gin.Hand(KNOCKER)
    table = gin.play(start=AT_97, seed=1)
    assert table.score == (97, 60)
    table.play("knock Kc")
    assert Wire(table).command("review") is None
    with pytest.raises(gin.GinError, match="a view's code"):
        gin.play(start="789h")


def test_after_a_knock_only_the_score_can_be_supposed():
    view = drawn(KNOCKER, "4d", DEFENDER).play("knock Kc").view(1)
    for changes in ({"discards": "Kd"}, {"upcard": "Qc"}, {"dead": "Qc"}, {"stock_size": 9}):
        with pytest.raises(gin.GinError, match="only the score"):
            gin.situation(view, score=(9, 0), **changes)
    assert gin.situation(gin.situation(view, score=(9, 0)).code).score == (0, 9)


def test_playing_out_keeps_oklahoma_and_its_limit():
    oklahoma = gin.Rules(oklahoma=True)
    view = drawn(KNOCKER, "4d", upcard="3s", rules=oklahoma).view(0)
    position = gin.deal_from(gin.situation(view, dead="Qc Qd"), seed=1)
    assert (position.rules, position.view(0).knock_limit) == (oklahoma, 3)
    table = gin.play(start=view, rules=gin.Rules())
    assert (table.match.rules, table.view.knock_limit) == (gin.Rules(), 10)
