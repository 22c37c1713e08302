import json
import os
import re

import pandas
import pytest

import gin_widget as gin
from gin_widget.library import saved_matches
from tests.samples import on_offer, play_on
from tests.widgets.killing import survives_a_kill
from tests.widgets.wire import Wire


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
    saved_matches.MATCHES.put(
        match.name, saved_matches.stored_match(match)
    )  # as if the first kernel were still playing it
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
    "damage",
    [
        "",
        "[]",
        '{"format": 2}',
        "[" * 10_000,
        ('"score": [0, 0]', '"score": "x"'),
        ('"Standard"', "null"),
        ('false, "aids', '"no", "aids'),
    ],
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
    scores = wire.scene["highScores"]
    (line,) = scores["matches"]
    assert (line["aids"], tuple(line["points"])) == (["hints"], table.match.result.totals)
    assert sum(scores["against"][0][1:]) == 1
    assert not re.search(r"\b[2-9TJQKA][cdhs]\b", json.dumps(scores))
    assert "can no longer be read" in wire.command("study saved", name="../settings")
    wire.command("study saved", name=line["name"])
    assert wire.scene["study"]["rounds"] == table.match.round_number


@pytest.mark.slow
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
    second.command("tab", tab="expert")
    assert gin.saved_matches()[0].aids == ()
    second.command("go", way="end")
    assert gin.saved_matches()[0].aids == ("hints",)
    assert play_on(second.widget, 60).match == play_on(first, 60).match


@pytest.mark.parametrize(
    ("text", "level", "notice"),
    [
        ('{"level": " Easy", "preferences": {"pace": "FAST."}}', "easy", None),
        ('{"level": "easy", "preferences": {"pace": "brisk"}}', "easy", "pace cannot be read"),
        ('{"level": 3, "rules": {"target": 0}}', "standard", "level and target cannot be read"),
        ('{"level": "easy",\n}', "standard", "line "),
        ('{"format": 2, "level": "easy"}', "standard", "newer"),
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


def test_each_damaged_settings_file_is_kept(home):
    home.mkdir()
    for text in ("first", '{"format": 2}'):
        (home / "settings.json").write_text(text, encoding="utf-8")
        gin.play().set_state({"_preferences": {"pace": "fast"}})
    assert {path.read_text() for path in home.glob("*damaged*")} == {"first", '{"format": 2}'}


def choose(table, level=None, **changes):
    """As the Options panel does it, which sends all that it shows."""
    scene = table._scene
    return Wire(table).command(
        "new match", level=level or scene["level"], rules=scene["rules"] | changes
    )


def test_two_tables_that_change_different_options_both_have_their_way():
    one, other, third = gin.play(), gin.play(), gin.play()
    choose(one, target=250), choose(other, oklahoma=True), choose(third, level="easy")
    one.set_state({"_preferences": one._preferences | {"pace": "fast"}})
    other.set_state({"_preferences": other._preferences | {"music": True}})
    choose(one)
    later = gin.play()
    assert (later.match.rules, later._scene["level"]) == (
        gin.Rules(target=250, oklahoma=True),
        "easy",
    )
    assert (later._preferences["pace"], later._preferences["music"]) == ("fast", True)


def test_what_python_gives_a_table_stays_at_that_table():
    table = gin.play("expert", rules=gin.Rules(knock_limit=5))
    choose(table), choose(table, big_gin=False)
    assert table.match.rules == gin.Rules(knock_limit=5, big_gin=False)
    later = gin.play()
    assert (later.match.rules, later._scene["level"]) == (gin.Rules(big_gin=False), "standard")


def test_a_listed_match_gets_its_result_though_saving_was_switched_off():
    table = play_on(gin.play("easy", rules=gin.Rules(target=1), seed=0), 2)
    table.set_state({"_preferences": {"save": False}})
    play_on(table, 200).new_match()
    play_on(table, 200)
    assert [saved.status for saved in gin.saved_matches()] == ["won"]


@pytest.mark.parametrize(
    ("refusals", "then"),
    [
        (1, lambda table: None),
        (2, lambda table: table.new_match()),
        (2, lambda table: table.close()),
        (3, lambda table: table.new_match()),
    ],
)
def test_a_won_match_is_listed_as_won_though_its_last_save_was_refused(monkeypatch, refusals, then):
    table, replace, left = (
        gin.play("easy", rules=gin.Rules(target=1), seed=0),
        os.replace,
        [refusals],
    )

    def busy_at_the_end(source, target):
        if (table.match.result or left[0] < refusals) and left[0]:
            left[0] -= 1
            raise PermissionError(13, "The file is in use by another process")
        replace(source, target)

    monkeypatch.setattr(os, "replace", busy_at_the_end)
    then(play_on(table, 200))
    assert (left, [saved.status for saved in gin.saved_matches()]) == ([0], ["won"])


def test_a_data_frame_of_the_saved_matches_has_no_seed():
    gin.play("easy", seed=987654321).play("pass")
    frame = pandas.DataFrame(gin.saved_matches())
    assert frame["opponent"].tolist() == ["Easy"]
    assert "987654321" not in f"{frame.to_csv()} {vars(gin.saved_matches()[0])}"
