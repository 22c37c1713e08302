import pytest

import gin_widget as gin
from tests.samples import EVERY_MIX_OF_OPTIONS, finished_round, random_round

TEN = "789h 2cds Kc Qd 4s 5c"


def test_a_typed_view_holds_what_was_said_and_lists_what_was_assumed():
    view = gin.situation(
        TEN, upcard="9c", discards="Kd Qs", opponent_took="7d", opponent_passed="Jh"
    )
    assert (view.phase, view.upcard, view.discards, view.stock_size) == (
        "draw",
        "9c",
        ("Jh", "Kd", "Qs"),
        28,
    )
    assert (view.opponent_known, view.opponent_size) == (gin.Hand("7d"), 10)
    assert "Assumed: 28 cards are in the stock;" in view._repr_mimebundle_()["text/html"]


def test_the_unnamed_part_of_the_pile_stays_unseen():
    view = gin.situation(f"{TEN} 3c", just_took="3c", stock_size=9, score=(40, 75), knock_limit=4)
    assert (view.opponent_size, len(view.unseen), view.score, view.knock_limit) == (
        10,
        41,
        (40, 75),
        4,
    )
    assert "discard 3c" not in view.legal_moves
    assert view.assumed[0] == "the pile has 22 unknown cards"


def test_the_first_offer_and_a_missing_upcard():
    offer = gin.situation(TEN, upcard="3c", first_offer=True, rules=gin.Rules(oklahoma=True))
    assert (offer.legal_moves, offer.knock_limit) == (("take", "pass"), 3)
    assert gin.situation(TEN).legal_moves == ("draw",)


def test_a_card_may_be_taken_and_thrown_later_or_thrown_and_taken_by_me():
    view = gin.situation(TEN, upcard="7d", opponent_took="7d", opponent_discarded="9h 7d")
    assert (len(view.opponent_known), view.discards) == (0, ())


@pytest.mark.parametrize(
    ("details", "cause"),
    [
        ({"upcard": "7h"}, "7h is given both for your hand and for upcard"),
        ({"discards": "Kd Kc"}, "Kc is given both"),
        ({"opponent_took": "4s"}, "4s is given both"),
        ({"opponent_took": "Jd", "discards": "Jd"}, "Jd .* list it in opponent_discarded too"),
        ({"opponent_took": "Jd", "opponent_passed": "Jd"}, "Jd is given both"),
        ({"just_took": "Jd"}, "just took Jd"),
        ({"upcard": "Jd Js"}, "one card, not Jd Js"),
        ({"discards": "Jd Js", "stock_size": 31}, "must be 3 to 30"),
        ({"stock_size": 2}, "must be 3 to 31"),
        ({"score": (100, 0)}, "would be over"),
        ({"score": 5}, "both players' points"),
        ({"first_offer": True}, "an upcard"),
        ({"hand": "7h 8h"}, "not 2"),
    ],
)
def test_a_contradiction_is_named(details, cause):
    with pytest.raises(gin.GinError, match=cause):
        gin.situation(**{"hand": TEN, **details})


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(EVERY_MIX_OF_OPTIONS * 2)))
def test_every_view_comes_back_from_its_code(seed, rules):
    positions = list(random_round(seed, rules))
    for position in (*positions[::5], *positions[-4:]):
        for view in position.views:
            assert gin.situation(view.code) == view


def test_a_code_keeps_the_score_and_survives_a_chat_message():
    view = finished_round(gin.Match(seed=1), [gin.bot()] * 2).next_round().position.view(1)
    typed = gin.situation(TEN, upcard="9c", opponent_took="7d", stock_size=12, score=(3, 4))
    for original in (view, typed):
        code = original.code
        assert len(code) < 60
        assert gin.situation(f" “{code[:20].upper()}\r\n{code[20:]}”. ") == original


def test_a_damaged_code_is_refused():
    code = gin.deal(seed=1).view(0).code
    for damaged in (
        code[:-3],
        code[:9] + code[10:],
        code[:9] + ("b" if code[9] == "a" else "a") + code[10:],
        "gin1",
    ):
        with pytest.raises(gin.GinError, match="damaged"):
            gin.situation(damaged)
    with pytest.raises(gin.GinError, match="newer"):
        gin.situation("gin9" + code[4:])
    with pytest.raises(gin.GinError, match="type the whole position in"):
        gin.situation(code, just_took="7h")
