"""Prints the JSON Schema of all that crosses the wire. build.js makes src/protocol.ts from it."""

import json
from dataclasses import MISSING, fields
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from typing_extensions import TypedDict

from gin_widget.engine.rules import RULES, Rules
from gin_widget.live.commands import classroom, lessons, linked, lobby, pad, study, table  # noqa: F401 (to fill the groups)
from gin_widget.live.commands.board import BoardCommand
from gin_widget.live.protocol import Command, wire_name
from gin_widget.live.scenes.board import Scene
from gin_widget.live.scenes.classroom import RoomScene
from gin_widget.live.scenes.exercise import ExerciseScene
from gin_widget.live.scenes.inspector import InspectorScene
from gin_widget.live.scenes.lesson import CourseScene, LessonScene
from gin_widget.live.scenes.options import Offered, Preferences
from gin_widget.live.scenes.pad import PadScene
from gin_widget.live.scenes.replay import ReplayData
from gin_widget.live.scenes.socket import SocketMessage
from gin_widget.live.scenes.study import Delivery

SCENES = (Scene, PadScene, ExerciseScene, InspectorScene, LessonScene, CourseScene, RoomScene)
GROUPS = (
    BoardCommand,
    pad.PadCommand,
    lessons.LessonCommand,
    lessons.ExerciseCommand,
    lessons.CourseCommand,
    lessons.InspectorCommand,
    linked.DoorCommand,
    lobby.LobbyCommand,
    classroom.PupilCommand,
    classroom.TeacherCommand,
)
OTHERS = (Offered, Preferences, Delivery, ReplayData, SocketMessage)

# pydantic would take the descriptions on the fields of Rules for options of its own.
_RULE_VALUES = TypedDict("Rules", {name: type(rule.default) for name, rule in RULES.items()})
Rules.__get_pydantic_core_schema__ = lambda _, handler: handler(_RULE_VALUES)


class WireSchema(GenerateJsonSchema):
    """Describes each type as `as_plain` and `Revisions` send it, and `read_command` takes it."""

    def dataclass_schema(self, schema: Any) -> JsonSchemaValue:
        """The only dataclasses that are named in a scene are groups of commands."""
        members = schema["cls"].members
        return {"anyOf": [self._command(members[action]) for action in sorted(members)]}

    def _command(self, kind: type[Command]) -> JsonSchemaValue:
        properties, required = {"action": {"const": kind.action}}, ["action"]
        for field in fields(kind):
            name = wire_name(field.name)
            properties[name] = self.generate_inner(TypeAdapter(field.type).core_schema)
            if field.default is MISSING:
                required.append(name)
        return {"properties": properties, "required": required, "additionalProperties": False}

    def typed_dict_schema(self, schema: Any) -> JsonSchemaValue:
        described = super().typed_dict_schema(schema) | {"additionalProperties": False}
        if schema["cls"] is _RULE_VALUES:  # so that Options can look a rule up by its name
            described["additionalProperties"] = {"type": ["boolean", "integer", "string"]}
        elif schema["cls"] in SCENES:
            described["properties"]["revision"] = {"type": "integer"}
            described["required"].append("revision")
        return described

    def tuple_schema(self, schema: Any) -> JsonSchemaValue:
        """Tuples are written as in draft 7, which json-schema-to-typescript reads."""
        described = super().tuple_schema(schema)
        return {"items": described.pop("prefixItems"), **described}

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def sort(self, value: JsonSchemaValue, parent_key: str | None = None) -> JsonSchemaValue:
        return value


def wire_schema() -> dict[str, Any]:
    schema = TypeAdapter(tuple[*SCENES, *GROUPS, *OTHERS]).json_schema(schema_generator=WireSchema)
    return {"title": "Wire", "anyOf": schema["items"], "$defs": schema["$defs"]}


if __name__ == "__main__":
    print(json.dumps(wire_schema()))
