"""The two tabs of the High scores panel."""

from typing_extensions import TypedDict

from gin_widget.engine.scoring.scoreboard import Pair


class ListedMatch(TypedDict):
    name: str
    date: str
    who: str
    rules: str
    points: Pair
    status: str
    aids: list[str]
    canResume: bool


class HighScores(TypedDict):
    matches: list[ListedMatch]
    page: int
    pages: int
    best: list[ListedMatch]
    against: list[tuple[str, int, int, int]]  # an opponent, and the matches won, lost and shared
    unreadable: int


class ListedHabit(TypedDict):
    habit: str
    cost: str
    advice: str
    examples: list[tuple[str, int, int, float]]  # a match, a hand, a move's number, and its loss


class HabitsScene(TypedDict):
    summary: str
    unread: int  # matches that have yet to be judged
    leaks: list[ListedHabit]
