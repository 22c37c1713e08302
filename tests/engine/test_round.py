import pickle

import pytest

import gin_widget as gin
from tests.samples import DEFENDER, KNOCKER, cases, drawn, played
from tests.steady_luck import steady_luck

DEALT = gin.deal(hands=(KNOCKER, DEFENDER), upcard="Qd", stock="4d 3s", dealer=1, seed=1)
DRAWN = played(DEALT, "pass", "pass", "draw")
KNOCKED = DRAWN.play("knock Kc")


def moves(position):
    return [str(move) for move in position.legal_moves]


def test_the_first_upcard_goes_to_the_non_dealer_then_the_dealer_then_nobody():
    assert (DEALT.turn, moves(DEALT), len(DEALT.stock)) == (0, ["take", "pass"], 31)
    once = DEALT.play("pass")
    assert (once.turn, moves(once)) == (1, ["take", "pass"])
    twice = once.play("pass")
    assert (twice.turn, moves(twice)) == (0, ["draw"])
    assert moves(played(twice, "draw", "discard 4d")) == ["take", "draw"]
    assert played(once, "take", "discard Kd").turn == 0


@pytest.mark.parametrize("case", cases("rules.json", "knocks"), ids=lambda case: case["why"])
def test_knock_cases(case):
    hand, rules = gin.Hand(case["hand"]), gin.Rules(knock_limit=case["limit"])
    if taken := case["just_taken"]:
        position = gin.deal(hands=(hand - taken, None), upcard=taken, dealer=1, rules=rules, seed=1)
        position = position.play("take")
    else:
        *held, last = hand
        position = drawn(held, last, rules=rules)
    knocks = [move for move in position.legal_moves if move.kind == "knock"]
    left = {move.card: position.play(move).view(1).shown.deadwood for move in knocks}
    assert left == case["knock_discards"]
    assert ("big gin" in position.legal_moves) == case["big_gin"]


@pytest.mark.parametrize(
    ("position", "move", "reason"),
    [
        (DEALT, "draw", "Qd is on offer, so take it or pass"),
        (played(DEALT, "pass", "pass"), "take", "both players passed Qd"),
        (DEALT.play("take"), "discard Qd", "just took Qd"),
        (DEALT.play("take"), "knock Qd", "just took Qd"),
        (DRAWN, "draw", "discard or knock"),
        (DRAWN, "discard 3s", "3s is not in your hand"),
        (DRAWN, "knock 7h", "Throwing 7h leaves 31 deadwood; a knock needs 10 or less."),
        (DRAWN, "knock Kc showing 789h, JQKs Ts", "cannot show Ts"),
        (DRAWN, "knock Kc showing 789h", "That layout leaves 40 deadwood"),
        (DRAWN, "knock Kc showing 7h 8h", "not a meld"),
        (DRAWN, "big gin", "you have 14 deadwood"),
        (DRAWN, "discard", "names the one card"),
        (DRAWN, "fold", '"fold" is not a move'),
        (DRAWN, None, "None is not a move"),
        (KNOCKED, "layoff 5h on 7h", "that run takes 6h or Th next"),
        (KNOCKED, "layoff 4c on 4d", "4d is in none of the knocker's melds"),
        (KNOCKED, "layoff 6h", "one card of the knocker's meld"),
        (KNOCKED, "draw", "lay off what you can"),
        (KNOCKED.play("done"), "draw", "hand is over"),
    ],
)
def test_an_illegal_move_is_refused_with_its_reason(position, move, reason):
    before = pickle.dumps(position)
    with pytest.raises(gin.GinError) as refusal:
        position.play(move)
    assert reason in str(refusal.value)
    assert move not in position.legal_moves
    assert pickle.loads(before) == position


@pytest.mark.parametrize(
    ("position", "typed", "standard"),
    [
        (DEALT, "  PASS. ", "pass"),
        (DRAWN, "Discard K♣", "discard Kc"),
        (DRAWN, "discard the four of diamonds", "discard 4d"),
        (DRAWN, "knock Kc showing [J-Ks] [789h]", "knock Kc showing 7h 8h 9h, Js Qs Ks"),
        (KNOCKED, "lay off 5h 6h on 9h", "layoff 6h 5h on 9h"),
    ],
)
def test_moves_read_as_people_type_them(position, typed, standard):
    assert str(position.play(typed).moves[-1]) == standard


def test_any_layout_within_the_limit_may_be_shown():
    position = DRAWN.play("knock Kc showing 789h, JQKs")
    assert position.view(1).shown.deadwood == 10


def test_melded_cards_shown_as_unmatched_make_a_knock_and_not_gin():
    position = drawn("A234c 789h JQKs", "Kd", "65h 456d 9cds Ad Kc")
    assert position.play("knock Kd").outcome.kind == "gin"
    assert position.play("knock Kd showing 234c, 789h, JQKs").phase == "layoff"
    assert position.play("discard Kd").outcome is None


