"""What a release promises: its names keep working, and what users stored keeps opening.

Add to these lists and to tests/formats. Never take from them.
"""

import json
import re
import shutil
from datetime import UTC, datetime
from pathlib import Path

import pytest

import gin_widget as gin
from gin_widget.coaching import drills
from tests.samples import DEFENDER, ROOT, on_offer, play_on, short_record
from tests.storage.person import all_that_can_be_opened, comment, study
from tests.widgets.wire import Wire

FORMATS = ROOT / "tests/formats"
ATTRIBUTES = {
    "card": "rank suit points",
    "hand": "deadwood layouts",
    "layout": "melds unmatched deadwood",
    "outcome": "kind winner points layoffs layouts deadwood explanation boxes doubled",
    "position": "turn phase legal_moves outcome rules dealer moves hands stock view play",
    "view": (
        "seat dealer turn phase hand upcard discards stock_size knock_limit rules score "
        "legal_moves just_taken opponent_known unseen shown layoffs history outcome code assumed "
        "dead refused doubled scores"
    ),
    "move": "kind card cards",
    "event": "seat kind card",
    "match": "position rounds rules score scores result play next_round",
    "result": "totals winner finisher hand_points shutout line_bonuses game_bonus games",
    "analysis": (
        "best reason candidates beliefs steps notes rows why compare likely_melds sample_hands"
    ),
    "comparison": "better worse gap text facts",
    "fact": "kind cards text",
    "candidate": "move points value deadwood then parts interval outs ways",
    "step": "title text data facts",
    "arena result": (
        "win_rate interval points_per_round points_interval matches rows records losses"
    ),
    "league": "matches finished cross_table resume rows",
    "record": "tags rules rounds mainline result dumps save rows undo redo to_html",
    "round": "mainline result comment highlights play correct delete",
    "node": (
        "move seat view comment mark highlights variations add_variation play promote delete "
        "replace"
    ),
    "review": "decisions mistakes summaries graph annotate to_html quiz rows opponents notes",
    "decision": "move best loss grade reason topic round number seat view node",
    "summary": "name decisions mistakes loss_per_decision by_topic points skill luck",
    "saved matches": "unreadable rows",
    "saved match": "date opponent rules status score totals aids loss_per_decision record",
    "table": (
        "hand deadwood score phase match position view record play next_round new_match step error"
    ),
    "score pad": "add knock delete undo redo new_sheet record score scores result",
    "study": "record node",
    "inspector": "hand defender rules deadwood follow",
    "exercise": "result attempts answer start_again",
    "quiz": "result attempts score results finished answer next start_again rows to_html",
    "answers": "rows hand_in",
    "class results": "pupils questions unreadable replaced rows",
    "asked": "quiz number prompt right wrong_answers",
    "standings": "rows",
    "progress": "leaks matches drills rows",
}
COLUMNS = {
    "league": "name rating low high",
    "quiz": "quiz number question answer correct attempts hinted shown",
    "class results": "pupil quiz number question answer correct attempts hinted shown restarts",
    "standings": "group player opponent result total their_total hands points given_away",
    "analysis": "move then points value loss deadwood win_chance gin_chance undercut_chance",
    "arena result": "match seed seat won total their_total hand_points their_hand_points rounds",
    "record": "round number depth seat player move drawn deadwood mark comment highlights",
    "review": "round number seat player topic move best loss grade points reason",
    "saved matches": (
        "date opponent status hand_points their_hand_points total their_total aids decisions "
        "loss_per_decision target oklahoma player head_start"
    ),
}


@pytest.fixture
def objects():
    position = on_offer().play("pass")
    table, record = gin.play(seed=1), gin.Record(position)
    table.play("pass")
    review, analysis = gin.review(record), gin.analyse(position.view(1))
    quiz = gin.Quiz(["789h"], name="Runs")
    quiz.answer("yes")
    results = gin.class_results(gin.answers().hand_in("Zoë"))
    return {
        "card": gin.Card("7h"),
        "hand": table.hand,
        "layout": table.hand.layouts()[0],
        "outcome": gin.showdown("789h 2cds JQKs 4d", DEFENDER),
        "position": position,
        "view": position.view(0),
        "move": position.moves[0],
        "event": position.view(0).history[0],
        "match": table.match,
        "result": gin.score_match([(0, 100)]),
        "analysis": analysis,
        "comparison": analysis.compare("take"),
        "fact": analysis.why.facts[0],
        "candidate": analysis.candidates[0],
        "step": analysis.steps[0],
        "arena result": gin.arena("easy", "easy", 2, rules=gin.Rules(target=1), keep=True),
        "league": gin.league(["easy", "greedy"], 2, rules=gin.Rules(target=1)),
        "record": record,
        "round": record.rounds[0],
        "node": record.mainline[0],
        "review": review,
        "decision": review.decisions[0],
        "summary": review.summaries[0],
        "saved matches": gin.saved_matches(),
        "saved match": gin.saved_matches()[0],
        "table": table,
        "score pad": gin.ScorePad(),
        "study": gin.Study(record),
        "inspector": gin.Inspector(),
        "exercise": gin.Exercise("789h"),
        "quiz": quiz,
        "answers": gin.answers(),
        "class results": results,
        "asked": results.questions[0],
        "standings": gin.standings([record]),
        "progress": gin.progress(),
    }


