import copy
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gin_widget as gin
from gin_widget.records import notation
from tests.samples import EVERY_MIX_OF_OPTIONS, finished_match, on_offer, random_round

CLUB_HAND = """\
[Format "gin 1"]
[South "Zoë"]
[Venue "Café “Nord”"]
[Oklahoma "no"]

Round 1 {From the club.}
Dealer: North
South: 7h 8h 2c 2d 2s Kc Qd 4s 5c Ad
North: ?? ?? ?? ?? ?? ?? ?? ?? ?? ??
Upcard: 9h

South take ! <7h 8h> {A run.}
(
  South pass ??
)
South discard Kc
North draw ??
North discard Jc
South draw Th
South discard Qd ?!
North take
North discard 9s
South draw As
South knock 5c
North layoff 6h on 7h
North done
Result: South 12 knock
"""
ANY_TEXT = st.text(
    st.one_of(st.characters(), st.sampled_from('{}[]()<>"”\\nu \n\r\t\ufeff\ud83d')), max_size=12
)


@settings(max_examples=400)
@given(st.integers(0, 10**6), st.lists(ANY_TEXT, min_size=3, max_size=3))
def test_a_random_annotated_record_reads_back_equal(seed, texts):
    chance = random.Random(seed)
    position = chance.choice(POSITIONS)
    record = gin.Record(position.view(chance.randrange(2)) if chance.random() < 0.4 else position)
    record.tags[chance.choice(["South", "Club night", "x_1"])] = texts[0]
    points = [*record.rounds, *record.mainline]
    for text in texts * 2:
        point = chance.choice(points)
        if (view := point.board.mover) and not point.board.needs_card_drawn:
            points.append(point := point.play(chance.choice(view.legal_moves)))
            point.mark = chance.choice([*notation.MARKS, None])
        point.comment, point.highlights = text, chance.sample(list(position.hands[0]), seed % 3)
    read = gin.loads(record.dumps().encode("utf-8"))
    assert read == record
    assert (read.rows(), read.tags, read.rounds[0].comment) == (
        record.rows(),
        record.tags,
        points[0].comment,
    )


POSITIONS = [
    position
    for seed, rules in enumerate(EVERY_MIX_OF_OPTIONS * 2)
    for played in [list(random_round(seed, rules))]
    for position in (*played[:12:3], *(played[-2:] if len(played) < 45 else ()))
]


def test_a_match_reads_back_with_its_result_and_names_no_seed():
    match = finished_match(gin.Match(seed=918273645), [gin.bot()] * 2)
    text = gin.Record(match).dumps()
    record = gin.loads(text)
    assert record.result == match.result
    assert [node.move for node in record.mainline] == [
        move for one in match.rounds for move in one.moves
    ]
    assert record.rounds[-1].end.board.views == match.position.views
    assert "918273645" not in text


def test_a_hand_from_one_seat():
    record = gin.loads(CLUB_HAND)
    take, _, draw = record.mainline[:3]
    assert (take.mark, take.comment, take.highlights) == ("!", "A run.", gin.Hand("7h 8h"))
    assert (take.variations[0].mark, draw.mark, draw.view) == ("??", None, None)
    assert record.rounds[0].result == (0, 12, "knock")
    assert record.tags["Venue"] == "Café “Nord”"
    assert gin.loads(record.dumps()) == record == copy.deepcopy(record)


def test_a_revealed_hand_is_scored():
    text = CLUB_HAND.replace("Result: South 12 knock", "Reveal: JQKd 345d 9c 8c 6s")
    assert gin.loads(text).rounds[0].result == (0, 17, "knock")


@pytest.mark.parametrize(
    "saved",
    [
        CLUB_HAND.replace("\n", "\r\n").encode(),
        CLUB_HAND.replace("\n", "\r").encode(),
        *(
            CLUB_HAND.encode(name)
            for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
        ),
        CLUB_HAND.replace("\n", "  \n\n\t").encode(),
        f"Tuesday (round 2) [draft]\n=====\n\n{CLUB_HAND}".encode(),
        CLUB_HAND.replace(' "', " “").replace('"]', "”]").encode(),
        CLUB_HAND.replace("7h", "7♥").replace("Th", "10♥").replace("Kc", "KC").encode(),
        CLUB_HAND.replace("South", "SOUTH")
        .replace("discard", "Discard")
        .replace("Format", "format")
        .encode(),
        CLUB_HAND.replace("\nSouth ", "\n")
        .replace("\nNorth ", "\n3. N: ")
        .replace(" ?!", "?!")
        .encode(),
        CLUB_HAND.replace("South ", "South\u00a0").rstrip().encode(),
    ],
)
def test_a_file_as_people_save_it_reads_the_same(saved, tmp_path):
    (tmp_path / "club.gin").write_bytes(saved)
    assert gin.load(tmp_path / "club.gin") == gin.loads(CLUB_HAND)


