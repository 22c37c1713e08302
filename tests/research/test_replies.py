"""A reply is read as the move that it means, or is asked for again. It is never misread."""

import re
from pathlib import Path

import pytest

import gin_widget as gin
from gin_widget.engine.text.cards import in_symbols
from gin_widget.research.text_bots.prompts import choices
from tests.samples import CLUB, FIFTIETH, KNOCKER, drawn, played, random_round

HAND = "7h 8h 2c 2d 2s Kd Qs Tc 4s As"
DEFENCE = drawn("7h 8h 9h Tc Td Ts 2s 3s 4s Kc", "Ad", "Th 6h 5h 5s Qc Qd 8c 8d 3c Jd")
VIEWS = {
    "offer": gin.situation(HAND, upcard="9h", first_offer=True),
    "draw": gin.situation(HAND, upcard="9h"),
    "discard": drawn("7h 8h 9h 2c 2d 2s Kd Qs 4s As", "Tc").view(0),
    "knock": drawn(KNOCKER, "4d").view(0),
    "gin": drawn(KNOCKER, "Th").view(0),
    "big gin": drawn("7h 8h 9h 2c 2d 2s Ts Js Qs Ks", "Th").view(0),
    "layouts": drawn("Ah 2h 3h 3c 3d Ts Js Qs Ks Kc", "Ad").view(0),
    "layoff": played(DEFENCE, "knock Kc").view(1),
    "last": gin.situation(KNOCKER, upcard="4d", stock_size=2, rules=FIFTIETH),
}
BOT = gin.text_bot(lambda prompt: "")


def corpus(path):
    """Each reply, after its position and its right answer."""
    parts = re.split(r"^== (.*?): (.*)\n", path.read_text(encoding="utf-8"), flags=re.M)
    return list(zip(parts[1::3], parts[2::3], parts[3::3], strict=True))


def reading(reply, view):
    try:
        return str(BOT.read(reply, view))
    except gin.GinError:
        return "?"


def test_each_reply_is_read_rightly_or_asked_for_again():
    cases = corpus(Path(__file__).with_name("replies.txt"))
    wrong = [
        (reply, right, read)
        for position, right, reply in cases
        if (read := reading(reply, VIEWS[position])) not in (right.rstrip("?"), right[-1])
    ]
    assert (wrong, len(cases) > 100) == ([], True)


@pytest.mark.parametrize("rules", [CLUB, gin.Rules(knock_limit=60, eleven_card_deal=True)])
def test_every_listed_move_is_read_as_itself(rules):
    views = [one.view(one.turn or 0) for seed in range(3) for one in random_round(seed, rules)]
    for view in [*VIEWS.values(), *(view for view in views[::4] if view.legal_moves)]:
        lines = BOT.prompt(view).partition("legal moves:\n")[2].partition("\n\n")[0].splitlines()
        for move, line in zip(choices(view), lines, strict=True):
            for reply in (f"Move: {in_symbols(str(move))}", f"Move: {line[2:]}", str(move)):
                assert BOT.read(reply, view) == move


@pytest.mark.parametrize(
    ("position", "reply", "reason"),
    [
        ("discard", "discard 5d", "5♦ is not in your hand."),
        ("discard", "knock Kd", "Throwing K♦ leaves 25 deadwood; a knock needs 10 or less."),
        ("offer", "draw", "9♥ is on offer, so take it or pass."),
        ("knock", "gin Kc", "Throwing K♣ leaves 4 deadwood, so it is not gin."),
        ("layoff", "lay off Th", "It does not say which meld 10♥ goes on."),
        ("draw", "", "It was empty"),
    ],
)
def test_a_refusal_gives_its_reason(position, reply, reason):
    with pytest.raises(gin.GinError, match=re.escape(reason)):
        BOT.read(reply, VIEWS[position])


@pytest.mark.parametrize(
    "piece", ["take the ", "7h ", "{'a': ", "<think>", "so ", "run ", "(", "\n "]
)
def test_a_model_that_loops_is_asked_again(piece):
    assert reading(f"Lay off 6h on {piece * 3000}?!x", VIEWS["draw"]) == "?"