def entry_for(kind):
    """What the API reference says of a class and of its bases."""
    pages = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("docs/api/*.md"))
    entries = dict(re.findall(r"^## class (\w+)\n(.*?)(?=^##? |\Z)", pages, re.M | re.S))
    return " ".join(entries.get(base.__name__, "") for base in kind.__mro__)


def test_each_object_keeps_its_attributes_and_the_api_reference_lists_them(objects):
    assert objects.keys() == ATTRIBUTES.keys()
    for kind, names in ATTRIBUTES.items():
        assert [name for name in names.split() if not hasattr(objects[kind], name)] == [], kind
        listed = re.findall(r"^(?:- \*\*`|### \w+\.)(\w+)", entry_for(type(objects[kind])), re.M)
        assert set(names.split()) - set(listed) == set(), kind


def test_the_type_of_each_object_is_public(objects):
    public = {getattr(gin, name) for name in gin.__all__}
    assert [kind for kind, one in objects.items() if public.isdisjoint(type(one).__mro__[:2])] == []


def test_rows_keep_their_columns(objects):
    for kind, columns in COLUMNS.items():
        assert set(columns.split()) - set(objects[kind].rows()[0]) == set(), kind


@pytest.mark.parametrize(
    ("name", "moves", "result"),
    [("annotated-1.gin", 26, (1, 39, "knock")), ("one-seat-1.gin", 10, (1, 5, "knock"))],
)
def test_a_file_of_format_1_loads(name, moves, result):
    record = gin.load(FORMATS / name)
    assert (len(record.mainline), record.rounds[0].result) == (moves, result)
    noted = (node for node in record.mainline if node.comment or node.expert_note)
    assert any(node.mark and node.variations for node in noted)


def test_a_data_folder_of_format_1_resumes(home):
    shutil.copytree(FORMATS / "home-1", home)
    wire = Wire(gin.play())
    assert (wire.scene["level"], wire.widget._preferences["pace"]) == ("easy", "fast")
    assert wire.command(**wire.scene["callout"]["replies"][0]["command"]) is None
    assert (wire.widget.match.round_number, str(wire.widget.hand)) == (
        2,
        "3c 9c 6d 8d Jd Qd 3h 6h 7h 6s 8s",
    )


def test_a_code_of_format_1_is_read():
    view = gin.situation("gin1ow7qqaaoaaayjawqrsmiafajaaaaelrf")
    assert (str(view.hand), view.upcard) == ("3c 9c 6d 8d Jd Qd 3h 6h 7h 6s 8s", "Qh")


@pytest.fixture(params=["default-rules-1", "custom-rules-1"])
def as_read(request, tmp_path, monkeypatch):
    """In a copy of what a release stored: what that release read back from it."""
    monkeypatch.chdir(shutil.copytree(FORMATS / request.param, tmp_path / "stored"))
    monkeypatch.setenv("GIN_WIDGET_HOME", "home")
    return json.loads(Path("as-read.json").read_text(encoding="utf-8"))


def test_stored_files_are_read_and_written_as_they_were(as_read):
    record = gin.load("match.gin")
    assert record.rules == gin.Rules(**as_read["rules"])
    found = {
        "moves": len(record.mainline),
        "totals": list(record.result.totals),
        "tags": dict(record.tags),
    }
    assert found == as_read["match.gin"]
    assert record.dumps() == Path("match.gin").read_text(encoding="utf-8")


def test_a_stored_result_that_cannot_be_is_kept_with_a_warning(as_read):
    with pytest.warns(UserWarning, match="kept as it was written"):
        record = gin.load("told-result.gin")
    assert record.rounds[0].result == (1, 12, "gin")
    assert record.dumps() == Path("told-result.gin").read_text(encoding="utf-8")


def test_stored_codes_are_read_and_written_as_they_were(as_read):
    for code, expected in as_read["codes"].items():
        view = gin.situation(code)
        assert [str(view.hand), view.phase, list(view.score), view.stock_size] == expected
        assert (view.rules, view.code) == (gin.Rules(**as_read["rules"]), code)


def test_stored_matches_and_settings_go_on(as_read):
    matches = gin.saved_matches()
    for row, expected in zip(matches.rows(), as_read["matches"], strict=True):
        assert expected.items() <= row.items()
    assert [len(one.record.mainline) for one in matches] == as_read["moves of the matches"]
    wire = Wire(table := gin.play())
    assert (wire.scene["level"], table.match.rules) == ("expert", gin.Rules(**as_read["rules"]))
    assert (table._preferences["pace"], table._preferences["fourColour"]) == ("slow", True)
    matches[-1].record.rounds[0].comment = "Made before it was resumed."
    assert wire.command("resume", name=matches[-1].name) is None
    assert str(table.hand) == as_read["unfinished hand"]
    play_on(table, 1)
    assert gin.saved_matches()[-1].record.rounds[0].comment == "Made before it was resumed."


