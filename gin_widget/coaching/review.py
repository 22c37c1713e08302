"""Where a match was won and lost."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from gin_widget.coaching.grading import TOPICS, Grade, Topic, Verdict, judge_move
from gin_widget.engine.errors import GinError, quoted, seat_number, whole_number
from gin_widget.engine.match import Match
from gin_widget.engine.moves import Move
from gin_widget.engine.pictured import Pictured
from gin_widget.engine.position import Position
from gin_widget.engine.view import View
from gin_widget.explain.analysis import untrained_rules
from gin_widget.files import as_path, write_safely
from gin_widget.players.expert.network import expert_version
from gin_widget.progress_bar import progress_bar
from gin_widget.records.partial_position import SEATS
from gin_widget.records.record import Record
from gin_widget.records.tree import Node

if TYPE_CHECKING:
    from gin_widget.widgets.lessons.exercise import Quiz

_MARKS = {"mistake": "?", "blunder": "??"}


@dataclass(frozen=True, repr=False)
class Decision(Pictured):
    """One move that was not forced."""

    _drawn_by = "records"

    node: Node
    view: View
    round: int  # counted from 1
    number: int  # of the move in its round, from 1
    verdict: Verdict

    @property
    def seat(self) -> int:
        return self.node.seat

    @property
    def move(self) -> Move:
        return self.node.move

    @property
    def best(self) -> Move:
        return self.move if self.grade == "best" else self.verdict.best.move

    @property
    def loss(self) -> float:
        """In points, adjusted for the match score."""
        return self.verdict.loss

    @property
    def grade(self) -> Grade:
        return self.verdict.grade

    @property
    def topic(self) -> Topic:
        return self.verdict.topic

    @property
    def reason(self) -> str:
        return self.verdict.reason

    def __repr__(self) -> str:
        return f"<Round {self.round}, move {self.number}, {self.move}: {self.grade}. {self.reason}>"


class Summary(NamedTuple):
    """One player's. Over the finished rounds, `points` = `luck` + `skill`."""

    name: str
    decisions: int
    mistakes: int
    loss_per_decision: float
    by_topic: dict[Topic, float | None]  # the loss per decision; None if there were none
    points: int
    skill: float  # hand points that the other gave away, if reviewed, less those that this one did
    luck: float


class Moment(NamedTuple):
    """A point on a round's graph."""

    number: int
    points: float
    mistake: Decision | None = None


