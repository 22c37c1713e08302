"""Two people at one screen, a person in either seat, and two bots."""

import json
import re

import pytest

import gin_widget as gin
from tests.samples import CLUB, finish_hand, on_offer, play_on
from tests.widgets.wire import Wire

NAMES = ("Ana", "Ben")


def cards_named(*things):
    text = json.dumps(things, default=str)
    return set(re.findall(r"(?<![\w-])[2-9TJQKA][cdhs](?![\w-])", text))


def public_cards(view):
    return {str(event.card) for event in view.history if event.kind != "draw"} | {str(view.upcard)}


@pytest.mark.parametrize("seed", range(4))
def test_between_two_people_only_the_hand_in_play_is_ever_sent(seed):
    wire = Wire(table := gin.play("person", names=NAMES, seed=seed))
    while table.phase in ("offer", "draw", "discard"):
        position, seat = table.position, table.position.turn
        hands = [set(map(str, hand)) - public_cards(table.view) for hand in position.hands]
        if table.phase != "discard" and wire.scene["round"]["covered"]:
            assert cards_named(wire.scene, table._preferences).isdisjoint(hands[0] | hands[1])
            assert "covered until" in wire.command("hint")
            wire.command("uncover")
            table._preferences = table._preferences | {"order": sorted(hands[seat])}
        named = cards_named(wire.scene, table._preferences)
        assert hands[seat] <= named
        assert named.isdisjoint(hands[1 - seat])
        assert cards_named(repr(table)).isdisjoint(hands[0] | hands[1])
        assert wire.command("play", move=str(gin.bot()(table.view))) is None
        assert table.position.turn in (seat, None) or wire.scene["round"]["covered"]


def test_two_peoples_match_is_saved_resumed_and_reviewed():
    table = gin.play("person", names=NAMES, rules=CLUB, score=(0, 30), seed=2)
    play_on(finish_hand(table), 4)
    (saved,) = gin.saved_matches()
    assert (saved.record.names, saved.rules) == (NAMES, CLUB)
    assert gin.saved_matches().rows()[0]["player"] == "Ana"
    review = gin.review(saved.record, seat=None)
    assert [review.summaries[seat].name for seat in (0, 1)] == list(NAMES)

    wire = Wire(later := gin.play())
    assert wire.answer("Resume") is None
    assert (later.match.scores, later.position) == (table.match.scores, table.position)
    assert wire.scene["round"]["covered"]


def test_a_person_in_seat_1_plays_and_resumes_there():
    table = play_on(gin.play("easy", seat=1, score=(20, 5), seed=2), 3)
    assert (table.view.seat, table.score, table.match.score) == (1, (20, 5), (5, 20))
    wire = Wire(later := gin.play())
    assert wire.answer("Resume") is None
    assert later.view == table.view


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: gin.play("easy", names=NAMES), "names are for two people"),
        (lambda: gin.play("person", names=("Ana", " ana")), "different|same|both"),
        (lambda: gin.play("person", names="Ana"), "two"),
        (lambda: gin.play("person").step(), "Two people"),
        (lambda: gin.watch().play("pass"), "step"),
    ],
)
def test_a_slip_in_the_seating_is_named(make, cause):
    with pytest.raises(gin.GinError, match=cause):
        make()


def test_two_bots_show_both_hands_and_the_reason_for_the_move_that_is_due():
    wire = Wire(table := gin.watch("expert", "easy", start=on_offer(), paused=True))
    assert cards_named(wire.scene) >= {str(card) for hand in table.position.hands for card in hand}
    assert "Expert" in json.dumps(wire.scene["reasoning"])
    assert table.step() == "take"
    while not table.match.result:
        assert wire.command("watch step") is None
    assert not gin.saved_matches()


def test_a_watch_starts_from_a_view_or_its_code():
    view = on_offer().view(0)
    assert gin.watch(start=view, paused=True).view == view
    assert gin.watch(start=view.code, paused=True).view.hand == view.hand


def test_a_watched_bot_is_asked_once_for_each_move_though_two_views_ask_for_it():
    asked = []
    wire = Wire(table := gin.watch(lambda view: asked.append(view) or "take", start=on_offer()))
    at = [wire.scene["deal"], 0]
    wire.command("watch on", at=at)
    wire.command("watch on", at=at)
    assert table.position.moves == ("take",)
    assert [view.phase for view in asked] == ["offer", "discard"]


def test_what_is_done_with_a_record_follows_the_persons_seat():
    wire = Wire(table := gin.play("easy", seat=1, seed=4))
    table.play(gin.bot()(table.view))
    assert gin.review(table.record).seats == (1,)
    assert gin.standings([table.record]).rows()[0]["opponent"] == "Easy"
    assert gin.progress([table.record]).leaks == []
    assert table.record.to_html() == table.record.to_html(seat=1)
    while table.phase != "over":
        table.play(gin.bot()(table.view))
    assert wire.command("review") is None
    assert wire.scene["names"][0] == Wire(gin.Study(table.record)).scene["names"][0] == "You"


def test_a_watch_stops_at_a_bot_that_fails_and_says_why():
    wire = Wire(gin.watch(lambda view: view.legal_moves[99], "easy", start=on_offer()))
    assert wire.scene["paused"]
    assert "IndexError: tuple index out of range" in str(wire.scene["reasoning"])


def test_a_watch_names_every_draw_and_steps_into_the_next_hand():
    wire = Wire(table := gin.watch("standard", "easy", seed=2))
    while table.phase != "over":
        table.step()
    draws = [(seat, card) for seat, kind, card in wire.scene["round"]["events"] if kind == "draw"]
    assert {seat for seat, card in draws} == {0, 1}
    assert all(card for seat, card in draws)
    assert (table.step(),) == table.position.moves
