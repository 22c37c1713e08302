import json

import pytest

import gin_widget as gin
from gin_widget.coaching.rating import adaptive, sittings
from gin_widget.live.table import ratings
from gin_widget.storage import rating_cache
from tests.widgets.wire import Wire

SHORT = gin.Rules(target=1)


@pytest.fixture(autouse=True)
def forgetful(monkeypatch):
    monkeypatch.setattr(rating_cache, "_by_source", {})


def finish(table, play=None, level="standard"):
    while not table.match.result:
        if table.phase == "over":
            table.next_round()
        else:
            (play or table.play)(str(gin.bot(level)(table.view)))
    return table


def asked(table, of="match"):
    wire = Wire(table)
    while True:
        assert wire.command("rating", of=of) is None
        if wire.scene["rating"]["complete"]:
            return wire.scene["rating"]


def test_the_end_of_a_match_gives_the_rating_and_its_change_and_high_scores_its_history():
    table = finish(gin.play("standard", seed=1))
    first = gin.rating().value
    assert asked(table)["lines"][0]["headline"] == f"Your first rating: {first}"
    table.new_match()
    assert "once it is over" in Wire(table).command("rating", of="match")
    (line,) = asked(finish(table, level="easy"))["lines"]
    now, review = gin.rating(), gin.review(table.record).summaries[0]
    assert line["headline"] == f"Your rating: {now.value}, down {first - now.value}"
    assert line["detail"] == (
        f"You played this match at about {round(now.rows()[-1]['played_at'], -1)}, "
        f"with {review.mistakes} mistakes in {review.decisions} decisions."
    )
    assert [point[0] for point in asked(table, "history")["chart"]["points"]] == [first, now.value]
    assert gin.rating(gin.saved_matches()).rows() == now.rows()


def test_a_match_that_is_not_saved_or_is_a_repeat_says_that_it_does_not_count():
    finish(gin.play(seed=1, rules=SHORT))
    assert "repeats" in asked(finish(gin.play(seed=1, rules=SHORT)))["lines"][0]["detail"]
    unsaved = finish(gin.play(seed=2, rules=SHORT, save=False))
    assert "is not saved" in asked(unsaved)["lines"][0]["detail"]
    assert gin.rating().matches == 1


def test_two_people_each_have_their_own_and_neither_has_yours():
    table = finish(gin.play("person", names=("Ana", "Ben"), seed=1))
    assert [line["headline"] for line in asked(table)["lines"]] == [
        f"{name}'s first rating: {gin.rating(table.record, player=name).value}"
        for name in ("Ana", "Ben")
    ]
    assert gin.rating(player="ben").value == gin.rating(table.record, player="Ben").value
    assert gin.rating().value is None


def test_a_hint_leaves_out_its_move_across_a_resume_and_in_a_file(in_tmp):
    table = gin.play("easy", seed=1, rules=SHORT)
    while table.phase != "discard":
        table.play(gin.bot()(table.view))
    Wire(table).command("hint")
    number = len(table.position.moves) + 1
    table = gin.play()
    Wire(table).answer("Resume")
    finish(table).record.save("match.gin")
    assert gin.load("match.gin").tags["Aided"] == f"1:{number}"
    for found in (gin.rating(), gin.rating("match.gin")):
        assert found.rows()[0]["aided_moves"] == 1


def test_no_move_counts_under_the_coach_even_a_silent_one_or_with_open_hands():
    table = gin.play("easy", seed=1, rules=SHORT, coach=True)
    wire = Wire(table)
    finish(table, lambda move: wire.command("play", move=move), "expert")
    assert "Every move had help" in asked(table)["lines"][0]["detail"]
    table = gin.play("easy", seed=2, rules=SHORT, open_hands=True)
    while not table.match.result:
        table.play(gin.bot()(table.view)) if table.position.turn == 0 else table.step()
    assert gin.rating().moves == gin.rating(table.record).moves == 0


def test_an_older_file_that_says_only_that_there_was_help_counts_for_nothing(home):
    finish(gin.play("easy", seed=1, rules=SHORT))
    (file,) = (home / "matches").glob("*.json")
    stored = json.loads(file.read_text())
    del stored["aided"], stored["opponent_rating"]
    file.write_text(json.dumps(stored))
    assert gin.rating().moves > 0
    file.write_text(json.dumps(stored | {"aids": ["hints"]}))
    assert gin.rating().moves == gin.rating(gin.saved_matches()).moves == 0


