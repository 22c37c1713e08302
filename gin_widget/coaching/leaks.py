"""A player's habits: the rules of thumb that cost them the most points, over all their matches."""

import hashlib
import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import takewhile
from math import inf, sqrt
from statistics import fmean, variance
from typing import Any, Literal, NamedTuple

from gin_widget.coaching.opponents import opposite
from gin_widget.coaching.review import Decision, known_seats, reviewed
from gin_widget.coaching.verdict import judge_move
from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.pictured import Pictured
from gin_widget.engine.rules import stored_form
from gin_widget.engine.text.names import same_for_any_spelling, seat_named
from gin_widget.explain.principles import PRINCIPLES, Principle
from gin_widget.explain.wording.sentences import some_listed
from gin_widget.library.saved_matches import SavedMatch, saved_matches, stored_match
from gin_widget.players.expert.version import expert_version
from gin_widget.players.levels import level_named
from gin_widget.progress_bar import progress_bar
from gin_widget.records.partial_position import SEATS
from gin_widget.records.record import Record
from gin_widget.storage.review_cache import Judged, load_slips, store_slips

_HABITS_VERSION = 2  # raise it when the loss or a principle changes, to judge the matches again
_LEAST_LOSS = 1.0  # points; twice the judge's own error
_MOST_LEAKS, EXAMPLES = 3, 3
_LEAST_PER_MATCH = 1.0  # points
_DECISIONS_IN_A_MATCH = 80  # about; an unfinished one counts for its share of these
_SURE = 2.0  # standard errors
_ALIKE = 1.5  # two costs are much the same if neither is more than so many times the other

Trend = Literal["better", "worse", "steady"]


class Played(NamedTuple):
    """One player's match. Its record is read only when that is needed."""

    key: str
    seat: int
    record: Callable[[], Record]
    name: str | None = None  # if it is a saved match


class Found(NamedTuple):
    match: Played
    loss: float
    round: int
    number: int

    def decision(self) -> Decision:
        record = self.match.record()
        node = record.rounds[self.round - 1].mainline[self.number - 1]
        assert node.view is not None
        verdict = judge_move(node.view, node.move, opposite(record, node.seat).level)
        assert verdict is not None
        return Decision(node, node.view, self.round, self.number, verdict)


@dataclass(frozen=True, repr=False)
class Leak:
    """A costly habit: a rule of thumb that a player keeps breaking. `gin.progress` finds them.

    Attributes:
        principle: The rule of thumb that is broken.
        loss_per_match: The points that the habit costs in an average match.
        by_match: Its cost in each match that was at least half played, oldest first.
        found: Internal: where each of the moves is, the costliest first. Use `examples`.
    """

    principle: Principle
    loss_per_match: float
    by_match: list[float]
    found: list[Found] = field(compare=False)  # the costliest first

    @property
    def habit(self) -> str:
        """What the player does, like "knocks too early"."""
        return self.principle.habit

    @property
    def times(self) -> int:
        """How many of the player's moves showed this habit."""
        return len(self.found)

    @property
    def advice(self) -> str:
        """What to do instead, which is the text of the principle."""
        return self.principle.text

    @property
    def halves(self) -> tuple[float, float] | None:
        """The cost per match in the earlier and the later half of the matches. It needs four
        matches.
        """
        half = len(self.by_match) // 2
        return (fmean(self.by_match[:half]), fmean(self.by_match[half:])) if half > 1 else None

    @property
    def trend(self) -> Trend | None:
        """Whether the habit is getting "better", getting "worse", or is "steady".

        It is None until there are four matches, and while they vary too much to tell.
        """
        if self.halves is None:
            return None
        (earlier, lately), half = self.halves, len(self.by_match) // 2
        error = sqrt(
            sum(variance(part) / len(part) for part in (self.by_match[:half], self.by_match[half:]))
        )
        if abs(lately - earlier) > max(_SURE * error, _LEAST_PER_MATCH):
            return "better" if lately < earlier else "worse"
        least, most = sorted(self.halves)
        return "steady" if most <= max(_ALIKE * least, least + _LEAST_PER_MATCH) else None

    @cached_property
    def examples(self) -> list[Decision]:
        """The three costliest moves that showed this habit, each as a `Decision`."""
        return [found.decision() for found in self.found[:EXAMPLES]]

    @property
    def is_evident(self) -> bool:
        """Whether the habit costs a point a match, and has happened too often to be chance.

        That takes five times or more, and more still if one blunder is most of the cost.
        """
        losses = [found.loss for found in self.found]
        # The standard error of a total of rare losses is the root of their summed squares.
        error = sqrt(sum(loss * loss for loss in losses))
        return sum(losses) > _SURE * error and self.loss_per_match >= _LEAST_PER_MATCH

    def __repr__(self) -> str:
        return f"<Leak: {self.habit} ({self.principle}), {self.loss_per_match:.1f} points a match>"


