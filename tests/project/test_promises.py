"""What a release promises: its names keep working, and what users stored keeps opening.

Add to these lists and to tests/formats. Never take from them.
"""

import inspect
import shutil

import pytest

import gin_widget as gin
from tests.samples import ROOT, on_offer
from tests.widgets.wire import Wire

FORMATS = ROOT / "tests/formats"
ARGUMENTS = {
    "Card": "text",
    "Exercise": "subject kind * question answers explanation hint choices rules",
    "Hand": "cards",
    "Inspector": "hand defender * rules",
    "Layout": "melds unmatched",
    "Match": "rules seed * start",
    "Quiz": "exercises",
    "Record": "game * seat rules",
    "Rules": (
        "* target gin_bonus undercut_bonus line_bonus oklahoma "
        "big_gin knock_limit big_gin_bonus game_bonus"
    ),
    "Study": "record * seat",
    "analyse": "view rollouts seed",
    "arena": "first second matches seed * rules workers executor progress",
    "bot": "level seed * knock_at",
    "deal": "* hands upcard stock dealer rules seed",
    "from_openspiel": "state",
    "load": "path",
    "loads": "text",
    "play": "opponent * rules seed start open_hands coach guided save",
    "puzzles": "kind count * difficulty seed",
    "review": "record seat",
    "saved_matches": "",
    "score_match": "hands rules",
    "showdown": "knocker defender rules",
    "situation": (
        "hand * upcard discards opponent_took opponent_discarded opponent_passed "
        "just_took stock_size knock_limit score rules first_offer"
    ),
    "why": "view level",
}


def test_the_public_names_are_these_and_each_has_an_example():
    assert set(gin.__all__) == {*ARGUMENTS, "GinError"}
    assert [name for name in gin.__all__ if ">>>" not in getattr(gin, name).__doc__] == []


@pytest.mark.parametrize("name", ARGUMENTS)
def test_a_public_name_keeps_its_arguments(name):
    thing = getattr(gin, name)
    parameters = inspect.signature(
        thing.__init__ if hasattr(thing, "class_traits") else thing
    ).parameters.values()
    positional, named = (
        [one.name for one in parameters if one.kind == kind and one.name != "self"]
        for kind in (inspect.Parameter.POSITIONAL_OR_KEYWORD, inspect.Parameter.KEYWORD_ONLY)
    )
    assert " ".join([*positional, *(["*", *named] if named else [])]) == ARGUMENTS[name]


def test_the_attributes_in_the_api_page_exist():
    position = on_offer().play("pass")
    table, record = gin.play(seed=1), gin.Record(position)
    table.play("pass")
    review = gin.review(record)
    objects = {
        "Position": position,
        "View": position.view(0),
        "Move": position.moves[0],
        "Event, in `history`": position.view(0).history[0],
        "Match": table.match,
        "Result": gin.score_match([(0, 100)]),
        "Record": record,
        "Round": record.rounds[0],
        "Node": record.mainline[0],
        "Review": review,
        "Decision": review.decisions[0],
        "Summary": review.summaries[0],
        "Saved match": gin.saved_matches()[0],
    }
    page = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    for title, value in objects.items():
        names = page.partition(f"\n| {title} |")[2].partition("\n")[0].split("`")[1::2]
        assert names
        assert [name for name in names if not hasattr(value, name.partition("(")[0])] == []


@pytest.mark.parametrize(
    ("name", "moves", "result"),
    [("annotated-1.gin", 26, (1, 39, "knock")), ("one-seat-1.gin", 10, (1, 5, "knock"))],
)
def test_a_file_of_format_1_loads(name, moves, result):
    record = gin.load(FORMATS / name)
    assert (len(record.mainline), record.rounds[0].result) == (moves, result)
    assert any(node.comment and node.mark and node.variations for node in record.mainline)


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
