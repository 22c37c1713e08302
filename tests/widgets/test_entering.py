"""A hand from a real table: entered, corrected, found again and handed on."""

import re
from base64 import b64encode

import pytest

import gin_widget as gin
from gin_widget.engine.text.cards import without_isolates
from tests.samples import ROOT, club_hand, finish_hand, play_on, short_record
from tests.storage.person import comment, drafts_listed, study
from tests.widgets.wire import Wire

DEAL = "78h 2cds Kc Qd 4s 5c Ad 9h"


def entered(*texts):
    wire = study()
    wire.command("name", seat=1, text="Zoë Ann")
    wire.command("deal", text=DEAL, dealer=1)
    for text in texts:
        assert (wire.command("enter", text=text), wire.scene["callout"]) == (None, None), text
    return wire


def line(wire):
    return [str(node.played.drawn or node.move) for node in wire.widget.record.mainline]


def back_to(wire, moves):
    wire.widget.node = wire.widget.record.mainline[moves - 1]


def test_each_example_in_the_manual_is_accepted():
    page = (ROOT / "docs/enter-a-hand.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(.+?)` \|", page.partition("| Type |")[2].partition("\n\n")[0], re.M)
    wire = entered(*rows)
    assert (len(rows), wire.widget.record.rounds[0].result) == (7, (1, 12, "knock"))
    assert entered(*rows[:5], "result North 12").widget.record.rounds[0].result[:2] == (1, 12)


@pytest.mark.parametrize(
    "knock", ["knock 9s JQKs 345d 678c 3h", "gin 9s JQKs 3456d 678c", "Big Gin TJQKs 3456d 678c"]
)
def test_their_knock_needs_no_draw_before_it(knock):
    assert entered("9h Qd", knock).widget.record.mainline[-1].move.kind in ("knock", "big gin")


def test_each_example_on_screen_is_accepted():
    wire = entered("9h Kc")
    wire.command("tab", tab="enter")
    (button,) = (
        one for one in wire.scene["study"]["tab"]["content"]["buttons"] if "result" in one["text"]
    )
    for example, result in zip(
        re.findall(r'"(.+?)"', button["more"]), [(0, 12, None), (None, 0, "void")], strict=True
    ):
        assert (
            wire.command(
                "enter", text=button["text"] + example.replace("\u2068", "").replace("\u2069", "")
            )
            is None
        )
        assert wire.widget.record.rounds[0].result == result


def test_a_wrong_card_is_a_correction_or_a_variation_as_i_choose():
    wire = entered("9h Kc Jc Th Qd")
    comment(wire, "Stays.")
    for text, answer in (("Js", "Variation"), ("Jh", "Cancel"), ("Jd", "Correction")):
        back_to(wire, 2)
        wire.command("enter", text=text)
        assert "but the record has “discard Jc”" in wire.scene["callout"]["title"]
        assert wire.answer(answer) is None
    assert line(wire) == ["take", "discard Kc", "draw", "discard Jd", "Th", "discard Qd"]
    assert [str(node.move) for node in wire.widget.node.variations] == ["discard Js"]
    assert wire.widget.record.mainline[-1].comment == "Stays."


@pytest.mark.parametrize(
    ("answer", "rest"),
    [
        ("Change it there too", ["draw", "discard 9s", "Ts", "discard Ts"]),
        ("Delete the later moves", ["draw", "discard 9s", "Ts"]),
    ],
)
def test_a_wrong_card_that_is_named_again_later(answer, rest):
    wire = entered("9h Kc 9s Th Th")
    back_to(wire, 4)
    wire.command("enter", text="Ts")
    wire.answer("Correction")
    assert "Move 6, South's “discard Th”" in wire.scene["callout"]["text"]
    wire.answer(answer)
    assert line(wire)[2:] == rest


def test_the_review_judges_the_corrected_card():
    wire = entered("9h 7h")
    assert gin.review(wire.widget.record).mistakes
    back_to(wire, 1)
    wire.command("play", move="discard Kc")
    wire.answer("Correction")
    wire.command("tab", tab="review")
    assert wire.scene["study"]["tab"]["content"]["mistakes"] == []