@dataclass(frozen=True, repr=False, eq=False)
class Review(Pictured):
    """Made by `gin.review`."""

    _drawn_by = "records"

    record: Record
    seats: tuple[int, ...]
    decisions: list[Decision]

    @property
    def mistakes(self) -> list[Decision]:
        """The costliest first."""
        found = [decision for decision in self.decisions if decision.verdict.is_mistake]
        return sorted(found, key=lambda decision: -decision.loss)

    @property
    def notes(self) -> list[str]:
        return untrained_rules(self.decisions[0].view) if self.decisions else []

    @property
    def summaries(self) -> dict[int, Summary]:
        return {seat: self._summary(seat) for seat in self.seats}

    def _summary(self, seat: int) -> Summary:
        own = [decision for decision in self.decisions if decision.seat == seat]
        results = [round_.result for round_ in self.record.rounds]
        points = sum(line.points * (1 if line.winner == seat else -1) for line in results if line)
        skill = sum(
            (one.verdict.best.points - one.verdict.played.points) * (-1 if one.seat == seat else 1)
            for one in self.decisions
            if results[one.round - 1]
        )
        by_topic = {
            topic: _mean_loss([one for one in own if one.topic == topic]) for topic in TOPICS
        }
        mistakes = sum(decision.verdict.is_mistake for decision in own)
        return Summary(
            self.record.names[seat],
            len(own),
            mistakes,
            _mean_loss(own) or 0,
            by_topic,
            points,
            skill,
            points - skill,
        )

    def graph(self, round_number: int, seat: int | None = None) -> list[Moment]:
        """The points that a seat expected after each of its decisions, and then what it got."""
        round_number = whole_number(round_number, "The round", 1, len(self.record.rounds))
        seat = self.seats[0] if seat is None else seat
        round_ = self.record.rounds[round_number - 1]
        moments = [
            Moment(one.number, one.verdict.played.points, one if one.verdict.is_mistake else None)
            for one in self.decisions
            if (one.round, one.seat) == (round_number, seat)
        ]
        if line := round_.result:
            moments.append(
                Moment(len(round_.mainline) + 1, line.points * (1 if line.winner == seat else -1))
            )
        return moments

    def annotate(self) -> Record:
        """Write each mistake into the record, and return it. Your own notes stay as they are."""
        self.record.tags["Expert"] = expert_version()
        for mistake in self.mistakes:
            node, text = mistake.node, f"Expert: {mistake.reason}"
            node.mark = node.mark or _MARKS[mistake.grade]
            node.comment = node.comment or text
            better = _variation(node, mistake.best)
            if better and not better.comment:
                better.comment = "Expert: this is better." if node.comment == text else text
        return self.record

    def rows(self) -> list[dict[str, Any]]:
        """One for each decision."""
        return [
            {
                "round": one.round,
                "number": one.number,
                "seat": one.seat,
                "player": self.record.names[one.seat],
                "topic": one.topic,
                "move": str(one.move),
                "best": str(one.best),
                "loss": one.loss,
                "grade": one.grade,
                "points": one.verdict.played.points,
                "reason": one.reason,
            }
            for one in self.decisions
        ]

    def to_html(self, path: str | os.PathLike[str] | None = None) -> str:
        """One page that needs nothing else. With a path, it is also saved there."""
        from gin_widget.display.records import review_page

        page = review_page(self)
        if path is not None:
            write_safely(as_path(path), page.encode())
        return page

    def quiz(self) -> "Quiz":
        """The mistakes as exercises, the costliest first."""
        from gin_widget.widgets.lessons.exercise import Quiz

        if not self.mistakes:
            raise GinError("This review found no mistakes to make a quiz of.")
        return Quiz([mistake.view for mistake in self.mistakes])

    def __repr__(self) -> str:
        return "\n".join(
            f"{one.name}: {one.mistakes} mistakes in {one.decisions} decisions, "
            f"{one.loss_per_decision:.2f} points lost per decision; "
            f"{one.points:+} points = {one.skill:+.0f} skill {one.luck:+.0f} luck"
            for one in self.summaries.values()
        )


def _mean_loss(decisions: list[Decision]) -> float | None:
    return sum(decision.loss for decision in decisions) / len(decisions) if decisions else None


def _variation(node: Node, move: Move) -> Node | None:
    """None for a draw from a stock that the record does not know."""
    try:
        return node.add_variation(move)
    except GinError:
        return None


def known_seats(record: Record) -> tuple[int, ...]:
    return tuple(
        seat for seat in (0, 1) if any(round_.board.views[seat] for round_ in record.rounds)
    )


def reviewed(
    record: Record, seats: tuple[int, ...], on_progress: Callable[[int, int], object]
) -> Review:
    """`on_progress` is told how many moves are done, and of how many."""

    def moves() -> Iterator[tuple[Node, View, int, int]]:
        for round_number, round_ in enumerate(record.rounds, start=1):
            for number, node in enumerate(round_.mainline, start=1):
                if node.seat in seats and node.view:
                    yield node, node.view, round_number, number

    every_move, decisions = list(moves()), []
    for done, (node, view, round_number, number) in enumerate(every_move, start=1):
        if verdict := judge_move(view, node.move):
            decisions.append(Decision(node, view, round_number, number, verdict))
        on_progress(done, len(every_move))
    return Review(record, seats, decisions)


def review(record: Record | Match | Position, seat: int | None = 0) -> Review:
    """Judge each of a seat's decisions on what it knew then. With `seat=None`, judge both seats.

    >>> position = gin.deal(hands=("78h 2cds Kc Qd 4s 5c Ad", None), upcard="9h", dealer=1)
    >>> mistake = review(gin.Record(position.play("pass"))).mistakes[0]
    >>> mistake.move, mistake.best
    (<Move pass>, <Move take>)
    """
    if not isinstance(record, Record | Match | Position):
        raise GinError(f"A review is of a record, like table.record, not {quoted(record)}.")
    record = record if isinstance(record, Record) else Record(record)
    known = known_seats(record)
    if not known:
        raise GinError("This record has no round to review.")
    if seat is not None and seat_number(seat) not in known:
        raise GinError(f"{SEATS[seat]}'s cards are not in this record. Review seat={1 - seat}.")
    seats = known if seat is None else (seat_number(seat),)
    with progress_bar(sum(node.seat in seats for node in record.mainline), "moves") as progress:
        return reviewed(record, seats, lambda *_: progress.update())
