"""All that lasts of a table by link. It never changes: each step returns the next state.

A step is therefore saved before it counts, and one that cannot be saved leaves no trace.
"""

import datetime
import time
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Self, TypeAlias, TypeVar

from gin_widget.engine.errors import GinError
from gin_widget.engine.play.match import Match, dealt_again
from gin_widget.engine.play.position import Position, replayed
from gin_widget.engine.rng import Seed, as_seed
from gin_widget.engine.rules import Rules
from gin_widget.engine.scoring.scoreboard import Pair
from gin_widget.library.match_moves import Redeal
from gin_widget.live.commands.board import BestLayoffs, BoardCommand, MatchCommand, NextRound, Play
from gin_widget.live.commands.linked import Rematch
from gin_widget.live.linked.linked_match import LinkedMatch
from gin_widget.live.linked.names import OPEN_SEAT
from gin_widget.live.scenes.linked import Chosen
from gin_widget.live.seats import Person, Seats, Sitter
from gin_widget.records.record import Record, table_record
from gin_widget.storage.store import new_key

T = TypeVar("T")
Flags: TypeAlias = tuple[bool, bool]

_NEITHER = (False, False)
_FORMER_HOLDERS_KEPT = 16


@dataclass(frozen=True, repr=False)
class Terms:
    """What a match is played under.

    Attributes:
        rules: Its rules.
        seed: The seed of its deals, or None for a fresh and secret one.
        start: A position to play on from, which has the same rules and its own score.
        head_start: The score before the first deal, by seat.
        chosen: What the players are told that the host chose.
    """

    rules: Rules
    seed: Seed | None = None
    start: Position | None = None
    head_start: Pair = (0, 0)
    chosen: Chosen | None = None

    @property
    def score(self) -> Pair:
        """The score at which play begins, by seat."""
        return self.start.views[0].score if self.start else self.head_start

    def dealt(self) -> Match:
        return Match(
            self.rules, self.seed, start=self.start, score=None if self.start else self.head_start
        )


def _now() -> str:
    return datetime.datetime.now().isoformat(timespec="seconds")


