"""A what-if, and a match played on from any view, keep whatever was not changed."""

import random

import pytest

import gin_widget as gin
from tests.explain.test_what_if import in_sight, random_changes
from tests.samples import KNOCKER, finished_round

OKLAHOMA = gin.Rules.named("oklahoma")
EVERYTHING = gin.Rules.named("oklahoma", hollywood=True, gin_boxes=2, next_dealer="alternate")
TEN = "789h 2cds Kc Qd 4s 5c"


def second_hand(seed, rules):
    """The views of its decisions, with a score on the sheet."""
    bot, views = gin.bot("easy"), []
    position = finished_round(gin.Match(rules, seed), [bot, bot]).next_round().position
    while position.phase in ("offer", "draw", "discard"):
        views.append(position.view(position.turn))
        position = position.play(bot(views[-1]))
    return views


def assert_plays_on_from(view, seed):
    dealt = gin.deal_from(view, seed).view(view.seat)
    assert in_sight(dealt) == in_sight(view)
    assert (dealt.doubled, dealt.scoreboard) == (view.doubled, view.scoreboard)
    assert {*dealt.public.pile} >= {*view.public.pile}
    assert dealt.upcard == view.upcard or view.upcard in (None, *view.dead)
    return dealt


@pytest.mark.parametrize("seed", range(8))
def test_a_what_if_keeps_the_rules_the_limit_the_doubling_and_the_games(seed):
    chance, made = random.Random(seed), 0
    for view in second_hand(seed, EVERYTHING)[3::2]:
        changes = random_changes(view, chance)
        for name in ("rules", "knock_limit", "score"):
            changes.pop(name, None)
        try:
            supposed = gin.situation(view, **changes)
        except gin.GinError:
            continue
        made += 1
        assert (supposed.knock_limit, supposed.doubled) == (view.knock_limit, view.doubled)
        assert supposed.scoreboard == view.scoreboard
        dealt = assert_plays_on_from(supposed, seed)
        if supposed.stock_size < 27:
            assert (dealt.dealer, dealt.stock_size) == (view.dealer, supposed.stock_size)
    assert made


@pytest.mark.parametrize("doubled", [False, True])
@pytest.mark.parametrize("limit", [0, *range(2, 11)])
@pytest.mark.parametrize(
    "said",
    [
        {"hand": TEN},
        {"hand": TEN, "upcard": "3s"},
        {"hand": TEN, "upcard": "9c", "opponent_took": "7s 8s", "discards": "Kd 5s"},
        {"hand": f"{TEN} 6s", "just_took": "6s"},
        {"hand": f"{TEN} 6s", "stock_size": 9},
    ],
)
def test_any_limit_of_oklahoma_is_played_under_oklahoma(said, limit, doubled):
    view = gin.situation(**said, knock_limit=limit, doubled=doubled, rules=OKLAHOMA)
    assert assert_plays_on_from(view, limit).rules == OKLAHOMA


def test_the_later_hands_take_their_limits_from_their_own_upcards():
    start = gin.deal_from(gin.situation(TEN, knock_limit=3, rules=OKLAHOMA), seed=0)
    match = finished_round(gin.Match(start=start, seed=0), [gin.bot()] * 2).next_round()
    view = match.position.view(0)
    assert view.knock_limit == view.upcard.points != 3


def test_a_limit_that_no_upcard_gives_can_be_analysed_but_not_played():
    view = gin.situation(TEN, upcard="9c", knock_limit=1, rules=OKLAHOMA)
    assert gin.analyse(view).best in view.legal_moves
    with pytest.raises(gin.GinError, match="No first upcard gives"):
        gin.deal_from(view)


def test_another_first_upcard_brings_its_own_limit_and_doubling():
    view = gin.deal(hands=(KNOCKER, None), upcard="3c", dealer=1, rules=OKLAHOMA, seed=0).view(0)
    supposed = gin.situation(view, upcard="6s")
    assert (supposed.knock_limit, supposed.doubled) == (6, True)
    assert gin.situation(supposed.code) == supposed
    assert_plays_on_from(supposed, 0)


def test_the_bottom_of_a_typed_pile_is_not_taken_for_the_first_upcard():
    view = gin.situation(gin.situation(TEN, discards="3s", upcard="9c"), rules=OKLAHOMA)
    assert (view.knock_limit, view.doubled) == (10, False)


@pytest.mark.parametrize("said", [{"discards": "Kd 6h"}, {"discards": "Th 6h"}, {"stock_size": 9}])
def test_with_no_upcard_named_the_one_on_offer_is_of_no_use(said):
    view = gin.situation(TEN, **said)
    for seed in range(10):
        assert assert_plays_on_from(view, seed).upcard not in ("6h", "Th", "2h")


def test_another_score_keeps_the_other_players_boxes():
    rules = gin.Rules(gin_boxes=2, target=250)
    position = gin.deal(
        hands=("789h 2cds JQKs Kc", None), upcard="6h", dealer=1, rules=rules, seed=0
    )
    match = gin.Match(start=position, seed=0).play("take").play("knock Kc").next_round()
    view = match.position.view(0)
    game = gin.situation(view, score=(view.score[0], 20)).scoreboard.games[0]
    assert (game.hands_won, game.boxes) == ((1, 0), (2, 0))


def test_a_code_or_a_node_will_do_for_a_view():
    node = gin.Record(gin.deal(seed=1).play("pass")).mainline[-1]
    view = node.view
    bots = [*map(gin.bot, ("easy", "standard", "expert", "greedy", "random")), gin.bot(knock_at=5)]
    for source in (node, view.code):
        assert gin.analyse(source).rows() == gin.analyse(view).rows()
        assert gin.why(source, "easy") == gin.why(view, "easy")
        assert gin.situation(source) == view
        assert gin.deal_from(source, seed=0) == gin.deal_from(view, seed=0)
        assert [bot(source) for bot in bots] == [bot(view) for bot in bots]
