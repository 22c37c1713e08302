"""The coach for the long run: habits, and the drills on them."""

import json
from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest

import gin_widget as gin
from gin_widget.coaching import drills, leaks
from gin_widget.coaching.summaries import cost_in_words
from gin_widget.live.table import high_scores
from gin_widget.storage.review_cache import Judged
from tests.coaching.planted import EXPERT, PLANTED, match_of, passes
from tests.samples import drawn
from tests.widgets.wire import Wire


def records_of(player, count, first=0):
    return [gin.Record(match_of(player, f"habit {seed}")) for seed in range(first, first + count)]


@pytest.fixture(scope="module")
def passing():
    return records_of(passes, 4)


@pytest.mark.parametrize("habit", PLANTED)
@pytest.mark.slow
def test_a_planted_habit_comes_first_with_the_players_own_hands(habit):
    matches = 14 if "dead" in habit else 6  # that habit has less than one chance in a match
    leak = gin.progress(records_of(PLANTED[habit], matches)).leaks[0]
    assert leak.habit == habit
    losses = [round(example.loss, 2) for example in leak.examples]
    assert losses == sorted(losses, reverse=True)
    assert {one.principle for one in leak.examples} == {leak.principle}


def test_letting_early_knocks_go_by_is_found_to_be_a_habit():
    # Whole matches offer one only now and then, so these hands begin with it.
    knocks = (drawn("456c JQKh As 2d 3h 4s", card) for card in gin.Hand("Kcd Qcd Jcd Tc"))
    waits = [gin.Record(one.play(gin.bot("expert", knock_at=0)(one.view(0)))) for one in knocks]
    assert [leak.habit for leak in gin.progress(waits).leaks] == ["waits too long to knock"]


def test_expert_shows_none_and_one_blunder_is_no_habit():
    assert gin.progress(records_of(EXPERT, 3)).leaks == []
    once = gin.deal(hands=("78h 2cds Kc Qd 4s 5c Ad", None), upcard="9h", dealer=1).play("pass")
    assert gin.review(once).mistakes[0].loss > 10
    assert (
        repr(gin.progress([gin.Record(once)] * 9))
        == "Over 1 match, there is no evidence of a costly habit."
    )


@pytest.mark.slow
def test_a_habit_that_is_dropped_is_getting_better(passing):
    mended = records_of(EXPERT, 4, first=4)
    leak = gin.progress(passing + mended).leaks[0]
    assert (leak.trend, gin.progress(mended + passing).leaks[0].trend) == ("better", "worse")
    assert leak.loss_per_match == pytest.approx(gin.progress(passing).leaks[0].loss_per_match / 2)
    assert gin.progress(passing[:3]).leaks[0].trend is None


@pytest.mark.parametrize(
    ("by_match", "trend", "words"),
    [
        ([0, 10.2, 1, 52.2], None, "varies too much from match to match to show a trend yet."),
        ([4, 6, 7, 4], "steady", "about as much lately as it did earlier."),
        ([5, 5, 5.1, 5.1], "steady", "about as much lately as it did earlier."),
        ([4, 6, 25, 27], "worse", "worse: 5.0 points a match earlier, and 26.0 lately."),
    ],
)
def test_a_trend_never_sets_figures_beside_words_that_deny_them(by_match, trend, words):
    leak = gin.Leak(gin.principles()[0], 9, by_match, [])
    assert (leak.trend, cost_in_words(leak).endswith(words)) == (trend, True)


def test_a_player_is_found_by_name_in_either_seat(passing):
    records = [gin.loads(record.dumps()) for record in passing]
    for record in records:
        record.tags.update(South="Zoë Smith", North="Li")
    assert gin.progress(records, player=" zoë  smith").leaks[0].habit == "passes useful upcards"
    assert gin.progress(records, player="Li").rows() != gin.progress(records).rows()
    with pytest.raises(gin.GinError, match="The players are Li and Zoë Smith"):
        gin.progress(records, player="Sam")


def test_a_match_is_judged_once_until_it_changes(passing, monkeypatch, home):
    before, judged = gin.progress(passing).rows(), []
    monkeypatch.setattr(leaks, "_slips_in", lambda match: judged.append(match) or Judged(1, []))
    assert (gin.progress(passing).rows(), judged) == (before, [])
    shorter = gin.loads(passing[0].dumps())
    shorter.mainline[-1].delete()
    gin.progress([shorter])
    assert len(judged) == 1
    (home / "slips.json").write_text("[]", encoding="utf-8")
    with pytest.warns(UserWarning, match="cannot be read"):
        gin.progress(passing)
    assert len(judged) == 5


