"""The commands that only a table obeys."""

from typing import Literal

from gin_widget.live.commands.board import PlayoutCommand, RuleChanges, TableCommand


class Insist(TableCommand, action="insist"):
    """Make a move that the coach has warned against."""

    move: str


class NewMatch(TableCommand, action="new match", timeless=True):
    """Leave this match for a new one. What is null stays the same."""

    level: str | None
    rules: RuleChanges
    score: tuple[int, int] | None = None
    names: tuple[str, str] | None = None


class Resume(TableCommand, action="resume"):
    """Go on with a saved match."""

    name: str


class Rename(TableCommand, action="rename", timeless=True):
    """Change the names of two people, who keep their match."""

    names: tuple[str, str]


class CoverCards(TableCommand, action="cover", timeless=True):
    """Turn the cards face down, where two people share the screen."""


class UncoverCards(TableCommand, action="uncover"):
    """Show the cards of the person who is to move."""


class StartPractice(PlayoutCommand, action="start practice"):
    """Deal a practice hand, while the match waits."""


class StartGuide(TableCommand, action="guide"):
    """Deal one of the guide's hands, counted from 0."""

    part: int


class EndPractice(PlayoutCommand, action="end practice"):
    """Go back to the match, or to the study."""


class Hint(PlayoutCommand, action="hint"):
    """Show Expert's choice, and its reason."""


class ExplainHint(PlayoutCommand, action="explain hint"):
    """Show the steps by which Expert chooses."""


class Why(PlayoutCommand, action="why"):
    """Show why a bot made the move behind an event of the finished hand, counted from 0."""

    event: int
    steps: bool = False


class NextStep(TableCommand, action="step"):
    """With open hands, show the computer's next step of reasoning, or make its move."""


class FinishTurn(TableCommand, action="finish turn"):
    """With open hands, let the computer finish its turn."""


class WatchOn(TableCommand, action="watch on", timeless=True):
    """Let a watched bot move, if play still stands `at` this deal and count of events."""

    at: tuple[int, int]


class WatchStep(TableCommand, action="watch step", timeless=True):
    """Pause two bots, and let one of them move."""


class WatchSteps(TableCommand, action="watch steps", timeless=True):
    """Pause two bots, and show the steps behind the move that is due."""


class Pause(TableCommand, action="pause", timeless=True):
    """Pause two bots, or let them play on."""

    paused: bool


class ShowHighScores(TableCommand, action="high scores", timeless=True):
    """List a page of the saved matches, counted from 0."""

    page: int


class ShowHabits(TableCommand, action="habits", timeless=True):
    """List the person's costliest habits."""


class ShowRating(TableCommand, action="rating", timeless=True, moves_no_card=True):
    """Show what the finished match did to the rating, or the rating over time."""

    of: Literal["match", "history"]


class ShowExample(TableCommand, action="example"):
    """Open a saved match in a study, at a decision that shows a habit."""

    name: str
    round: int
    number: int


class OpenReview(TableCommand, action="review"):
    """Open the finished hand, or match, in a study with its review."""


class LeaveStudy(TableCommand, action="leave study", timeless=True):
    """Go back from a study to the table. With `sure`, even if that loses work."""

    sure: bool = False
