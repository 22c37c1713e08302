"""What an arena or a league keeps when an error or an interruption stops it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from gin_widget.engine.errors import GinError
from gin_widget.engine.play.position import Position
from gin_widget.records.record import Record
from gin_widget.records.tags import FORFEIT
from gin_widget.research.arena_matches import Fault
from gin_widget.research.forfeits import UNCLEAR_REPLY
from gin_widget.research.kept_records import KeptMatch


class StoppedError(GinError):
    """The error that is raised when an arena or a league fails after play has begun.

    Attributes:
        result: The result of the matches that were finished, or None if there were none.
    """

    result: Any = None


class BotError(StoppedError):
    """The error for a bot that raised an exception, made an illegal move or took too long.

    It is a `StoppedError`, so its `result` has the matches that were finished. Its message has the
    code of the view that the bot failed on.

    Attributes:
        seed: The seed of that match. `gin.Match(rules, seed)` has the same deals.
        position: The position in which the bot failed.
        record: That match up to the failure. For a text bot, its `exchanges` end with the replies
            that failed.
    """

    seed: str
    position: Position
    record: Record


def as_error(fault: Fault) -> BotError:
    """Return the error that reports a fault, and says how to repeat it."""
    position, played = fault.position, fault.played
    assert played.forfeit is not None
    side, cause, deed = played.forfeit
    view = position.view(side ^ played.seat)
    remedy = "To repeat it, call the bot on" if view.turn == view.seat else "It had been shown"
    replies = " Its prompts and replies are in this error's record.exchanges."
    error = BotError(
        f"{fault.names[side]} {deed} in round {len(position.earlier) + 1} "
        f'of the match with seed "{played.seed}". {remedy} gin.situation("{view.code}").'
        f"{replies if cause == UNCLEAR_REPLY else ''}"
    )
    error.seed, error.position = played.seed, position
    error.record = KeptMatch(fault.names, fault.start, played).replayed()
    del error.record.tags[FORFEIT]
    error.record.history.clear()
    if fault.trace:
        error.add_note(fault.trace)
    return error


@contextmanager
def keeping(result: Callable[[], Any]) -> Iterator[None]:
    """Put the result so far on any error, and end quietly on an interruption if there is one."""
    try:
        yield
    except KeyboardInterrupt:
        if not result().matches:
            raise
    except GinError as cause:
        if not (so_far := result()).matches:
            raise
        error = cause if isinstance(cause, StoppedError) else StoppedError(str(cause))
        error.result = so_far
        error.args = (
            f"{error} The finished matches ({so_far.matches:,}) are kept in this error's result.",
        )
        raise error from cause.__cause__
