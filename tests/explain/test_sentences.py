"""Every sentence is true beside the cards on screen, and the checker would know if one were not."""

import random
import re
from itertools import islice
from pathlib import Path

import pytest

import gin_widget as gin
from benchmarks import sentences
from benchmarks.reasons import CARD, Case, faults, mixed_decisions, texts
from benchmarks.sentences import Table, false_sentences, omissions
from gin_widget.explain.facts.draw import taking_costs_outs
from gin_widget.explain.options import Option

GIN_ON_OFFER = gin.situation("8h 9h Th Ad Ah As Jd Jh Js Qd", upcard="7h", stock_size=22)
NINE_AND_SEVEN = "gin1mbfqwci4aeazj2eqqdiiqaq5ae4sieychqarwajbhi5aeibyhabc4mq"
THREE_JACKS = "gin1rcnawbs3aebybeequ2aidzaeeeaaaarbae6aeoqbfqbbg"
BREAKS_A_MELD = "gin1lthqsebfaeaydc4fycbyaiavaeiaefaw"
TYPED = {"upcard": "9h", "discards": "Kd", "opponent_took": "Qs"}
TYPED_VIEW = gin.situation("78h 2cds Kc Qd 4s 5c Ad", **TYPED)


def table(source, other=None):
    analysis = gin.analyse(source)
    typed = TYPED if source is TYPED_VIEW else None
    return Table(analysis, None, other and analysis.candidate(other), typed)


def test_no_text_has_a_fault_over_mixed_play():
    chance = random.Random(1)
    cases = islice(mixed_decisions("test"), 0, 150, 3)
    found = [text for case in cases for text in texts(case, chance)]
    assert len({text.kind for text in found}) == 7
    assert [(text.words, wrong) for text in found if (wrong := faults(text))] == []


@pytest.mark.parametrize(
    "source",
    [
        *(GIN_ON_OFFER, NINE_AND_SEVEN, THREE_JACKS, BREAKS_A_MELD),
        "gin1ltaawey3amaydaef2cq4baagfuaackqccuaq",
        gin.situation("A23c 789h Jcds 9s Kd", stock_size=2),
        gin.situation("A234c 789h Jcdhs"),
        gin.situation("A234c 789h Jcds", upcard="Kd"),
    ],
)
def test_the_positions_that_once_misled_are_told_truly(source):
    view = gin.situation(source)
    typed = {"stock_size": view.stock_size} if "are in the stock" not in str(view.assumed) else {}
    case = Case(view, typed if view.assumed else None)
    found = [text for seed in range(3) for text in texts(case, random.Random(seed))]
    assert [(text.words, wrong) for text in found if (wrong := faults(text))] == []


@pytest.mark.parametrize(
    ("source", "true", "false"),
    [
        (NINE_AND_SEVEN, "9h is one card away from a meld.", "No single draw would meld 9h."),
        (NINE_AND_SEVEN, "7h is one card away from a meld.", "7h goes with nothing."),
        (
            THREE_JACKS,
            "Jc would make three jacks, but only by breaking both your runs.",
            "Jc makes no meld.",
        ),
        (TYPED_VIEW, "The upcard, 9h, would meld 7h.", "Only 6h would meld 7h."),
        (
            GIN_ON_OFFER,
            "7h gives you gin.",
            "No one thing decides it, but small differences add up.",
        ),
        (
            TYPED_VIEW,
            "They took Qs, so Qd could meld for them.",
            "They took Kd, so Kc could meld for them.",
        ),
        (
            TYPED_VIEW,
            "They took Qs, so Qd could meld for them.",
            "They took Qs, so Qd would meld for them.",
        ),
        (TYPED_VIEW, "They took Qs, so Qd could meld for them.", "They threw 9h."),
        (
            TYPED_VIEW,
            "Suppose that the stock has 30 cards.",
            "The stock has 30 cards.",
        ),
        (TYPED_VIEW, "Take 9h.", "Take 9h, the finest card in the deck."),
    ],
)
def test_the_checker_tells_a_false_sentence_from_a_true_one(source, true, false):
    assert false_sentences(table(source), f"{true} {false}") == [false]


