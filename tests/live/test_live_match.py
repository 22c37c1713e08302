"""A match and its seats, with no widget."""

import json
import subprocess
import sys
from unittest import mock

import pytest

from gin_widget.engine.errors import GinError
from gin_widget.engine.play.dealing import deal
from gin_widget.engine.play.match import Match
from gin_widget.engine.rules import Rules
from gin_widget.engine.scoring.match_score import MatchResult
from gin_widget.live.commands.board import BestLayoffs, NextRound, Play, Undo
from gin_widget.live.live_match import LiveMatch, Onlooker
from gin_widget.live.match_series import MatchSeries
from gin_widget.live.protocol import as_plain
from gin_widget.live.scenes.sheet import match_verdict
from gin_widget.live.seats import against
from tests.samples import DEFENDER, KNOCKER, ROOT, drawn, on_offer


def between_people(start, names=("Ana", "Ben")):
    return LiveMatch(Match(start=start), against("person", 0, names=names))


def sent_to(live, viewer):
    return json.dumps(as_plain(live.scene_for(viewer))).encode()


def test_two_viewers_play_a_whole_match_with_a_resume_and_an_undo_and_no_widget():
    output = subprocess.check_output([sys.executable, "-m", "tests.live.whole_match"], cwd=ROOT)
    report = json.loads(output)
    assert report["names"] == [["Ana", "Ben"], ["Ben", "Ana"]]
    assert report["totals"] == report["saved"] * 2
    assert max(report["saved"][0]) >= 60
    unwanted = {"ipywidgets", "anywidget", "traitlets", "pydantic", "gin_widget.widgets"}
    assert unwanted.isdisjoint(report["loaded"])


@pytest.mark.parametrize("seat", [0, 1])
def test_deals_that_differ_only_in_hidden_cards_give_the_same_bytes(seat):
    def scenes(others, stock):
        hands = [others, others]
        hands[seat] = "789h 2cds JQs 4d Kc"
        live = between_people(deal(hands=hands, upcard="9c", stock=stock, dealer=seat, seed=stock))
        sent = []
        for move in ("pass", "pass", "draw", "discard Ts", "draw", "discard Kc", "take"):
            live.obey(live.position.turn, Play(move))
            sent.append([sent_to(live, viewer) for viewer in (seat, Onlooker(seat), 1 - seat)])
        return zip(*sent, strict=True)

    mine, onlookers, theirs = scenes("Ts A23h 456s 8d 9d Td", "Qd 5d")
    mine_again, onlookers_again, theirs_again = scenes("Ts 345c 678c Jh Qh Kh", "Ad 5d")
    assert (mine, onlookers) == (mine_again, onlookers_again)
    assert all(one != other for one, other in zip(theirs, theirs_again, strict=True))
    assert not any(b"7h" in scene or b"5d" in scene for scene in onlookers)


@pytest.mark.parametrize(
    ("seat", "command", "cause"),
    [
        (1, Play("take"), "Ana.'s turn"),
        (1, Play("discard Ah"), "Ana.'s turn"),
        (1, BestLayoffs(), "No layoff"),
        (0, NextRound(), "still being played"),
        (0, Undo(), "practice hand"),
        (2, Play("take"), "A seat must be 0 or 1"),
        (0, Play("take", then_done=True), "discard"),
    ],
)
def test_a_command_that_is_not_that_seats_to_give_changes_nothing(seat, command, cause):
    live = between_people(on_offer())
    before = live.match
    with pytest.raises(GinError, match=cause):
        live.obey(seat, command)
    assert live.match is before


def test_nobody_gives_commands_for_a_bot():
    live = LiveMatch(Match(start=on_offer()), against("easy", 0, seat=1))
    with pytest.raises(GinError, match=r"Easy. plays that seat"):
        live.obey(0, Play("take"))
    assert not live.scene_for(0)["round"]["refusals"]


def test_a_bot_with_a_memory_is_told_the_match_afresh_after_practice():
    class Listening:
        def __call__(self, view):
            return view.legal_moves[0]

        def on_event(self, event, view):
            self.upcard = view.history[0].card

    listening = Listening()
    series = MatchSeries(LiveMatch(Match(start=on_offer(), seed=1), against(listening, 0)))
    series.scored.obey(0, Play("take"))
    series.scored.tell_bots()
    series.start_practice()
    practice = series.on_table
    practice.move_bot() if practice.bot_to_move else practice.obey(0, Play("pass"))
    practice.tell_bots()
    assert listening.upcard != "9h"
    series.end_practice()
    series.on_table.tell_bots()
    assert listening.upcard == "9h"


def test_the_scene_says_which_side_is_the_reader():
    last_hand = drawn(KNOCKER, "4d", DEFENDER, rules=Rules(target=5))
    for seat, you, verdict in ((0, 0, "You win"), (1, 1, "Easy wins")):
        live = LiveMatch(
            Match(start=last_hand.play("knock Kc").play("done")), against("easy", 0, seat)
        )
        scene = live.scene_for(0)
        assert (scene["you"], scene["sheet"]["result"]["verdict"][: len(verdict)]) == (you, verdict)
    assert between_people(last_hand).scene_for(0)["you"] is None


def test_a_match_that_ends_level_is_shared():
    level = mock.Mock(MatchResult, winner=None, totals=(210, 210))
    assert match_verdict(level, ("Ana", "Ben"), None) == "The win is shared, at 210 each."
