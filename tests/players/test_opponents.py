"""Expert is told who sits opposite, and all that shows its judgement says so."""

import re

import numpy as np
import pytest

import gin_widget as gin
from gin_widget import cli
from gin_widget.explain.analysis import reason_of
from gin_widget.players.expert.evaluation import moves_by_rule
from gin_widget.simulator.encoding import first_move, knowledge_of
from gin_widget.simulator.kernel import knowledge as k
from tests.samples import decisions, on_offer, play_on
from tests.widgets.wire import Wire

AND_EASY = "against a strong player and against Easy. The smaller loss counts."
# It can knock with 9, with half the stock gone.
LATE_KNOCK = gin.situation("789h 2cds JQKs 9c Kd", stock_size=15, discards="Kh Qd Tc Jd 8s 5d")


@pytest.mark.parametrize("level", ["easy", "standard", "greedy"])
def test_the_simulators_level_moves_as_often_as_the_level_itself(level):
    views = [view for view in decisions(6, 1) if view.phase != "layoff"]
    rng, tries, apart = np.random.default_rng(0), 24, []
    for view in views:
        known = np.tile(knowledge_of(view), (tries, 1))
        rows = moves_by_rule(known, np.full(tries, k.OPPONENTS.index(level)), rng)
        copied = [str(first_move(row)).partition(" showing")[0] for row in rows]
        own = [str(gin.bot(level, seed)(view)) for seed in range(tries)]
        if len({*own, *copied}) > 1 and not own[0].startswith("knock"):
            apart.append(copied.count(own[0]) - own[1:].count(own[0]) * tries / (tries - 1))
            assert len(set(own)) > 1 or level == "easy"
        assert {move.split()[0] for move in copied} == {move.split()[0] for move in own}
    assert len(apart) > 3
    assert abs(np.mean(apart)) < 0.1 * tries


def undercut_chance(opponent, **options):
    analysis = gin.analyse(LATE_KNOCK, opponent=opponent, **options)
    return analysis.candidate("knock Kd").parts["they undercut"].chance


def test_one_who_knocks_at_once_and_has_not_is_less_likely_to_undercut():
    for level in ("easy", "standard", "greedy"):
        assert undercut_chance(level) < undercut_chance("expert") - 0.1


def test_rollouts_seat_the_opponent_that_was_named():
    view = gin.deal(dealer=1, seed=1).view(0)
    easy, expert = (
        gin.analyse(view, 100, opponent=one, to_the_end=True).candidates[0]
        for one in ("easy", "expert")
    )
    assert easy.interval[0] > expert.interval[1]


def test_a_told_bot_plays_and_explains_by_the_same_judgement():
    told, differing = gin.bot("expert", opponent=" Easy"), 0
    for view in decisions(4, 2):
        analysis = gin.analyse(view, opponent="easy")
        as_advice = reason_of(told, view).in_voice("you").text
        assert (told(view), as_advice) == (analysis.best, analysis.reason)
        differing += told(view) != gin.bot("expert")(view)
    assert differing


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: gin.analyse(LATE_KNOCK, opponent="hard"), 'must be "expert", "easy"'),
        (lambda: gin.bot("easy", opponent="easy"), "Only Expert can be told"),
        (lambda: gin.analyse(LATE_KNOCK, "easy"), 'not "easy"'),
        (lambda: gin.review(on_offer(), "easy"), 'not "easy"'),
        (lambda: gin.analyse(LATE_KNOCK, to_the_end=True), "Ask for some"),
        (lambda: gin.review(on_offer(), opponent=3), "not 3"),
        (lambda: gin.review(on_offer(), opponent={"Zoë": "easy"}), "Zoë.* did not play"),
        (
            lambda: gin.review(on_offer(), opponent={0: "easy"}),
            "of South's moves, so opponent= must give North's",
        ),
    ],
)
def test_an_opponent_that_is_not_known_is_refused(call, cause):
    with pytest.raises(gin.GinError, match=cause):
        call()


def test_a_saved_match_is_reviewed_against_the_level_that_sat_there(tmp_path, capsys):
    play_on(gin.play("easy", seed=7, seat=1), 30)
    (saved,) = gin.saved_matches()
    review = gin.review(saved)
    assert (review.opponents, review.notes) == ({1: "easy"}, [f"Moves are judged {AND_EASY}"])
    assert review.rows() == gin.review(saved.record, opponent="easy").rows()
    assert review.rows() != gin.review(saved.record, opponent="expert").rows()
    assert saved.loss == pytest.approx(sum(one.loss for one in review.decisions))
    assert AND_EASY in review.to_html()
    assert "They play like Easy." in str(gin.Exercise(review.decisions[0])._scene)
    saved.record.save(tmp_path / "match.gin")
    cli.main(["review", str(tmp_path / "match.gin"), "--seat", "north", "--opponent", "greedy"])
    assert "and against Greedy." in capsys.readouterr().out


