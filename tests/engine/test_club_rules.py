"""The club rules in the engine, and wherever rules go."""

import random
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gin_widget as gin
from gin_widget.cli.commands import main
from gin_widget.engine.rules import NAMED_SETS
from tests.samples import CLUB, DEFENDER, KNOCKER, cases, drawn, finished_match, finished_round

BOTS = [gin.bot("standard"), gin.bot("easy")]
DOUBLING = gin.Rules(spades_double=True, gin_boxes=2, undercut_boxes=1)


def to_the_end(position):
    while position.turn is not None:
        position = position.play(gin.bot()(position.view(position.turn)))
    return position.outcome


@pytest.mark.parametrize("case", cases("club-rules.json", "matches"), ids=lambda one: one["name"])
def test_a_worked_match(case):
    result = gin.score_match(case["hands"], gin.Rules(**case["rules"]))
    assert [list(game.hand_points) for game in result.games] == case["hand_points"]
    assert [list(game.totals) for game in result.games] == case["game_totals"]
    assert list(result.totals) == case["totals"]


def hollywood_on_paper(hands, target=100):
    """The totals, kept in three columns as a person would; None while a game is open."""
    columns = [([], []) for _ in range(3)]
    for winner, points, boxes in hands:
        still_open = [one for one in columns if max(sum(p for p, _ in s) for s in one) < target]
        if not still_open:
            break
        entering = [one for one in still_open if not one[winner]][:1]
        for column in [one for one in still_open if one[winner]] + entering:
            column[winner].append((points, boxes))
    totals = [0, 0]
    for column in columns:
        sums = [sum(points for points, _ in side) for side in column]
        if max(sums) < target:
            return None
        for seat, side in enumerate(column):
            totals[seat] += sums[seat] + sum(25 * (1 + boxes) for _, boxes in side)
            if sums[seat] >= target:
                totals[seat] += 100 + sums[seat] * (not column[1 - seat])
    return tuple(totals)


@given(st.integers(0, 10**6))
def test_hollywood_agrees_with_three_columns_on_paper(seed):
    chance, hands = random.Random(seed), []
    while hollywood_on_paper(hands) is None:
        hands.append((chance.randrange(2), chance.randint(1, 70), chance.choice([0, 0, 1, 2])))
    assert gin.score_match(hands, gin.Rules(hollywood=True)).totals == hollywood_on_paper(hands)


@pytest.mark.parametrize(("upcard", "times"), [("7s", 2), ("7d", 1)])
@pytest.mark.parametrize(
    ("card", "defender", "kind", "points", "boxes"),
    [
        ("4d", DEFENDER, "knock", 7, 0),
        ("Th", DEFENDER, "gin", 47, 2),
        ("9c", "65h 456c 3dhs Ad As", "undercut", 32, 1),
    ],
)
def test_a_spade_doubles_the_points_but_not_the_boxes(
    upcard, times, card, defender, kind, points, boxes
):
    position = drawn(KNOCKER, card, defender, upcard=upcard, rules=DOUBLING)
    assert position.view(1).doubled == (times == 2)
    outcome = to_the_end(position.play("knock Kc"))
    assert (outcome.kind, outcome.points, outcome.boxes) == (kind, points * times, boxes)


def test_big_gin_earns_gins_boxes():
    outcome = drawn("789Th 2cds JQKs", "Ts", DEFENDER, upcard="7s", rules=DOUBLING).play("big gin")
    assert (outcome.outcome.points, outcome.outcome.boxes) == (106, 2)


@pytest.mark.parametrize("rule", ["loser", "winner", "alternate"])
def test_who_deals_next(rule):
    match = finished_match(gin.Match(gin.Rules(next_dealer=rule), seed=3), BOTS)
    rounds = [*match.rounds]
    assert len(rounds) > 4
    for before, after in pairwise(rounds):
        winner = before.outcome.winner
        if winner is None:
            assert after.dealer == before.dealer
        else:
            expected = {"loser": 1 - winner, "winner": winner, "alternate": 1 - before.dealer}
            assert after.dealer == expected[rule]


