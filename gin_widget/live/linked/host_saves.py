"""Saves the matches that are hosted from a notebook or a script, and finds one to resume.

While a match is on, it is in a private store that nothing else reads, so no list, study or rating
can show its cards. Once it is over or given up, it joins the host's saved matches. A finished
match also stays here until its table is closed, so that a restart costs the friend no review.
"""

import time
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from gin_widget.engine.errors import GinError
from gin_widget.engine.scoring.scoreboard import mine_first
from gin_widget.library.saved_matches import MATCHES, StoredMatch
from gin_widget.live.linked.state import TableState
from gin_widget.live.linked.stored import StoredTable, restored_state, stored_table
from gin_widget.storage.journal import Journal
from gin_widget.storage.store import new_key


@dataclass(frozen=True)
class Place:
    """Where the friend's page will look for the table again."""

    base: str
    port: int


@dataclass(repr=False)
class _Hosted:
    table: StoredTable
    seat: int
    place: Place


HOSTED = Journal(_Hosted, "matches-by-link")
_SECONDS_KEPT_WHEN_OVER = 3600


class Unfinished(NamedTuple):
    """A table that can be resumed. No other table is offered it until its reservation is closed."""

    key: str
    state: TableState
    seat: int  # the host's
    place: Place
    reservation: ExitStack


class HostSaves:
    """Saves one table. Its key is reserved meanwhile, so that no other kernel can resume it.

    Attributes:
        place: Where the table is listening.
    """

    def __init__(self, seat: int, place: Place, is_on: bool) -> None:
        self._seat, self.place, self.is_on = seat, place, is_on
        self._key = new_key()
        self._reservation: ExitStack | None = None
        self._last: TableState | None = None

    def take_up(self, unfinished: Unfinished) -> None:
        """Save to an unfinished match's file from now on."""
        self._key, self._last, self._seat, _, self._reservation = unfinished

    def save(self, state: TableState) -> None:
        last = self._last
        if not self.is_on:
            self._forget()  # an earlier state would deal cards again that have been seen
            self._last = None
            return
        if last and last.match_id != state.match_id and not last.is_over:
            _add_to_saved_matches(last, self._seat)
        if state.is_over:
            if not (last and last.match is state.match):
                _add_to_saved_matches(state, self._seat)
            try:
                self._write(state)
            except OSError:
                self._forget()  # the match itself is saved already
        elif state.is_full:
            self._write(state)
        self._last = state

    def _write(self, state: TableState) -> None:
        self._reservation = self._reservation or HOSTED.reserve(self._key)
        HOSTED.put(self._key, _Hosted(stored_table(state), self._seat, self.place))

    def give_up(self) -> None:
        """List the match as abandoned, and never offer it again."""
        if self._last and not self._last.is_over:
            _add_to_saved_matches(self._last, self._seat)
        self._forget()

    def close(self) -> None:
        """Leave an unfinished match for another table to resume."""
        if self._last and self._last.is_over:
            self._forget()
        if self._reservation:
            self._reservation.close()
        self._reservation = None

    def _forget(self) -> None:
        if self._reservation:
            with suppress(OSError):
                _delete(self._key, self._reservation)
                self._reservation = None


def _delete(key: str, reservation: ExitStack) -> None:
    HOSTED.delete(key)
    reservation.close()
    with suppress(OSError):
        HOSTED.path(key).with_suffix(".lock").unlink()


def _add_to_saved_matches(state: TableState, seat: int) -> None:
    """As at any table, a match from a given position is not listed, since no seed deals it."""
    terms, match = state.terms, state.match
    if terms.start or terms.seed is None or state.is_untouched:
        return
    stored = StoredMatch(
        state.names[1 - seat],
        None,
        terms.rules,
        terms.seed,
        [],
        date=state.date,
        id=state.match_id,
        seat=seat,
        head_start=mine_first(terms.head_start, seat),
        player=state.names[seat],
        began=state.began,
        by_link=True,
        redeals=state.redeals,
    )
    MATCHES.put(state.match_id, replace(stored.at(match), abandoned=not state.is_over))


def last_unfinished() -> tuple[Unfinished | None, str | None]:
    """Reserve the latest match by link that no table has. Also returns a notice of any damage."""
    notice = None
    for key in reversed(HOSTED.keys()):
        try:
            if found := _reserved(key):
                return found, notice
        except OSError:
            continue
        except GinError:
            with suppress(OSError):
                notice = f"A saved match by link cannot be read. {HOSTED.set_aside(key)}"
    return None, notice


def _reserved(key: str) -> Unfinished | None:
    if not (reservation := HOSTED.reserve(key)):
        return None
    with reservation:
        if not (hosted := HOSTED.read(key)):
            return None
        state = restored_state(hosted.table)
        age = time.time() - HOSTED.path(key).stat().st_mtime
        if state.is_over and age > _SECONDS_KEPT_WHEN_OVER:
            _delete(key, reservation)
            return None
        return Unfinished(key, state, hosted.seat, hosted.place, reservation.pop_all())
