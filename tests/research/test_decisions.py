"""`gin.decisions` says what a review says, of whatever records people have."""

import csv
import io
import pickle
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pandas as pd
import pytest

import gin_widget as gin
from gin_widget.coaching.verdict import is_forced
from gin_widget.records.invented import INVENTED
from gin_widget.research import decisions as module
from tests.records.test_eaai import LOG
from tests.samples import (
    CLUB,
    FIFTIETH,
    KNOCKER,
    ROOT,
    before_the_last_discard,
    decisions,
    defending,
    drawn,
    finish_hand,
    on_offer,
    played,
    random_round,
)

SHORT = gin.Rules(target=25)
CLOSE = {"abs": 1e-3}  # the networks round differently in a batch


@pytest.fixture(scope="module")
def result():
    return gin.arena("standard", "easy", 4, seed=1, rules=SHORT, keep=True, workers=1)


@pytest.fixture(scope="module")
def table(result):
    return gin.decisions(result, workers=1)


def agreeing_rows(record, opponent=None):
    """Return a record's rows, each checked against its review and against its code's analysis."""
    rows = gin.decisions(record, opponent=opponent).rows()
    both = len({row["seat"] for row in rows}) == 2
    review = gin.review(record, None if both else rows[0]["seat"], opponent=opponent)
    assert len(rows) == len(review.decisions)
    for row, one in zip(rows, review.decisions, strict=True):
        said = {name: getattr(one, name) for name in ("round", "number", "seat", "topic", "grade")}
        said |= {"move": str(one.move), "best": str(one.best), "loss": one.loss}
        said |= {"points": one.verdict.played.points, "opponent": one.verdict.opponent}
        assert {name: row[name] for name in said} == pytest.approx(said, **CLOSE)
        assert gin.situation(row["code"]) == one.view
        analysis = gin.analyse(row["code"])
        top, best, made = (
            analysis.candidate(move).value for move in (analysis.best, row["best"], row["move"])
        )
        assert (best, row["strong_loss"]) == pytest.approx((top, top - made), **CLOSE)
        assert row["can_knock"] == any(move.kind == "knock" for move in one.view.legal_moves)
    return rows


def test_a_match_is_judged_as_its_review_judges_it(result):
    rows = agreeing_rows(result.records[0])
    assert {row["opponent"] for row in rows} == {"standard", "easy"}
    assert any(row["loss"] < row["strong_loss"] - 0.01 for row in rows)


def test_the_type_of_a_review_says_which_call_makes_one(result):
    with pytest.raises(gin.GinError, match=r"gin\.review\(record\)"):
        gin.Review(result.records[0])


def test_people_are_taken_for_the_level_that_a_review_takes_them_for():
    record = gin.arena("greedy", "standard", 1, seed=2, rules=gin.Rules(target=60), keep=True)
    (record,) = record.records
    record.tags.update(South="Ana", North="Ben")
    levels = {row["seat"]: row["opponent"] for row in gin.decisions(record).rows()}
    assert levels == gin.review(record, None).opponents != {0: "expert", 1: "expert"}
    told = gin.decisions([record, on_offer()], "ana", opponent={"BEN": "easy"}).rows()
    assert {(row["player"], row["opponent"]) for row in told} == {("Ana", "easy")}


@pytest.mark.parametrize(
    "rules", [CLUB, gin.Rules(oklahoma=True), gin.Rules(eleven_card_deal=True)]
)
def test_odd_moves_under_other_rules_are_judged_alike(rules):
    *_, end = islice(random_round(2, rules), 16)
    agreeing_rows(gin.Record(end), "greedy")


