"""Expert's note is apart from a person's comment, in Python, in a file and on a shared page."""

import pytest

import gin_widget as gin
from tests.samples import short_record

NOTE = "Taking Kc beats passing by 8.1 points. Kc makes a set with Kd Ks."


@pytest.mark.parametrize(
    ("stored", "own", "experts"),
    [
        (f"Expert: {NOTE}", "", NOTE),
        (f"Odd choice! Expert: {NOTE}", "Odd choice!", NOTE),
        (f"Expert: {NOTE} I would throw Kd. Why not?", "I would throw Kd. Why not?", NOTE),
        (f"Expert: {NOTE}\\nTrue, I saw it too late.", "True, I saw it too late.", NOTE),
        (f"Expert: {NOTE.replace('. ', '. Really? ')}", "Really?", NOTE),
        (
            f"Expert: {NOTE.replace('Kc beats', 'Kc hugely beats')}",
            "hugely",
            NOTE.replace("Kc beats", "Kc hugely beats"),
        ),
        (f"Expert: {NOTE.replace(' a set', chr(10) + 'a set')}", "", NOTE),
        (f"Expert: {NOTE[:-1]}, or so it says.", "or so it says.", f"{NOTE[:-1]}, or so it says."),
        (
            f"Expert: {NOTE} I would give up 7h. No, a near tie.",
            "I would give up 7h. No, a near tie.",
            NOTE,
        ),
        ("Expert: my uncle, who always takes.", "Expert: my uncle, who always takes.", ""),
        ("Expert: Kd Ks want a third.", "", "Kd Ks want a third."),
        ("Expert: this is better. Agreed", "Agreed", "this is better."),
        ("Ask the Expert: why?", "Ask the Expert: why?", ""),
    ],
)
def test_a_comment_from_an_earlier_release_is_parted(stored, own, experts):
    text = short_record().dumps().replace("South pass", f"South pass {{{stored}}}")
    node = gin.loads(text).mainline[0]
    assert (node.comment, node.expert_note) == (own, experts)


@pytest.mark.parametrize("own", [f"Expert: {NOTE}", "Expert: wrong!", "[Expert] mine", " {x} ", ""])
@pytest.mark.parametrize("experts", ["", "Expert: {a} \\ new\nwording "])
def test_whatever_either_says_is_read_back_as_theirs(own, experts):
    record = short_record()
    record.rounds[0].comment = record.mainline[0].comment = own
    record.mainline[0].expert_note = experts
    read = gin.loads(record.dumps())
    assert (read.mainline[0].comment, read.mainline[0].expert_note) == (own, experts)
    assert read.rounds[0].comment == own


@pytest.fixture
def annotated():
    """North passes a king that makes a set."""
    hands = ("Ac 3d 5h 7s 9c Jd 2h 4s 6c 8d", "Kd Ks Ad 3h 5s 7c 9d Jh 2s 4c")
    record = gin.Record(gin.deal(hands=hands, upcard="Kc", dealer=0, seed=1).play("pass"))
    return gin.review(record, seat=None).annotate()


def test_one_seats_page_has_my_words_on_their_move_and_not_experts(annotated):
    annotated.mainline[0].comment = "Odd choice!"
    mine, open_ = annotated.to_html(seat=0), annotated.to_html(seat=None)
    assert ("Odd choice!" in mine, "three kings" in mine) == (True, False)
    assert ("passes ?" in mine, "passes ?" in open_) == (False, True)
    assert ("Expert:</b> Taking" in open_, "three kings" in open_) == (True, True)


def test_annotating_again_replaces_experts_note_and_keeps_mine(annotated):
    node = annotated.mainline[0]
    note, node.comment, node.expert_note = node.expert_note, "Mine.", "From older weights."
    gin.review(annotated, seat=None).annotate()
    assert (node.comment, node.expert_note) == ("Mine.", note)
    assert annotated.rows()[0]["expert_note"] == note


@pytest.mark.parametrize(
    "correct",
    [
        lambda record: record.mainline[0].replace("take"),
        lambda record: record.rounds[0].correct(upcard="Qc"),
    ],
)
def test_a_correction_removes_what_expert_said_of_the_other_cards(annotated, correct):
    annotated.mainline[0].comment = "Mine."
    correct(annotated)
    assert (annotated.mainline[0].comment, annotated.mainline[0].expert_note) == ("Mine.", "")
    annotated.undo()
    assert "three kings" in annotated.mainline[0].expert_note


def test_a_corrected_move_does_not_keep_experts_mark(annotated):
    node = annotated.mainline[0]
    assert node.mark == "??"
    node.replace("take")
    assert node.mark is None