def test_layoffs_chain_and_may_break_the_defenders_own_melds():
    assert moves(KNOCKED) == ["layoff 6h on 7h", "done"]
    assert moves(KNOCKED.play("layoff 6h on 8h")) == ["layoff 5h on 6h", "done"]
    both = KNOCKED.play("layoff 5h 6h on 7h")
    assert (both.turn, moves(both)) == (1, ["done"])
    breaking = drawn(KNOCKER, "4d", "6hcd 345s 9cds Kd").play("knock Kc")
    assert played(breaking, "layoff 6h on 7h", "done").outcome.deadwood == (4, 22)


@pytest.mark.parametrize("big_gin", [True, False])
def test_big_gin_may_come_from_the_pile_when_it_is_on(big_gin):
    rules = gin.Rules(big_gin=big_gin)
    dealt = gin.deal(hands=("789Th 2cds JQKs", DEFENDER), upcard="Ts", dealer=1, rules=rules)
    assert ("big gin" in dealt.play("take").legal_moves) == big_gin
    if big_gin:
        over = played(dealt, "take", "big gin")
        assert (over.outcome.kind, over.view(1).upcard) == ("big gin", None)


def last_turn():
    position = drawn("789h 2cds JQKs 4d", "Kc", DEFENDER)
    while position.view(0).stock_size > 2:
        thrown = position.view(position.turn).history[-1].card
        position = played(position, f"discard {thrown}", "draw")
    return position, position.view(position.turn).history[-1].card


def test_the_draw_that_leaves_two_cards_begins_the_last_turn():
    position, card = last_turn()
    void = position.play(f"discard {card}").outcome
    assert (void.kind, void.winner, void.points) == ("void", None, 0)
    assert "two cards" in void.explanation
    assert played(position, f"knock {card}", "done").outcome.kind == "knock"


@pytest.mark.parametrize("first", [["take"], ["pass", "pass", "draw", "discard 4d", "take"]])
def test_fifty_takes_in_a_row_make_the_hand_void(first):
    position, takes = played(DEALT, *first), 1
    while (position := position.play(position.legal_moves[0])).outcome is None:
        position, takes = position.play("take"), takes + 1
    assert (takes, position.outcome.kind) == (50, "void")
    assert "50 turns" in position.outcome.explanation


@pytest.mark.parametrize(("upcard", "limit"), [("As", 0), ("2h", 2), ("5s", 5), ("Qd", 10)])
def test_oklahoma_takes_its_limit_from_the_first_upcard(upcard, limit):
    position = gin.deal(upcard=upcard, rules=gin.Rules(oklahoma=True), seed=2).play("take")
    assert position.play(position.legal_moves[0]).view(0).knock_limit == limit


def test_a_view_tells_what_its_seat_saw():
    position = played(DRAWN, "discard Kc", "draw")
    view = position.view(0)
    assert [(event.seat, event.kind, event.card) for event in view.history] == [
        (0, "pass", "Qd"),
        (1, "pass", "Qd"),
        (0, "draw", "4d"),
        (0, "discard", "Kc"),
        (1, "draw", None),
    ]
    assert (view.upcard, view.discards, view.stock_size, view.legal_moves) == (
        "Kc",
        ("Qd",),
        29,
        (),
    )
    assert position.view(1).history[-1].card == "3s"


def test_a_seed_deals_these_very_cards_everywhere():
    position = gin.deal(seed=7)
    assert str(position.hands[0]) == "6d 7d 9d Qd Qh Kh 3s 4s Ts Qs"
    assert (position.dealer, position.view(0).upcard, position.stock[:2]) == (1, "Td", ("5h", "6c"))
    assert gin.deal().deal != gin.deal().deal


def test_the_suites_own_unseeded_deals_repeat():
    steady_luck("again")
    first = gin.deal()
    steady_luck("again")
    assert gin.deal() == first


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"hands": ("7h", "7h")}, "7h is given twice"),
        ({"upcard": "Kd", "stock": "Kd"}, "Kd is given twice"),
        ({"hands": ("A-Jh", None)}, r"11 cards are given for hands\[0\]"),
        ({"hands": "7h 8h"}, "must be a pair"),
        ({"upcard": "7h 8h"}, "room for 1"),
        ({"dealer": 2}, "dealer must be 0 or 1"),
        ({"seed": 1.5}, "seed must be"),
    ],
)
def test_an_impossible_deal_is_refused(options, reason):
    with pytest.raises(gin.GinError, match=reason):
        gin.deal(**options)


@pytest.mark.parametrize(
    ("name", "value"),
    [("target", 0), ("gin_bonus", -1), ("knock_limit", "10"), ("target", True), ("oklahoma", 1)],
)
def test_impossible_rules_are_refused_by_name(name, value):
    with pytest.raises(gin.GinError, match=name):
        gin.Rules(**{name: value})
