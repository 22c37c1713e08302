"""Saves the match at a table as it goes, and holds its notes."""

import time
from dataclasses import replace

from gin_widget.coaching.verdict import judge_move
from gin_widget.engine.errors import GinError
from gin_widget.engine.play.match import Match
from gin_widget.engine.play.position import Position
from gin_widget.engine.scoring.scoreboard import mine_first
from gin_widget.engine.text.cards import as_written
from gin_widget.library import saved_matches
from gin_widget.library.match_notes import MatchNotes
from gin_widget.library.saved_matches import SavedMatch, StoredMatch
from gin_widget.live.commands.table import Resume
from gin_widget.live.match_series import MatchSeries
from gin_widget.live.scenes.callouts import Callout, callout, not_saved, reply
from gin_widget.live.seats import Person, Seats, against
from gin_widget.players.levels import ADAPTIVE, offered_level
from gin_widget.players.opponent import Opponent
from gin_widget.players.protocol import Bot
from gin_widget.players.rated import Adaptive, Rated
from gin_widget.records import aided_moves
from gin_widget.records.entries import exchange_entries
from gin_widget.records.exchanges import exchanges_of
from gin_widget.records.record import Record
from gin_widget.storage.store import new_key

# Seconds. A virus scanner holds a file only briefly, and a finished match has no next move.
_BEFORE_TRYING_AGAIN = 0.1


