"""The board, which a table and a study share: a round on the felt, and what is said about it."""

from typing import Literal, NamedTuple, TypeAlias

from typing_extensions import TypedDict

from gin_widget.engine.rules import Rules
from gin_widget.engine.scoring.scoreboard import Pair, Scoreboard
from gin_widget.live.scenes.callouts import Callout
from gin_widget.live.scenes.high_scores import HabitsScene, HighScores
from gin_widget.live.scenes.linked import LinkedScene
from gin_widget.live.scenes.portraits import Portrait, known_by
from gin_widget.live.scenes.rating import RatingScene
from gin_widget.live.scenes.reasoning import ReasoningScene
from gin_widget.live.scenes.round import RoundScene
from gin_widget.live.scenes.seat import Seat
from gin_widget.live.scenes.sheet import Sheet, Tally, tally
from gin_widget.live.scenes.study import StudyScene

# "people" share one screen, and with "link" each has their own.
Seating: TypeAlias = Literal["bots", "computer", "people", "link"]


class Scene(TypedDict):
    """All that a table or a study shows at one moment."""

    deal: int  # changes whenever the cards are gathered up
    round: RoundScene
    names: tuple[str, str]  # the near player's first
    players: tuple[Portrait, Portrait]  # likewise
    you: Seat | None  # the side of the screen whose player is spoken to as "you"
    rules: Rules
    level: str | None
    seating: Seating
    near: Seat  # which of the sheet's seats is at the bottom of the screen
    paused: bool  # where two bots play
    tally: Tally
    tallyAtDeal: Tally | None
    sheet: Sheet | None
    headStart: Pair
    untouched: bool  # whether nothing would be lost with the match
    saves: bool  # whether this table can save its matches
    report: str  # on how the finished hand was played
    practice: bool
    playout: bool  # a practice hand from a study's position
    canUndo: bool
    study: StudyScene | None
    linked: LinkedScene | None  # in play by link
    notice: str | None
    callout: Callout | None
    reasoning: ReasoningScene | None
    highScores: HighScores | None
    habits: HabitsScene | None
    rating: RatingScene | None


class Remarks(NamedTuple):
    """What is said with one scene, and gone with the next."""

    notice: str | None = None
    callout: Callout | None = None
    reasoning: ReasoningScene | None = None
    high_scores: HighScores | None = None
    habits: HabitsScene | None = None
    rating: RatingScene | None = None


NO_REMARKS = Remarks()


def bare_scene(
    round_: RoundScene,
    scoreboard: Scoreboard,
    near: int,
    names: tuple[str, str],
    reader: int | None,
    deal: int,
    remarks: Remarks,
) -> Scene:
    """Returns a board with nothing around it. `names` and `reader` are by seat."""
    return {
        "deal": deal,
        "round": round_,
        "names": (names[near], names[1 - near]),
        "players": (known_by(names[near], near), known_by(names[1 - near], 1 - near)),
        "you": None if reader is None else reader ^ near,
        "rules": scoreboard.rules,
        "level": None,
        "seating": "computer",
        "near": 0,
        "paused": False,
        "tally": tally(scoreboard, near),
        "tallyAtDeal": None,
        "sheet": None,
        "headStart": (0, 0),
        "untouched": False,
        "saves": False,
        "report": "",
        "practice": False,
        "playout": False,
        "canUndo": False,
        "study": None,
        "linked": None,
        "notice": remarks.notice,
        "callout": remarks.callout,
        "reasoning": remarks.reasoning,
        "highScores": remarks.high_scores,
        "habits": remarks.habits,
        "rating": remarks.rating,
    }
