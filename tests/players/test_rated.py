import pickle

import numpy as np
import pytest

import gin_widget as gin
from gin_widget.cli.commands import main
from gin_widget.coaching.opponents import opposite
from gin_widget.players.expert.tallies import MISTAKES, TALLY_VERSION
from gin_widget.players.expert.version import expert_version
from gin_widget.players.rating_scale import shipped_scale

TOP = shipped_scale().top


@pytest.fixture(scope="module")
def weak_moves():
    """The views and moves of the weakest rated player, over ten hands."""
    bot, found = gin.bot(1000, seed=3), []
    for seed in range(10):
        position = gin.deal(seed=seed)
        while not position.outcome:
            view = position.view(position.turn)
            found.append((view, move := bot(view)))
            position = position.play(move)
    return [(view, move, gin.analyse(view)) for view, move in found]


def test_the_scale_was_fitted_to_these_weights():
    scale = shipped_scale()
    assert (scale.expert, scale.tally) == (expert_version(), TALLY_VERSION), "Run `make rating`."
    assert list(scale.weights) == list(MISTAKES)
    assert scale.levels["standard"] == 1500
    assert min(scale.weights.values()) >= 0  # so a worse move never raises a rating
    blurs = [scale.blur_for(rating) for rating in range(1000, TOP + 1, 10)]
    assert blurs == sorted(set(blurs), reverse=True)
    assert blurs[-1] == 0


@pytest.mark.parametrize(
    "given",
    [1400, 1400.0, 1399.7, "1400", " 1400 ", "1,400", "1400.0", "Rated 1400", np.int64(1400)],
)
def test_a_rating_may_be_any_number_or_its_text(given):
    assert gin.bot(given) == gin.bot(1400)
    assert gin.bot(given).rating == 1400


@pytest.mark.parametrize("given", [999, TOP + 1, "2400", -1400, 0, 7, float("nan"), 10**400])
def test_a_rating_out_of_range_is_refused_with_the_range(given):
    for make in (gin.bot, gin.play, lambda one: gin.arena(one, "easy")):
        with pytest.raises(gin.GinError, match=f"from 1000 to {TOP}, not"):
            make(given)


def test_other_wrong_levels_say_what_would_do():
    with pytest.raises(gin.GinError, match="or a rating like 1400"):
        gin.bot(True)
    with pytest.raises(gin.GinError, match="give a number"):
        gin.bot("adaptive")
    with pytest.raises(gin.GinError, match="Rated 1400 plays the same way"):
        gin.bot(1400, opponent="easy")


def test_it_depends_only_on_the_view_and_the_seed(weak_moves):
    same, other = pickle.loads(pickle.dumps(gin.bot(1000, seed=3))), gin.bot(1000, seed=4)
    assert all(same(view.code) == move for view, move, _ in weak_moves[::-3])
    assert any(other(view) != move for view, move, _ in weak_moves)


def test_it_slips_often_but_never_breaks_a_meld_or_misses_gin_by_mistake(weak_moves):
    slips = [(view, move, found) for view, move, found in weak_moves if move != found.best]
    assert len(slips) > len(weak_moves) / 5
    for view, move, found in slips:
        assert not found.candidates[0].plan.knocks
        assert move.card is None or move.card in view.hand.layouts()[0].unmatched


def test_the_higher_its_rating_the_less_it_gives_away_and_at_the_top_it_is_expert(weak_moves):
    def lost(rating):
        bot = gin.bot(rating)
        return sum(
            found.candidates[0].value - found.candidate(bot(view)).value
            for view, _, found in weak_moves[::2]
        )

    assert lost(1000) > lost(1350) > lost(1600) > lost(TOP) == 0


def test_its_reason_owns_up_to_each_slip_and_to_nothing_else(weak_moves):
    bot, kinds = gin.bot(1000, seed=3), set()
    for view, move, found in weak_moves[::2]:
        reason = gin.why(view, bot)
        if move == found.best:
            assert reason == gin.why(view, "expert")
            continue
        kinds.add(move.kind)
        gap = found.candidates[0].value - found.candidate(move).value
        assert (f"better, by about {gap:.1f} points" if gap >= 0.5 else "about as good") in reason
        assert str(move.card or "") in reason.partition(".")[0]
    assert kinds >= {"discard", "draw"}
    assert gin.why(view, 1400) == gin.why(view, gin.bot(1400))


def test_it_plays_in_an_arena_a_league_and_from_the_command_line(capsys):
    short = gin.Rules(target=1)
    result = gin.arena(1400, "adaptive", 2, rules=short, workers=1)
    assert result.names == ("Rated 1400", "Adaptive 1200")
    league = gin.league([1100, "1500", "adaptive"], 2, rules=short, workers=1)
    assert all(name in repr(league) for name in ("Rated 1100", "Rated 1500", "Adaptive 1200"))
    assert main(["arena", "1400", "easy", "--matches=2", "--workers=1", "--target=1"]) == 0
    assert "Rated 1400" in capsys.readouterr().out


def test_a_review_takes_it_for_a_strong_player_even_where_twins_are_numbered():
    record = gin.arena(1000, 1000, 2, rules=gin.Rules(target=1), workers=1, keep=True).records[0]
    watched = gin.watch(1000, 1000).record
    assert {opposite(one, 0) for one in (record, watched)} == {("expert", "named")}