def test_high_scores_reads_my_saved_matches_a_few_at_a_time_and_opens_an_example(monkeypatch):
    for seed in range(2):
        table = gin.play("standard", seed=seed)
        while not table.match.result:
            table.next_round() if table.phase == "over" else table.play(passes(table.view))
    wire = Wire(table)
    with monkeypatch.context() as patch:
        patch.setattr(high_scores, "_SECONDS_OF_READING", 0)
        wire.command("habits")
        assert wire.scene["habits"]["unread"] == 2
    assert gin.progress().matches == 2
    wire.command("habits")
    leak = wire.scene["habits"]["leaks"][0]
    assert (wire.scene["habits"]["unread"], leak["habit"]) == (0, "Take what melds")
    name, hand, number, _ = leak["examples"][0]
    assert wire.command("example", name=name, round=hand, number=number) is None
    assert wire.scene["reasoning"]["pages"][0]["text"].startswith("Taking")


@pytest.fixture
def days(monkeypatch):
    """Moves the clock to so many days from the start."""
    start = datetime(2030, 1, 1, 12, tzinfo=UTC)

    def go(count):
        monkeypatch.setattr(drills, "now", lambda: start + timedelta(days=count))

    go(0)
    return go


def sit(quiz, right=True):
    """Returns the views that it asked about."""
    views = []
    while True:
        question = quiz._attempt.question
        views.append(question.view)
        wrong = next(move for move in question.view.legal_moves if move != question.answer)
        assert quiz.answer(question.answer if right else wrong) == right
        if quiz.finished:
            return views
        quiz.next()


def ranks(view):
    return sorted(card.rank for card in view.hand)


def test_drills_are_my_own_mistakes_in_other_suits_and_a_fresh_puzzle(passing, days):
    progress = gin.progress(passing)
    views = sit(progress.drills())
    mine = [example.view for example in progress.leaks[0].examples[:2]]
    assert len(views) == 3
    for view in mine:
        (twin,) = (one for one in views if ranks(one) == ranks(view))
        assert twin.hand != view.hand
        assert gin.analyse(twin).candidates[0].value == pytest.approx(
            gin.analyse(view).candidates[0].value, abs=0.1
        )
    assert {gin.analyse(view).best.kind for view in views} == {"take"}


def test_a_drill_returns_soon_if_it_is_missed_and_ever_later_if_it_is_known(passing, days):
    first = sit(gin.progress(passing).drills(), right=False)
    empty = gin.progress(passing).drills()
    assert (isinstance(empty, gin.Quiz), empty.finished, empty.rows()) == (True, True, [])
    assert empty._scene["prompt"] == "Nothing is due until tomorrow."
    assert "<li>" not in empty.to_html()
    with pytest.raises(gin.GinError, match="has no questions"):
        empty.answer("take")
    mended, due = gin.progress(records_of(EXPERT, 1)), []
    for day in range(1, 40):
        days(day)
        if (quiz := mended.drills()).finished:
            continue
        again = sit(quiz)
        due.append(day)
        assert sorted(map(ranks, again)) == sorted(map(ranks, first))
        assert not {view.hand for view in again} & {view.hand for view in first}
    gaps = [later - earlier for earlier, later in pairwise([0, *due])]
    assert (gaps[0], gaps) == (1, sorted({*gaps}))
    assert len(gaps) >= 3


def test_matches_that_were_barely_begun_hide_no_habit(passing):
    begun = [gin.Record(gin.Match(seed=seed).play("pass")) for seed in range(40)]
    alone, diluted = (gin.progress(records).leaks[0] for records in (passing, passing + begun))
    assert diluted.loss_per_match > 0.9 * alone.loss_per_match


def test_with_nowhere_to_write_it_still_finishes_and_drills(passing, home, monkeypatch):
    home.write_text("a file where the folder should be", encoding="utf-8")
    quiz = gin.progress(passing).drills()
    monkeypatch.delattr(leaks, "_slips_in")
    assert gin.progress(passing).leaks
    quiz.answer("take")
    assert "could not be saved" in quiz._scene["notice"]


@pytest.mark.parametrize(
    "damage", [{"code": "gin1x"}, {"due": ""}, {"last_review": "2030-01-01T00:00Z"}]
)
def test_a_damaged_schedule_is_set_aside(passing, home, days, damage):
    gin.progress(passing).drills()
    (path,) = (home / "drills").iterdir()
    stored = json.loads(path.read_bytes())
    stored["drills"][0] |= damage
    path.write_text(json.dumps(stored), encoding="utf-8")
    with pytest.warns(UserWarning, match="cannot be read"):
        assert gin.progress(passing).drills()._scene["quiz"]["total"] == 3
