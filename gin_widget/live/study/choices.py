"""Expert's best few moves, which are always on show beside the list of moves."""

from gin_widget.coaching.review import Findings
from gin_widget.engine.play.moves import Move
from gin_widget.engine.play.view import View
from gin_widget.explain.analysis import analyse
from gin_widget.explain.wording.sentences import signed
from gin_widget.library.match_notes import played_moves
from gin_widget.live.scenes.study import Choices
from gin_widget.live.study.cursor import Cursor
from gin_widget.records.reader_name import in_a_sentence, possessive
from gin_widget.records.record import Record
from gin_widget.records.tree import Point

_LISTED = 3
_SHORTEST_SCALE = 12  # points behind the best at which a bar is empty, so near ties look alike


def choices_scene(cursor: Cursor, review: Findings) -> Choices | None:
    """Return the choices for the move that is due, or else for the last one that was made.

    After a mistake they are for that move, as its note is. Only a seat whose cards are on show is
    advised, so the list gives no other hand away.
    """
    point, names, due = cursor.here, cursor.record.names, cursor.mover
    at_the_table = still_to_play(cursor.record, point)
    has_erred = any(one.node is point and one.seat in cursor.open_seats for one in review.mistakes)
    if due and due.seat in cursor.open_seats and not (has_erred or at_the_table):
        played = point.children[0].move if point.children else None
        heading = f"Expert's choices for {in_a_sentence(names[due.seat])}"
        return _ranked(cursor, point, due, played, heading)
    for node in reversed((at_the_table or point).path):
        if node.is_invented:
            break
        if node.seat in cursor.open_seats and node.view and len(node.view.legal_moves) > 1:
            heading = f"Expert on {possessive(names[node.seat])} last move"
            return _ranked(cursor, node.parent, node.view, node.move, heading)
    return None


def still_to_play(record: Record, point: Point) -> Point | None:
    """Return where a table's hand now stands, if this point is there or in a line tried from there.

    Advice on it is a hint, and so has to be asked for.
    """
    if (played := played_moves(record)) is None:
        return None
    last = next((node for node in reversed(point.path) if node in played), point.round)
    return last if played.isdisjoint(last.children) else None


def _ranked(cursor: Cursor, point: Point, view: View, played: Move | None, heading: str) -> Choices:
    analysis = analyse(view)
    few = analysis.candidates[:_LISTED]
    made = analysis.candidate(played) if played else None
    if made and all(one.move != made.move for one in few):
        few = [*few[: _LISTED - 1], made]
    scale = max(_SHORTEST_SCALE, 1.2 * (few[0].worth - few[-1].worth))
    return {
        "id": cursor.number_of(point),
        "heading": heading,
        "rows": [
            (
                str(one.move),
                signed(one.worth),
                round(min(1 - (few[0].worth - one.worth) / scale, 1), 2),
                bool(made and one.move == made.move),
            )
            for one in few
        ],
    }