class Autosave:
    """Follows the match that a series is scoring. With `enabled` off, it writes nothing."""

    def __init__(self, series: MatchSeries, enabled: bool) -> None:
        self._series, self.enabled = series, enabled
        self._unwritten: dict[str, StoredMatch] = {}  # by name; earlier matches' too
        self._failing = False
        self._begin()

    def _begin(self) -> None:
        self._name = new_key()
        self._notes = MatchNotes(self._name)
        self._latest: StoredMatch | None = None
        self._listed: StoredMatch | None = None  # as it is, or is about to be, on disk
        self._noted: Position | None = None  # the last hand whose prompts are among the notes

    def with_notes(self, record: Record) -> Record:
        return self._notes.attached_to(record, self.saved_as is not None)

    @property
    def saved_as(self) -> str | None:
        """The name under which the match as it stands is on disk, if it is."""
        is_saved = self._listed == self._latest is not None and self._name not in self._unwritten
        return self._name if is_saved else None

    def save(self, wanted: bool) -> str | None:
        """Saves the match if that is `wanted`. Returns a notice when saving starts to fail."""
        live = self._series.scored
        decisions = live.take_decisions()
        if self.enabled and live.is_dealt_by_seed and not live.is_untouched:
            match, stored = live.match, self._latest or self._first_stored()
            losses = [
                verdict.loss
                for view, move in decisions
                if wanted and not stored.player
                if (verdict := judge_move(view, move, live.seats.facing(view.seat)))
            ]
            if stored.player:
                stored = replace(stored, player=live.seats[0].name, opponent=live.seats[1].name)
            self._latest = replace(
                stored.at(match),
                aids=tuple(sorted({*stored.aids, *live.aids})),
                aided=aided_moves.as_text(live.aided),
                decisions=stored.decisions + len(losses),
                loss=stored.loss + sum(losses),
            )
            # A match that is listed gets its result, even if saving has been switched off since.
            if wanted or (self._listed and match.result):
                self._list(self._latest)
        return self.write()

    def _first_stored(self) -> StoredMatch:
        live = self._series.scored
        seats, match = live.seats, live.match
        are_people = seats.kind == "people"
        away = seats.away.bot if isinstance(seats.away, Opponent) else None
        return StoredMatch(
            seats.away.name,
            None if are_people else seats.level,
            match.rules,
            match.seed,
            [],
            id=self._notes.match_id,
            seat=seats.home,
            head_start=mine_first(live.head_start, seats.home),
            player=seats[seats.home].name if are_people else None,
            opponent_rating=away.rating if isinstance(away, Rated) else None,
        )

    def _list(self, match: StoredMatch) -> None:
        if match == self._listed:
            return
        if (
            self._listed
            and self._name not in self._unwritten
            and self._name not in saved_matches.MATCHES
        ):
            # Another table has resumed it, and so this one is a fork.
            self._notes.fork(new_key())
            self._latest = match = replace(match, id=self._notes.match_id)
        self._listed = self._unwritten[self._name] = match

    def write(self) -> str | None:
        was_failing, self._failing = self._failing, False
        try:
            for name, match in list(self._unwritten.items()):
                _write(name, match, tries=2 if match.totals and not was_failing else 1)
                del self._unwritten[name]
            if self._listed:
                self._notes.start_storing()
                self._note_exchanges()
        except OSError as error:
            self._failing = True
            return None if was_failing else f"{not_saved('The match', error)} Play goes on."
        return None

    def _note_exchanges(self) -> None:
        """Stores a text bot's prompts when their hand is over, since they show its cards."""
        match = self._series.scored.match
        if match.position.outcome and match.position is not self._noted:
            if any(map(exchanges_of, match.position.moves)):
                self._notes.add([({}, exchange_entries(Record(match)))])
            self._noted = match.position

    def abandon(self) -> None:
        """Marks the last match as left for another, so that it is not offered again."""
        if self._listed and self._listed.totals is None:
            self._list(replace(self._listed, abandoned=True))
        self.write()
        self._begin()

    def can_resume(self, match: SavedMatch) -> bool:
        """Returns whether a match can go on here. A bot of one's own must be here already."""
        by_link = saved_matches.stored_match(match).by_link
        is_here = not by_link and bool(match.player or self._opponent_of(match))
        return self.enabled and is_here and match.totals is None and match.name != self._name

    def _opponent_of(self, match: SavedMatch) -> str | Bot | None:
        stored = saved_matches.stored_match(match)
        if match.level == ADAPTIVE:  # it goes on at the number that it began with
            rating = stored.opponent_rating
            return Adaptive(stored.seed, rating=rating) if rating else None
        if level := offered_level(match.level):
            return level
        away = self._series.scored.seats.away
        return away.bot if isinstance(away, Opponent) and away.name == match.opponent else None

    def resume(self, name: str) -> None:
        match = saved_matches.named(name)
        if not self.can_resume(match):
            raise GinError("That match cannot be resumed at this table.")
        replayed = saved_matches.replayed_match(match)
        if match.player:
            seats = Seats(Person(match.player), Person(match.opponent))
        else:
            seats = against(self._opponent_of(match) or "", replayed.seed, match.seat)
        self._series.resume(replayed, seats)
        self._latest = replace(saved_matches.stored_match(match), abandoned=False)
        aided = aided_moves.places_in(self._latest.aided_or_all)
        self._series.scored.aided = _every_move(replayed) if aided is None else aided
        self._name, self._listed = saved_matches.claim(match), None
        self._notes = MatchNotes(self._latest.id, is_stored=True)
        self._list(self._latest)

    def greeting(self) -> tuple[Callout | None, str | None]:
        """Returns an offer to resume the last match, and a notice if its file is damaged."""
        if not (self.enabled and self._series.scored.is_dealt_by_seed):
            return None, None
        last, unreadable = saved_matches.last_played()
        notice = f"The saved match {unreadable.name} cannot be read." if unreadable else None
        if last is None or last.abandoned or not self.can_resume(last):
            return None, notice
        who = saved_matches.whose(last, as_written)
        text = "It stands at {} to {} {}. You can also just play this new one.".format(
            *last.score, who
        )
        replies = reply("Resume", Resume(last.name)), reply("Not now")
        return callout("Your last match is unfinished", text, *replies), notice


def _every_move(match: Match) -> set[aided_moves.Place]:
    return {
        (hand, number + 1)
        for hand, position in enumerate(match.rounds, start=1)
        for number in range(len(position.moves))
    }


def _write(name: str, match: StoredMatch, tries: int) -> None:
    try:
        saved_matches.MATCHES.put(name, match)
    except OSError:
        if tries == 1:
            raise
        time.sleep(_BEFORE_TRYING_AGAIN)
        _write(name, match, tries - 1)
