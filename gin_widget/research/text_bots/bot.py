"""A bot that asks a function for each move in words."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from inspect import iscoroutinefunction

from gin_widget.engine.errors import GinError, quoted, whole_number
from gin_widget.engine.play.moves import Move
from gin_widget.engine.play.view import View
from gin_widget.engine.text.cards import in_symbols
from gin_widget.engine.text.names import LONGEST_NAME, tidied
from gin_widget.players.opponent import Named
from gin_widget.players.protocol import check_turn
from gin_widget.records.exchanges import AnsweredMove, Exchange
from gin_widget.research.text_bots.prompts import asked_again, choices, prompt_for
from gin_widget.research.text_bots.replies import read_reply
from gin_widget.situations.views import ViewLike


class ReplyError(GinError):
    """The error for a text bot that gave no clear and legal move, however often it was asked.

    Its message names no card, since the other player may see it.

    Attributes:
        exchanges: Each prompt for that move, with its reply and what was wrong with it.
    """

    exchanges: tuple[Exchange, ...] = ()


def what_came(exchanges: Sequence[Exchange]) -> str:
    """Say what a bot gave in place of a move. An `ask` with no return is not a weak model."""
    if any(one.reply.strip() for one in exchanges):
        return "no clear and legal move"
    return "no text (ask returned None or an empty reply)"


@dataclass(frozen=True, repr=False, eq=False)
class TextBot(Named):
    """A bot from `gin.text_bot`. Call it with a view, and it asks for a move and returns that.

    It remembers nothing between moves. Each prompt has all that is needed to answer it.

    Attributes:
        ask: The function that takes a prompt and returns the reply.
        name: What the bot is called at a table, in results and in records.
        retries: How many more times it asks, after a reply that is unclear or illegal.
        version: What a league's checkpoint knows it by, or None if that goes by the code of `ask`.
    """

    ask: Callable[[str], str | None]
    name: str
    retries: int
    version: str | None

    def prompt(self, view: ViewLike) -> str:
        """Return the prompt that the bot would send for this view, without sending it."""
        return prompt_for(check_turn(view))

    def read(self, reply: str, view: ViewLike) -> Move:
        """Return the move that the bot would read in this reply. A `GinError` says why not."""
        try:
            return read_reply(reply, check_turn(view))
        except GinError as error:
            raise GinError(in_symbols(str(error))) from None

    def __call__(self, view: ViewLike) -> Move:
        view = check_turn(view)
        if len(moves := choices(view)) == 1:
            return moves[0]
        exchanges: list[Exchange] = []
        try:
            move = self._asked_for(view, exchanges)
        except BaseException as error:  # a timeout too: the replies so far have been paid for
            if exchanges and not exchanges[-1].problem:
                problem = f"The call was ended by {type(error).__name__}."
                exchanges[-1] = exchanges[-1]._replace(move="", problem=problem)
            with suppress(AttributeError):
                error.exchanges = tuple(exchanges)  # type: ignore[attr-defined]
            raise
        return AnsweredMove(move.kind, move.cards, move.on, move.melds, tuple(exchanges))

    def _asked_for(self, view: View, exchanges: list[Exchange]) -> Move:
        prompt = first = prompt_for(view)
        for tries_left in range(self.retries, -1, -1):
            exchanges.append(Exchange(view.seat, prompt))
            reply = self.ask(prompt)
            if not isinstance(reply, str | None):  # a service gives None if a model says nothing
                raise TypeError(
                    "ask must return the reply's text, not an object of type "
                    f"{type(reply).__name__}."
                )
            exchanges[-1] = sent = exchanges[-1]._replace(reply=str(reply or ""))
            try:
                move = self.read(sent.reply, view)
            except GinError as error:
                exchanges[-1] = sent._replace(problem=str(error))
                prompt = asked_again(first, str(error), tries_left)
            else:
                exchanges[-1] = sent._replace(move=str(move))
                return move
        tries = f"{self.retries + 1} tries" if self.retries else "its one try"
        raise ReplyError(f"{self.name} gave {what_came(exchanges)} in {tries}.")

    def __repr__(self) -> str:
        return f"<TextBot {self.name}>"


def text_bot(
    ask: Callable[[str], str | None],
    *,
    name: str = "Model",
    retries: int = 2,
    version: str | None = None,
) -> TextBot:
    """Make a bot from a function that takes a prompt and returns text, such as a language model.

    The prompt has the rules in force, the score, the play so far and the legal moves. The reply may
    be in ordinary English or in JSON. One that is unclear or illegal is asked for again, with the
    reason, and is never guessed at. Nothing is asked when only one move is legal.

    A match to 100 takes about a hundred calls. Its record keeps them all, in `Record.exchanges`.

    Args:
        ask: A function from the prompt to the reply. An exception that it raises is not retried.
        name: What the bot is called at a table, in results and in records.
        retries: How many more times to ask for one move. After that the bot raises a `ReplyError`.
        version: Any text that says which model this is, and with which settings. A league's
            checkpoint then goes by this text alone, and not by the code and data of `ask`.

    >>> bot = text_bot(lambda prompt: "That makes a run, so I'll pick up the nine of hearts.")
    >>> bot(gin.deal(hands=("7h 8h", None), upcard="9h", dealer=1, seed=7).view(0))
    <Move take>
    """
    if not callable(ask) or isinstance(ask, type):
        raise GinError(f"ask must be a function from a prompt to a reply, not {quoted(ask)}.")
    if iscoroutinefunction(ask):
        raise GinError(
            "ask must return the reply itself, so it cannot be an async function. Write it with "
            "def, and use your library's synchronous client."
        )
    if not isinstance(name, str) or not 0 < len(tidied(name)) <= LONGEST_NAME:
        raise GinError(f"name must be text of 1 to {LONGEST_NAME} characters, not {quoted(name)}.")
    version = None if version is None else str(version)
    return TextBot(ask, tidied(name), whole_number(retries, "retries", 0, 100), version)