@dataclass(frozen=True, repr=False)
class Habits(Pictured):
    """All that `gin.progress` knows. `gin.Progress` adds the drills."""

    _drawn_by = "progress"

    player: str | None  # None for the matches saved here
    matches: int
    leaks: list[Leak]
    unread: int = 0  # matches that there was no time for

    def rows(self) -> list[dict[str, Any]]:
        """Return a dictionary for each costly habit, ready for `pandas.DataFrame`.

        The columns are `principle`, which is the rule's name, and `habit`, `loss_per_match`,
        `times` and `trend`, as in `Leak`.
        """
        return [
            {
                "principle": one.principle.name,
                "habit": one.habit,
                "loss_per_match": one.loss_per_match,
                "times": one.times,
                "trend": one.trend,
            }
            for one in self.leaks
        ]

    @property
    def summary(self) -> str:
        """One sentence that says what was found."""
        if not self.matches:
            return "There is no match to go by yet."
        matches = f"{self.matches} match{'es' if self.matches > 1 else ''}"
        if not self.leaks:
            return f"Over {matches}, there is no evidence of a costly habit."
        return (
            f"Over {matches}, breaking "
            f"{'this rule' if len(self.leaks) == 1 else 'these rules'} cost the most."
        )

    def __repr__(self) -> str:
        return "\n".join([self.summary, *map(repr, self.leaks)])


def _key(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode(errors="replace")).hexdigest()[:20]


def own_matches() -> list[Played]:
    """Return the saved matches against the computer. Of two people, either may be the user."""
    return [_of_saved(saved) for saved in saved_matches() if not saved.player]


def _of_saved(saved: SavedMatch) -> Played:
    stored = stored_match(saved)
    return Played(
        _key(
            stored_form(stored.rules),
            stored.seed,
            stored.moves,
            stored.seat,
            stored.head_start,
            stored.level,
        ),
        stored.seat,
        lambda: saved.record,
        saved.name,
    )


def of_records(records: list[Record], player: str | None) -> list[Played]:
    """Return a player's matches by date. With no name, the player has each record's own seat."""

    everyone = {name for record in records for name in record.names}
    # A seat that has no name may be anybody's, but two names are two people.
    own = {record.names[record.own_seat] for record in records} - {*SEATS}
    if player is None and len({*map(same_for_any_spelling, own)}) > 1:
        raise GinError(
            f"Say whose habits to find, with player=. The players are {some_listed(everyone)}."
        )
    found = []
    for record in sorted(records, key=lambda record: record.tags.get("Date", "")):
        seat = record.own_seat if player is None else seat_named(str(player), record.names)
        if seat is not None and seat in known_seats(record):
            rounds = [
                (
                    view and view.code,
                    [(str(node.move), node.played.drawn) for node in round_.mainline],
                )
                for round_ in record.rounds
                for view in [round_.views[seat]]
            ]
            found.append(
                Played(
                    _key(rounds, [*map(level_named, record.names)]), seat, partial(_itself, record)
                )
            )
    if not found:
        remedy = (
            "A score pad keeps no cards, and a hand between two people is recorded only once it "
            "is over"
            if player is None
            or same_for_any_spelling(str(player)) in map(same_for_any_spelling, everyone)
            else f"The players are {some_listed(everyone)}"
        )
        raise GinError(
            f"No record has the cards of {quoted(player) if player else 'its player'}. {remedy}."
        )
    return found


def _itself(record: Record) -> Record:
    return record


def _slips_in(match: Played) -> Judged:
    try:
        record = match.record()
    except GinError as damage:
        warnings.warn(str(damage), stacklevel=1)
        return Judged(0, [])
    decisions = reviewed(record, (match.seat,)).decisions
    slips = [
        (principle.name, round(one.loss, 2), one.round, one.number)
        for one in decisions
        if one.loss >= _LEAST_LOSS and (principle := one.principle)
    ]
    return Judged(1 if record.result else min(len(decisions) / _DECISIONS_IN_A_MATCH, 1), slips)


def habits_in(matches: list[Played], player: str | None, seconds: float = inf) -> Habits:
    """Find the habits in these matches. New ones are judged latest first, and cached as they go."""
    matches = [*{one.key: one for one in matches}.values()]  # a copy is no more evidence
    slips = load_slips(f"{expert_version()}/{_HABITS_VERSION}")
    new, until = (
        [one for one in matches[::-1] if one.key not in slips.by_match],
        time.monotonic() + seconds,
    )
    try:
        with progress_bar(len(new), "matches", shown=seconds == inf) as progress:
            for match in takewhile(lambda _: time.monotonic() < until, new):
                slips.by_match[match.key] = _slips_in(match)
                progress.update()
    finally:
        if new:
            store_slips(slips)
    judged = [(one, slips.by_match[one.key]) for one in matches if one.key in slips.by_match]
    played = [(match, found) for match, found in judged if found.share]
    leaks = (_leak(principle, played) for principle in PRINCIPLES)
    evident = sorted((one for one in leaks if one.is_evident), key=lambda one: -one.loss_per_match)
    return Habits(player, len(played), evident[:_MOST_LEAKS], len(matches) - len(judged))


def _leak(principle: Principle, played: list[tuple[Played, Judged]]) -> Leak:
    found, by_match = list[Found](), []
    for match, judged in played:
        own = [Found(match, *slip[1:]) for slip in judged.slips if slip[0] == principle.name]
        found = own + found
        if judged.share >= 0.5:
            by_match.append(sum(one.loss for one in own) / judged.share)
    matches = max(sum(judged.share for _, judged in played), 1)
    found.sort(key=lambda one: -one.loss)
    return Leak(principle, sum(one.loss for one in found) / matches, by_match, found)
