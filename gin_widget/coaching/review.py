"""Reviews a record: what each move lost against the best, and how much of the result was luck."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from gin_widget.coaching.opponents import Opposite, judged_against, opposite
from gin_widget.coaching.verdict import TOPICS, Grade, Topic, Verdict, grade_of, judge_move
from gin_widget.engine.errors import GinError, whole_number
from gin_widget.engine.pictured import Pictured
from gin_widget.engine.play.moves import Move
from gin_widget.engine.play.view import View
from gin_widget.explain.analysis import analyse, untrained_rules
from gin_widget.explain.principles import Principle
from gin_widget.players.expert.player import OPPONENTS
from gin_widget.players.expert.version import expert_version
from gin_widget.records.record import Record
from gin_widget.records.tree import Node, SheetEntry

BETTER = "This is better."
_MARKS = {"mistake": "?", "blunder": "??"}
_verdicts = WeakKeyDictionary[Node, tuple[View, str, Verdict | None]]()


@dataclass(frozen=True, repr=False)
class Decision(Pictured):
    """One move that was not forced, with Expert's judgement of it. A review lists them.

    Attributes:
        node: The move in the record.
        view: What the player saw before making the move.
        round: The number of its hand, counted from 1.
        number: The number of the move in its hand, counted from 1.
        verdict: Expert's figures for the move that was made and for the best one. The properties
            below give what you need of them.
    """

    _drawn_by = "records"

    node: Node
    view: View
    round: int
    number: int
    verdict: Verdict

    @property
    def seat(self) -> int:
        """The seat that made the move."""
        return self.node.seat

    @property
    def move(self) -> Move:
        """The move that was made."""
        return self.node.move

    @property
    def best(self) -> Move:
        """The move that is best against a strong player."""
        return self.verdict.best.move if self.verdict.strong_loss else self.move

    @property
    def loss(self) -> float:
        """How many points worse the move was than the best, adjusted for the match score.

        The move is judged against a strong player and against the opponent's own level, and the
        smaller loss counts.
        """
        return self.verdict.loss

    @property
    def grade(self) -> Grade:
        """How good the move was: "best", "close", "mistake" or "blunder".

        A loss under 2 points is close, and one of 6 or more is a blunder. Layoffs can be counted
        exactly, so any loss there is at least a mistake.
        """
        return self.verdict.grade

    @property
    def topic(self) -> Topic:
        """What the choice was about: "draw", "discard", "knock" or "layoff"."""
        return self.verdict.topic

    @property
    def principle(self) -> Principle | None:
        """The rule of thumb that the move broke, or None if it lost nothing or no rule fits."""
        return self.verdict.principle

    @property
    def reason(self) -> str:
        """Sentences that say why the best move is best, compared with the move that was made."""
        return self.verdict.reason

    def __repr__(self) -> str:
        where = f"Round {self.round}, move {self.number}"
        return f"<{where}, {self.move}: {self.grade}. {self.reason}>"


class Summary(NamedTuple):
    """How one player played, in a review. Over the finished hands, `points` is `skill` plus `luck`.

    Attributes:
        name: The player's name.
        decisions: How many of their moves were not forced.
        mistakes: How many of those were mistakes or blunders.
        loss_per_decision: The points that they lost on an average decision.
        by_topic: The average loss for each of "draw", "discard", "knock" and "layoff", or None
            where there was no such decision.
        points: The points that they won in the hands, minus those that they lost.
        skill: The points that the other player gave away, minus those that this player did. If only
            one seat was reviewed, it counts only this player's losses.
        luck: The rest of `points`. If only one seat was reviewed, it includes the other player's
            play.
    """

    name: str
    decisions: int
    mistakes: int
    loss_per_decision: float
    by_topic: dict[Topic, float | None]
    points: int
    skill: float
    luck: float


class Moment(NamedTuple):
    """One point on the graph of a hand, from `Review.graph`.

    Attributes:
        number: The number of the move in its hand.
        points: The points that the player could expect from the hand after that move.
        mistake: The `Decision`, if the move was a mistake, and otherwise None.
    """

    number: int
    points: float
    mistake: Decision | None = None


@dataclass(frozen=True, repr=False, eq=False)
class Findings(Pictured):
    """All that a review knows. `gin.Review` adds the ways to show it."""

    _drawn_by = "records"

    record: Record
    seats: tuple[int, ...]
    decisions: list[Decision]
    opposites: dict[int, Opposite]  # by the seat reviewed
    told: dict[int, str]  # the levels that were given, by the seat that plays like that

    @property
    def opponents(self) -> dict[int, str]:
        """For each seat that was reviewed, the level that its opponent was taken to be."""
        return {seat: one.level for seat, one in self.opposites.items()}

    @property
    def mistakes(self) -> list[Decision]:
        """The decisions that were mistakes or blunders, the costliest first."""
        found = [decision for decision in self.decisions if decision.verdict.is_mistake]
        return sorted(found, key=lambda decision: -decision.loss)

    @property
    def judges_both(self) -> bool:
        """Whether both players were judged. Only then can the rest of a result be called luck."""
        hands = (view for round_ in self.record.rounds if round_.result for view in round_.views)
        return len(self.seats) == 2 and all(hands)

    @property
    def notes(self) -> list[str]:
        """Sentences on how the moves were judged, such as against which opponent."""
        if not self.decisions:
            return []
        against = judged_against(self.record, self.opposites)
        return [*against, *untrained_rules(self.decisions[0].view)]

    @property
    def summaries(self) -> dict[int, Summary]:
        """A `Summary` of each reviewed player's play, by seat."""
        return {seat: self._summary(seat) for seat in self.seats}

    def given_away(self, seat: int) -> float:
        """Return the total points that a seat's decisions lost against the best moves."""
        return sum(one.loss for one in self.decisions if one.seat == seat)

    def _summary(self, seat: int) -> Summary:
        own = [decision for decision in self.decisions if decision.seat == seat]
        results = [round_.result for round_ in self.record.rounds]
        points = sum(line.points * (1 if line.winner == seat else -1) for line in results if line)
        skill = sum(
            -one.loss if one.seat == seat else one.loss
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
        """Return the points that a player could expect after each decision of a hand, and the
        result.

        Args:
            round_number: The hand, counted from 1.
            seat: The player's seat. The default is the first that was reviewed.
        """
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
        """Internal: review the record again, since it may have been corrected."""
        return reviewed(self.record, self.seats, told=self.told)

    def annotate(self) -> Record:
        """Write each mistake into the record, and return the record.

        A mistake gets a mark, an `expert_note`, and the better move as a variation. These replace
        Expert's earlier notes. Your own comments and marks stay as they are. If you later correct a
        move, Expert's notes from that move on are removed.
        """
        with self.record.history.edit("Expert's notes"):
            self.record.tags["Expert"] = expert_version()
            for decision in self.as_it_stands().decisions:
                _take_back_notes(decision)
                if decision.verdict.is_mistake:
                    node = decision.node
                    node.mark = node.mark or _MARKS[decision.grade]
                    node.expert_note = _in_full(decision.verdict)
                    if better := _variation(node, decision.best):
                        better.expert_note = BETTER
        return self.record

    def rows(self) -> list[dict[str, Any]]:
        """Return a dictionary for each decision, ready for `pandas.DataFrame`.

        - `round`, `number`, `seat`, `topic`, `move`, `best`, `loss`, `grade` and `reason`: as in
          `Decision`.
        - `player`: the name of the player who moved.
        - `points`: the points that the player could expect from the hand after the move.
        - `principle`: the name of the rule of thumb that the move broke, if any.
        - `opponent`: the level that the other player was taken to be.
        """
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
                "principle": one.principle and one.principle.name,
                "opponent": one.verdict.opponent,
            }
            for one in self.decisions
        ]

    def __repr__(self) -> str:
        summaries = [
            f"{one.name}: {one.mistakes} mistake{'' if one.mistakes == 1 else 's'} "
            f"in {one.decisions} decision{'' if one.decisions == 1 else 's'}, "
            f"{one.loss_per_decision:.2f} points lost per decision; {self._account(seat, one)}"
            for seat, one in self.summaries.items()
        ]
        return "\n".join([*summaries, *self.notes])

    def _account(self, seat: int, one: Summary) -> str:
        if self.judges_both:
            return (
                f"{one.points:+} points, of which {one.skill:+.0f} from skill and "
                f"{one.luck:+.0f} from luck"
            )
        return (
            f"{one.points:+} points, with {round(self.given_away(seat))} given away "
            "(the rest is the cards and the other player)"
        )


