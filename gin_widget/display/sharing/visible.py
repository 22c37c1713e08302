"""What a page may show of a record, given the seat that it is shared from."""

from gin_widget.coaching.review import Decision, Findings
from gin_widget.engine.cards.hand import Hand
from gin_widget.engine.errors import GinError
from gin_widget.records.partial_position import SEATS
from gin_widget.records.record import Record, loads
from gin_widget.records.rounds import Round
from gin_widget.records.tree import Node, Point


def visible_copy(
    record: Record, seat: int | None, review: Findings | None
) -> tuple[Record, dict[Node, Decision]]:
    """Returns a copy with no note that shows the other hand, and the mistakes on its moves.

    The deal is still whole, so the page must go by that seat's views.
    """
    copy = loads(record.dumps())
    twins = dict(zip(record.mainline, copy.mainline, strict=True))
    found = [one for one in review.mistakes if one.node in twins] if review else []
    mistakes = {twins[one.node]: one for one in found if seat in (None, one.seat)}
    for number, round_ in enumerate(copy.rounds, start=1):
        round_.follows = False
        if seat is not None and isinstance(round_, Round) and round_.views[seat] is None:
            raise GinError(
                f"{SEATS[seat]}'s cards are not known in hand {number}. "
                "Share it from the other seat, or with both hands open (seat=None)."
            )
    if seat is None:
        return copy, mistakes
    with copy.history.edit("hiding"):
        for round_ in (one for one in copy.rounds if isinstance(one, Round)):
            _hide(round_, seat, _never_shown(round_, seat))
    return copy, mistakes


def _never_shown(round_: Round, seat: int) -> Hand:
    """Returns the cards of the other hand that are still hidden where the main line ends."""
    mine, theirs = round_.end.board.views[seat], round_.end.board.views[1 - seat]
    return Hand.from_bits(mine.unseen.bits & theirs.hand.bits) if mine and theirs else Hand()


def _hide(round_: Round, seat: int, secret: Hand) -> None:
    waiting: list[Point] = [round_]
    while waiting:
        point = waiting.pop()
        unseen = (point.views[seat] or point.board.any_view).unseen
        point.highlights = Hand(card for card in point.highlights if card not in unseen)
        for at, node in enumerate(list(point.children)):
            view = node.views[seat]
            if (node.seat != seat and at) or (view and secret not in view.unseen):
                node.delete()
                continue
            if node.seat != seat:
                node.expert_note = ""
            waiting.append(node)