def test_a_title_is_kept():
    assert gin.loads(f"Tuesday\n{CLUB_HAND}").dumps().startswith("Tuesday\n\n[Format")


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        (
            "discard Kc",
            "discard Kd",
            'line 16: Kd is not in South\'s hand. The text there is "South discard Kd"',
        ),
        (
            "discard Jc",
            "discard 7h",
            "line 18: 7h cannot be in North's hand: it is in South's hand",
        ),
        ("draw Th", "draw Kc", "line 19: Kc cannot be drawn"),
        ("draw Th", "draw", "line 19: The stock is not known"),
        ("North take", "South take", "line 21: It is North's turn"),
        ("North take", "North tkae", "line 21: .*is not a move"),
        ("gin 1", "gin 4", 'line 1: The format is "gin 4"'),
        ('"no"', '"maybe"', "line 4: oklahoma must be True or False"),
        ("Venue", "South", "line 3: The tag South is given twice"),
        ("Upcard: 9h", "Upcard: 7h", "line 10: 7h is named twice"),
        ("Upcard: 9h", "", 'line 12: .* lacks its "Upcard:"'),
        (" 5c Ad", " 5c", "line 8: A hand has ten cards, not 9"),
        ("{A run.}", "{A run.", "line 12: This comment is never closed"),
        ("pass ??\n)", "pass", "line 15: .*North's turn"),
        ("knock\n", "knock\n)", "line 28: This . closes no variation"),
        ("knock\n", 'knock\n[Late "tag"]', "line 28: Tags go above"),
        (
            "knock\n",
            "knock\nRound 2\nDealer: South\nSouth: 789h 2cds Kc Qd 4s 5c\nUpcard: 3c",
            "North deals this round",
        ),
        (
            "Result: South 12 knock",
            "Reveal: JQKd 345d 9c 8c 6s\nResult: South 12",
            "another result: South 17 knock",
        ),
        ("Result: South 12 knock", "Reveal: JKd 3456d 9c 8c 6s", "must hold Qd"),
    ],
)
def test_a_fault_gives_the_line_the_text_and_the_cause(old, new, fault):
    assert old in CLUB_HAND
    with pytest.raises(gin.GinError, match=fault):
        gin.loads(CLUB_HAND.replace(old, new))


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("x" * (notation.MOST_CHARACTERS + 1), "at most 10,000,000 characters"),
        (CLUB_HAND + "discard " * 200, "at most 1,000 characters"),
        (
            CLUB_HAND.partition("South take")[0] + "take\n" + "".join(["(pass\n", "(take\n"]),
            "in the record already",
        ),
        ("", "not a .gin file"),
        (b"\xff\xfe\x00", "not text"),
    ],
    ids=["size", "line", "repeat", "empty", "binary"],
)
def test_what_is_past_the_limits_is_refused(text, limit):
    with pytest.raises(gin.GinError, match=limit):
        gin.loads(text)


def test_nesting_is_limited_alike_in_files_and_in_python():
    record = gin.Record(on_offer())
    point = record.rounds[0]
    for depth in range(notation.MOST_NESTING + 1):
        second, first = point.board.mover.legal_moves[:: -1 if depth == 40 else 1][:2]
        point.play(first)
        if depth < notation.MOST_NESTING:
            point = point.play(second)
    with pytest.raises(gin.GinError, match="nested at most 100"):
        point.play(second)
    assert gin.loads(record.dumps()) == record


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    path, record = tmp_path / "game.gin", gin.loads(CLUB_HAND)
    path.write_text("old", encoding="utf-8")

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(OSError, match=r"game\.gin"):
        record.save(path)
    assert [file.read_text(encoding="utf-8") for file in tmp_path.glob("*.*")] == ["old"]


@pytest.mark.parametrize("title", ["Hand 3", "Dealer's choice night", "[draft]"])
def test_a_title_may_look_like_part_of_a_record(title):
    assert gin.loads(f"{title}\n\n{CLUB_HAND}") == gin.loads(CLUB_HAND)


def test_no_tag_and_no_part_of_a_deal_is_taken_for_a_title():
    deal = "South: 789h 2cds Kc Qd 4s 5c\nDealer: North\nUpcard: 3c\n"
    assert gin.loads(f"[Oklahoma yes]\n{deal}").rules.oklahoma
    assert gin.loads(f'[Event "a {{final}}"]\n{deal}').tags == {"Event": "a {final}"}
    assert gin.loads(f"Score: 40 75\n{deal}").rounds[0].scoreboard.score == (40, 75)


@pytest.mark.parametrize(
    ("ending", "cause"),
    [
        ("Result: North 40 undercut", "South showed 0 deadwood"),
        ("Reveal: 2-Jd", "Kc was dealt to North"),
    ],
)
def test_an_ending_that_cannot_be_is_refused(ending, cause):
    deal = f"Dealer: North\nSouth: A23s 789TJQh Kd\nNorth: Kc {'?? ' * 9}\nUpcard: 4s\n"
    with pytest.raises(gin.GinError, match=cause):
        gin.loads(f"{deal}take\nknock Kd\n{ending}")