@pytest.mark.parametrize("levels", [("easy", "standard"), ("expert", "greedy")])
def test_two_peoples_levels_are_estimated_or_told(levels):
    record = gin.arena(*levels, matches=1, seed=1, rules=gin.Rules(target=150), keep=True).records[
        0
    ]
    record.tags.update(South="Ana", North="Ben")
    review = gin.review(record, seat=None)
    assert review.opponents == {0: levels[1], 1: levels[0]}
    assert review.notes[0] == (
        f"Ana's moves are judged against a strong player and against {levels[1].title()}, "
        "the level that the other player is most like. The smaller loss counts."
    )
    told = gin.review(record, seat=None, opponent={"ben": "expert"})
    assert told.opponents == told.as_it_stands().opponents == {0: "expert", 1: levels[0]}


def test_a_few_moves_are_too_few_to_go_by():
    review = gin.review(on_offer().play("pass").play("pass"))
    assert review.opponents == {0: "expert"}
    assert review.notes == ["Moves are judged against a strong player."]


def test_what_holds_for_both_players_is_said_once():
    review = gin.review(on_offer().play("pass").play("pass"), seat=None, opponent="easy")
    assert review.notes == [f"Moves are judged {AND_EASY}"]


def two_people(first, second):
    record = gin.arena(first, second, matches=1, seed=1, keep=True).records[0]
    record.tags.update(South="Ana", North="Ben")
    return record


def test_one_who_waits_for_gin_is_not_taken_for_one_who_knocks_at_once():
    record = two_people("easy", gin.bot("standard", knock_at=0))
    assert gin.review(record).opponents == {0: "expert"}


def test_a_rated_opponent_is_taken_to_be_strong_as_it_is_by_the_coach():
    record = two_people("easy", "standard")
    assert gin.review(record).opponents == {0: "standard"}
    record.tags["North"] = "Rated 1400"
    assert gin.review(record).opponents == {0: "expert"}


def test_the_command_is_told_of_one_player(tmp_path, capsys):
    two_people("standard", "easy").save(path := tmp_path / "club.gin")
    cli.main(["review", str(path), "--opponent", "ben=greedy"])
    printed = capsys.readouterr().out
    assert re.search("Ana's .* against Greedy. .*\nBen's .* against Standard, the level", printed)


def test_annotating_again_takes_back_what_was_said_against_another_opponent():
    def notes(record):
        return [(node.mark, node.expert_note) for node in record.mainline]

    again, once = two_people("standard", "easy"), two_people("standard", "easy")
    first = gin.review(again, opponent="easy")
    first.annotate()
    assert any("Against Easy" in one.node.expert_note for one in first.mistakes)
    edited = first.mistakes[0].node
    edited.comment = "I agree."
    expected = notes(gin.review(once, opponent="expert").annotate())
    assert notes(again) != expected
    assert notes(gin.review(again, opponent="expert").annotate()) == expected
    assert edited.comment == "I agree."


def test_a_told_expert_has_a_name_of_its_own():
    (record,) = gin.arena(gin.bot("expert", opponent="easy"), "easy", 1, keep=True).records
    assert (record.names, gin.review(record).mistakes) == (("Told Expert", "Easy"), [])


def test_a_bot_named_after_a_level_is_that_level_to_hints_and_reviews_alike():
    def greedy(view):
        return gin.bot("greedy")(view)

    wire = Wire(gin.play(greedy, start=on_offer()))
    wire.command("play", move="take")
    assert wire.widget._controller.live.seats.facing(0) == "greedy"
    assert gin.review(wire.widget.record).opponents == {0: "greedy"}


def test_with_no_history_the_other_hand_is_as_good_as_it_usually_is_by_then():
    typed, true = [], []
    for seed in range(120):
        position = gin.deal(seed=seed)
        while position.phase in ("offer", "draw", "discard"):
            view = position.view(position.turn)
            if view.phase == "draw" and view.stock_size == 16:
                bare = gin.analyse(gin.situation(view.hand, upcard=view.upcard, stock_size=16))
                assert sum(bare.beliefs.values()) == pytest.approx(10, abs=1e-3)
                typed += [hand.deadwood for hand in bare.sample_hands(4)]
                true.append(position.hands[1 - view.seat].deadwood)
            position = position.play(gin.bot("expert")(view))
    assert np.mean(typed) == pytest.approx(np.mean(true), abs=4)


def test_in_a_study_the_computer_plays_what_it_advises_and_not_the_tip():
    record = two_people("standard", "easy")
    node = next(
        node
        for node in record.mainline
        if node.seat == 0
        and gin.analyse(node.view, opponent="easy").best != gin.bot("expert")(node.view)
    )
    wire = Wire(gin.Study(record))
    wire.widget.node = node.parent
    wire.command("computer plays", toTheEnd=False)
    played = next(one for one in wire.widget.node.path if one.parent is node.parent)
    assert played.move == gin.analyse(node.view).best


def test_a_review_speaks_of_your_moves_when_a_player_is_called_you():
    record = gin.Record(on_offer().play("pass"))
    record.tags.update(South="You", North="Easy")
    assert gin.review(record, seat=None).notes[0].startswith("Your moves are judged")
