"""Who sits at a table. Either seat may hold a person or a bot."""

from dataclasses import replace
from typing import NamedTuple, TypeAlias

from gin_widget.coaching.rating.adaptive import seated
from gin_widget.engine.errors import GinError, quoted, seat_number
from gin_widget.engine.play.view import View
from gin_widget.engine.rng import Seed
from gin_widget.engine.text.names import read_names
from gin_widget.live.scenes.board import Seating
from gin_widget.live.scenes.portraits import Portrait, person, program
from gin_widget.players.levels import ADAPTIVE, BOTS, Level, level_named
from gin_widget.players.listener import Listener
from gin_widget.players.opponent import Opponent
from gin_widget.players.protocol import Bot, Player
from gin_widget.players.rated import read_rating
from gin_widget.records.reader_name import READER, readers_seat


class Person(NamedTuple):
    name: str = READER


Sitter: TypeAlias = Person | Opponent


class Seats:
    """The two players, by seat.

    Attributes:
        people: The seats that hold a person.
    """

    def __init__(self, south: Sitter, north: Sitter) -> None:
        self._sitters = south, north
        self.people = [seat for seat in (0, 1) if isinstance(self[seat], Person)]
        self._listeners = {seat: Listener(one.bot) for seat in (0, 1) if (one := self.bot_at(seat))}

    def __getitem__(self, seat: int) -> Sitter:
        return self._sitters[seat]

    @property
    def kind(self) -> Seating:
        return ("bots", "computer", "people")[len(self.people)]

    @property
    def reader(self) -> int | None:
        """The seat that sentences call "you": that of a person who has no other name."""
        return readers_seat(self.names) if self.people else None

    @property
    def home(self) -> int:
        """The seat from which a match is won or lost: the first person's, if there is one."""
        return next(iter(self.people), 0)

    @property
    def away(self) -> Sitter:
        return self[1 - self.home]

    @property
    def names(self) -> tuple[str, str]:
        return self[0].name, self[1].name

    @property
    def level(self) -> str | None:
        """What Options calls the other player."""
        return self.away.level if isinstance(self.away, Opponent) else "person"

    def facing(self, seat: int) -> str:
        """Returns the level that Expert is to expect, when it advises this seat."""
        other = self.bot_at(1 - seat)
        return (other and level_named(other.name)) or "expert"

    def portrait(self, seat: int) -> Portrait:
        name = self[seat].name
        return person(name, seat) if seat in self.people else program(name)

    def bot_at(self, seat: int | None) -> Opponent | None:
        sitter = None if seat is None else self[seat]
        return sitter if isinstance(sitter, Opponent) else None

    def tell_bot(self, view: View) -> None:
        """Lets a bot with a memory, if one has this view, hear what it has not yet been told."""
        if listener := self._listeners.get(view.seat):
            listener.catch_up(view)

    def reseeded(self, seed: Seed) -> "Seats":
        """Returns the seats with a match's seed given to each level, as resuming it would."""
        return Seats(
            *(
                one._replace(bot=replace(one.bot, seed=seed))
                if isinstance(one, Opponent) and isinstance(one.bot, Player)
                else one
                for one in self._sitters
            )
        )


def is_person(opponent: object) -> bool:
    return isinstance(opponent, str) and opponent.strip().lower() == "person"


def against(opponent: Level | Bot, seed: Seed, seat: int = 0, names: object = None) -> Seats:
    if is_person(opponent):
        return Seats(*map(Person, read_names(names)))
    if names is not None:
        raise GinError('names are for two people, as in gin.play("person", names=("Ana", "Ben")).')
    words = [*BOTS, ADAPTIVE, "person"]
    is_word = isinstance(opponent, str) and not read_rating(opponent)
    if is_word and str(opponent).strip().lower() not in words:
        known = ", ".join(map(quoted, words))
        raise GinError(
            f"The level or opponent must be {known} or a rating like 1400, not {quoted(opponent)}."
        )
    sitters = Person(), seated(opponent, seed)
    return Seats(*(reversed(sitters) if seat_number(seat) else sitters))


def two_bots(first: Level | Bot, second: Level | Bot, seed: Seed) -> Seats:
    one, other = seated(first, seed), seated(second, seed)
    if one.name == other.name:
        one, other = one._replace(name=_numbered(one, 1)), other._replace(name=_numbered(other, 2))
    return Seats(one, other)


def _numbered(twin: Opponent, number: int) -> str:
    return f"{twin.name} ({number})" if twin.name[-1].isdigit() else f"{twin.name} {number}"