def _mean_loss(decisions: list[Decision]) -> float | None:
    return sum(decision.loss for decision in decisions) / len(decisions) if decisions else None


def _in_full(verdict: Verdict) -> str:
    rule = f" Rule: {verdict.principle}." if verdict.principle else ""
    return verdict.reason + rule


def _take_back_notes(decision: Decision) -> None:
    node = decision.node
    if node.expert_note and node.mark and node.mark in _marks_given(decision):
        node.mark = None
    for one in (node, *node.variations):
        one.expert_note = ""


def _marks_given(decision: Decision) -> set[str | None]:
    """The marks that Expert may have given with the note that the move has."""
    view, move, note = decision.view, decision.move, decision.node.expert_note
    verdicts = filter(None, (judge_move(view, move, level) for level in OPPONENTS))
    if marks := {_MARKS.get(one.grade) for one in verdicts if _in_full(one) == note}:
        return marks
    # The note is in an earlier version's words, and that judged against one level alone.
    analyses = (analyse(view, opponent=level) for level in OPPONENTS)
    losses = (one.candidates[0].value - one.candidate(move).value for one in analyses)
    return {_MARKS.get(grade_of(loss, decision.topic)) for loss in losses}


def _variation(node: Node, move: Move) -> Node | None:
    """Add a variation, or return None for a draw from a stock that the record does not know."""
    try:
        return node.add_variation(move)
    except GinError:
        return None


