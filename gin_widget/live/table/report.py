"""The line on how a hand was played, which the table shows once the hand is over."""

from collections.abc import Callable

from gin_widget.coaching.opponents import opposite
from gin_widget.coaching.verdict import judge_move
from gin_widget.engine.play.position import Position, replayed
from gin_widget.engine.text.cards import as_written
from gin_widget.explain.wording.sentences import counted, in_points
from gin_widget.live.live_match import LiveMatch
from gin_widget.records.record import Record


def hand_report(live: LiveMatch, record: Callable[[], Record]) -> str:
    """Returns a sentence or two. Moves are judged as the match's review judges them."""
    said = []
    for seat in live.seats.people:
        # A record is slow to make, and is needed only to estimate an unknown player's level.
        is_known = live.seats.portrait(1 - seat)["rating"] is not None
        level = live.seats.facing(seat) if is_known else opposite(record(), seat).level
        decisions, losses = _mistakes(live.position, seat, level)
        if not decisions:
            continue
        who = "You" if seat == live.seats.reader else as_written(live.seats[seat].name)
        mistakes = counted(len(losses), "mistake") if losses else "no mistakes"
        cost = f", which cost {in_points(sum(losses))}" if losses else ""
        is_alone = len(live.seats.people) == 1
        among = f" in {counted(decisions, 'decision')}{cost}" if is_alone else ""
        said.append(f"{who} made {mistakes}{among}.")
    return " ".join(said)


def _mistakes(end: Position, seat: int, opponent: str) -> tuple[int, list[float]]:
    """Returns how many decisions a seat made, and the loss from each mistake among them."""
    played = list(zip(replayed(end), end.moves, strict=False))[end.invented.moves :]
    verdicts = [
        verdict
        for before, move in played
        if before.turn == seat and (verdict := judge_move(before.view(seat), move, opponent))
    ]
    return len(verdicts), [verdict.loss for verdict in verdicts if verdict.is_mistake]
