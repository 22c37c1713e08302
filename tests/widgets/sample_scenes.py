"""Writes js/test/scenes.ts, which holds the TypeScript to what Python really sends."""

import json
import os
from tempfile import TemporaryDirectory
from unittest import mock

import gin_widget as gin
from gin_widget.display.sharing.replay import replay_data
from gin_widget.library import search as library
from gin_widget.live.scenes.options import OPTIONS
from gin_widget.storage import preferences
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
    wire.command("hint")
    return wire.scene


def _study():
    record = gin.Record(s.drawn(s.KNOCKER, "4d", s.DEFENDER))
    record.tags["North"] = "As"
    record.mainline[1].add_variation("take").comment = "Why not?"
    study = gin.Study(record)
    study.node = record.mainline[0]
    return study


def _on_tab(tab):
    wire = Wire(_study())
    wire.command("tab", tab=tab)
    return wire.scene


def _filing():
    entries = [("file", "a.gin"), ("match", "Match against Easy"), ("draft", "Draft: a.gin")]
    with mock.patch.object(library, "search") as search:
        search.return_value = [
            library.Entry(kind, "name", title, "", "") for kind, title in entries
        ]
        return _on_tab("file")


def _answered():
    quiz = gin.Quiz([s.DEFENDER])
    quiz.answer(22)
    return quiz._scene


def _pad():
    with TemporaryDirectory() as home, mock.patch.dict(os.environ, GIN_WIDGET_HOME=home):
        pad = gin.ScorePad(gin.Rules.named("hollywood"), names=("Ana", "Ben"))
        for winner, points in ((0, 70), (0, 35), (1, 40)):
            pad.add(winner, points)
        return pad._scene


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
        "studied": ("Scene", _study()._scene),
        "entering": ("Scene", _on_tab("enter")),
        "filing": ("Scene", _filing()),
        "replayed": ("ReplayData", replay_data(_study().record, 0, None, {})),
        "exercise": ("LessonScene", _answered()),
        "inspector": ("LessonScene", gin.Inspector("789h 2cds JQKs 4d", s.DEFENDER)._scene),
        "covered": ("Scene", gin.play("person", start=s.on_offer())._scene),
        "pad": ("PadScene", _pad()),
        "offered": ("Offered", json.loads(OPTIONS)),
        "preferences": ("Preferences", preferences.DEFAULTS),
    }


def as_typescript():
    lines = [
        "// Written by `python -m tests.widgets.sample_scenes`.",
        'import type { ReplayData } from "../src/page/replay";',
        'import type { LessonScene } from "../src/lessons/scene";',
        'import type { PadScene } from "../src/pad/scene";',
        'import type { Offered, Preferences, Scene } from "../src/scene";',
        *(
            f"export const {name}: {shape} = {json.dumps(scene, ensure_ascii=False)};"
            for name, (shape, scene) in sample_scenes().items()
        ),
    ]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PATH.write_text(as_typescript(), encoding="utf-8", newline="\n")