TWO_WAYS = "7h 8h 9h 7c 7d As 2s 3s 4s Kc"  # after the 5s, the 7h can join a run or a set
WIDE = gin.Rules(knock_limit=30)
ENDS = {
    "the usual layout": lambda: played(drawn(TWO_WAYS, "5s", rules=WIDE), "knock Kc"),
    "another layout": lambda: played(
        drawn(TWO_WAYS, "5s", rules=WIDE), "knock Kc showing 7h 7c 7d, As 2s 3s 4s 5s"
    ),
    "a poor layout": lambda: played(
        drawn(TWO_WAYS, "5s", rules=WIDE), "knock Kc showing 7h 8h 9h, As 2s 3s"
    ),
    "big gin": lambda: played(drawn("789Th 2cds JQKs", "2h"), "big gin"),
    "gin for big gin": lambda: played(drawn("789Th 2cds JQKs", "2h"), "knock 2h"),
    "to win the match": lambda: played(drawn(KNOCKER, "Ad", score=(97, 60)), "discard Ad"),
    "layoffs": lambda: played(defending(), "knock Kc", "layoff 6h 5h on 7h", "done"),
    "no layoff": lambda: played(defending(), "knock Kc", "done"),
    "last card taken": lambda: played(
        before_the_last_discard("Th"), "discard Th", "take", "knock Kc"
    ),
    "last card passed": lambda: played(before_the_last_discard("Th"), "discard Th", "pass"),
    "the wall": lambda: played(before_the_last_discard("Th", rules=gin.Rules()), "discard Th"),
}


@pytest.mark.parametrize("name", ENDS)
def test_each_way_to_end_a_hand_is_judged_alike(name):
    record = gin.Record(ENDS[name]())
    for node in record.mainline[:-4] if len(record.mainline) > 20 else ():
        node.comment = INVENTED  # so that only the last moves are judged, which is quicker
    agreeing_rows(record, "standard")


def test_imported_typed_and_annotated_records_are_judged_alike():
    agreeing_rows(*gin.from_eaai(LOG))
    sample = gin.load(ROOT / "notebooks/sample.gin")
    assert any(node.variations for node in sample.mainline)
    agreeing_rows(sample)
    typed = gin.loads("Dealer: South\nNorth: 789h 2cds Kc Qd 4s 5c\nUpcard: 3c\ntake\ndiscard 9h")
    assert [row["player"] for row in agreeing_rows(typed)] == ["North", "North"]
    south, north = gin.decisions(typed).hands()
    assert (south["hand"], south["loss"], south["result"]) == (None, None, None)
    assert (north["deadwood"], north["took_upcard"], north["turns"]) == (29, True, 1)


def test_invented_moves_are_nobodys_decisions():
    view = gin.situation("78h 2cds Kc Qd 4s 5c Ad", upcard="9h", stock_size=25)
    found = gin.decisions(gin.deal_from(view).play("take"))
    assert [row["move"] for row in found.rows()] == ["take"]
    assert {(row["hand"], row["upcard"], row["turns"]) for row in found.hands()} == {(None,) * 3}


def test_a_move_is_forced_when_it_is_the_only_legal_one():
    views = decisions(1, 2, 3) + decisions(4, rules=FIFTIETH)
    assert [is_forced(view) for view in views] == [len(view.legal_moves) == 1 for view in views]


def test_the_other_hand_stays_hidden_until_the_hand_is_over():
    position = played(on_offer(), "pass", "take")
    found = gin.decisions(position)
    assert [row["seat"] for row in found.rows()] == [0]
    assert [row["hand"] is None for row in found.hands()] == [False, True]
    assert "North" not in repr(found)
    assert "In 1 hand, a player was not judged" in repr(found)
    assert [row["move"] for row in gin.decisions(position, "North").rows()] == ["take"]


