"""The records of an arena's or a league's matches, each replayed only when it is asked for."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, overload

from gin_widget.engine.play.match import Match
from gin_widget.engine.scoring.scoreboard import Scoreboard, mine_first
from gin_widget.engine.text.names import same_for_any_spelling
from gin_widget.records.partial_position import SEATS
from gin_widget.records.record import Record, table_record
from gin_widget.records.tags import FORFEIT, OWN_SEAT
from gin_widget.research.arena_matches import Played
from gin_widget.research.transcripts import unpacked_transcript


def told_apart(names: tuple[str, str]) -> tuple[str, str]:
    """Return two bots' names, numbered if `player=` would take them for one."""
    first, second = names
    are_alike = same_for_any_spelling(first) == same_for_any_spelling(second)
    return (f"{first} 1", f"{second} 2") if are_alike else names


class KeptMatch(NamedTuple):
    """All that is needed to replay one match."""

    names: tuple[str, str]
    start: Scoreboard  # with the first bot's points first
    played: Played

    def replayed(self) -> Record:
        """Return its record. An unfinished hand has the cards of both bots too."""
        played, names = self.played, told_apart(self.names)
        match = Match(
            self.start.rules, played.seed, score=mine_first(self.start.score, played.seat)
        )
        for move in filter(None, played.moves.split(";")):
            match = (match.next_round() if match.position.outcome else match).play(move)
        if played.forfeit and match.position.outcome and not match.result:
            match = match.next_round()
        record = table_record(match, names[::-1] if played.seat else names, [])
        with record.history.edit("the game"):
            if played.seat or record.own_seat:
                record.tags[OWN_SEAT] = SEATS[played.seat]
            if forfeit := played.forfeit:
                record.tags[FORFEIT] = f"{SEATS[forfeit.side ^ played.seat]}: {forfeit.cause}"
        record.history.clear()
        points = [*(node.parent for node in record.mainline), record.rounds[-1].end]
        for at, exchanges in unpacked_transcript(played.transcript).items():
            points[at].asked = exchanges
        return record


class KeptRecords(Sequence[Record]):
    """The matches of an arena or a league, as a sequence of `Record`.

    Each is replayed only when you ask for it. A study or a review of one looks from the first bot's
    seat.
    """

    def __init__(
        self, matches: Sequence[KeptMatch], made: dict[KeptMatch, Record] | None = None
    ) -> None:
        self._matches = matches
        self._made = {} if made is None else made  # so that notes on a record stay

    def __len__(self) -> int:
        return len(self._matches)

    @overload
    def __getitem__(self, at: int) -> Record: ...
    @overload
    def __getitem__(self, at: slice) -> "KeptRecords": ...
    def __getitem__(self, at: int | slice) -> "Record | KeptRecords":
        if isinstance(at, slice):
            return KeptRecords(self._matches[at], self._made)
        if (match := self._matches[at]) not in self._made:
            self._made[match] = match.replayed()
        return self._made[match]

    def where(self, is_wanted: Callable[[Played], object]) -> "KeptRecords":
        """Internal: return the records of some of the matches."""
        return KeptRecords([one for one in self._matches if is_wanted(one.played)], self._made)

    def players(self) -> set[str]:
        """Internal: return the names in the records, replaying only one match of each pairing."""
        samples = {one.names: one for one in self._matches}.values()
        records = (self._made.get(one) or one.replayed() for one in samples)
        return {name for record in records for name in record.names}

    def apart(self) -> "KeptRecords":
        """Internal: return a copy that is light to pickle, and whose replays are not kept here."""
        made = {one: self._made[one] for one in self._matches if one in self._made}
        return KeptRecords(self._matches, made)

    def lost(self) -> "KeptRecords":
        """Return the records of the matches that the first bot lost, the heaviest defeat first."""
        lost = (one for one in self._matches if not one.played.won)
        ranked = sorted(lost, key=lambda one: one.played.total - one.played.their_total)
        return KeptRecords(ranked, self._made)

    def __repr__(self) -> str:
        pairings = {one.names for one in self._matches}
        whose = f" of {' against '.join(*pairings)}" if len(pairings) == 1 else ""
        return f"<{len(self):,} record{'' if len(self) == 1 else 's'}{whose}>"
