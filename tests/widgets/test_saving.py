import json
import os
import re

import pytest

import gin_widget as gin
from gin_widget.storage import saved_matches
from tests.samples import on_offer
from tests.widgets.killing import survives_a_kill
from tests.widgets.wire import Wire


def play_on(table, moves):
    for _ in range(moves):
        if not table.match.result:
            table.next_round() if table.phase == "over" else table.play(gin.bot()(table.view))
    return table


def resume_offer(table):
    offer = table._scene["callout"]
    return offer and offer["replies"][0]["command"]


def test_a_new_table_resumes_with_the_same_stock_and_later_deals():
    first = play_on(gin.play("easy", rules=gin.Rules(oklahoma=True)), 30)
    second = gin.play()
    assert Wire(second).command(**resume_offer(second)) is None
    assert second.match == first.match
    assert play_on(second, 40).match == play_on(first, 40).match


def test_two_tables_that_resume_one_match_each_keep_their_own():
    play_on(gin.play(seed=1), 5)
    one, other = gin.play(), gin.play()
    stale = resume_offer(other)
    match = saved_matches.named(stale["name"])
    Wire(one).command(**resume_offer(one))
    assert "Another table may have resumed it" in Wire(other).command(**stale)
    saved_matches.write(match)  # as if the first kernel were still playing it
    Wire(other).command(**stale)
    play_on(one, 3), play_on(other, 6)
    assert {saved_matches.replayed_match(match) for match in gin.saved_matches()} == {
        one.match,
        other.match,
    }


def test_a_round_in_play_is_given_from_my_seat_only():
    table = play_on(gin.play("easy", seed=918273645), 26)
    assert table.match.round_number > 1
    assert table.phase != "over"
    (match,) = gin.saved_matches()
    assert match.record == table.record
    last_round = table.record.dumps().rpartition("Round")[2]
    assert set(last_round.split()).isdisjoint(table.view.unseen)
    assert "918273645" not in f"{match!r} {gin.saved_matches().rows()} {table.record.dumps()}"


def test_what_is_not_saved():
    gin.play(seed=1)
    play_on(gin.play(seed=1, save=False), 2)
    play_on(gin.play(start=on_offer()), 2)
    play_on(gin.play(guided=True), 2)
    off = gin.play(seed=1)
    off.set_state({"_preferences": {"save": False}})
    play_on(off, 2)
    play_on(gin.play(seed=1), 2)
    assert gin.saved_matches() == []


def test_an_abandoned_or_finished_match_is_not_offered():
    table = play_on(gin.play(rules=gin.Rules(target=1), seed=1), 2)
    table.new_match()
    assert resume_offer(gin.play()) is None
    play_on(table, 200)
    assert resume_offer(gin.play()) is None
    assert sorted(match.status for match in gin.saved_matches())[0] == "abandoned"


def test_a_disk_that_cannot_be_written_gives_one_notice_and_play_goes_on(home):
    home.write_text("a file where the folder should be", encoding="utf-8")
    table = play_on(gin.play(seed=1), 1)
    assert "could not be saved" in table._scene["notice"]
    assert play_on(table, 1)._scene["notice"] is None
    home.unlink()
    play_on(table, 1)
    assert saved_matches.replayed_match(*gin.saved_matches()) == table.match


@pytest.mark.parametrize(
    "damage", ["", "[]", '{"format": 2}', "[" * 10_000, ('"score": [0, 0]', '"score": "x"')]
)
def test_one_damaged_file_gives_a_notice_and_spoils_nothing_else(home, damage):
    play_on(gin.play(seed=1), 2)
    (good,) = (home / "matches").iterdir()
    text = damage if isinstance(damage, str) else good.read_text(encoding="utf-8").replace(*damage)
    good.with_name("bad.json").write_text(text, encoding="utf-8")
    os.utime(good, (1, 1))
    table = gin.play()
    assert table._scene["notice"] == "The saved match bad.json cannot be read."
    assert resume_offer(table)
    assert (len(gin.saved_matches()), len(gin.saved_matches().unreadable)) == (1, 1)


def test_a_bare_table_starts_as_i_left_it_and_a_seeded_one_does_not(home):
    table = gin.play()
    Wire(table).command("new match", level="easy", rules={"target": 250})
    table.set_state({"_preferences": {"pace": "fast"}})
    bare, seeded = gin.play(), gin.play(seed=1)
    assert (bare._scene["level"], bare.match.rules.target, bare._preferences["pace"]) == (
        "easy",
        250,
        "fast",
    )
    assert (seeded._scene["level"], seeded.match.rules.target) == ("standard", 100)
    (home / "settings.json").write_text(
        '{"level": [], "rules": 3, "preferences": 4}', encoding="utf-8"
    )
    assert gin.play().match.rules == gin.Rules()


def test_high_scores_tally_the_matches_and_mark_the_aided_ones():
    table = gin.play("easy", rules=gin.Rules(target=1), seed=1)
    wire = Wire(table)
    wire.command("hint")
    play_on(table, 200)
    wire.command("high scores", page=0)
    scores, review = wire.scene["highScores"], gin.review(table.record)
    (line,) = scores["matches"]
    assert (line["aids"], tuple(line["points"])) == (["hints"], table.match.result.totals)
    assert sum(scores["against"][0][1:]) == 1
    assert scores["losses"][0][1] == pytest.approx(review.summaries[0].loss_per_decision, abs=0.01)
    assert not re.search(r"\b[2-9TJQKA][cdhs]\b", json.dumps(scores))
    assert "can no longer be read" in wire.command("study saved", name="../settings")
    wire.command("study saved", name=line["name"])
    assert wire.scene["study"]["rounds"] == table.match.round_number


@pytest.mark.parametrize("seed", range(3))
def test_a_killed_process_loses_at_most_its_last_move(seed):
    assert survives_a_kill(seed)


def test_the_computer_is_the_same_player_after_a_resume_and_peeking_counts_as_a_hint():
    first = gin.play("easy", seed=0)
    first.new_match()
    play_on(first, 6)
    second = Wire(gin.play())
    second.command(**resume_offer(second.widget))
    second.command("study saved", name=gin.saved_matches()[0].name)
    assert gin.saved_matches()[0].aids == ("hints",)
    assert play_on(second.widget, 60).match == play_on(first, 60).match


@pytest.mark.parametrize(
    ("text", "level", "notice"),
    [
        ('{"level": " Easy", "preferences": {"pace": "FAST."}}', "easy", None),
        ('{"level": "easy", "preferences": {"pace": "brisk"}}', "easy", "pace cannot be read"),
        ('{"level": 3, "rules": {"target": 0}}', "standard", "level and rules cannot be read"),
        ('{"level": "easy",\n}', "standard", "line "),
        ("[]", "standard", "holds no settings"),
    ],
)
def test_settings_edited_by_hand_are_read_or_named(home, text, level, notice):
    home.mkdir()
    (home / "settings.json").write_text(text, encoding="utf-8")
    scene = gin.play()._scene
    assert scene["level"] == level
    assert notice in scene["notice"] if notice else scene["notice"] is None


def test_damaged_settings_are_set_aside_and_not_written_over(home):
    home.mkdir()
    (home / "settings.json").write_text('{"level": "easy",}', encoding="utf-8")
    assert Wire(gin.play()).command("new match", level="expert", rules={}) is None
    assert (home / "settings.damaged.json").read_text(encoding="utf-8") == '{"level": "easy",}'
    assert gin.play()._scene["level"] == "expert"