def test_the_two_tables_agree_with_the_arena_and_each_other(result, table):
    hands, rows = pd.DataFrame(table.hands()), pd.DataFrame(table.rows())
    own = hands[hands.player == "Standard"].groupby("match")
    matches = pd.DataFrame(result.rows())
    assert own.result.sum().tolist() == (matches.hand_points - matches.their_hand_points).tolist()
    assert own.won_match.first().tolist() == matches.won.tolist()
    assert (own.size().tolist(), own.deals.first().tolist()) == ([*matches.rounds], [0, 0, 2, 2])
    assert (hands.groupby(["match", "round"]).is_dealer.sum() == 1).all()
    by_hand = rows.groupby(["match", "round", "seat"])
    assert by_hand.loss.sum().tolist() == pytest.approx(hands.loss.tolist())
    assert by_hand.size().tolist() == hands.decisions.tolist()
    took = rows[(rows.phase == "offer") & (rows.move == "take")]
    assert hands.took_upcard.sum() == len(took) > 0


def test_a_rows_columns_describe_its_moment():
    position = played(drawn(KNOCKER, "Ad", "65h 456c 9cds 3d Kd", score=(40, 7)), "knock Kc")
    *_, knock, layoff = gin.decisions(position.play("done")).rows()
    wanted = {"score": 40, "their_score": 7, "stock": 30, "deadwood": 1, "upcard": None}
    wanted |= {"hand": "2c Kc Ad 2d 7h 8h 9h 2s Js Qs Ks", "ending": "knock", "result": 23}
    assert {name: knock[name] for name in wanted} == wanted
    assert (layoff["score"], layoff["result"], layoff["loss"] > 5) == (7, -23, True)


def test_rows_are_plain_and_every_column_is_documented(table):
    for method in (table.rows, table.hands):
        rows = method()
        kinds = {type(value) for row in rows for value in row.values()}
        assert kinds <= {int, float, bool, str, type(None)}
        assert [name for name in rows[0] if f"`{name}`" not in method.__doc__] == []
        text = io.StringIO()
        csv.writer(text).writerows([rows[0], *(row.values() for row in rows)])
        read = pd.read_csv(io.StringIO(text.getvalue()))
        pd.testing.assert_frame_equal(read, pd.DataFrame(rows))
        rows[0].clear()
        assert method()[0]
    assert pickle.loads(pickle.dumps(table)).rows() == table.rows()


def test_the_printout_counts_what_the_rows_hold(table):
    rows = [row for row in table.rows() if row["player"] == "Easy"]
    mistakes = sum(row["grade"] in ("mistake", "blunder") for row in rows)
    hands = len(table.hands()) // 2
    assert f"{len(table.rows())} decisions, in {hands} hands from 4 records." in repr(table)
    assert f"Easy: {mistakes} mistakes in {len(rows)} decisions" in repr(table)


def test_a_score_sheet_has_hands_and_no_decisions():
    record = gin.loads("Round 1\nDealer: South\nResult: North 39 knock")
    found = gin.decisions([record, gin.Record()])
    assert (found.rows(), [row["result"] for row in found.hands()]) == ([], [-39, 39])
    assert "0 decisions, in 1 hand from 1 record" in repr(found)


def test_files_and_lists_give_the_same_rows_as_the_arena(result, table, tmp_path):
    gin.save_all(result, tmp_path / "club.gin")
    for given in (tmp_path, iter(result.records), [result]):
        rows = gin.decisions(given, workers=1).rows()
        assert rows == table.rows()


def test_the_default_is_my_saved_matches():
    with pytest.raises(gin.GinError, match="no saved matches yet"):
        gin.decisions()
    table = finish_hand(gin.play("easy", seed=1))
    assert gin.decisions(player="You").rows() == gin.decisions(table.record, "You").rows() != []


def but_for_rounding(table):
    """These tests use smaller jobs, and a batch of another size rounds differently."""
    return [pytest.approx(row, abs=1e-3) for row in table.rows()]


def test_workers_give_the_same_rows_in_the_same_order(result, table, monkeypatch):
    monkeypatch.setattr(module, "MATCHES_PER_JOB", 3)
    sent = []

    class Copying(ThreadPoolExecutor):
        def submit(self, *call):
            sent.append(call)
            return super().submit(*pickle.loads(pickle.dumps(call)))

    with Copying(2) as executor:
        assert gin.decisions(result, executor=executor).rows() == but_for_rounding(table)
    assert len(sent) == 2


