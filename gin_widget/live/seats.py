"""Who sits at a table. Either seat may hold a person or a bot."""

from dataclasses import replace
from typing import Literal, NamedTuple, TypeAlias

from gin_widget.engine.errors import GinError, one_of, seat_number
from gin_widget.engine.rng import Seed
from gin_widget.engine.text.names import read_names
from gin_widget.players.levels import BOTS, level_named
from gin_widget.players.opponent import Opponent, as_opponent
from gin_widget.players.protocol import Bot, Player


class Person(NamedTuple):
    name: str = "You"


Sitter: TypeAlias = Person | Opponent


class Seating(NamedTuple):
    south: Sitter
    north: Sitter

    @property
    def people(self) -> list[int]:
        return [seat for seat, sitter in enumerate(self) if isinstance(sitter, Person)]

    @property
    def kind(self) -> Literal["bots", "computer", "people"]:
        return ("bots", "computer", "people")[len(self.people)]

    @property
    def home(self) -> int:
        """The seat from which a match is won or lost: the first person's, if there is one."""
        return next(iter(self.people), 0)

    @property
    def away(self) -> Sitter:
        return self[1 - self.home]

    @property
    def names(self) -> tuple[str, str]:
        return self.south.name, self.north.name

    @property
    def level(self) -> str | None:
        """What Options calls the other player."""
        return self.away.level if isinstance(self.away, Opponent) else "person"

    def facing(self, seat: int) -> str:
        """Whom Expert is to expect, when it advises that seat."""
        other = self.bot_at(1 - seat)
        return (other and level_named(other.name)) or "expert"

    def bot_at(self, seat: int | None) -> Opponent | None:
        sitter = None if seat is None else self[seat]
        return sitter if isinstance(sitter, Opponent) else None

    def reseeded(self, seed: Seed) -> "Seating":
        """A level takes the match's seed, so that it is the same player when that is resumed."""
        return Seating(
            *(
                one._replace(bot=replace(one.bot, seed=seed))
                if isinstance(one, Opponent) and isinstance(one.bot, Player)
                else one
                for one in self
            )
        )


def is_person(opponent: object) -> bool:
    return isinstance(opponent, str) and opponent.strip().lower() == "person"


def against(opponent: str | Bot, seed: Seed, seat: int = 0, names: object = None) -> Seating:
    if is_person(opponent):
        return Seating(*map(Person, read_names(names)))
    if names is not None:
        raise GinError('names are for two people, as in gin.play("person", names=("Ana", "Ben")).')
    if isinstance(opponent, str):
        one_of(opponent, "The level or opponent", [*BOTS, "person"])
    sitters = Person(), as_opponent(opponent, seed)
    return Seating(*(reversed(sitters) if seat_number(seat) else sitters))


def two_bots(first: str | Bot, second: str | Bot, seed: Seed) -> Seating:
    one, other = as_opponent(first, seed), as_opponent(second, seed)
    if one.name == other.name:
        one, other = one._replace(name=f"{one.name} 1"), other._replace(name=f"{other.name} 2")
    return Seating(one, other)