def test_a_deal_is_corrected_a_hand_deleted_and_both_undone():
    wire = entered("9h Kc", "result South 12", DEAL, "result zoë ann 30")
    record, before = wire.widget.record, wire.widget.record.dumps()
    wire.command("round", number=1)
    wire.command("correct deal", hands=["78h 2cds Ks Qd 4s 5c Ad", ""], upcard="9h", dealer=1)
    wire.answer("Change it there too")
    assert line(wire) == ["take", "discard Ks"]
    wire.command("delete hand")
    assert [one.scoreboard.score for one in record.rounds] == [(0, 0)]
    wire.command("undo")
    assert wire.scene["notice"] == "Undid the deletion of hand 1."
    record.undo()
    assert (record.dumps(), wire.scene["study"]["canRedo"]) == (before, True)
    wire.command("redo")
    assert line(wire) == ["take", "discard Ks"]


def test_a_hand_with_just_its_result_counts_and_can_win_the_match():
    wire = entered("result South 40", DEAL, "result Zoë Ann 100 points")
    assert tuple(wire.scene["tally"]["score"]) == (40, 100)
    assert "wins the match, 225 to 65" in wire.scene["study"]["here"]["prompt"]
    wire.command("tab", tab="review")
    assert wire.scene["study"]["tab"]["content"]["summary"][0] == ["Points won or lost", "−60"]


def test_their_cards_can_be_filled_in_later_and_corrected():
    wire = entered("9h Kc 9s Ah Qd Js As 5c Jh 3s 4s Jd 6h", "knock Ad", "done", "result South 9")
    for cards, points in (("3456789d 8c 9c 7s", 24 - 5), ("3456789d 8c 9c Ts", 27 - 5)):
        assert wire.command("enter", text=f"reveal {cards}") is None
        assert wire.widget.record.rounds[0].result.points == points


def test_the_deal_form_hides_what_the_board_hides():
    wire = study(short_record())
    wire.command("tab", tab="enter")
    assert wire.scene["study"]["tab"]["content"]["dealt"]["hands"][1] is None


def test_try_again_from_one_seat_promises_only_a_verdict():
    wire = entered("9h 7h")
    wire.command("tab", tab="review")
    wire.command("mistake", id=wire.scene["study"]["tab"]["content"]["mistakes"][0]["id"])
    assert re.match(r"Hand 1: .South. throws 7h", wire.scene["reasoning"]["heading"])
    wire.answer("Try again")
    assert "answer" not in wire.scene["notice"]
    wire.command("play", move="discard Kc")
    assert "best" in wire.scene["notice"]


def delivered(wire, action, **details):
    assert wire.command(action, **details) is None
    return [one["content"]["delivery"] for one in wire.sent if one["method"] == "custom"][-1][
        "text"
    ]


def test_a_copied_picture_has_the_players_names():
    picture = delivered(study(club_hand()), "copy", what="picture")
    assert "Ana, holding" in picture
    assert "Ben to take or pass" in picture


def test_a_hand_is_copied_pasted_downloaded_and_uploaded():
    wire = entered("9h Kc", "result South 12")
    assert gin.situation(delivered(wire, "copy", what="code")).hand == gin.Hand(
        "789h 2cds Qd 4s 5c Ad"
    )
    text, empty = delivered(wire, "copy", what="hand"), study()
    for target in (empty, wire):
        assert target.command("paste", text=text) is None
    assert empty.widget.record == gin.loads(text)
    assert [one.scoreboard.score for one in wire.widget.record.rounds] == [(0, 0), (12, 0)]
    data = b64encode(delivered(wire, "download").encode("utf-16")).decode()
    assert empty.command("upload", name="a.gin", data=data) is None
    assert empty.widget.record == wire.widget.record
    assert "not a .gin file" in empty.command("upload", name="a.gin", data="")


