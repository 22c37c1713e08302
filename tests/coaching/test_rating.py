from functools import cache

import pytest

import gin_widget as gin
from gin_widget.cli.commands import main
from gin_widget.coaching.rating import history
from gin_widget.engine.scoring.scoreboard import Line
from gin_widget.players.expert import tallies
from gin_widget.players.rating_scale import LOWEST, shipped_scale
from gin_widget.records.aided_moves import as_text, places_in
from gin_widget.records.score_pad import insert_line
from tests.widgets.test_entering import delivered
from tests.widgets.wire import Wire


@cache
def _match(level, seed):
    match, bots = gin.Match(seed=seed), (gin.bot(level), gin.bot("greedy"))
    while not match.result:
        turn = match.position.turn
        match = (
            match.next_round()
            if turn is None
            else match.play(bots[turn](match.position.view(turn)))
        )
    return gin.Record(match).dumps()


def record(level="standard", seed=0, **tags):
    found = gin.loads(_match(level, seed))
    found.tags.update({"South": "Ana", "North": "Ben"} | tags)
    return found


def test_the_levels_come_out_in_order_with_their_ratings_inside_the_intervals():
    found = {
        level: gin.rating([record(level, seed) for seed in range(3)], player="ana")
        for level in shipped_scale().levels
    }
    assert found["easy"].value < found["standard"].value < found["expert"].value
    for level, value in shipped_scale().levels.items():
        assert found[level].low <= value <= found[level].high <= 1700
    assert "Ana's rating is" in repr(found["easy"])
    assert "fitted on programs" in repr(found["easy"])


def test_more_matches_narrow_the_interval_and_rows_give_each_step():
    found = gin.rating([record(seed=seed, Date=f"2026-01-0{3 - seed}") for seed in range(3)])
    first, _, last = found.rows()
    assert (first["date"], first["opponent"]) == ("2026-01-01", "Ben")
    assert first["rating"] == first["played_at"] == gin.rating(record(seed=2)).value
    assert (last["rating"], last["low"], last["high"]) == (found.value, found.low, found.high)
    assert last["high"] - last["low"] < first["high"] - first["low"]


def test_it_follows_a_player_who_improves(monkeypatch):
    monkeypatch.setattr(history, "HALF_LIFE", 100)
    weak, strong = ([record(level, seed) for seed in range(3)] for level in ("easy", "expert"))
    assert gin.rating(weak + strong).value > 1550 > 1350 > gin.rating(strong + weak).value


def test_it_claims_to_go_by_no_more_matches_than_it_remembers(monkeypatch):
    matches = [record(seed=seed) for seed in range(3)]
    used = gin.rating(matches[1:]).moves
    monkeypatch.setattr(history, "MEMORY", used)
    assert f"on {used} moves in the last 2 of 3 matches" in repr(gin.rating(matches))


def test_copies_and_earlier_saves_of_a_match_count_once():
    whole, part = record(), record()
    part.rounds[-1].delete()
    once, again = gin.rating(whole), gin.rating([whole, record(), part])
    assert (again.value, again.low, again.moves, again.matches) == (
        (once.value, once.low, once.moves, 1)
    )


def test_too_little_play_gives_no_number_and_says_why():
    nothing = gin.rating()
    assert (nothing.value, nothing.low, nothing.high, nothing.rows()) == (None, None, None, [])
    assert "needs 30 moves" in nothing._repr_mimebundle_()["text/html"]
    in_play = gin.rating(gin.deal(dealer=1, seed=7).play("pass"))
    assert (in_play.value, in_play.moves) == (None, 0)


def test_play_at_random_is_off_the_bottom_of_the_scale():
    found = gin.rating([record("random", seed) for seed in range(2)])
    assert found.value == LOWEST
    assert "or less" in found.summary


