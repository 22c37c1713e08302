"""The fiftieth card, from the engine to the study."""

import json
import random
from itertools import islice

import numpy as np
import pytest

import gin_widget as gin
from benchmarks.reasons import faults, texts, tournament_decisions
from gin_widget.simulator.encoding import first_move, knowledge_of
from gin_widget.simulator.kernel import actions
from gin_widget.simulator.observations import ACTION_NAMES, observation_of
from gin_widget.simulator.parallel_rounds import ParallelRounds
from tests.samples import FIFTIETH, KNOCKER, before_the_last_discard, played
from tests.widgets.wire import Wire

NO_MELDS = "Ac 3c 5d 7d 9s Jc Kd Qh 8c 6s"
LEVELS = ["easy", "standard", "greedy", "expert", 1000]


def offered(card, hand=KNOCKER, **options):
    """Seat 0 has thrown this card last, and seat 1 holds this hand."""
    return before_the_last_discard(card, hand, **options).play(f"discard {card}")


def test_the_last_discard_is_offered_and_a_pass_makes_the_hand_void():
    position = offered("4d")
    assert (position.turn, position.phase, position.legal_moves) == (1, "offer", ("take", "pass"))
    assert position.play("pass").outcome.kind == "void"
    assert gin.Match(start=position).play("pass").next_round().position.dealer == position.dealer
    assert offered("4d", rules=gin.Rules()).outcome.kind == "void"


def test_after_the_take_only_a_knock_will_do_and_not_with_that_card():
    taken = offered("4d").play("take")
    assert taken.legal_moves == ("knock Kc",)
    with pytest.raises(gin.GinError, match="must end in a knock"):
        taken.play("discard Kc")
    assert taken.play("knock Kc").phase == "layoff"
    assert played(offered("Th"), "take", "knock Kc").outcome.kind == "gin"
    big = played(offered("Th", "789h 2cdhs JQKs"), "take", "big gin")
    assert big.outcome.kind == "big gin"


def test_the_card_cannot_be_taken_to_be_thrown_back():
    position = offered(
        "Qd", "789h 2cds 456c Ac", rules=gin.Rules(fiftieth_card=True, knock_limit=5)
    )
    assert position.legal_moves == ("pass",)
    with pytest.raises(gin.GinError, match="With Qd the least deadwood is 10"):
        position.play("take")


def test_fifty_takes_in_a_row_bring_no_offer():
    position = gin.deal(rules=FIFTIETH, seed=1)
    while position.turn is not None:
        position = position.play(position.legal_moves[0])
    assert (len(position.moves), position.outcome.kind) == (100, "void")


def test_the_offer_looks_the_same_whether_or_not_it_can_be_used():
    real = offered("4d")
    (_, hand), (*drawn, first, second) = real.deal.hands, real.deal.stock
    spoilt = hand - "8h 2c" + [first, second]  # for the two cards that are never drawn
    dealt = gin.deal(
        hands=(real.deal.hands[0], spoilt),
        upcard=real.deal.upcard,
        stock=drawn,
        dealer=1,
        rules=FIFTIETH,
    )
    other = played(dealt, *real.moves)

    def seen_by_the_thrower(position):
        view, table = position.view(0), gin.play("person", start=position, save=False)
        ending = position.play("pass").outcome.explanation
        scene = json.dumps(Wire(table).scene["round"])
        return view, view.code, repr(position), gin.Record(view).dumps(), scene, ending

    assert (real.legal_moves, other.legal_moves) == (("take", "pass"), ("pass",))
    assert seen_by_the_thrower(real) == seen_by_the_thrower(other)


@pytest.mark.parametrize("level", LEVELS)
def test_each_level_takes_it_for_gin_and_passes_when_it_must(level):
    bot, position = gin.bot(level), offered("Th")
    for _ in range(2):
        position = position.play(bot(position.view(1)))
    assert (position.outcome.kind, bot(offered("4d", NO_MELDS).view(1))) == ("gin", "pass")


def test_rated_and_random_players_and_reviews_get_through_the_last_turns():
    for seed, card in enumerate(("4d", "9d", "Qd")):
        for level in ("random", 1000):
            position, bot = before_the_last_discard(card), gin.bot(level, seed)
            while position.turn is not None:
                view = position.view(position.turn)
                assert level == "random" or gin.why(view, bot).startswith(("I ", "Passing"))
                position = position.play(bot(view))
    passed_gin = gin.Record(gin.deal_from(offered("Th").view(1), seed=1).play("pass"))
    worst = max(
        gin.review(passed_gin, seat=1).mistakes,
        key=lambda one: one.node.move == "pass" and one.view.stock_size == 2,
    )
    assert (worst.best, worst.principle.name) == ("take", "Go gin when you can")


def test_a_fixed_knock_takes_it_only_within_its_own_limit():
    position = offered("4d")
    assert [gin.bot(knock_at=at)(position.view(1)) for at in (3, 4)] == ["pass", "take"]
    assert gin.bot(knock_at=0)(position.play("take").view(1)) == "knock Kc"


