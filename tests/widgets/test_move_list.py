"""What a study lists beside the board, and what it opens on."""

import json

import pytest

import gin_widget as gin
from gin_widget.engine.text.cards import in_symbols
from gin_widget.live.study.notes import WOULD_HAVE_COME, comment_in_symbols
from tests.samples import club_hand, finish_hand, on_offer, play_on, played, short_record
from tests.widgets.test_entering import DEAL, delivered
from tests.widgets.test_sharing import Page
from tests.widgets.wire import Wire


def turns(wire):
    return wire.scene["study"]["hand"]["turns"]


def choices(wire):
    return wire.scene["study"]["here"]["choices"]


def test_a_turn_has_a_line_and_its_variations_follow_it():
    record = short_record()
    record.mainline[0].add_variation("take").play("discard Kc").play("draw")
    record.mainline[3].add_variation("discard Qd")
    listed = [
        (one["number"], one["depth"], *(move["text"] for move in one["moves"]))
        for one in turns(Wire(gin.Study(record)))
    ]
    assert listed == [
        (1, 0, "passes"),
        (1, 1, "takes 9h", "throws Kc"),
        (1, 1, "draws"),
        (1, 0, "passes"),
        (2, 0, "draws Jc", "throws Kc"),
        (2, 1, "throws Qd"),
    ]


def test_experts_choices_follow_the_move_and_never_speak_of_the_other_hand():
    record = gin.Record(played(on_offer(), "pass", "pass", "draw", "discard 2c"))
    wire = Wire(gin.Study(record.mainline[2]))
    best, due = gin.analyse(record.mainline[3]).best, choices(wire)
    assert [(move, is_played) for move, _, _, is_played in due["rows"]][::2] == [
        (best, False),
        ("discard 2c", True),
    ]
    wire.command("go", way="on")
    assert choices(wire) == due | {"heading": "Expert on South's last move"}
    wire.command("compare", id=due["id"], move="discard 2c")
    assert wire.scene["reasoning"]["heading"] == "Why not discard 2c?"
    wire.command("go", way="on")
    wire.command("seat", seat=1, bothOpen=False)
    assert choices(wire)["heading"] == "Expert's choices for North"


def test_the_move_that_is_due_at_the_table_gets_no_hint_unasked():
    table = play_on(gin.play("easy", seed=1), 2)
    wire = Wire(gin.Study(table.record.rounds[0].end, seat=0))
    before = choices(wire), wire.scene["study"]["hand"]["graph"]
    assert before[0]["heading"] == "Expert on your last move"
    assert wire.command("play", move=str(gin.analyse(table.view).candidates[-1].move)) is None
    assert (choices(wire), wire.scene["study"]["hand"]["graph"]) == before


def test_each_authors_note_is_its_own_however_often_it_is_annotated_or_shared():
    record = short_record()
    record.tags["Annotator"] = "Ana"
    node = gin.review(record).annotate().mainline[0]
    node.comment = "I feared Th. Expert: wrong again!"
    record = gin.review(gin.loads(record.dumps())).annotate()
    notes = turns(wire := Wire(gin.Study(record)))[0]["moves"][0]["notes"]
    assert [(one["author"], one["text"]) for one in notes] == [
        ("Ana", "I feared 10♥. Expert: wrong again!"),
        ("Expert", in_symbols(node.expert_note)),
    ]
    page = Page(delivered(wire, "share", seat=0, withReview=True))
    assert page.data["hands"][0]["turns"][0]["moves"][0]["notes"] == notes
    assert [page.text.count(one["text"]) for one in notes] == [1, 1]


