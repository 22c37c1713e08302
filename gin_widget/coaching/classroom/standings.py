"""Everyone who played the same deals, side by side."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from gin_widget.coaching.review import reviewed
from gin_widget.engine.errors import GinError
from gin_widget.engine.pictured import Pictured
from gin_widget.engine.scoring.scoreboard import mine_first
from gin_widget.library.inputs import RecordsLike, as_records
from gin_widget.progress_bar import progress_bar
from gin_widget.records.partial_position import SEATS
from gin_widget.records.reader_name import READER
from gin_widget.records.record import Record


class Entry(NamedTuple):
    """One match. `points` and `given_away` are over the hands that all of its group played."""

    group: int
    player: str
    opponent: str
    result: str
    total: int | None
    their_total: int | None
    hands: int
    shared_hands: int
    points: int
    given_away: float
    loss_per_decision: float


@dataclass(frozen=True, repr=False)
class Standings(Pictured):
    """A ranking of the players who had the same deals, as made by `gin.standings`.

    Attributes:
        entries: One for each record, with the same fields as `rows()` gives.
    """

    _drawn_by = "classroom"

    entries: list[Entry]

    def rows(self) -> list[dict[str, Any]]:
        """Return a dictionary for each record: the largest group first, and in each the best."""
        return [entry._asdict() for entry in self.entries]

    def __repr__(self) -> str:
        return "\n".join(
            f"Group {one.group}, {one.player}: {one.result}; {one.points:+} points, "
            f"with {one.given_away:.1f} given away"
            for one in self.entries
        )


def standings(records: RecordsLike) -> Standings:
    """Rank the players of some records, in groups that had the same deals and rules.

    Give the records, or their folder. The player in each is at its own seat: see `Record`.

    A player whom a record does not name is called after its file.

    >>> dealt = gin.deal(hands=("78h", None), upcard="9h", dealer=1, seed=1)
    >>> gin.Record(dealt.play("take")).save("Zoë.gin")
    >>> gin.Record(dealt.play("pass")).save("Li.gin")
    >>> [row["player"] for row in standings(".").rows()]
    ['Zoë', 'Li']
    """
    records = as_records(records)
    names = [_name(record, number) for number, record in enumerate(records, start=1)]
    with progress_bar(len(records), "matches") as progress:
        return ranked(list(zip(names, records, strict=True)), hands_in_common, progress.update)


def ranked(
    players: list[tuple[str, Record]],
    hands_compared: Callable[[list[Record]], int],
    on_reviewed: Callable[[], object],
) -> Standings:
    """Rank some named records. `hands_compared` says over how many hands a group is compared."""
    groups = dict[object, list[tuple[str, Record]]]()
    for name, record in players:
        view = record.rounds[0].views[record.own_seat] if record.rounds else None
        if view is None:
            raise GinError(
                f"{name}'s record does not have the cards that they were first dealt. Standings "
                "compare players who had the same deals, so scores alone, as from a score pad, "
                "are not enough."
            )
        groups.setdefault((view.hand, view.upcard, view.scoreboard), []).append((name, record))
    entries = []
    for number, group in enumerate(sorted(groups.values(), key=len, reverse=True), start=1):
        found, shared = [], hands_compared([record for _, record in group])
        for name, record in group:
            found.append(_entry(number, name, record, shared))
            on_reviewed()
        entries += sorted(found, key=_rank)
    return Standings(entries)


def _name(record: Record, number: int) -> str:
    if (name := record.names[record.own_seat]) not in (READER, *SEATS):
        return name
    return record.document.stem or f"Player {number}"


def hands_in_common(group: list[Record]) -> int:
    """From the first on, for as long as all were dealt the same. It is at least that first one.

    A match that was broken off does not hold back those that were finished.
    """
    group = [record for record in group if record.result] or group
    for count, rounds in enumerate(zip(*(record.rounds for record in group), strict=False)):
        views = [one.views[its.own_seat] for one, its in zip(rounds, group, strict=True)]
        if count and (
            len({view and view.hand for view in views}) > 1 or not all(one.result for one in rounds)
        ):
            return count
    return min(len(record.rounds) for record in group)


def _entry(group: int, name: str, record: Record, shared: int) -> Entry:
    seat = record.own_seat
    review, result = reviewed(record, (seat,)), record.result
    lines = [round_.result for round_ in record.rounds[:shared]]
    mine, theirs = mine_first(result.totals, seat) if result else (None, None)
    return Entry(
        group,
        name,
        record.names[1 - seat],
        {seat: "won", 1 - seat: "lost", None: "shared"}[result.winner] if result else "unfinished",
        mine,
        theirs,
        sum(round_.result is not None for round_ in record.rounds),
        shared,
        sum(line.points * (1 if line.winner == seat else -1) for line in lines if line),
        sum(one.loss for one in review.decisions if one.round <= shared),
        review.summaries[seat].loss_per_decision,
    )


def _rank(entry: Entry) -> tuple[bool, int, int, float]:
    lead = (entry.total or 0) - (entry.their_total or 0)
    return entry.total is None, -lead, -entry.points, entry.given_away