def test_each_match_is_judged_once_a_little_at_a_time_and_a_bad_cache_does_no_harm(
    home, monkeypatch
):
    table = [finish(gin.play("easy", seed=seed, rules=SHORT)) for seed in range(4)][-1]
    with monkeypatch.context() as hurried:
        hurried.setattr(ratings, "_SECONDS_OF_READING", 0)
        for judged in (1, 2, 3):
            assert not ratings.rating_history()["complete"]
            assert len(list((home / "ratings").iterdir())) == judged
        assert ratings.rating_history()["complete"]
    value = asked(table, "history")["chart"]["points"][-1][0]
    rating_cache._by_source.clear()
    next((home / "ratings").iterdir()).write_text("{")
    judged, judge = [], sittings.judged_match
    monkeypatch.setattr(sittings, "judged_match", lambda *given: judged.append(1) or judge(*given))
    assert (gin.rating().value, len(judged)) == (value, 1)


def test_the_end_of_a_saved_match_does_not_judge_it_twice(monkeypatch):
    table = finish(gin.play("easy", seed=1, rules=SHORT))
    monkeypatch.setattr(ratings, "judged_match", pytest.fail)
    assert "You made" in asked(table)["lines"][0]["detail"]


def test_the_table_gives_no_exact_number_for_play_that_is_off_the_scale():
    table = finish(gin.play("standard", seed=1), level="random")
    (first,), (history,) = asked(table)["lines"], asked(table, "history")["lines"]
    assert first["headline"] == "Your first rating: 800 or less"
    assert history["headline"] == "Your rating: 800 or less"
    assert "between 800" not in first["detail"] + history["detail"]


def test_adaptive_says_that_it_guesses_if_it_had_no_time_for_every_match(monkeypatch):
    for seed in range(2):
        finish(gin.play("easy", seed=seed, rules=SHORT))
    monkeypatch.setattr(adaptive, "_SECONDS_OF_READING", 0)
    assert "Adaptive guesses" in Wire(gin.play("adaptive")).scene["notice"]
    assert "Adaptive guesses" not in Wire(gin.play("adaptive")).scene["notice"]


def test_a_rated_opponent_is_kept_in_options_resumed_and_explained():
    wire = Wire(table := gin.play())
    assert "from 1000 to" in wire.command("new match", level="900", rules={})
    wire.command("new match", level="1100", rules={})
    table.play(gin.bot()(table.view))
    wire = Wire(resumed := gin.play())
    assert (wire.scene["level"], wire.scene["names"][1]) == ("1100", "Rated 1100")
    wire.answer("Resume")
    for one in (table, resumed):
        while one.phase != "over":
            one.play(gin.bot()(one.view))
    assert resumed.position.moves == table.position.moves
    for number, event in enumerate(resumed.view.history):
        if event.seat == 1:
            assert wire.command("why", event=number) is None
            assert "gives no reasons" not in json.dumps(wire.scene["reasoning"])
    assert gin.review(resumed.record, seat=None).decisions


def test_adaptive_says_its_number_keeps_it_for_the_match_and_picks_again_for_the_next():
    wire = Wire(table := gin.play("adaptive", seed=1))
    assert wire.scene["notice"] == "You have no rating yet, so Adaptive plays this match at 1200."
    assert table.position.deal == gin.play("easy", seed=1).position.deal
    table.play(gin.bot()(table.view))
    (unfinished,) = gin.saved_matches()
    finish(gin.play("easy", seed=2))
    table.play(gin.bot()(table.view))
    assert gin.rating().value != 1200
    assert wire.scene["names"][1] == "Adaptive 1200"

    wire = Wire(table := gin.play())
    wire.command("resume", name=unfinished.name)
    assert (wire.scene["level"], wire.scene["names"][1]) == ("adaptive", "Adaptive 1200")
    finish(table).new_match()
    value = gin.rating().value
    assert wire.scene["notice"] == f"Adaptive plays this match at your rating, {value}."
    assert wire.scene["names"][1] == f"Adaptive {value}"
    wire.command("high scores", page=0)
    assert [row[0] for row in wire.scene["highScores"]["against"]] == ["Adaptive", "Easy"]