@pytest.mark.parametrize(
    ("comment", "shown"),
    [
        ("Th or 10h, then (Kc).", "10♥ or 10♥, then (K♣)."),
        ("As I said, keep As. Ah well. Ad was safe", "As I said, keep A♠. Ah well. A♦ was safe"),
        ("As 2s 3s is a run", "A♠ 2♠ 3♠ is a run"),
        ("two 7s, the 4th, 1.5s, a.org/3d, Kcal", "two 7s, the 4th, 1.5s, a.org/3d, Kcal"),
    ],
)
def test_a_comment_has_its_cards_in_symbols_and_its_words_as_they_were(comment, shown):
    assert comment_in_symbols(comment) == shown


def test_a_variation_says_what_would_have_come_but_not_from_a_hand_in_play():
    over = club_hand()
    take = next(node for node in over.mainline if node.move == "take" and len(node.path) > 3)
    in_play = gin.loads(over.dumps())
    in_play.mainline[len(take.path)].delete()
    for record, is_shown in ((over, True), (in_play, False)):
        card = record.mainline[len(take.path) - 1].add_variation("draw").played.drawn
        page = Page(record.to_html(seat=take.seat))
        assert (f"would draw {in_symbols(str(card))}" in page.text) == is_shown
        assert (WOULD_HAVE_COME in page.text) == (str(card) in json.dumps(page.data)) == is_shown


def test_a_page_never_calls_the_sender_you():
    wire = Wire(gin.Study(finish_hand(gin.play("easy", seed=1)).record))
    wire.widget.node.comment = "A poor hand."
    for name in ("Player", "Zoë"):
        page = Page(delivered(wire, "share", seat=0, withReview=True))
        assert page.data["players"] == [name, "Easy"]
        assert page.data["review"]["players"][0] == name
        assert f"Seen from {name}'s seat." in page.text
        assert f"{name}: A poor hand." in page.text
        wire.command("name", seat=0, text="Zoë")


def test_a_download_is_named_after_the_players_however_their_letters_were_typed():
    wire = Wire(gin.Study())
    for seat, name in enumerate(("Zoe\u0308", "अनु/..")):
        wire.command("name", seat=seat, text=name)
    wire.command("deal", text=DEAL, dealer=1)
    wire.command("download")
    (name,) = (one["content"]["delivery"]["name"] for one in wire.sent if one["method"] == "custom")
    assert name == "Zoë against अनु.gin"


def test_a_study_opens_at_a_node_a_view_or_a_code():
    record = short_record()
    node = record.mainline[1]
    wire = Wire(gin.Study(node))
    assert (wire.widget.record, wire.widget.node) == (record, node)
    assert wire.scene["study"]["here"]["seat"] == 1
    assert gin.Study(node.view.code).node.views[1] == node.view
    node.delete()
    with pytest.raises(gin.GinError, match="no longer in its record"):
        gin.Study(node)


def test_invented_cards_are_not_shown_as_plainly_dead_even_from_a_file():
    view = gin.situation("789h 2cds Kc Qd 4s 5c", upcard="3c", discards="Js", stock_size=20)
    invented = gin.deal_from(view, seed=0).invented
    wire = Wire(gin.Study(gin.loads(gin.Study(view.code).record.dumps()).rounds[0].end, seat=0))
    wire.command("tab", tab="expert")
    deck = wire.scene["reasoning"]["pages"][0]["deck"]
    assert (deck["dead"], gin.Hand(deck["invented"])) == ("Js", invented.cards)
    wire.command("comment", id=wire.scene["study"]["here"]["id"], text="Take it.")
    assert wire.scene["study"]["here"]["comment"] == "Take it."
    assert all(node.is_invented for node in wire.widget.record.mainline)
    assert all(turn["invented"] for turn in turns(wire))


@pytest.mark.parametrize(("name", "sitter"), [("Rated 1200", "Rated 1200"), ("Rated 9", "Expert")])
def test_a_position_is_played_out_against_the_rating_that_sat_there(name, sitter):
    record = short_record()
    record.tags["North"] = name
    (wire := Wire(gin.Study(record))).command("play out")
    assert wire.scene["names"][1] == sitter