def test_stored_drafts_come_back_and_go_on(as_read):
    Path("told-result.gin").unlink()
    assert "A draft begun from empty." in all_that_can_be_opened()
    dealt = gin.deal(rules=gin.Rules(**as_read["rules"]), dealer=1, seed=7).play("pass")
    for source, note in (("match.gin", "A draft of a file."), (dealt, "A draft of a deal.")):
        wire = study(source)
        assert wire.widget.node.comment == note
        comment(wire, f"{note} More.")
        assert study(source).widget.node.comment == f"{note} More."
    study(gin.saved_matches()[1].record)
    assert gin.saved_matches()[1].record.rounds[0].end.comment == "A draft of a review."


def test_kept_answers_drills_and_what_was_handed_in_go_on(home, monkeypatch):
    shutil.copytree(FORMATS / "learning-1/home", home)
    own = gin.Exercise(question="How many?", choices=[7, 10], answers=10)
    quiz = gin.Quiz(["789h", gin.situation("789h 2cds Ah 4d 45s Kc"), own], name="Week 1")
    handed_in = gin.class_results(FORMATS / "learning-1/handed-in.txt")
    assert quiz.results == tuple(row["correct"] for row in handed_in.rows()) == (False, True, True)
    monkeypatch.setattr(drills, "now", lambda: datetime(2100, 1, 1, tzinfo=UTC))
    assert gin.progress([short_record()]).drills()._scene["quiz"]["total"] == 3


def test_the_code_of_a_what_if_is_read():
    view = gin.situation(
        "gin2onrsest3ejzwg33smurduwzzg4wdmmc5fqrhe5lmmvzseot3ejtws3s7mjxw45ltei5demd5fqrg"
        "i2ltmnqxezdtei5ces3ieiwce43un5rwwx3tnf5gkir2gmyh3jvarkhibaabfaaaciqb"
    )
    assert (view.score, view.dead, view.rules.gin_bonus) == ((97, 60), ("Kh",), 20)


def test_what_was_stored_under_club_rules_goes_on(home):
    shutil.copytree(FORMATS / "club-2/home", home)
    record = gin.load(FORMATS / "club-2/match.gin")
    assert (len(record.mainline), record.result.totals) == (186, (618, 295))
    assert record.dumps() == (FORMATS / "club-2/match.gin").read_text(encoding="utf-8")

    pad = gin.ScorePad(record.rules, names=("Zoë", "Ben"), name="Friday")
    assert pad.scores == ((19, 66), (27, 0), (0, 0))

    (saved,) = gin.saved_matches()
    assert (saved.player, saved.opponent, saved.rules) == ("Zoë", "Ben", record.rules)
    assert Wire(table := gin.play()).command("resume", name=saved.name) is None
    assert table.match.scores == ((30, 10), (0, 10), (0, 10))
    assert str(table.position.hands[0]) == "Tc Jc 4d Qd 3h 5h Jh Qh As 6s"


def test_a_code_under_club_rules_is_read():
    view = gin.situation(
        "gin2pd6q2633ej2gc4thmv2ceorwgawce43qmfsgk427mrxxkytmmurdu5dsovssyithnfxf6ytppbsxgir2giwce5"
        "lomrsxey3vorpwe33ymvzseorrfqrg4zlyorpwizlbnrsxeir2ej3ws3tomvzcelbcnbxwy3dzo5xw6zbchj2he5lf"
        "fqrhg2dvorxxk5bchjtgc3dtmv6r4cqbaaaaaaakaaaaaaaabiaaaaaaydqifmeiqdeaebyaaa"
    )
    assert (view.scores, view.rules.next_dealer) == (((30, 10), (0, 10), (0, 10)), "winner")


def test_what_was_stored_under_tournament_rules_goes_on(home):
    folder = FORMATS / "tournament-3"
    shutil.copytree(folder / "home", home)
    as_read = json.loads((folder / "as-read.json").read_text(encoding="utf-8"))
    rules = gin.Rules(fiftieth_card=True, eleven_card_deal=True)
    for file in (folder / "both-hands.gin", folder / "one-seat.gin"):
        record = gin.load(file)
        assert (record.rules, list(record.rounds[0].result)) == (rules, as_read["result"])
        assert record.dumps() == file.read_text(encoding="utf-8")
    for code, expected in as_read["codes"].items():
        view = gin.situation(code)
        assert [str(view.hand), view.phase, view.stock_size] == expected
        assert (view.rules, view.code) == (rules, code)
    (saved,), wire = gin.saved_matches(), Wire(table := gin.play())
    assert table.match.rules == saved.rules == rules
    assert wire.command("resume", name=saved.name) is None
    assert str(table.hand) == as_read["unfinished hand"]


def test_a_leagues_checkpoint_goes_on(tmp_path):
    file = shutil.copy(FORMATS / "league-1.json", tmp_path)
    before = Path(file).read_text(encoding="utf-8")
    table = gin.league(["easy", "greedy"], 2, rules=gin.Rules(target=30), checkpoint=file)
    assert (table.matches, Path(file).read_text(encoding="utf-8")) == (2, before)
