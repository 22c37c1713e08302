"""Where a match was won and lost."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from gin_widget.coaching.opponents import Opposite, judged_against, opposite
from gin_widget.coaching.verdict import TOPICS, Grade, Topic, Verdict, judge_move
from gin_widget.engine.errors import GinError, quoted, whole_number
from gin_widget.engine.pictured import Pictured
from gin_widget.engine.play.match import Match
from gin_widget.engine.play.moves import Move
from gin_widget.engine.play.view import View
from gin_widget.explain.analysis import opponent_notes, untrained_rules
from gin_widget.library.saved_matches import SavedMatch
from gin_widget.players.expert.network import expert_version
from gin_widget.players.expert.player import OPPONENTS
from gin_widget.records.record import Record
from gin_widget.records.tree import Node

EXPERT_SAYS = "Expert: "
_BETTER = f"{EXPERT_SAYS}this is better."
_MARKS = {"mistake": "?", "blunder": "??"}
_verdicts = WeakKeyDictionary[Node, tuple[View, str, Verdict | None]]()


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
        where = f"Round {self.round}, move {self.number}"
        return f"<{where}, {self.move}: {self.grade}. {_in_full(self.verdict)}>"


class Summary(NamedTuple):
    """One player's. Over the finished rounds, `points` = `luck` + `skill`."""

    name: str
    decisions: int
    mistakes: int
    loss_per_decision: float
    by_topic: dict[Topic, float | None]  # the loss per decision; None if there were none
    points: int
    skill: float  # hand points that the other gave away, if reviewed, less those that this one did
    luck: float  # the rest, which includes the other's play if that was not reviewed


class Moment(NamedTuple):
    """A point on a round's graph."""

    number: int
    points: float
    mistake: Decision | None = None


@dataclass(frozen=True, repr=False, eq=False)
class Findings(Pictured):
    """All that a review knows. `gin.review` adds the ways to show it."""

    _drawn_by = "records"

    record: Record
    seats: tuple[int, ...]
    decisions: list[Decision]
    opposites: dict[int, Opposite]  # by the seat reviewed
    told: dict[int, str]  # the levels that were given, by the seat that plays like that

    @property
    def opponents(self) -> dict[int, str]:
        """For each seat reviewed, the level that it is judged against."""
        return {seat: one.level for seat, one in self.opposites.items()}

    @property
    def mistakes(self) -> list[Decision]:
        """The costliest first."""
        found = [decision for decision in self.decisions if decision.verdict.is_mistake]
        return sorted(found, key=lambda decision: -decision.loss)

    @property
    def judges_both(self) -> bool:
        """Only then can what is left of the result, once skill is taken out, be called luck."""
        hands = (
            view for round_ in self.record.rounds if round_.result for view in round_.board.views
        )
        return len(self.seats) == 2 and all(hands)

    @property
    def notes(self) -> list[str]:
        if not self.decisions:
            return []
        against = judged_against(self.record, self.opposites)
        return [*against, *untrained_rules(self.decisions[0].view)]

    @property
    def summaries(self) -> dict[int, Summary]:
        return {seat: self._summary(seat) for seat in self.seats}

    def given_away(self, seat: int) -> float:
        """In hand points, by that seat's own decisions in the finished rounds."""
        finished = [round_.result is not None for round_ in self.record.rounds]
        return sum(
            one.verdict.best.points - one.verdict.played.points
            for one in self.decisions
            if one.seat == seat and finished[one.round - 1]
        )

    def _summary(self, seat: int) -> Summary:
        own = [decision for decision in self.decisions if decision.seat == seat]
        results = [round_.result for round_ in self.record.rounds]
        points = sum(line.points * (1 if line.winner == seat else -1) for line in results if line)
        skill = self.given_away(1 - seat) - self.given_away(seat)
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

    def as_it_stands(self) -> "Findings":
        """The record may have been corrected since it was reviewed."""
        return reviewed(self.record, self.seats, told=self.told)

    def annotate(self) -> Record:
        """Write each mistake into the record, and return it. Your own notes stay as they are."""
        with self.record.history.edit("Expert's notes"):
            self.record.tags["Expert"] = expert_version()
            current = self.as_it_stands()
            for decision in current.decisions:
                _take_back_other_verdicts(decision)
            for mistake in current.mistakes:
                node, text = mistake.node, EXPERT_SAYS + _in_full(mistake.verdict)
                node.mark = node.mark or _MARKS[mistake.grade]
                node.comment = node.comment or text
                better = _variation(node, mistake.best)
                if better and not better.comment:
                    better.comment = _BETTER if node.comment == text else text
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
                "opponent": one.verdict.opponent,
            }
            for one in self.decisions
        ]

    def __repr__(self) -> str:
        summaries = [
            f"{one.name}: {one.mistakes} mistake{'s' * (one.mistakes != 1)} "
            f"in {one.decisions} decision{'s' * (one.decisions != 1)}, "
            f"{one.loss_per_decision:.2f} points lost per decision; {self._account(seat, one)}"
            for seat, one in self.summaries.items()
        ]
        return "\n".join([*summaries, *self.notes])

    def _account(self, seat: int, one: Summary) -> str:
        if self.judges_both:
            return f"{one.points:+} points = {one.skill:+.0f} skill {one.luck:+.0f} luck"
        return (
            f"{one.points:+} points, with {round(self.given_away(seat))} given away "
            "(the rest is the cards and the other player)"
        )


