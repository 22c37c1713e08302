"""Hints, the coach, reviews, habits, exercises, the guide and the lessons all use one loss."""

import re

import pytest

import gin_widget as gin
from gin_widget.coaching import guide
from gin_widget.coaching.verdict import BLUNDER, MISTAKE, judge_move
from gin_widget.engine.text.moves import read_move
from tests.coaching.planted import match_of
from tests.samples import finished_match
from tests.widgets.wire import Wire

LEVELS = ("easy", "standard", "greedy", "expert")


def record_of(player, level, seed=1, rules=None):
    record = gin.Record(finished_match(gin.Match(rules, seed), [player, gin.bot(level)]))
    record.tags.update(South="Ana", North=level.title())
    return record


def gap(view, move, level):
    analysis = gin.analyse(view, opponent=level)
    return analysis.candidates[0].value - analysis.candidate(move).value


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("is_told", [False, True])
def test_experts_own_play_loses_nothing_and_has_no_habit(level, is_told):
    record = record_of(gin.bot("expert", opponent=level if is_told else "expert"), level)
    review = gin.review(record)
    assert len(review.decisions) > 20
    assert {one.loss for one in review.decisions} == {0}
    assert gin.progress([record]).leaks == []


@pytest.fixture(scope="module")
def against_easy():
    return gin.review(record_of(gin.bot("standard"), "easy", seed=2))


def test_a_loss_is_the_smaller_of_two_and_the_best_move_is_a_strong_players(against_easy):
    smaller = set()
    for one in against_easy.decisions:
        strong, weak = (gap(one.view, one.move, level) for level in ("expert", "easy"))
        assert one.loss == pytest.approx(min(strong, weak))
        assert gap(one.view, one.best, "expert") == 0
        smaller |= {strong < weak} if abs(strong - weak) > 1 else set()
    assert smaller == {True, False}


def test_a_reason_gives_the_loss_that_is_counted(against_easy):
    eased = [one for one in against_easy.decisions if one.verdict.strong_loss > one.loss + 1]
    assert eased
    for one in eased:
        cost = f"{one.loss:.1f} points" if one.loss >= 0.05 else "nothing"
        assert re.search(f"Against Easy, .* loses {cost}, and", one.reason)
    assert all(f"{one.loss:.1f} points" in one.reason for one in against_easy.mistakes)


@pytest.fixture(scope="module")
def exploit():
    """A turn at which Easy is best met by a move that is a mistake against a strong player."""
    for seed in range(40):
        position = gin.deal(seed=seed)
        while position.turn is not None:
            view = position.view(position.turn)
            move = gin.bot("expert", opponent="easy")(view) if view.seat == 0 else None
            if (
                move
                and min(gap(view, move, "expert"), gap(view, gin.bot("expert")(view), "easy"))
                > MISTAKE
            ):
                return position, move
            position = position.play(move or gin.bot("easy")(view))
    raise AssertionError


def test_a_hint_is_for_a_strong_player_and_the_exploit_is_a_tip(exploit):
    position, move = exploit
    best = gin.analyse(position.view(0)).best
    said = {}
    for level in ("easy", "expert"):
        wire = Wire(gin.play(level, start=position))
        wire.command("hint")
        said[level] = wire.scene["reasoning"]
        assert said[level]["heading"] == f"Hint: {best}"
    assert said["easy"]["pages"] == said["expert"]["pages"]
    assert said["easy"]["tip"].startswith("Against Easy, ")
    assert said["expert"]["tip"] == ""
    assert move != best


def test_neither_the_hint_nor_the_tip_is_a_fault_anywhere(exploit):
    position, exploiting = exploit
    for move in (exploiting, gin.analyse(position.view(0)).best):
        wire = Wire(gin.play("easy", start=position, coach=True))
        wire.command("play", move=str(move))
        assert wire.widget.position.moves[len(position.moves)] == move
        decision = gin.review(position.play(move), opponent="easy").decisions[-1]
        assert (decision.loss, decision.principle) == (0, None)
        assert gin.Exercise(decision).answer(str(move))
    assert not gin.Exercise(position).answer(str(exploiting))


def test_annotating_takes_back_a_mark_that_a_release_gave_to_the_hinted_move(exploit):
    position, _ = exploit
    view = position.view(0)
    record = gin.Record(position.play(best := gin.analyse(view).best))
    node = record.mainline[-1]
    old_mark = "?" if gap(view, best, "easy") < BLUNDER else "??"
    for mark, left in ((old_mark, None), ("!", "!")):
        node.mark, node.expert_note = mark, "That beats this by 3.0 points. Judged against Easy."
        gin.review(record, opponent="easy").annotate()
        assert (node.mark, node.expert_note) == (left, "")


def test_under_hollywood_what_is_given_away_is_the_sum_of_the_losses():
    review = gin.review(
        gin.Record(match_of(gin.bot("easy"), 3, gin.Rules(hollywood=True, target=25))), seat=None
    )
    lost = [sum(row["loss"] for row in review.rows() if row["seat"] == seat) for seat in (0, 1)]
    assert [review.given_away(seat) for seat in (0, 1)] == pytest.approx(lost)
    assert review.summaries[0].skill == pytest.approx(lost[1] - lost[0])


def guided_move(view):
    """The move that the guide's words tell a learner to make."""
    title, text, card, _ = guide.advice(view)
    button = text.lower().rpartition("press ")[2].split(",")[0].rstrip(".")
    if title == "Lay off":
        cards, meld = re.search(r"Select (.*), for its (\w+)", text).groups()
        return read_move(f"layoff {cards} on {meld}")
    return read_move(f"{button.replace('gin', 'knock')} {card}" if card else button)


@pytest.mark.parametrize("part", range(guide.PARTS))
def test_whatever_the_learner_did_last_the_guide_says_what_hint_and_review_say(part):
    def walk(position, strays):
        while position.turn == 1:
            position = position.play(gin.bot("standard")(position.view(1)))
        if position.turn is None:
            return 0
        view = position.view(0)
        move = guided_move(view)
        assert move == gin.analyse(view).best
        verdict = judge_move(view, move, "standard")
        assert verdict is None or verdict.loss == 0
        others = [one for one in view.legal_moves if one != move][:: 4 if strays else 1]
        return (
            1
            + walk(position.play(move), strays)
            + sum(walk(position.play(one), False) for one in others if strays)
        )

    assert walk(guide.staged_deal(part), True) > 3


def test_the_guide_teaches_knocking_where_it_is_clearly_right():
    position = guide.staged_deal(0)
    while guide.advice(view := position.view(0)).title != "Knock":
        position = position.play(guided_move(view))
        while position.turn == 1:
            position = position.play(gin.bot("standard")(position.view(1)))
    for level in ("expert", "standard"):
        assert gap(view, f"discard {guided_move(view).card}", level) > MISTAKE
