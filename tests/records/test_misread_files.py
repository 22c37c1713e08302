"""A file is read as its writer meant it, or is refused with the cause."""

import random
import textwrap
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gin_widget as gin
from gin_widget.engine.scoring.scoreboard import Line
from tests.records.test_format import ANY_TEXT, POSITIONS

OPENING = """\
Dealer: North
South: 7h 8h 2c 2d 2s Kc Qd 4s 5c Ad
Upcard: 9h
South take
South discard Kc
"""
KNOCKED = f"""{OPENING}\
North draw ??
North discard Jc
South draw 3c
South discard Qd
North take
North knock 9s keeping JQKd 345d 678c 3h
"""


@pytest.mark.parametrize(
    ("score", "shutout"), [("60 98", 0), ("0 98", 103), ("0 98, hands won 1 4", 0)]
)
def test_only_a_player_with_nothing_is_shut_out(score, shutout):
    record = gin.loads(f"Score: {score}\n{KNOCKED}layoff 5c on 6c\ndone")
    assert record.result.shutout == (0, shutout)


@pytest.mark.parametrize(
    ("line", "rules"),
    [
        ("[Gin Bonus 20]", {"gin_bonus": 20}),
        ("[big gin bonus: 40]", {"big_gin_bonus": 40}),
        ("[Big Gin off]", {"big_gin": False}),
        ("[knock-limit=5]", {"knock_limit": 5}),
        ('[Target "1,000"]', {"target": 1000}),
        ('[Table "4"]\n[Game "2"]\n[Targets "the queen"]', {}),
        ('[Event "Target Cup 2024"]\n[Undercuts "2"]\n[Site "Target 9"]', {}),
        ("GIF89a\nUnder 21\nTarget practice 3", {}),
        ("Oklahoma 2026\nScore draw at the club", {}),
    ],
)
def test_a_rule_is_read_as_people_type_it(line, rules):
    assert gin.loads(f"{line}\n{OPENING}".encode()).rules == gin.Rules(**rules)


@pytest.mark.parametrize("above", ["", '[Format "gin 1"]\n'])
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('[Targt "250"]', "rule Target"),
        ('[Target Score "250"]', "rule Target"),
        ('[Targt "250 points"]', "rule Target"),
        ('[Oklahma "1"]', "rule Oklahoma"),
        ("Oklahoma: y", "Oklahoma"),
        ("[Oklohoma yes]", "rule Oklahoma"),
        ("[Gin Bonsu 20]", "rule GinBonus"),
        ('[Undercut "10"]', "rule UndercutBonus"),
        ("[Gin Bonus twenty]", "gin_bonus must be"),
        ('[Target "2,5"]', "target must be"),
        ('[Target "250"', "Target"),
        ('Target "250"]', "Target"),
        ("Target: 250", "Target"),
        ("[Oklahoma]", "[Oo]klahoma"),
        ('[South "Zoë"', "A tag is written"),
        ('[Event "Club" [Target "250"]', "not closed"),
    ],
)
def test_a_mistyped_tag_never_leaves_a_default_in_force(above, line, cause):
    with pytest.raises(gin.GinError, match=f"line {1 + bool(above)}: .*{cause}"):
        gin.loads(f"{above}{line}\n{OPENING}")


def test_the_first_line_of_a_deal_is_never_taken_for_a_title():
    assert gin.loads(f"Tuesday\nScore 40 75\n{OPENING}").rounds[0].scoreboard.score == (40, 75)
    for line in ("Scor: 40 75", "Stok: 5c 6d"):
        with pytest.raises(gin.GinError, match=f"line 1: .*{line}"):
            gin.loads(f"{line}\n{OPENING}")


def test_an_unclosed_comment_does_not_swallow_moves():
    text = OPENING.replace("take", "take {A run.").replace("discard Kc", "discard Kc {High.}")
    with pytest.raises(gin.GinError, match="line 4: This comment is not closed"):
        gin.loads(text)
    assert gin.loads(f"{OPENING}{{One,\n\\{{two\\}}.}}").mainline[1].comment == "One,\n{two}."


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{KNOCKED}Result: North 90 knock", "showed 3 deadwood against 13"),
        (f"{KNOCKED}Result: South 25 undercut", "is impossible"),
        (f"{KNOCKED}Result: void", "is impossible"),
        (f"{OPENING}Result: South 12 gin", "such a hand scores from 25 to 123 points"),
        (f"{OPENING}Result: South 0", "is impossible"),
        (f"[BigGin no]\n{OPENING}Result: South 40 big gin", "is impossible"),
        (KNOCKED.replace("North take", "Result: South 20 knock\nNorth take"), "is impossible"),
    ],
)
def test_a_result_that_cannot_be_is_refused(text, cause):
    with pytest.raises(gin.GinError, match=cause):
        gin.loads(text)


