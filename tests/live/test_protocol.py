"""Commands and scenes are what their declarations say."""

import json
from dataclasses import MISSING, fields
from types import UnionType
from typing import Literal, Union, get_args, get_origin

import pytest
from pydantic import TypeAdapter

import gin_widget as gin
from gin_widget.live.commands.board import BoardCommand, Play, StudyCommand, TableCommand
from gin_widget.live.commands.lessons import (
    CourseCommand,
    ExerciseCommand,
    InspectorCommand,
    LessonCommand,
)
from gin_widget.live.commands.pad import PadCommand
from gin_widget.live.commands.study import TakeSeat
from gin_widget.live.commands.table import StartGuide
from gin_widget.live.protocol import as_plain, read_command, wire_name
from gin_widget.live.scenes.options import Preferences
from gin_widget.storage import preferences
from tests.samples import DEFENDER, KNOCKER, drawn, on_offer
from tests.widgets.wire import Wire

RECEIVERS = {
    TableCommand: lambda: gin.play(start=drawn(KNOCKER, "4d", DEFENDER), seed=1),
    StudyCommand: lambda: gin.Study(on_offer().play("take")),
    PadCommand: lambda: gin.ScorePad(),
    LessonCommand: lambda: gin.Lesson("Sums", [gin.Page("Count", ask=DEFENDER)]),
    CourseCommand: lambda: gin.Course(),
    ExerciseCommand: lambda: gin.Quiz([DEFENDER]),
    InspectorCommand: lambda: gin.Inspector(DEFENDER),
}


def example_of(kind):
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Literal:
        return parts[0]
    if origin in (Union, UnionType):
        return example_of(parts[0])
    if origin in (list, tuple):
        return [example_of(part) for part in parts]
    return {str: "7h", int: 1, bool: False}.get(kind, {})


def example_message(kind):
    needed = [one for one in fields(kind) if one.default is MISSING]
    return {"action": kind.action} | {wire_name(one.name): example_of(one.type) for one in needed}


@pytest.mark.parametrize("group", RECEIVERS, ids=lambda group: group.__name__)
def test_every_command_has_a_handler(group, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for action, kind in group.members.items():
        message, wire = example_message(kind), Wire(RECEIVERS[group]())
        assert as_plain(read_command(message, group)) == message
        assert "not known here" not in (wire.command(**message) or ""), action
        assert wire.widget.error is None, action
        wire.widget.close()


def test_no_two_commands_of_a_group_share_an_action():
    def declared(group):
        below = (kind for subclass in group.__subclasses__() for kind in declared(subclass))
        return {group, *below}

    for group in (BoardCommand, *RECEIVERS):
        assert {kind for kind in declared(group) if kind.action} == set(group.members.values())


@pytest.mark.parametrize(
    ("message", "refusal"),
    [
        ({}, "The command None is not known here."),
        ({"action": ["play"]}, "The command ['play'] is not known here."),
        ({"action": "new sheet"}, 'The command "new sheet" is not known here.'),
        ({"action": "play"}, 'The command "play" needs "move".'),
        ({"action": "play", "move": 7}, 'The command "play" cannot have 7 as "move".'),
        ({"action": "play", "move": "done", "thenDone": "no"}, '"no" as "thenDone"'),
        ({"action": "play", "move": "done", "how": "so"}, '"so" as "how"'),
        ({"action": "guide", "part": True}, 'True as "part"'),
        ({"action": "guide", "part": 0.5}, '0.5 as "part"'),
        ({"action": "guide", "part": float("inf")}, 'inf as "part"'),
        ({"action": "seat", "seat": True, "bothOpen": True}, 'True as "seat"'),
        ({"action": "rename", "names": "ab"}, '"ab" as "names"'),
        ({"action": "rename", "names": ["a", "b", "c"]}, 'as "names"'),
        ({"action": "new match", "level": None, "rules": {"target": []}}, 'as "rules"'),
        ({"action": "new match", "level": None, "rules": []}, 'as "rules"'),
        ({"action": "what if", "form": {"mine": 3}}, 'as "form"'),
    ],
)
def test_a_malformed_command_is_refused_with_its_cause(message, refusal):
    with pytest.raises(gin.GinError) as raised:
        read_command(message, BoardCommand)
    assert refusal in str(raised.value)


def test_a_command_is_read_in_pythons_spelling_and_sent_in_the_browsers():
    command = read_command({"action": "seat", "seat": 1, "bothOpen": True}, BoardCommand)
    assert (type(command), command.seat, command.both_open) == (TakeSeat, 1, True)
    assert as_plain(StartGuide(1)) == {"action": "guide", "part": 1}
    sent = {"action": "play", "move": "layoff 6h", "thenDone": True}
    assert as_plain(Play("layoff 6h", then_done=True)) == sent


def test_the_declaration_says_whether_a_command_can_be_stale():
    wire = Wire(gin.play(start=drawn(KNOCKER, "4d", DEFENDER), seed=1))
    first = wire.scene["revision"]
    assert wire.command("why not", move="4d") is None
    assert wire.command("hint", revision=first) is None
    assert "moved on" in wire.command("play", move="discard Kc", revision=first)
    assert wire.command("dismiss", revision=first) is None


def test_a_table_and_its_study_each_refuse_the_others_commands():
    wire = Wire(table := gin.play(start=drawn(KNOCKER, "4d", DEFENDER), seed=1))
    assert "not known here" in wire.command("redo")
    table.play("knock Kc")
    assert wire.command("review") is None
    assert "not known here" in wire.command("next round")
    assert (table.phase, table.error) == ("over", None)


def test_the_stored_preferences_are_those_that_are_declared():
    declared = TypeAdapter(Preferences).validate_json(json.dumps(preferences.DEFAULTS), strict=True)
    assert declared == preferences.DEFAULTS
