"""The figures of `verdict.py` for many moves at once, with no reasons, and so much more quickly."""

from collections.abc import Sequence
from typing import NamedTuple

from gin_widget.coaching.opponents import opposite
from gin_widget.coaching.verdict import Grade, Topic, grade_of, judge_move, topic_of
from gin_widget.engine.play.moves import Move
from gin_widget.engine.play.view import View
from gin_widget.players.expert.appraisals import Appraisal, appraised
from gin_widget.records.record import Record
from gin_widget.records.tree import Node


class Figures(NamedTuple):
    """What a review says of one move."""

    topic: Topic
    best: Move
    loss: float
    strong_loss: float
    points: float
    opponent: str

    @property
    def grade(self) -> Grade:
        return grade_of(self.loss, self.topic)


class BulkJudge:
    """Judges moves of a record. None may be forced, and the record must know each mover's cards."""

    def __init__(self, nodes: Sequence[Node]) -> None:
        self._played = {node: (node.view, node.move) for node in nodes if node.view}
        batch = [node for node, (view, _) in self._played.items() if view.phase != "layoff"]
        self._strong = self._appraised(batch, "expert")

    def figures(self, record: Record, seat: int, told: dict[int, str]) -> dict[Node, Figures]:
        """Return the figures of one seat's moves. `told` has any levels that are known, by seat."""
        own = [node for node in self._played if node.seat == seat]
        if not own:
            return {}
        level = opposite(record, seat, told, self._strong).level
        lossy = [node for node in own if (one := self._strong.get(node)) and one.gap]
        lenient = self._appraised(lossy, level) if level != "expert" else {}
        return {node: self._figures(node, level, lenient.get(node)) for node in own}

    def _appraised(self, nodes: list[Node], level: str) -> dict[Node, Appraisal]:
        found = appraised([self._played[node] for node in nodes], level)
        return dict(zip(nodes, found, strict=True))

    def _figures(self, node: Node, level: str, lenient: Appraisal | None) -> Figures:
        (view, move), strong = self._played[node], self._strong.get(node)
        lenient = lenient or strong
        if not (strong and strong.is_exact and lenient and lenient.is_exact):
            return _judged_alone(view, move, level)
        topic, best = topic_of(view, move, strong.best), strong.best if strong.gap else move
        return Figures(topic, best, min(strong.gap, lenient.gap), strong.gap, strong.points, level)


def _judged_alone(view: View, move: Move, opponent: str) -> Figures:
    """Layoffs and unusual layouts have no value in a batch."""
    verdict = judge_move(view, move, opponent)
    assert verdict is not None
    best = verdict.best.move if verdict.strong_loss else move
    losses = verdict.loss, verdict.strong_loss
    return Figures(verdict.topic, best, *losses, verdict.played.points, opponent)