def _verdict(node: Node, view: View, opponent: str) -> Verdict | None:
    """Return the verdict on a move. It is cached, so a study judges each move only once."""
    if node not in _verdicts or _verdicts[node][0] is not view or _verdicts[node][1] != opponent:
        _verdicts[node] = view, opponent, judge_move(view, node.move, opponent)
    return _verdicts[node][2]


def known_seats(record: Record) -> tuple[int, ...]:
    return tuple(seat for seat in (0, 1) if any(round_.views[seat] for round_ in record.rounds))


def reviewed(
    record: Record,
    seats: tuple[int, ...],
    on_progress: Callable[[int, int], object] = lambda *_: None,
    told: dict[int, str] | None = None,
    only: SheetEntry | None = None,
) -> Findings:
    """Review these seats' moves, in the whole record or `only` one hand.

    `on_progress` is called with the number of moves that are done, and the total.
    """

    def moves() -> Iterator[tuple[Node, View, int, int]]:
        for round_number, round_ in enumerate(record.rounds, start=1):
            for number, node in enumerate(round_.mainline if only in (None, round_) else (), 1):
                if node.seat in seats and node.view and not node.is_invented:
                    yield node, node.view, round_number, number

    opposites = {seat: opposite(record, seat, told) for seat in seats}
    every_move, decisions = list(moves()), []
    for done, (node, view, round_number, number) in enumerate(every_move, start=1):
        if verdict := _verdict(node, view, opposites[node.seat].level):
            decisions.append(Decision(node, view, round_number, number, verdict))
        on_progress(done, len(every_move))
    return Findings(record, seats, decisions, opposites, told or {})