@pytest.mark.parametrize("points", [5, 10])
def test_a_result_may_come_before_the_layoffs(points):
    assert gin.loads(f"{KNOCKED}Result: North {points}").rounds[0].result.points == points


@pytest.mark.parametrize("width", [40, 72])
def test_a_file_that_a_mail_program_wrapped_is_read(width):
    record = gin.Record(gin.deal(dealer=1, seed=7).play("pass").play("pass").play("draw"))
    assert (
        gin.loads("\n".join(textwrap.fill(line, width) for line in record.dumps().splitlines()))
        == record
    )


def test_a_wrapped_move_is_named_as_one():
    with pytest.raises(gin.GinError, match="wrapped"):
        gin.loads(f"{OPENING}Jc Qc")


@pytest.mark.parametrize(
    ("encoding", "comment"),
    [
        ("cp1252", "It’s Zoë’s turn – très bien."),
        ("cp1251", "Здесь надо было взять девятку, она даёт готовую последовательность."),
        ("shift_jis", "ここは九を取るべきでした。並びが完成します。"),
        ("utf-8", "a +AGE- b +AOk-"),
        ("utf-8", "<meta charset='koi8-r'> é"),
        ("utf-32", "♥"),
    ],
)
def test_a_comment_is_read_in_its_own_encoding(encoding, comment):
    data = OPENING.replace("take", f"take {{{comment}}}").encode(encoding)
    assert gin.loads(data).mainline[0].comment == comment


def test_one_letter_at_the_end_of_a_long_file_is_read():
    comment = "plain " * 50_000 + "é"
    assert gin.loads(f"{OPENING}{{{comment}}}".encode()).mainline[1].comment == comment


def random_edit(record, chance, text, *others):
    point = chance.choice(
        [point for one in record.rounds for point in (one, one.end, one.end, *one.walk())]
    )
    view, unseen = point.board.mover, list(point.board.any_view.unseen) or ["As"]
    card = chance.choice(unseen)
    moves = [
        *(view.legal_moves if view else ()),
        "take",
        "pass",
        "draw",
        "done",
        f"draw {card}",
        f"discard {card}",
    ]
    told = Line(
        chance.randrange(2), chance.choice([3, 27, 90]), chance.choice([None, "knock", "gin"])
    )
    edits = [
        *[lambda: point.play(chance.choice(moves))] * 6,
        lambda: point.round.enter_result(told),
        lambda: point.reveal(
            [*point.board.any_view.opponent_known, *unseen][: point.board.any_view.opponent_size]
        ),
        lambda: point.promote(),
        lambda: point.parent and point.delete(),
        lambda: setattr(point, "comment", text),
        lambda: record.tags.update(
            {chance.choice([text, "Targt", "South"]): chance.choice([text, "250"])}
        ),
        *others,
    ]
    with suppress(gin.GinError, AttributeError):  # a round is not promoted, deleted or revealed
        chance.choice(edits)()


@settings(max_examples=200)
@given(st.integers(0, 10**6), ANY_TEXT)
def test_whatever_can_be_saved_can_be_loaded(seed, text):
    chance = random.Random(seed)
    position = chance.choice(POSITIONS)
    record = gin.Record(position.view(chance.randrange(2)) if chance.random() < 0.7 else position)
    for _ in range(25):
        random_edit(
            record,
            chance,
            text,
            lambda: setattr(
                record, "title", chance.choice([text, f"Score: {text}", "Target 250", "Round 2"])
            ),
            lambda: record.rounds.extend(gin.Record(chance.choice(POSITIONS)).rounds),
            record.rounds.reverse,
        )
    # Only a round that was brought in under other rules may be refused.
    record.rounds = [one for one in record.rounds if one.board.public.rules == record.rules]
    read = gin.loads(record.dumps().encode())
    assert (read, read.title) == (record, record.title)
    assert [one.result for one in read.rounds] == [one.result for one in record.rounds]


def test_rounds_under_other_rules_are_saved_with_those_rules():
    record = gin.loads(OPENING)
    record.rounds += gin.loads(f"[Oklahoma yes]\n{OPENING}").rounds
    assert "Rules: Target 100, Oklahoma yes" in record.dumps()
    assert [one.rules.oklahoma for one in gin.loads(record.dumps()).rounds] == [False, True]
    with pytest.raises(gin.GinError, match=r"line \d+: Rules are written like"):
        gin.loads(record.dumps().replace("Oklahoma yes", "Oklahomer yes"))
