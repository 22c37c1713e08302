"""What a text bot was asked, and what it replied."""

from collections.abc import Iterable
from dataclasses import dataclass
from os.path import commonprefix
from typing import NamedTuple

from gin_widget.engine.errors import quoted
from gin_widget.engine.play.moves import Move

EXCHANGES_SINCE = 3  # the version of the format
BRIEFING, PROMPT, REPLY, READ, PROBLEM = LABELS = ("Briefing", "Prompt", "Reply", "Read", "Problem")
LABELLED = rf"(?i:({'|'.join(LABELS)}) ?:)"  # in a file, a text in braces follows


class Exchange(NamedTuple):
    """One prompt that a text bot sent, with the reply to it. `Record.exchanges` lists them.

    Attributes:
        seat: The seat of the bot, 0 or 1.
        prompt: The whole text that was sent. It shows that seat's cards.
        reply: The whole text that came back. It is empty if the call failed.
        move: The text of the move that the reply was read as. It is empty if none was played.
        problem: Why no move was played, or else empty.
    """

    seat: int
    prompt: str
    reply: str = ""
    move: str = ""
    problem: str = ""

    def __repr__(self) -> str:
        result = f"read as {self.move}" if self.move else f"not played. {self.problem}"
        return f"<Exchange: {quoted(' '.join(self.reply.split()))} was {result}>"


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class AnsweredMove(Move):
    """A move that brings its exchanges to a record, whatever loop or wrapper played it.

    A position holds the move itself. A view holds only events, and so never a prompt.
    """

    exchanges: tuple[Exchange, ...] = ()


def exchanges_of(source: object) -> tuple[Exchange, ...]:
    """Return the exchanges that led to a move, or to an exception."""
    found = getattr(source, "exchanges", ())
    return tuple(one for one in found if type(one) is Exchange) if type(found) is tuple else ()


def briefing_of(exchanges: Iterable[Exchange]) -> str:
    """Return the paragraphs that all these prompts start with, which need be stored only once."""
    shared = commonprefix([one.prompt for one in exchanges])  # noqa: RUF071 (they are no paths)
    return "".join(shared.rpartition("\n\n")[:2])
