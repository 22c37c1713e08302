"""Reasons are about the natural question, are made of cards, and are true."""

import re
from dataclasses import replace
from itertools import islice, permutations

import pytest

import gin_widget as gin
from benchmarks.reasons import CARD, expert_decisions, measures
from benchmarks.sentences import Table, false_sentences
from gin_widget.coaching.exercises.decisions import ChooseTheDiscard
from gin_widget.engine.scoring.scoreboard import GameScore, Scoreboard
from gin_widget.explain.analysis import reason_of
from gin_widget.explain.facts.score import the_score
from tests.samples import DEFENDER, EVERY_MIX_OF_OPTIONS, KNOCKER, decisions, drawn

WAITS = "gin1jnxadam2qcalgiq6aevaeoqbcqbbeajjaivteoqceezq"
AT_97 = "gin1veeruyj4aaaawayeauqcciqndiucsdaaaaaaaaaac4aacaa"
KEEPS_A_KING = "gin1q64afjvarkhibaabfaaaciqb"
KEEPS_A_JACK = "gin1bubahbmirckkbafcaqeacfib"
LEAVES_AN_ACE = (
    "gin1g6jqbquqtcqjbaiseqasqoiuaixbsnycfu5twaraceiqeiilhebbaor2aiotqlacguytqaqvf4xqejywb4ata"
)
TWO_TAKES = "gin1ykjaqdldaecmrawatkciacqraeqaceibfima"
THREE_JACKS = "gin1rcnawbs3aebybeequ2aidzaeeeaaaarbae6aeoqbfqbbg"


def analysed(code):
    return gin.analyse(gin.situation(code))


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        (
            KEEPS_A_JACK,
            "Throw 8h: it goes with nothing. They took 9c, so hold back 9s, which could meld for "
            "them. Keep the jacks and the fives, which can become sets.",
        ),
        (
            THREE_JACKS,
            "Draw. Jc would make three jacks, but only by breaking both your runs. You are "
            "waiting for a third six.",
        ),
        (
            WAITS,
            "You could knock with 1 deadwood, but throw Jh and play on. As, 2h, 5s, 6h or 8c "
            "would give you gin. If you play on, they will knock and be undercut about 19% of the "
            "time.",
        ),
        (
            AT_97,
            "Knock with 7 deadwood, throwing Kc. At 97 to 60, you need 3 points to win the match, "
            "so there is no need for gin. They probably still have about 29 deadwood, and every "
            "turn lets them cut it.",
        ),
        (
            LEAVES_AN_ACE,
            "Draw. As would make three aces, but that melds only 2 points of your deadwood. This "
            "way they would win with a knock less often, about 19% of the time against 27%.",
        ),
    ],
)
def test_a_reason_is_what_a_teacher_would_say(code, reason):
    assert analysed(code).reason == reason


def test_a_hint_speaks_to_you_and_the_computer_of_itself():
    analysis = analysed(KEEPS_A_JACK)
    assert gin.why(KEEPS_A_JACK).startswith("I throw 8h: it goes with nothing. They took 9c, so I ")
    assert analysis.plan.startswith("To build towards a knock, keep the jacks and the fives")
    assert (analysis.steps[0].title, analysis.steps[0].heading) == ("My hand", "Your hand")
    assert analysis.choice.text == analysis.reason
    assert analysis.principle == analysis.choice.principle
    assert analysis.principle.name == "Don't feed them"
    assert analysis.compare("Jd").principle.name == "Keep your outs"


def test_what_was_assumed_is_not_said_to_have_happened():
    hand = "A23c 789h Jcd 9s 2s Kd"
    typed = gin.situation(hand, just_took="3c")
    told = gin.situation(hand, just_took="3c", opponent_discarded="3c", stock_size=20)
    assumed, known = (" ".join(ChooseTheDiscard(one).facts) for one in (typed, told))
    assert assumed.startswith("Suppose that the stock has 31 cards.")
    assert ("They threw 3c" in known, "Suppose" in known) == (True, False)
    assert "assumes that 31 cards are in the stock" in gin.analyse(typed).steps[1].text