def test_files_a_folder_and_the_command_line_agree(in_tmp, capsys):
    for seed in range(2):
        record(seed=seed, South="<b>$Ana$").save(f"{seed}.gin")
    found = gin.rating(".", player="<b>$ana$")
    assert found.value == gin.rating(["0.gin", "1.gin"]).value
    assert "<b>" not in found._repr_mimebundle_()["text/html"]
    assert main(["rating", ".", "--player", "Ben"]) == 0
    assert f"Ben's rating is {gin.rating('.', player='Ben').value}" in capsys.readouterr().out


def test_it_never_blends_two_people_or_guesses_a_name():
    with pytest.raises(gin.GinError, match=r"Say whom to rate.*Ana and Ben"):
        gin.rating([record(), record(seed=1, South="Ben", North="Ana")])
    with pytest.raises(gin.GinError, match='"Cy" did not play'):
        gin.rating(record(), player="Cy")
    with pytest.raises(gin.GinError, match='No saved match has a player called "Cy"'):
        gin.rating(player="Cy")


def test_a_missing_name_is_asked_for_in_the_callers_own_terms(in_tmp, capsys):
    gin.save_all([record(), record(seed=1, South="Ben", North="Ana")], "club.gin")
    for argument in ("club.gin", "Ana"):
        assert main(["rating", argument]) == 1
        assert "with --player." in capsys.readouterr().err
    for call in (gin.rating, gin.progress):
        with pytest.raises(FileNotFoundError, match="If that is a name, give it with player="):
            call("Ana")


def test_the_aided_tag_leaves_moves_out():
    places = {(1, 3), (1, 4), (1, 9), (4, 1)}
    assert as_text(places) == "1:3-4,9 4:1"
    assert places_in(as_text({(2, 2900)})) == {(2, 2900)}
    assert places_in("1: 3 – 4, 9  4:1") == places
    everything, some = gin.rating(record()), gin.rating(record(aided="1:1-99"))
    assert 0 < some.moves < everything.moves
    assert f"{everything.moves - some.moves} moves do not count" in repr(some)
    assert gin.rating(record(Aided="All")).moves == 0
    with pytest.raises(gin.GinError, match='cannot have "yes"'):
        gin.rating(record(Aided="yes"))


def test_the_aided_tag_follows_its_hands_when_one_is_deleted_inserted_or_copied_out():
    match = record(Aided="1:2 3:1-99")
    study = Wire(gin.Study(match))
    study.widget._controller.show(match.rounds[2])
    assert gin.loads(delivered(study, "copy", what="hand")).tags["Aided"] == "1:1-99"
    match.rounds[0].delete()
    assert match.tags["Aided"] == "2:1-99"
    insert_line(match, 1, Line(0, 1, "knock"))
    assert match.tags["Aided"] == "3:1-99"
    match.rounds[2].delete()
    assert "Aided" not in match.tags
    for _ in range(3):
        match.undo()
    assert match.tags["Aided"] == "1:2 3:1-99"
    typed = record(Aided="yes")
    typed.rounds[0].delete()
    assert typed.tags["Aided"] == "yes"


@pytest.mark.parametrize("rules", [gin.Rules(), gin.Rules.named("oklahoma")])
def test_it_takes_each_move_to_lose_what_a_review_does_against_a_strong_player(rules, monkeypatch):
    position, bot = gin.deal(seed=2, rules=rules, score=(80, 40)), gin.bot("random")
    while not position.outcome:
        position = position.play(bot(position.view(position.turn)))
    losses, tallied = [], tallies.tallied

    def noting(choices, rows, doubled):
        losses.extend(choices.loss(rows))
        return tallied(choices, rows, doubled)

    monkeypatch.setattr(tallies, "tallied", noting)
    gin.rating(position)
    judged = [one for one in gin.review(position).decisions if one.topic != "layoff"]
    assert max(losses) > 2
    assert losses == pytest.approx([one.verdict.strong_loss for one in judged], abs=0.01)