def _mean_loss(decisions: list[Decision]) -> float | None:
    return sum(decision.loss for decision in decisions) / len(decisions) if decisions else None


def _in_full(verdict: Verdict) -> str:
    return " ".join([verdict.reason, *opponent_notes(verdict.opponent)])


def _take_back_other_verdicts(decision: Decision) -> None:
    """Those written against another opponent. One that is not word for word may be the user's."""
    node = decision.node
    written = [one for one in (node, *node.variations) if one.comment.startswith(EXPERT_SAYS)]
    if not written:
        return
    for opponent in set(OPPONENTS) - {decision.verdict.opponent}:
        verdict = judge_move(decision.view, node.move, opponent)
        if not (verdict and verdict.is_mistake):
            continue
        text = EXPERT_SAYS + _in_full(verdict)
        if any(one.comment == text for one in written):
            node.mark = None if node.mark == _MARKS[verdict.grade] else node.mark
            for one in written:
                one.comment = "" if one.comment in (text, _BETTER) else one.comment


def _variation(node: Node, move: Move) -> Node | None:
    """None for a draw from a stock that the record does not know."""
    try:
        return node.add_variation(move)
    except GinError:
        return None


def _verdict(node: Node, view: View, opponent: str) -> Verdict | None:
    """Kept for as long as the move is, so that a study never judges one twice."""
    if node not in _verdicts or _verdicts[node][0] is not view or _verdicts[node][1] != opponent:
        _verdicts[node] = view, opponent, judge_move(view, node.move, opponent)
    return _verdicts[node][2]


def as_records(given: object) -> list[Record]:
    """Records, matches or saved matches: one, or several."""
    records = []
    for one in given if isinstance(given, Iterable) and not isinstance(given, str) else [given]:
        record = (
            one.record
            if isinstance(one, SavedMatch)
            else Record(one)
            if isinstance(one, Match)
            else one
        )
        if not isinstance(record, Record):
            raise GinError(f'Give records, as from gin.load_all("folder"), not {quoted(one)}.')
        records.append(record)
    if not records:
        raise GinError("There are no records to go by.")
    return records


def known_seats(record: Record) -> tuple[int, ...]:
    return tuple(
        seat for seat in (0, 1) if any(round_.board.views[seat] for round_ in record.rounds)
    )


def reviewed(
    record: Record,
    seats: tuple[int, ...],
    on_progress: Callable[[int, int], object] = lambda *_: None,
    told: dict[int, str] | None = None,
) -> Findings:
    """`on_progress` is told how many moves are done, and of how many."""

    def moves() -> Iterator[tuple[Node, View, int, int]]:
        for round_number, round_ in enumerate(record.rounds, start=1):
            for number, node in enumerate(round_.mainline, start=1):
                if node.seat in seats and node.view:
                    yield node, node.view, round_number, number

    opposites = {seat: opposite(record, seat, told) for seat in seats}
    every_move, decisions = list(moves()), []
    for done, (node, view, round_number, number) in enumerate(every_move, start=1):
        if verdict := _verdict(node, view, opposites[node.seat].level):
            decisions.append(Decision(node, view, round_number, number, verdict))
        on_progress(done, len(every_move))
    return Findings(record, seats, decisions, opposites, told or {})