@dataclass(frozen=True, repr=False, eq=False)
class TableState:
    """A match, its players, and what they have agreed to. Pairs are by seat.

    Attributes:
        terms: What this match began under, with the seed that it began with.
        match: The match as it stands.
        seats: Who plays it.
        is_open: Whether each seat is still waiting for a person.
        holders: The digest of the token that opens each seat, if one does.
        former: The digests of tokens whose seat has been given to someone else.
        invitation: The token of the table's link, if it has one.
        deal: How many hands have been dealt at this table, in all its matches.
        redeals: The hands of this match that were dealt again.
        ready: Whether each player has asked for the next hand.
        rematch: Whether each player has asked for a new match.
        offer: The terms of that new match, if they are not the same again.
        match_id: The name under which this match's notes are kept.
        date: When this match began, by the clock on the wall.
        began: The same in seconds since 1970.
    """

    terms: Terms
    match: Match
    seats: Seats
    is_open: Flags = _NEITHER
    holders: tuple[str | None, str | None] = (None, None)
    former: tuple[str, ...] = ()
    invitation: str | None = None
    deal: int = 1
    redeals: tuple[Redeal, ...] = ()
    ready: Flags = _NEITHER
    rematch: Flags = _NEITHER
    offer: Terms | None = None
    match_id: str = field(default_factory=new_key)
    date: str = field(default_factory=_now)
    began: float = field(default_factory=time.time)

    @property
    def names(self) -> tuple[str, str]:
        return self.seats.names

    @property
    def is_full(self) -> bool:
        return not any(self.is_open)

    @property
    def is_over(self) -> bool:
        return self.match.position.views[0].scoreboard.is_over

    @property
    def is_untouched(self) -> bool:
        """Whether nobody has moved yet."""
        given = self.terms.start.moves if self.terms.start and not self.redeals else ()
        return len(self.match.rounds) == 1 and len(self.match.position.moves) == len(given)

    @property
    def moment(self) -> str:
        """Changes with each move and each deal, and with nothing else."""
        return f"{self.deal}.{len(self.match.position.moves)}"

    @property
    def next_terms(self) -> Terms:
        """A rematch has a fresh seed, so that nothing about this match gives its cards away."""
        return self.offer or Terms(self.terms.rules, head_start=self.terms.head_start)

    def live(self) -> LinkedMatch:
        """Return a `LiveMatch` that starts from this state, and whose moves do not change it."""
        is_dealt_by_seed = self.terms.start is None
        live = LinkedMatch(
            self.match, self.seats, is_dealt_by_seed=is_dealt_by_seed, deal_numbers=count(self.deal)
        )
        live.is_untouched = self.is_untouched
        return live

    def record(self, seat: int) -> Record:
        """Return the record of the finished hands, as this seat's."""
        return table_record(self.match, self.names, (seat, 1 - seat))

    def is_current(self, command: BoardCommand, moment: object) -> bool:
        """Return whether a command that was sent at this moment still means what it meant then."""
        if isinstance(command, Rematch):  # a move by the other player does not change an offer
            return str(moment).startswith(f"{self.deal}.")
        return command.timeless or moment == self.moment

    def has_done(self, seat: int, command: BoardCommand, moment: object) -> bool:
        """Return whether a seat's command, sent at an earlier moment, was carried out then."""
        if isinstance(command, NextRound | Rematch):
            return True  # the cards have been dealt since, which is all that it asked for
        position = self.match.position
        for at, (before, made) in enumerate(zip(replayed(position), position.moves, strict=False)):
            if moment == f"{self.deal}.{at}" and before.turn == seat:
                if isinstance(command, Play):
                    return (
                        command.move in before.legal_moves
                        and before.play(command.move).moves[-1] == made
                    )
                return isinstance(command, BestLayoffs) and before.phase == "layoff"
        return False

    def after_move(self, seat: int, command: MatchCommand) -> Self:
        self._check_full()
        live = self.live()
        live.obey(seat, command)
        return replace(self, match=live.match)

    def with_ready(self, seat: int) -> Self:
        """The next hand is dealt once every person has asked for it."""
        self._check_full()
        following = self.match.next_round()  # refuses while a hand is in play, or after the last
        ready = _with(self.ready, seat, True)
        if all(ready[person] for person in self.seats.people):
            return replace(self, match=following, deal=self.deal + 1, ready=_NEITHER)
        return replace(self, ready=ready)

    def with_rematch(self, seat: int, wanted: bool = True) -> Self:
        """A new match begins once every person has asked for it. Either of them can call it off."""
        if not wanted:
            return replace(self, rematch=_NEITHER, offer=None)
        if not (self.is_over or any(self.rematch)):
            raise GinError("A rematch comes once this match is over.")
        return self._asking(_with(self.rematch, seat, True))

    def with_offer(self, seat: int, terms: Terms) -> Self:
        """Offer a new match. It begins at once if the other seat is still open."""
        terms.dealt()  # refuses a head start that does not suit the rules
        if not self.is_full:
            return self._begun(terms)
        agreed = self.rematch if terms == self.next_terms else _NEITHER
        return replace(self, offer=terms)._asking(_with(agreed, seat, True))

    def _asking(self, rematch: Flags) -> Self:
        if all(rematch[person] for person in self.seats.people):
            return self._begun(self.next_terms)
        return replace(self, rematch=rematch)

    def _begun(self, terms: Terms) -> Self:
        match = terms.dealt()
        return type(self)(
            replace(terms, seed=match.seed),
            match,
            self.seats,
            self.is_open,
            self.holders,
            self.former,
            self.invitation,
            self.deal + 1,
        )

    def reshuffled(self) -> Self:
        """Deal afresh, unless the players are told that the host chose the deals."""
        if self.terms.chosen:
            return self
        match = replace(self.terms, seed=None).dealt()
        terms = replace(self.terms, seed=match.seed)
        return replace(self, terms=terms, match=match, deal=self.deal + 1)

    def with_name(self, seat: int, name: str) -> Self:
        sitters = _with((self.seats[0], self.seats[1]), seat, Person(name))
        return replace(self, seats=Seats(*sitters))

    def with_holder(self, seat: int, name: str, holder: str, redeal: bool) -> Self:
        """Give a seat to whoever has this token. With `redeal`, they never see another's cards."""
        last = self.holders[seat]
        state = replace(
            self.with_name(seat, name),
            is_open=_with(self.is_open, seat, False),
            holders=_with(self.holders, seat, holder),
            former=(*self.former, last)[-_FORMER_HOLDERS_KEPT:] if last else self.former,
            ready=_with(self.ready, seat, False),
            rematch=_NEITHER,
            offer=None,
        )
        if not (last and redeal):
            return state
        if self.is_over:  # its record keeps the names of those who played it
            return state._begun(state.next_terms)
        return state._dealt_again()

    def _dealt_again(self) -> Self:
        """The old seed may be one that the host chose, so the new one is fresh."""
        match = self.match.next_round() if self.match.position.outcome else self.match
        redeal = Redeal(len(match.rounds) - 1, int(as_seed(None)))
        return replace(
            self,
            terms=replace(self.terms, chosen=None),
            match=dealt_again(match, redeal.seed),
            redeals=(*(one for one in self.redeals if one.hand != redeal.hand), redeal),
            deal=self.deal + 1,
            ready=_NEITHER,
        )

    def _check_full(self) -> None:
        if not self.is_full:
            raise GinError("Nobody has taken the other seat yet.")


def opening_state(terms: Terms, sitters: tuple[Sitter | None, Sitter | None]) -> TableState:
    """Return a table before its first move. None stands for a seat that is open."""
    match, (south, north) = terms.dealt(), sitters
    seats = Seats(south or Person(OPEN_SEAT), north or Person(OPEN_SEAT))
    return TableState(replace(terms, seed=match.seed), match, seats, (not south, not north))


def _with(pair: tuple[T, T], seat: int, value: T) -> tuple[T, T]:
    return (pair[0], value) if seat else (value, pair[1])
