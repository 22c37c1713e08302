"""Prints scenes that Python really sends, for the front end's tests."""

import json
import os
from tempfile import TemporaryDirectory
from unittest import mock

import gin_widget as gin
from gin_widget.display.sharing.replay import replay_data
from gin_widget.library import search as library
from gin_widget.live.protocol import as_plain
from gin_widget.storage import preferences
from tests import samples as s
from tests.widgets.wire import Wire


def _after(start, *moves):
    table = gin.play(s.knocking_at_once, start=start, seed=1, save=False)
    for move in moves:
        table.play(move)
    return table._scene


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


def sample_scenes():
    last_hand = s.drawn(s.KNOCKER, "Th", s.DEFENDER, rules=gin.Rules(target=10))
    return {
        "offer": _after(s.on_offer()),
        "justTaken": _after(s.on_offer(), "take"),
        "answered": _after(s.on_offer(), "take", "discard Kc"),
        "twoLayouts": _after(s.drawn("Acdh 23c 789Ts Jd", "Js")),
        "defending": _after(s.defending()),
        "knocked": _after(s.drawn(s.KNOCKER, "4d", s.DEFENDER), "knock Kc"),
        "matchOver": _after(last_hand, "knock Kc"),
        "studied": _study()._scene,
        "entering": _on_tab("enter"),
        "filing": _filing(),
        "replayed": replay_data(_study().record, 0, None),
        "preferences": preferences.DEFAULTS,
    }


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ["GIN_WIDGET_HOME"] = home
        print(json.dumps(as_plain(sample_scenes())))
