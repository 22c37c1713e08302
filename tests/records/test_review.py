import re

import pytest

import gin_widget as gin
from gin_widget import cli
from gin_widget.simulator.jit import wait_for_compiler
from tests.records.test_format import CLUB_HAND
from tests.samples import DEFENDER, KNOCKER, drawn, finished_match, on_offer, played


@pytest.fixture(scope="module")
def match():
    wait_for_compiler()
    return finished_match(gin.Match(seed=2), [gin.bot("easy"), gin.bot("expert")])


def test_easy_errs_and_expert_does_not(match):
    review = gin.review(gin.Record(match), seat=None, opponent="expert")
    easy, expert = review.summaries.values()
    assert (expert.mistakes, expert.loss_per_decision) == (0, 0)
    assert easy.mistakes == len(review.mistakes) > 3
    assert easy.points == match.score[0] - match.score[1]
    lost = sum(one.loss for one in review.decisions)
    assert (easy.skill, easy.luck) == pytest.approx((-lost, easy.points + lost), abs=0.01)
    assert easy.skill == -expert.skill < 0
    assert all(len(decision.view.legal_moves) > 1 for decision in review.decisions)
    assert len(review.rows()) == len(review.decisions)
    line = match.sheet[0]
    assert review.graph(1)[-1].points == line.points * (1 if line.winner == 0 else -1)


def test_a_review_has_no_hindsight(match):
    position = match.rounds[0]
    whole, one_seat = (gin.review(gin.Record(game)).rows() for game in (position, position.view(0)))
    assert whole == one_seat


def test_a_missed_layoff_costs_exactly_its_points():
    position = played(drawn(KNOCKER, "4d", DEFENDER), "knock Kc", "done")
    last = gin.review(position, seat=1).decisions[-1]
    assert (last.topic, last.best, last.grade) == ("layoff", "layoff 6h 5h on 7h", "blunder")
    assert last.verdict.best.points - last.verdict.played.points == 11


def test_a_poor_layout_is_a_mistake_but_split_runs_are_not():
    position = drawn("789TJQh Acds 2d", "Kc")
    usual, split, poor = (
        gin.review(position.play(f"knock Kc{showing}")).decisions[-1]
        for showing in ("", " showing 789h, TJQh, Acds", " showing 789TJQh")
    )
    assert split.loss == usual.loss
    assert poor.loss > usual.loss + 2
    assert "That leaves just 2d loose, for 2 deadwood instead of 5." in poor.reason


def test_annotating_leaves_the_users_notes_alone_and_is_done_once():
    record = gin.Record(on_offer().play("pass"))
    node = record.mainline[0]
    node.comment, node.mark = "I was asleep.", "!?"
    text = gin.review(record).annotate().dumps()
    assert (node.comment, node.mark) == ("I was asleep.", "!?")
    assert node.expert_note.startswith("Taking 9h beats passing")
    assert (node.variations[0].comment, node.variations[0].expert_note) == ("", "This is better.")
    assert re.fullmatch(r"3\.[0-9a-f]{8}", record.tags["Expert"])
    assert gin.review(record).annotate().dumps() == text


def test_the_command_reviews_a_file(tmp_path, capsys):
    path, page, notes = (tmp_path / name for name in ("club.gin", "page.html", "notes.gin"))
    path.write_text(
        CLUB_HAND.replace("discard Kc", "discard 7h")
        .replace("draw Th", "draw 3s")
        .partition("South discard Qd")[0],
        encoding="utf-8",
    )
    assert cli.main(["review", str(path), "--html", str(page), "--annotate", str(notes)]) == 0
    assert "Round 1, move 2, Zoë: discard 7h." in capsys.readouterr().out
    assert "<h1>" in page.read_text(encoding="utf-8")
    assert gin.load(notes).mainline[1].mark == "??"
    assert cli.main(["review", str(path), "--seat", "north"]) == 1
    assert "does not have North's cards" in capsys.readouterr().err


def test_a_review_of_one_seat_does_not_call_the_others_play_luck(match):
    one, both = (gin.review(match, seat=seat, opponent="expert") for seat in (1, None))
    assert "with 0 given away (the rest is the cards and the other player)" in repr(one)
    assert ["from luck" in review.to_html() for review in (one, both)] == [False, True]
    assert "skill" in repr(both)


def test_a_quiz_takes_mistakes_moves_and_positions():
    review = gin.review(on_offer().play("pass"))
    for subject in (
        review.mistakes[0],
        review.mistakes[0].node,
        on_offer(),
        gin.analyse(on_offer().view(0)),
    ):
        assert gin.Quiz([subject]).answer("take")
    with pytest.raises(gin.GinError, match=r"review\.quiz\(\)"):
        gin.Quiz(review)