def test_the_library_lists_and_searches_files_matches_and_drafts(in_tmp):
    record = short_record()
    record.tags.update(South="Zoë", Event="Spring Cup", Date="2026-03-01")
    record.save("cup.gin")
    play_on(gin.play("easy", seed=1), 2).record.rounds[0].comment = "A spring in my step."
    comment(wire := entered("result South 12"), "Wet day.")
    wire.command("tab", tab="file")

    def found(query):
        wire.command("search", text=query)
        return {kind: rest for kind, *rest in wire.scene["study"]["tab"]["content"]["entries"]}

    assert found("")["file"] == ["cup.gin", "cup.gin", "Zoë against North · 2026-03-01 · 1 hand"]
    assert found("wet")["draft"][2].endswith("1 hand, 12 to 0")
    queries = ("SPRING", "zoe cup", "ann", "easy", "oklahoma")
    assert [set(found(query)) for query in queries] == [
        {"file", "match"},
        {"file"},
        {"draft"},
        {"match"},
        set(),
    ]
    wire.command("study saved", name=found("easy")["match"][0])
    assert wire.widget.node.comment == "A spring in my step."


def test_opening_a_finished_match_is_no_hint():
    wire = Wire(table := finish_hand(gin.play("easy", rules=gin.Rules(target=1), seed=0)))
    for then in (
        lambda: wire.command("start practice"),
        table.new_match,
        lambda: play_on(table, 1),
    ):
        wire.command("study saved", name=gin.saved_matches()[0].name)
        wire.command("leave study")
        then()
    assert [saved.aids for saved in gin.saved_matches()] == [(), ()]


def test_after_a_told_result_a_card_is_part_of_the_next_deal_until_i_go_on():
    wire = entered("9h Kc", "result South 12")
    assert "11 in all, not 1" in wire.command("enter", text="Td")
    for text in ("result none", "Td"):
        assert wire.command("enter", text=text) is None
    assert (line(wire)[-1], len(wire.widget.record.rounds)) == ("discard Td", 1)


def test_their_cards_end_their_layoffs_and_say_if_the_result_changes():
    wire = entered("9h Kc 9s Ah Qd Js As 5c Jh 3s 4s Jd 6h", "knock Ad", "result South 9")
    assert wire.command("enter", text="reveal 3456789d 8c 9c 7s") is None
    assert "is South 19 knock, not South 9" in without_isolates(wire.scene["notice"])


def test_the_dealer_is_corrected_and_each_player_keeps_their_moves():
    wire = entered("9h Kc Jc")
    before = line(wire)
    for dealer, opening in ((0, ["pass"]), (1, [])):
        wire.command("correct deal", hands=[None, None], upcard="9h", dealer=dealer)
        assert (wire.scene["notice"], line(wire)) == ("Corrected.", opening + before)
        assert gin.loads(wire.widget.record.dumps()) == wire.widget.record
    wire.command("undo"), wire.command("undo")
    assert [node.seat for node in wire.widget.record.mainline] == [0, 0, 1, 1]


def test_a_draft_that_i_come_back_to_still_has_its_history(in_tmp):
    short_record().save("other.gin")
    wire = entered("9h Kc", "result South 12", DEAL)
    wire.command("delete hand")
    wire.command("open", name="other")
    wire.command("open draft", name=drafts_listed(wire)[0])
    wire.command("undo")
    assert len(wire.widget.record.rounds) == 2


def test_the_prompt_offers_a_knock_only_if_one_is_legal_with_cards_that_are_on_show():
    def prompt(hand, seat):
        position = gin.deal(hands=(hand, None), upcard="9h", dealer=1, seed=1).play("take")
        study = gin.Study(gin.Record(position).mainline[0], seat=seat)
        return without_isolates(Wire(study).scene["study"]["here"]["prompt"])

    low, high = "78h 2cds JQKs Ad Kc", "78h 2cds Kc Qd 4s 5c Jh"
    assert prompt(low, seat=0) == "South to discard or knock."
    assert prompt(high, seat=0) == prompt(low, seat=1) == "South to discard."


def test_a_result_that_is_refused_calls_the_players_by_their_names():
    wire = entered("9h Kc")
    assert "South or Zoë Ann, not" in wire.command("enter", text="result Ben 12")
    assert '"Zoë Ann 31 undercut"' in wire.command("enter", text="result twelve")
