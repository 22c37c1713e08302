"""Two-player Gin Rummy in JupyterLab. Only the names in `__all__` are public."""

from importlib import import_module
from typing import TYPE_CHECKING

from gin_widget.engine.cards.card import Card
from gin_widget.engine.cards.hand import Hand, Layout
from gin_widget.engine.errors import GinError
from gin_widget.engine.play.dealing import deal
from gin_widget.engine.play.match import Match
from gin_widget.engine.rules import Rules
from gin_widget.engine.scoring.hand_score import showdown
from gin_widget.engine.scoring.match_score import score_match

if TYPE_CHECKING:
    from gin_widget.coaching.classroom.class_results import class_results
    from gin_widget.coaching.classroom.hand_in import answers
    from gin_widget.coaching.classroom.standings import standings
    from gin_widget.coaching.exercises.puzzles import puzzles
    from gin_widget.explain.analysis import analyse, why
    from gin_widget.library.saved_matches import saved_matches
    from gin_widget.players.deal_from import deal_from
    from gin_widget.players.levels import bot
    from gin_widget.records.formats.eaai import from_eaai
    from gin_widget.records.formats.openspiel import from_openspiel
    from gin_widget.records.record import Record, load, load_all, loads
    from gin_widget.research.arena import arena
    from gin_widget.research.environments import env, openspiel_bot, vector_env
    from gin_widget.research.league import league
    from gin_widget.research.policies import policy_bot
    from gin_widget.reviews import progress, review
    from gin_widget.simulator.jit import wait_for_compiler
    from gin_widget.situations.situation import situation
    from gin_widget.widgets.lessons.exercise import Exercise, Quiz
    from gin_widget.widgets.lessons.inspector import Inspector
    from gin_widget.widgets.pad.widget import ScorePad
    from gin_widget.widgets.study.widget import Study
    from gin_widget.widgets.table.widget import play, watch

__version__ = "0.1.0"

__all__ = [
    "Card",
    "Exercise",
    "GinError",
    "Hand",
    "Inspector",
    "Layout",
    "Match",
    "Quiz",
    "Record",
    "Rules",
    "ScorePad",
    "Study",
    "analyse",
    "answers",
    "arena",
    "bot",
    "class_results",
    "deal",
    "deal_from",
    "env",
    "from_eaai",
    "from_openspiel",
    "league",
    "load",
    "load_all",
    "loads",
    "openspiel_bot",
    "play",
    "policy_bot",
    "progress",
    "puzzles",
    "review",
    "saved_matches",
    "score_match",
    "showdown",
    "situation",
    "standings",
    "vector_env",
    "wait_for_compiler",
    "watch",
    "why",
]

# Loaded on first use, so that counting a hand does not wait for ipywidgets.
_LAZY = {
    "Exercise": "widgets.lessons.exercise",
    "Inspector": "widgets.lessons.inspector",
    "Quiz": "widgets.lessons.exercise",
    "Record": "records.record",
    "ScorePad": "widgets.pad.widget",
    "Study": "widgets.study.widget",
    "analyse": "explain.analysis",
    "answers": "coaching.classroom.hand_in",
    "arena": "research.arena",
    "bot": "players.levels",
    "class_results": "coaching.classroom.class_results",
    "deal_from": "players.deal_from",
    "env": "research.environments",
    "from_eaai": "records.formats.eaai",
    "from_openspiel": "records.formats.openspiel",
    "league": "research.league",
    "load": "records.record",
    "load_all": "records.record",
    "loads": "records.record",
    "openspiel_bot": "research.environments",
    "play": "widgets.table.widget",
    "policy_bot": "research.policies",
    "progress": "reviews",
    "puzzles": "coaching.exercises.puzzles",
    "review": "reviews",
    "saved_matches": "library.saved_matches",
    "situation": "situations.situation",
    "standings": "coaching.classroom.standings",
    "vector_env": "research.environments",
    "wait_for_compiler": "simulator.jit",
    "watch": "widgets.table.widget",
    "why": "explain.analysis",
}


def __getattr__(name: str) -> object:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_LAZY[name]}"), name)


def __dir__() -> list[str]:
    return list(__all__)