def test_a_card_that_gives_gin_is_counted_even_if_it_is_no_out():
    view = gin.situation("234h 3cds 8dhs Ac 2c", stock_size=21)
    assert "2s" in [out.card for out in Option.throwing(view, gin.Card("Ac")).gin_outs]


def test_a_melded_card_is_not_said_to_be_waiting():
    view = gin.situation("9TJQd 67h 8c 9s Tc Ts", upcard="9h")
    leave, take = Option.throwing(view, None), Option.throwing(view, gin.Card("Qd"), view.upcard)
    assert taking_costs_outs(leave, take) is None


def test_the_checker_notices_a_plain_thing_that_is_left_out_or_said_late():
    assert omissions(table(GIN_ON_OFFER), "Take 7h. It adds to your run 8h 9h Th.") == ["gin"]
    assert omissions(table(GIN_ON_OFFER), "Take 7h. It is good. It gives gin.") == ["gin, first"]
    assert omissions(table(BREAKS_A_MELD, "3h"), "Keep 3h.") == ["a meld broken by 3h"]


def test_the_checker_catches_nearly_any_card_or_number_that_is_changed():
    """A changed card now and then makes another true sentence."""
    chance, caught = random.Random(2), []
    for case in islice(mixed_decisions("planted"), 0, 60, 2):
        for text in texts(case, chance):
            spots = [*re.finditer(rf"{CARD.pattern}|\b\d+\b(?![.%]\d?)", text.words)]
            if not spots or text.kind == "step":
                continue
            spot = chance.choice(spots)
            if spot[0].isdigit():
                other = str(int(spot[0]) + 1)
            else:
                other = chance.choice(sorted(sentences.slow_count.DECK - {spot[0]}))
            planted = text.words[: spot.start()] + other + text.words[spot.end() :]
            caught.append(bool(faults(text._replace(words=planted))))
    assert len(caught) > 150
    assert sum(caught) / len(caught) > 0.9


def test_the_checker_shares_no_code_with_the_wording():
    for path in Path(sentences.__file__).parent.glob("*.py"):
        imported = re.findall(r"^(?:from|import) (gin_widget\S*)", path.read_text(), re.MULTILINE)
        assert {*imported} <= {"gin_widget.situations.situation"}, path


def test_the_plan_keeps_the_cards_that_the_reason_keeps():
    analysis = gin.analyse("gin1uvqa4zazdemqaaiad5sfukaaadqmbghaqcccqiiaaayc4aqqae3aeorzhabdoka")
    assert "Keep 6d 6h" in analysis.reason
    assert "keep 6d 6h" in analysis.plan


def test_a_drawback_is_not_given_as_the_reason():
    code = (
        "gin1rntqqwriaaajfeeazcbnbbabdyaaaaqohq5aeiznfubc4aj4airbuniceagbuarpb4hqcci5dubb6hq6aiwbod"
        "icca2diaqsfeuqceyrcebcwkq"
    )
    behind = gin.situation(code, score=(0, 95))
    assert gin.analyse(behind).reason.startswith("Throw 8h. They took 7h")


def test_a_take_that_the_score_tells_against_is_called_a_take():
    code = (
        "gin35ska2lt3ejtgsztunfsxi2c7mnqxezbchj2he5lffqrgk3dfozsw4x3dmfzgix3emvqwyir2orzhkzl5b5iaaa"
        "esq6iiramiiexqeor4bibb6aj4ae5ryiicea2tgarkfuwqeeybd4bdqfbzai3bonicg4orcaridiiaenbheuaqylbm"
        "aimtafycfmha4argbmfqeja6gabdy"
    )
    level = gin.situation(code, score=(75, 75))
    assert "at 0 to 0 taking the upcard would be better" in gin.analyse(level).reason