def test_a_shutout_can_be_switched_off_and_a_head_start_prevents_one():
    assert gin.score_match([(0, 100)]).totals == (325, 0)
    assert gin.score_match([(0, 100)], gin.Rules(shutout=False)).totals == (225, 0)
    assert gin.score_match([(0, 100)], score=(0, 30)).totals == (225, 30)
    assert gin.Match(gin.Rules(hollywood=True), seed=7, score=(0, 30)).scores == ((0, 30),) * 3
    assert gin.deal(seed=1, score=(10, 30)).view(0).score == (10, 30)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: gin.Match(score=(0, 100)), "100 has already reached the target of 100"),
        (lambda: gin.Match(score=30), "both players' points"),
        (lambda: gin.Rules(next_dealer="me"), "loser"),
        (lambda: gin.Rules.named("holywood"), "hollywood"),
        (lambda: gin.Rules.named("classic", targt=5), "Did you mean target"),
        (lambda: gin.showdown("789h 2cds JQKs 4d", DEFENDER, doubled=True), "spades_double"),
    ],
)
def test_a_slip_is_named(make, cause):
    with pytest.raises(gin.GinError, match=cause):
        make()


@pytest.mark.parametrize("name", NAMED_SETS)
def test_a_named_set_changes_no_deal_and_goes_through_files_codes_and_reviews(name):
    rules = gin.Rules.named(name, target=40)
    match = finished_match(gin.Match(rules, seed=5), BOTS)
    assert gin.Match(rules, seed=5).position.stock == gin.Match(seed=5).position.stock
    record = gin.loads(gin.Record(match).dumps())
    assert (record.rules, record.result) == (rules, match.result)
    view = record.rounds[-1].mainline[0].view
    assert gin.situation(view.code) == view
    assert gin.review(record, seat=0).decisions


def test_only_a_file_that_needs_a_club_rule_is_of_format_2():
    def text(rules, **more):
        return gin.Record(finished_round(gin.Match(rules, seed=1, **more), BOTS)).dumps()

    assert '"gin 2"' in text(CLUB)
    for plain in (text(gin.Rules.named("straight")), text(None, score=(0, 30))):
        assert '"gin 1"' in plain
        assert "Hollywood" not in plain


def test_in_format_1_a_tag_with_a_new_rules_name_is_a_plain_tag():
    record = gin.Record(gin.deal(seed=1))
    record.tags["Hollywood"] = "yes"
    read = gin.loads(record.dumps())
    assert '"gin 1"' in record.dumps()
    assert (read.rules, read.tags["Hollywood"]) == (gin.Rules(), "yes")


def test_the_command_and_the_arena_take_a_set_its_changes_and_a_head_start(capsys):
    flags = "--rules hollywood --target 20 --no-shutout --head-start 0 10 --matches 2 --workers 1"
    main(["arena", "easy", "standard", "--seed", "1", *flags.split()])
    rules = gin.Rules(hollywood=True, target=20, shutout=False)
    result = gin.arena("easy", "standard", 2, 1, rules=rules, score=(0, 10))
    assert capsys.readouterr().out.strip() == str(result)
    assert min(row["their_total"] for row in result.rows()) >= 30


def test_an_exercise_scores_by_the_club_rules():
    outcome = gin.showdown("789h 2cds JQKs 4d", DEFENDER, DOUBLING, doubled=True)
    exercise = gin.Exercise(outcome)
    exercise.answer("14")
    assert exercise.result


def test_a_what_if_in_hollywood_changes_only_the_game_in_play():
    match, bot = gin.Match(gin.Rules(hollywood=True), seed=1), gin.bot()
    while match.round_number < 3:
        turn = match.position.turn
        match = match.next_round() if turn is None else match.play(bot(match.position.view(turn)))
    view = match.position.view(0)
    assert len(set(view.scores)) > 1
    assert gin.situation(view, score=(5, 6)).scores == ((5, 6), *view.scores[1:])
    assert gin.situation(view, rules=gin.Rules(hollywood=True, target=150)).scores == view.scores


@pytest.mark.parametrize("doubled", [False, True])
@pytest.mark.parametrize(
    "pile", [{"upcard": "3s"}, {"upcard": "3c", "discards": "9s"}, {"upcard": "3c"}]
)
def test_playing_on_from_a_typed_view_keeps_its_doubling_and_its_rules(pile, doubled):
    rules = gin.Rules(spades_double=True)
    typed = gin.situation("789h 2cds Kc Qd 4s 5c", rules=rules, doubled=doubled, **pile)
    for seed in range(5):
        view = gin.deal_from(typed, seed).view(0)
        assert (view.rules, view.doubled, view.upcard) == (rules, doubled, typed.upcard)