def test_expert_holds_back_the_card_that_they_asked_for():
    view = gin.situation(
        "A23c 456h 9cd Kd Qh 8s", opponent_took="6s 7s", stock_size=2, rules=FIFTIETH
    )
    analysis = gin.analyse(view)
    assert analysis.candidate("8s").value < analysis.candidates[0].value - 3
    assert "They took 6s and 7s" in analysis.compare("8s").text
    usual = gin.analyse(gin.situation(view, rules=gin.Rules()))
    assert [one.value for one in usual.candidates] == pytest.approx([0] * 11)


def test_expert_passes_a_knock_that_would_be_undercut():
    view = gin.situation("789h 2cds JQKs Kc", upcard="9d", stock_size=2, rules=FIFTIETH)
    assert (gin.bot("standard")(view), gin.bot("expert")(view)) == ("take", "pass")
    assert "would be undercut" in gin.analyse(view).reason


@pytest.mark.parametrize(
    ("card", "hand", "moves"),
    [
        ("4d", KNOCKER, ["pass"]),
        ("4d", KNOCKER, ["take", "knock Kc"]),
        ("Th", KNOCKER, ["take", "knock Kc"]),
        ("Th", "789h 2cdhs JQKs", ["take", "big gin"]),
        ("4d", NO_MELDS, ["pass"]),
    ],
)
def test_the_simulator_records_and_codes_follow_the_engine(card, hand, moves):
    position = before_the_last_discard(card, hand)
    seats = np.array([[knowledge_of(view) for view in position.views]])
    rounds = ParallelRounds(seats, np.zeros((1, 2), np.int64), np.array([0]))
    for move in (f"discard {card}", *moves):
        view, row = position.view(position.turn), np.zeros((1, 6), np.int64)
        assert rounds.movers(rounds.unfinished)[0].tolist() == knowledge_of(view).tolist()
        mask = observation_of(view, with_score=False)["action_mask"]
        assert {ACTION_NAMES[at] for at in np.flatnonzero(mask)} == {*view.legal_moves}
        assert {*view.legal_moves} <= {one.move for one in gin.analyse(view).candidates}
        assert all(one.move in view.legal_moves for one in gin.analyse(view, 2).candidates)
        actions.write_move(knowledge_of(view), ACTION_NAMES.index(move), row, 0)
        rounds.play(rounds.unfinished, row)
        position = position.play(first_move(row[0]))
        for seen in position.views:
            assert (seen.code[:4], gin.situation(seen.code)) == ("gin3", seen)
    assert len(rounds.unfinished) == 0
    for record in map(gin.Record, (position, *position.views)):
        assert ('"gin 3"' in record.dumps(), gin.loads(record.dumps())) == (True, record)


@pytest.mark.parametrize("given", [{"upcard": "4d"}, {"just_took": "4d"}])
def test_it_can_be_typed_in_and_played_on(given):
    hand = f"{KNOCKER} {given.get('just_took', '')}"
    view = gin.situation(hand, stock_size=2, opponent_took="5c 6c", rules=FIFTIETH, **given)
    assert gin.situation(view.code) == view
    for one in (view, gin.situation(view, dead="3h", score=(40, 20))):
        assert gin.deal_from(one, seed=1).legal_moves == view.legal_moves
    with pytest.raises(gin.GinError, match="would already be over"):
        gin.situation(view, rules=gin.Rules())
    with pytest.raises(gin.GinError, match="size of the stock"):
        gin.situation(view, stock_size=10)
    with pytest.raises(gin.GinError, match="stock_size must be 3"):
        gin.situation(hand, stock_size=2, **given)


def test_two_layouts_of_the_only_knock_are_told_apart():
    rules = gin.Rules(fiftieth_card=True, knock_limit=6)
    view = gin.situation("A3c 2d 234h 5cdhs 7h", just_took="3c", stock_size=2, rules=rules)
    analysis = gin.analyse(view)
    other = analysis.candidates[1].move
    assert (view.legal_moves, analysis.candidate(other).move) == (("knock 7h",), other)
    assert analysis.compare(other).worse == other


def test_a_what_if_cannot_leave_a_taker_with_no_move():
    with pytest.raises(gin.GinError, match="could not have been taken"):
        gin.situation(offered("4d").play("take").view(1), knock_limit=3)


def test_their_last_knock_is_entered_from_one_seat():
    wire = Wire(gin.Study(gin.Record(offered("4d").view(0))))
    wire.widget.node = wire.widget.record.mainline[-1]
    assert "leaves 18" in wire.command("enter", text="knock 2c 789h 2ds JQKs 4d Kc")
    assert wire.command("enter", text="knock Kc 789h 2cds JQKs 4d") is None
    assert [str(node.move) for node in wire.widget.record.mainline[-2:]] == ["take", "knock Kc"]


def test_every_sentence_is_true_under_both_tournament_rules():
    chance, cases = random.Random(1), islice(tournament_decisions("test"), 40)
    found = [text for case in cases for text in texts(case, chance)]
    assert [(text.words, wrong) for text in found if (wrong := faults(text))] == []
    assert any("Passing is" in text.words for text in found)