def test_an_invented_discard_is_never_given_as_evidence():
    typed = gin.situation("A23c 789h Jcd 9s 2s Kd", discards="Kc Qd 9c 9d", stock_size=24)
    view = gin.deal_from(typed, seed=1).view(0)
    assert any(event.kind == "discard" and event.seat == 1 for event in view.history)
    said = " ".join(step.text for step in gin.analyse(view).steps)
    assert not re.search("[Tt]hey (threw|passed)", said)


@pytest.mark.parametrize(
    ("score", "hands_won", "said"),
    [
        ((90, 90), (2, 2), "I need 10 points to win the match"),
        ((90, 90), (2, 9), "a small win could end the match without winning it"),
        ((60, 90), (2, 2), "they need 10 points to win the match"),
        ((60, 90), (12, 2), "they could reach the target and still not win"),
    ],
)
def test_going_out_is_called_a_win_only_if_the_line_bonuses_allow(score, hands_won, said):
    view = gin.situation("789h 2cds JQKs 9c Kd", stock_size=24)
    view = replace(view, scoreboard_at_deal=Scoreboard(view.rules, (GameScore(score, hands_won),)))
    knock, wait = map(gin.analyse(view).candidate, ("knock Kd", "discard Kd"))
    assert said in the_score([knock, wait], knock, wait, gap=100).clause


@pytest.mark.slow
def test_over_real_play_the_benchmarks_goals_hold():
    views = islice(expert_decisions("test"), 150)
    found = [pair for view in views for pair in measures(gin.analyse(view))]

    def share(words):
        results = [holds for name, holds in found if words in name]
        return sum(results) / len(results)

    always = ("declined knock", "characters", "three sentences", "has a reason")
    assert [share(words) for words in always] == [1] * len(always)
    assert share("gap shrinks") > 0.85
    assert share("has a principle") > 0.65


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(EVERY_MIX_OF_OPTIONS))[::3])
@pytest.mark.slow
def test_any_legal_move_can_be_set_against_the_best_and_marks_lie_where_they_should(seed, rules):
    for view in decisions(seed, rules=rules)[seed % 2 :: 3]:
        analysis, moves = gin.analyse(view), view.legal_moves
        comparisons = [analysis.compare(move) for move in moves if len(moves) > 1]
        assert all(one.gap >= 0 and analysis.best in (one.better, one.worse) for one in comparisons)
        levels = [reason_of(gin.bot(level, seed), view) for level in ("easy", "standard")]
        for one in comparisons:
            table = Table(analysis, *map(analysis.candidate, (one.better, one.worse)))
            assert false_sentences(table, one.text) == []
        for reason in (*comparisons, *levels, *analysis.steps):
            assert re.fullmatch(r"[A-Z2-9][^{}]*\.", reason.text)
            assert "None" not in reason.text
            for role, card, _ in reason.marks:
                assert (card in view.unseen) == (role in ("out", "theirs")), reason


def test_two_moves_are_put_in_order_however_they_are_written():
    analysis = analysed(KEEPS_A_KING)
    values = {one.move: one.value for one in analysis.candidates}
    for moves in permutations(["discard Kc", gin.Card("Qd")]):
        why = analysis.compare(*moves)
        assert (why.better, why.worse) == ("discard Kc", "discard Qd")
        assert why.gap == pytest.approx(values["discard Kc"] - values["discard Qd"])
    why = analysis.compare("K♣")
    assert (why.better, why.facts[0].kind, why.facts[-1].kind) == ("discard 6c", "outs", "count")
    assert {"Kh", "Ks"} <= {*why.facts[0].cards}
    assert analysis.compare("6c").worse == "discard Kc"
    assert not CARD.search(why._repr_mimebundle_()["text/html"].partition("<p>")[2])


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        (["discard 9h"], "9h is not in your hand"),
        (["knock Kc"], "knock"),
        (["Kc", "discard Kc"], "twice"),
        (["fold"], "not a move"),
        ([None], "not a move"),
    ],
)
def test_a_comparison_that_cannot_be_is_refused(moves, cause):
    with pytest.raises(gin.GinError, match=cause):
        analysed(KEEPS_A_KING).compare(*moves)