@pytest.mark.slow
def test_other_processes_can_judge(result, table, monkeypatch):
    monkeypatch.setattr(module, "MATCHES_PER_JOB", 2)
    assert gin.decisions(result, workers=2).rows() == but_for_rounding(table)


def test_an_arena_is_not_left_holding_every_replay_but_my_edits_count():
    result = gin.arena("standard", "easy", 2, rules=SHORT, keep=True, workers=1)
    result.records[1].rounds[0].mainline[2].delete()
    edited = gin.decisions(result, "Standard").hands()
    assert [row["result"] for row in edited if (row["match"], row["round"]) == (1, 1)] == [None]
    assert [one.played.match for one in result.records._made] == [1]


def test_an_interruption_keeps_the_finished_records(result, monkeypatch):
    real, calls = module.rows_of, iter(range(9))

    def interrupted(*given):
        if next(calls) == 2:
            raise KeyboardInterrupt
        return real(*given)

    monkeypatch.setattr(module, "rows_of", interrupted)
    found = gin.decisions(result)
    assert {row["match"] for row in found.rows()} == {0, 1}
    assert repr(found).startswith("Stopped after 2 of 4 records.")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"player": "Ana"}, "did not play. The players are Easy and Standard"),
        ({"opponent": {"Ana": "easy"}}, "did not play"),
        ({"opponent": "hard"}, "The opponent that Expert expects"),
        ({"opponent": {"Easy": "hard"}}, "The opponent that Expert expects"),
        ({"workers": 0}, "workers"),
        ({"records": []}, "There are no records"),
        ({"records": 7}, "Give a record"),
    ],
)
def test_bad_input_is_named(result, options, message):
    with pytest.raises(gin.GinError, match=message):
        gin.decisions(**{"records": result} | options)


def test_results_without_records_say_how_to_get_some():
    options = {"matches": 2, "rules": SHORT, "workers": 1}
    for result in (gin.arena("easy", "easy", **options), gin.league(["easy", "greedy"], **options)):
        with pytest.raises(gin.GinError, match="keep=True"):
            gin.decisions(result)


def test_a_leagues_forfeited_matches_are_judged_as_far_as_they_went():
    def quitter(view):
        return gin.bot("easy")(view) if view.stock_size > 28 else "resign"

    bots = {"quitter": quitter, "A": "easy", "B": "greedy"}
    result = gin.league(bots, 2, rules=SHORT, workers=1, on_error="forfeit")
    found = gin.decisions(result, "B", workers=1)
    assert {(row["match"], row["other_player"]) for row in found.rows()} == {
        (2, "quitter"),
        (3, "quitter"),
    }
    assert (found.hands()[-1]["result"], found.hands()[-1]["won_match"]) == (None, None)
    agreeing_rows(result.records[0])


def test_the_type_of_a_review_points_to_the_function(result):
    with pytest.raises(gin.GinError, match=r"write gin\.review\(record\)"):
        gin.Review(result.records[0], seat=1)


@pytest.mark.parametrize("level", ["easy", "standard", "greedy"])
def test_a_level_knows_the_chances_of_its_own_moves(level):
    views = [view for view in decisions(1, 2) if view.phase != "layoff"]
    for view in [on_offer().view(0), *random.Random(0).sample(views, 8)]:
        made = Counter(gin.bot(level, seed)(view) for seed in range(150))
        chances = {move: gin.bot(level).chance_of(view, move) for move in view.legal_moves}
        assert chances == pytest.approx({move: made[move] / 150 for move in chances}, abs=0.12)
        assert sum(chances.values()) == pytest.approx(1)
        assert all(chances[move] for move in made)
