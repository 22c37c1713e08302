"""Writes js/test/scenes.ts, which holds the TypeScript to what Python really sends."""

import json

import gin_widget as gin
from gin_widget.storage import preferences
from gin_widget.widgets.table.options import OPTIONS
from tests import samples as s
from tests.widgets.wire import Wire

PATH = s.ROOT / "js/test/scenes.ts"


def _after(start, *moves):
    table = gin.play(s.knocking_at_once, start=start, seed=1, save=False)
    for move in moves:
        table.play(move)
    return table._scene


def _hinted():
    """Among layoffs the hint is exact, so this scene does not change with Expert's weights."""
    table = gin.play(s.knocking_at_once, start=s.defending(), seed=1)
    wire = Wire(table)
    wire.command("explain hint")
    reasoning = wire.scene["reasoning"]
    wire.command("hint")
    return wire.scene | {"reasoning": reasoning}


def _studied():
    record = gin.Record(s.drawn(s.KNOCKER, "4d", s.DEFENDER))
    record.tags["North"] = "As"
    record.mainline[1].add_variation("take").comment = "Why not?"
    study = gin.Study(record)
    study.node = record.mainline[0]
    return study._scene


def _answered():
    quiz = gin.Quiz([s.DEFENDER])
    quiz.answer(22)
    return quiz._scene


def sample_scenes():
    last_hand = s.drawn(s.KNOCKER, "Th", s.DEFENDER, rules=gin.Rules(target=10))
    return {
        "offer": ("Scene", _after(s.on_offer())),
        "justTaken": ("Scene", _after(s.on_offer(), "take")),
        "answered": ("Scene", _after(s.on_offer(), "take", "discard Kc")),
        "twoLayouts": ("Scene", _after(s.drawn("Acdh 23c 789Ts Jd", "Js"))),
        "defending": ("Scene", _after(s.defending())),
        "knocked": ("Scene", _after(s.drawn(s.KNOCKER, "4d", s.DEFENDER), "knock Kc")),
        "matchOver": ("Scene", _after(last_hand, "knock Kc")),
        "hinted": ("Scene", _hinted()),
        "studied": ("Scene", _studied()),
        "exercise": ("LessonScene", _answered()),
        "inspector": ("LessonScene", gin.Inspector("789h 2cds JQKs 4d", s.DEFENDER)._scene),
        "offered": ("Offered", json.loads(OPTIONS)),
        "preferences": ("Preferences", preferences.DEFAULTS),
    }


def as_typescript():
    lines = [
        "// Written by `python -m tests.widgets.sample_scenes`.",
        'import type { LessonScene } from "../src/lessons/scene";',
        'import type { Offered, Preferences, Scene } from "../src/scene";',
        *(
            f"export const {name}: {shape} = {json.dumps(scene, ensure_ascii=False)};"
            for name, (shape, scene) in sample_scenes().items()
        ),
    ]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PATH.write_text(as_typescript(), encoding="utf-8", newline="\n")
