import json
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from distributed import Client

import gin_widget as gin
from gin_widget.research import workers
from gin_widget.research.arena_matches import Played
from gin_widget.research.ratings import ratings

SHORT = gin.Rules(target=20)
BOTS = {"standard": "standard", "easy": "easy", "random": "random"}


def league(bots=BOTS, matches=12, **options):
    return gin.league(bots, matches, **{"rules": SHORT, "workers": 1} | options)


@pytest.fixture(scope="module")
def whole():
    return league()


@pytest.fixture
def jobs_played(monkeypatch):
    """The matches that the league has begun so far. The 21st is interrupted."""
    jobs, play = [], workers.play_matches

    def counted(duel, numbers):
        jobs.append((duel.names, numbers))
        if len(jobs) == 21:
            raise KeyboardInterrupt
        return play(duel, numbers)

    monkeypatch.setattr(workers, "play_matches", counted)
    return jobs


def test_the_cross_table_is_what_arenas_find(whole):
    assert [list(row) for row in whole.rows()] == [["name", "rating", "low", "high"]] * 3
    assert all(row["low"] < row["rating"] < row["high"] for row in whole.rows())
    assert whole.rows()[-1]["name"] == "random"
    assert len(whole.cross_table()) == 6
    for row in whole.cross_table()[::2]:
        arena = gin.arena(row["name"], row["opponent"], 12, rules=SHORT, workers=1)
        assert row["win_rate"] == pytest.approx(arena.win_rate)
        assert row["points_per_round"] == pytest.approx(arena.points_per_round)


def test_ratings_and_their_intervals_recover_known_strengths():
    rng, true, covered = np.random.default_rng(0), {"a": 100, "b": 0, "c": -150}, []

    def played(first, second):
        chance = 1 / (1 + 10 ** ((true[second] - true[first]) / 400))
        wins = (rng.random(200) < chance).tolist()
        return [Played(n, f"{n // 2}", 0, float(wins[n]), 0, 0, 0, 0, 1) for n in range(200)]

    for _ in range(30):
        found = ratings({pair: played(*pair) for pair in (("a", "b"), ("a", "c"), ("b", "c"))})
        centre = np.mean([one.rating for one in found]) - np.mean(list(true.values()))
        covered += [one.low < true[one.name] + centre < one.high for one in found]
        assert all(30 < one.high - one.low < 65 for one in found)
    assert np.mean(covered) > 0.87


def test_any_executor_gives_the_same_table(whole):
    with ThreadPoolExecutor(2) as threads:
        assert league(executor=threads).rows() == whole.rows()
    local = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": None}
    with Client(n_workers=1, processes=False, **local) as client:
        assert league(executor=client.get_executor()).rows() == whole.rows()
    own = BOTS | {"easy": lambda view: gin.bot("easy")(view)}
    assert league(own, workers=2).rows() == whole.rows()


def test_an_interrupted_league_resumes(whole, jobs_played):
    cut = league()
    assert (cut.finished, cut.matches) == (False, 20)
    assert "Stopped after 20 of 36" in repr(cut)
    assert cut.resume().rows() == cut.rows() == whole.rows()
    assert len(jobs_played) == 36 + 1


def test_a_checkpoint_goes_on_another_day_and_takes_a_newcomer(whole, jobs_played, tmp_path):
    file = tmp_path / "league.json"
    assert not league(checkpoint=file).finished
    assert league(checkpoint=file).rows() == whole.rows()
    assert len(jobs_played) == 36 + 1
    league(["easy", "greedy"], checkpoint=file)
    jobs_played[:] = [None] * 21
    league(BOTS | {"greedy": "greedy"}, checkpoint=file)
    assert all("greedy" in names for names, _ in jobs_played[21:])
    assert league(matches=4, checkpoint=file).rows() == league(matches=4).rows()
    assert league(checkpoint=file).rows() == whole.rows()


def test_a_bot_that_was_edited_plays_its_matches_again(tmp_path):
    file = tmp_path / "league.json"
    first = league({"mine": "random", "easy": "easy"}, checkpoint=file)
    stored = file.read_text()
    with pytest.raises(gin.GinError, match="mine raised Attr"), pytest.warns(match="has changed"):
        league({"mine": lambda view: view.hnad, "easy": "easy"}, checkpoint=file)
    assert file.read_text() == stored
    edited = {"mine": "standard", "easy": "easy"}
    with pytest.warns(UserWarning, match="no longer plays as in the checkpoint"):
        assert league(edited, checkpoint=file).rows() == league(edited).rows()
    stored = file.read_text()
    assert league({"mine": "random", "easy": "easy"}, checkpoint=file).rows() == first.rows()
    assert (file.read_text(), len(json.loads(stored)["pairings"])) == (stored, 2)


def test_two_bots_that_never_knock_draw():
    never = dict.fromkeys(
        "ab", lambda view: "draw" if "draw" in view.legal_moves else view.legal_moves[0]
    )
    assert [row["win_rate"] for row in league(never, 2).cross_table()] == [0.5, 0.5]


def test_a_file_that_is_not_this_leagues_is_left_alone(tmp_path):
    file = tmp_path / "league.json"
    league(matches=2, checkpoint=file)
    good = file.read_text()
    cases = {
        good: "seed=0 and these rules: to 20",
        good[:90]: "damaged",
        "my notes": "cannot be read as a league's checkpoint",
        json.dumps(json.loads(good) | {"format": 3}): "newer",
    }
    for text, cause in cases.items():
        file.write_text(text)
        with pytest.raises(gin.GinError, match=cause):
            league(seed=1, checkpoint=file)
        assert file.read_text() == text


@pytest.mark.parametrize(
    ("bots", "cause"),
    [
        ("easy", "as a dictionary"),
        (["easy"], "two bots or more"),
        (["easy", "Easy"], "Two bots are"),
        ({"mine": Played, "easy": "easy"}, "mine: A bot is a level"),
    ],
)
def test_a_senseless_league_is_refused(bots, cause):
    with pytest.raises(gin.GinError, match=cause):
        league(bots)


def test_a_failure_names_the_entrant_and_names_stay_text():
    with pytest.raises(gin.GinError, match=r"^my bot made an illegal move"):
        league({"my bot": lambda _: "draw", "easy": "easy"})
    html = league({"<b>$x$": "easy", "other": "greedy"}, 2)._repr_html_()
    assert "<b>" not in html
    assert html.count("&lt;b&gt;") >= 3
