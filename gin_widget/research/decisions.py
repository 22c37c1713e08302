"""`gin.decisions`: many records, judged in batches."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing
from typing import NamedTuple

from gin_widget.coaching.opponents import levels_told
from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.text.names import same_for_any_spelling, seat_named
from gin_widget.explain.wording.sentences import some_listed
from gin_widget.library.inputs import RecordsLike, records_of
from gin_widget.library.saved_matches import saved_matches
from gin_widget.players.expert.player import read_opponent
from gin_widget.progress_bar import progress_bar
from gin_widget.records.record import Record
from gin_widget.research.decision_table import DecisionTable
from gin_widget.research.kept_records import KeptRecords
from gin_widget.research.league_result import LeagueResult
from gin_widget.research.record_rows import RecordRows, rows_of
from gin_widget.research.stops import keeping
from gin_widget.research.workers import MATCHES_PER_JOB, Workers
from gin_widget.simulator.jit import wait_for_compiler


class _Job(NamedTuple):
    records: Sequence[Record]
    player: str | None
    opponent: str | Mapping[str, str] | None
    needs_compiler: bool


def decisions(
    records: RecordsLike | None = None,
    player: str | None = None,
    *,
    opponent: str | Mapping[str, str] | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
) -> DecisionTable:
    """Have Expert judge every decision in many records, and return them as a table.

    The best moves and the losses are those of `gin.review`. There are no reasons, which makes this
    much quicker. If you interrupt it, it returns the records that were finished.

    In an unfinished hand, the other player's cards are still a secret. Only the record's `own_seat`
    is judged there, unless you name a `player`.

    Args:
        records: A record or several, their file, zip or folder, the result of an arena or a
            league, or a classroom. The default is the matches that you saved at the table.
        player: The name of the one player to judge. The default is everyone whose cards are known.
        opponent: The level to assume for whoever sat opposite, like "expert", or a level for each
            of some names, like `{"Ben": "easy"}`. By default it is chosen as in `gin.review`.
        workers: How many processes to use. The default is one for each core.
        executor: Any `concurrent.futures` executor, such as Dask's, to judge on instead.
        progress: Whether to show a progress bar once the work has taken a second.

    >>> result = gin.arena("standard", "easy", matches=1, keep=True)
    >>> row = decisions(result, player="Easy").rows()[0]
    >>> row["player"], row["round"], row["move"] in gin.situation(row["code"]).legal_moves
    ('Easy', 1, True)
    """
    spread = Workers.checked(workers, executor)
    player = None if player is None else str(player)
    found = _records_in(records, player)
    _check_names(found, player, opponent)
    # In this process one at a time, so that the bar moves and an interruption loses little.
    size = 1 if spread.stays_here(-(-len(found) // MATCHES_PER_JOB)) else MATCHES_PER_JOB
    spread = spread._replace(processes=1) if size == 1 else spread
    if needs_compiler := len(found) > 1:
        wait_for_compiler()  # once, here, and the workers find it in the cache
    jobs = [
        _Job(_apart(found[at : at + size]), player, opponent, needs_compiler)
        for at in range(0, len(found), size)
    ]
    judged: list[RecordRows] = []
    table = DecisionTable(judged, len(found))
    with (
        keeping(lambda: table),
        progress_bar(len(found), "records", progress) as bar,
        closing(spread.map(_judged, jobs)) as answers,
    ):
        for answer in answers:
            judged += answer
            bar.update(len(answer))
    return table


def _records_in(given: RecordsLike | None, player: str | None) -> Sequence[Record]:
    """Return the records. Those of an arena are left for the workers to replay."""
    if given is None and not (given := saved_matches()):
        raise GinError("You have no saved matches yet. Play one, or give some records.")
    if isinstance(given, LeagueResult) and not given.records:
        raise GinError(
            "A league keeps only the records of text bots and of forfeits, and this one has none. "
            "Play the pairing that you want with gin.arena(first, second, keep=True)."
        )
    kept = getattr(given, "records", given)
    return kept if isinstance(kept, KeptRecords) and kept else records_of(kept, player)


def _check_names(records: Sequence[Record], player: str | None, opponent: object) -> None:
    """Refuse a wrong name or level now, and not in a worker."""
    named = [] if player is None else [player]
    if isinstance(opponent, Mapping):
        named += opponent
        for level in opponent.values():
            read_opponent(level)
    elif opponent is not None:
        read_opponent(opponent)
    if not named:
        return
    if isinstance(records, KeptRecords):
        everyone = records.players()
    else:
        everyone = {name for record in records for name in record.names}
    known = {*map(same_for_any_spelling, everyone)}
    for name in named:
        if same_for_any_spelling(str(name)) not in known:
            raise GinError(f"{quoted(name)} did not play. The players are {some_listed(everyone)}.")


def _apart(records: Sequence[Record]) -> Sequence[Record]:
    """Keep an arena from storing each match that is replayed, since thousands fill the memory."""
    return records.apart() if isinstance(records, KeptRecords) else records


def _judged(job: _Job) -> list[RecordRows]:
    if job.needs_compiler:
        wait_for_compiler()
    records = _apart(job.records)  # again, or the job itself would keep them
    return [rows_of(record, job.player, _levels(record, job.opponent)) for record in records]


def _levels(record: Record, opponent: str | Mapping[str, str] | None) -> dict[int, str]:
    """Return the levels that were given for this record's players, by seat."""
    if not isinstance(opponent, Mapping):
        return levels_told(record, opponent)
    seats = ((seat_named(str(name), record.names), level) for name, level in opponent.items())
    return {seat: read_opponent(level) for seat, level in seats if seat is not None}
