import random

import pytest

import gin_widget as gin
from tests.samples import DEFENDER, EVERY_MIX_OF_OPTIONS, KNOCKER, drawn, played, random_round

each_level = pytest.mark.parametrize("level", ["easy", "standard", "expert"])


@each_level
@pytest.mark.parametrize(("seed", "rules"), list(enumerate(EVERY_MIX_OF_OPTIONS)))
def test_a_level_is_a_pure_function_that_gives_legal_moves(level, seed, rules):
    used = gin.bot(level, seed=1)
    for position in list(random_round(seed, rules))[:-1]:
        view = position.view(position.turn)
        assert used(view) in position.legal_moves
        assert used(view) == gin.bot(level, seed=1)(view)


@pytest.mark.parametrize("level", ["easy", "standard"])
def test_a_level_knocks_at_the_first_chance_and_declares_big_gin(level):
    assert gin.bot(level)(drawn(KNOCKER, "4d").view(0)) == "knock Kc"
    assert gin.bot(level)(drawn("789Th 2cds JQKs", "Ts").view(0)) == "big gin"


@each_level
def test_a_level_makes_the_best_layoffs_and_then_is_done(level):
    position = drawn(KNOCKER, "4d", DEFENDER).play("knock Kc")
    move = gin.bot(level)(position.view(1))
    assert move == "layoff 6h 5h on 7h"
    assert gin.bot(level)(position.play(move).view(1)) == "done"


def test_standard_keeps_the_pair_that_can_still_be_filled():
    def thrown(dead, upcard):
        hands = ("A23c 456d 2s Qh Qd Ts", f"{dead} 8h")
        dealt = gin.deal(hands=hands, upcard=upcard, stock="3h 8s Tc", dealer=1, seed=1)
        position = played(dealt, "pass", "pass", "draw", "discard 3h", "draw", f"discard {dead}")
        return gin.bot("standard")(position.play("draw").view(0)).card.rank

    assert thrown(dead="Qs", upcard="Qc") == 12
    assert thrown(dead="Td", upcard="Th") == 10


def test_easy_overlooks_some_good_upcards_but_takes_no_useless_one():
    def takes(upcard):
        view = gin.deal(hands=("78h 2cds Kc Qd 4s 5c Ad", None), upcard=upcard, dealer=1).view(0)
        return sum(gin.bot("easy", seed)(view) == "take" for seed in range(200))

    assert 120 < takes("9h") < 180
    assert takes("Js") == 0


def test_easy_is_sometimes_careless_but_never_breaks_a_meld():
    view = drawn("789h 2cds Kc 9d 4s 5c", "Ad").view(0)
    thrown = [gin.bot("easy", seed)(view).card for seed in range(200)]
    assert set(thrown) == {"Kc", "9d", "4s", "5c", "Ad"}
    assert thrown.count("Kc") > 140


def test_misuse_is_refused():
    position = gin.deal(dealer=1, seed=1)
    with pytest.raises(gin.GinError, match='no level "hard"'):
        gin.bot("hard")
    with pytest.raises(gin.GinError, match="the other player's turn"):
        gin.bot(" Easy")(position.view(1))
    with pytest.raises(gin.GinError, match="Give a view"):
        gin.bot()(position)


@each_level
@pytest.mark.parametrize("seed", range(6))
def test_reshuffling_the_hidden_cards_never_changes_a_move(level, seed):
    """The same moves are replayed on a deal that differs only in cards that never came to light."""
    player, chance, compared = gin.bot(level, seed=1), random.Random(seed), 0
    for position in list(random_round(seed))[:-1:3]:
        view, deal = position.view(position.turn), position.deal
        unseen = list(view.unseen)
        swap = dict(zip(unseen, chance.sample(unseen, len(unseen)), strict=True))
        hands = [[swap.get(card, card) for card in hand] for hand in deal.hands]
        stock = [swap.get(card, card) for card in deal.stock]
        twin = gin.deal(hands=hands, upcard=deal.upcard, stock=stock, dealer=deal.dealer)
        twin = played(twin, *position.moves)
        assert player(twin.view(view.seat)) == player(view)
        compared += twin.hands != position.hands
    assert compared


@pytest.mark.parametrize(
    ("level", "hand", "upcard", "reason"),
    [
        ("easy", "78h 2cds Kc Qd 4s 5c Ad", "Js", "I draw. Js makes no meld."),
        (
            "standard",
            "78h 2cds Kc Qd 4s 5c Ad",
            "9h",
            "I take 9h. It makes a run with 7h 8h, "
            "and throwing Kc then cuts my deadwood from 45 to 20.",
        ),
        (
            "standard",
            f"{KNOCKER} 4d",
            None,
            "I knock with 4 deadwood, throwing Kc. I always knock as soon as I can.",
        ),
        (
            "standard",
            "A23c 456d 2s 7s JQh 9c",
            None,
            "I throw 9c. Th or Kh would meld Jh, but no single draw would meld 9c. "
            "Keeping Jh costs 1 more point of deadwood for now.",
        ),
    ],
)
def test_easy_and_standard_give_the_facts_behind_their_rule_of_thumb(level, hand, upcard, reason):
    assert gin.why(gin.situation(hand, upcard=upcard), level) == reason


def test_an_expert_that_may_not_knock_makes_its_best_discard():
    gin_only = gin.bot("expert", knock_at=0)
    for seed in range(100):
        position = gin.deal(seed=seed)
        while position.phase in ("offer", "draw", "discard"):
            view = position.view(position.turn)
            move, candidates = gin_only(view), gin.analyse(view).candidates
            if move.kind == "discard" and (knock := candidates[0].move).kind == "knock":
                assert move == next(one.move for one in candidates if one.move.kind == "discard")
                if move.card != knock.card:
                    return
            position = position.play(move)
    pytest.fail("No hand had a better discard than the card of its knock.")


def test_a_knocking_habit_overrules_the_level():
    view = drawn(KNOCKER, "4d").view(0)
    assert gin.bot("standard", knock_at=3)(view) == "discard Kc"
    assert gin.bot("expert", knock_at=4)(view) == "knock Kc"
