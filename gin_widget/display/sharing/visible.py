"""What a page may show of a record, given the seat that it is shared from."""

from dataclasses import replace

from gin_widget.coaching.review import Decision, Findings
from gin_widget.engine.cards.hand import Hand
from gin_widget.engine.errors import GinError
from gin_widget.records.partial_position import SEATS
from gin_widget.records.reader_name import possessive, readers_seat
from gin_widget.records.record import Record, loads
from gin_widget.records.rounds import Round
from gin_widget.records.tags import ANNOTATOR
from gin_widget.records.tree import Node, Point

SENDER = "Player"  # in place of "You", whom a friend would take for themselves


def visible_copy(
    record: Record, seat: int | None, review: Findings | None
) -> tuple[Record, Findings | None]:
    """Returns a copy with no note that shows the other hand, and the review as one of that copy.

    The deal is still whole, so the page must go by that seat's views.
    """
    copy = loads(record.dumps())
    if (reader := readers_seat(copy.names)) is not None:
        copy.tags[SEATS[reader]] = SENDER
        copy.tags.setdefault(ANNOTATOR, SENDER)
    if review:
        twins = dict(zip(record.mainline, copy.mainline, strict=True))
        found = [
            replace(one, node=twins[one.node]) for one in review.decisions if one.node in twins
        ]
        review = Findings(copy, review.seats, found, review.opposites, review.told)
    for number, round_ in enumerate(copy.rounds, start=1):
        round_.follows = False
        for point in (round_, *round_.walk()):
            point.asked = ()  # a text bot's prompts show its hand
        if seat is not None and isinstance(round_, Round) and round_.views[seat] is None:
            raise GinError(
                f"Hand {number} does not have {possessive(record.names[seat])} cards. "
                "Share it from the other seat, or with both hands open (seat=None)."
            )
    if seat is None:
        return copy, review
    with copy.history.edit("hiding"):
        for round_ in (one for one in copy.rounds if isinstance(one, Round)):
            _hide(round_, seat, _never_shown(round_, seat))
    return copy, review


def shown_mistakes(review: Findings | None, seat: int | None) -> dict[Node, Decision]:
    """Returns the mistakes of the seats whose cards the page shows, the costliest first."""
    return {
        one.node: one for one in (review.mistakes if review else ()) if seat in (None, one.seat)
    }


def _never_shown(round_: Round, seat: int) -> Hand:
    """Returns what a hand that is still in play hides from the seat: the other hand and the stock.

    Once the hand is over, a variation may show the cards that would have come.
    """
    mine, theirs = round_.end.board.views[seat], round_.end.board.views[1 - seat]
    if mine is None or mine.outcome:
        return Hand()
    stock = () if round_.result else round_.deal.stock
    hidden = {*(theirs.hand if theirs else round_.deal.hands[1 - seat]), *stock}
    return Hand(card for card in mine.unseen if card in hidden)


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
                if node.expert_note and node.mark in ("?", "??"):  # it too speaks of hidden cards
                    node.mark = None
                node.expert_note = ""
            waiting.append(node)