def test_outs_and_ways_are_as_a_player_counts_them():
    view = gin.situation("789h 2cds Kc Kd 4s 5c Qd", discards="Ks 6c", opponent_took="3c")
    found = {one.move: one for one in gin.analyse(view).candidates}
    assert found["discard Qd"].outs == ("2h", "3s", "6h", "Th", "Kh")
    assert found["discard 5c"].ways == (("3c", "4c"), ("5d", "5h"), ("5d", "5s"), ("5h", "5s"))
    assert found["discard Kc"].ways == (("Jc", "Qc"),)
    assert {one.move: one.ways for one in analysed(LEAVES_AN_ACE).candidates}["draw"] == ()


def test_a_layoffs_reason_names_them_all_and_the_card_that_stays():
    view = drawn(KNOCKER, "4d", "654h 4cs 9cds Ad Kd").play("knock Kc").view(1)
    assert gin.why(view, "easy") == gin.why(view)
    assert gin.why(view) == (
        "I lay off 5h 6h. 5h and 6h go on 7h 8h 9h, which cuts the deadwood from 19 to 11. "
        "4h would fit after 5h and 6h, but is needed for 4c 4h 4s."
    )
    assert gin.analyse(view).sample_hands(1) == [gin.Hand(KNOCKER) + "4d" - "Kc"]


def test_each_card_is_weighed_once_against_what_a_person_would_assume():
    analysis = analysed(TWO_TAKES)
    step = next(step for step in analysis.steps if step.title == "What they may hold")
    raised, lowered = (
        re.findall(r"(\w\w) to (\d+)%", fact.text) for fact in step.facts if fact.kind != "estimate"
    )
    usual = 100 * step.data["usual"]
    assert min(int(n) for _, n in raised) > usual > max(int(n) for _, n in lowered)


def test_their_hand_is_read_as_melds_and_as_whole_hands():
    view = gin.situation(DEFENDER, upcard="2s", opponent_took="Jh Qh", opponent_passed="7d")
    analysis = gin.analyse(view)
    chances = [chance for _, chance in analysis.likely_melds]
    assert chances == sorted(chances, reverse=True)
    assert {meld for meld, _ in analysis.likely_melds[:2]} == {gin.Hand("TJQh"), gin.Hand("JQKh")}
    hands = analysis.sample_hands(40, seed=1)
    assert hands == analysis.sample_hands(40, seed=1) != analysis.sample_hands(40, seed=2)
    assert all(len(hand) == 10 and hand - "Jh Qh" in view.unseen for hand in hands)
    assert sum("Qh" not in hand.layouts()[0].unmatched for hand in hands) > 30


@pytest.mark.parametrize(
    ("hand", "opening"),
    [
        ("A23c 789h Jcds 9s Kd", "let the hand end with no score"),
        ("A23c 789h Jcd 9s 2s Kd", "the hand ends with no score whatever you throw"),
    ],
)
def test_a_void_hand_is_called_one_and_waits_for_nothing(hand, opening):
    reason = gin.analyse(gin.situation(hand, stock_size=2)).reason
    assert opening in reason
    assert not re.search("outs|waiting|play on|True", reason)


def test_a_take_names_the_discard_that_its_level_then_makes():
    view = gin.situation("gin1hxfqhamgqculbaecambaaaachqascarz")
    assert "throwing 9c then" in gin.why(view, "standard")


def test_two_gins_are_told_apart():
    why = gin.analyse(gin.situation("A234c 789h Jcdhs")).compare("knock Ac", "knock Jc")
    assert {"Ac", "Jc"} <= {*CARD.findall(why.opening)}
