"""A computer player of any rating, up to Expert's."""

import re
from dataclasses import dataclass
from math import isfinite
from numbers import Real

import numpy as np

from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.play.moves import Move
from gin_widget.players.expert.choices import Choices
from gin_widget.players.expert.player import Expert
from gin_widget.players.expert.slips import EAGERNESS, slipped
from gin_widget.players.protocol import Player, check_turn
from gin_widget.players.rating_scale import WEAKEST_BOT, shipped_scale
from gin_widget.simulator.encoding import first_move
from gin_widget.situations.views import ViewLike

_AS_TEXT = re.compile(r"(?:rated\s*)?([-+]?\d{1,9}(?:[, ]\d{3})?(?:\.\d*)?)", re.IGNORECASE)
_SIDES = 10**6  # of the die that is thrown for each move


@dataclass(frozen=True, kw_only=True)
class Rated(Player):
    """A computer player of a given rating, from a call like `gin.bot(1400)`.

    It is Expert with two faults, which grow as its rating falls: it misjudges close decisions, and
    it likes to knock early. It never breaks a meld by mistake.

    Attributes:
        rating: How strong it is, on the scale where Standard is 1500.
    """

    rating: int

    @property
    def name(self) -> str:
        """The player's name at a table, like "Rated 1400"."""
        return f"Rated {self.rating}"

    def __call__(self, view: ViewLike) -> Move:
        view = check_turn(view)
        blur = np.array([shipped_scale().blur_for(self.rating)], np.float32)
        if view.phase == "layoff" or view.public.both_passed or not blur[0]:
            return Expert()(view)
        choices, rng = Choices.in_views([view]), self.rng(view)
        luck = np.array([(1 + rng.below(_SIDES - 1)) / _SIDES for _ in choices.moves], np.float32)
        (row,) = slipped(choices, blur, EAGERNESS * blur, luck)
        return first_move(choices.moves[row])


@dataclass(frozen=True, kw_only=True)
class Adaptive(Rated):
    """A rated player whose number was picked from the user's rating, for one match."""

    yours: int | None = None  # the user's rating, if they had one
    is_guess: bool = False  # there was no time to judge all the matches that the rating goes by

    @property
    def name(self) -> str:
        """What it is called at a table, like "Adaptive 1400"."""
        return f"Adaptive {self.rating}"


def read_rating(given: object) -> int | None:
    """Return the rating that a number or its text asks for, or None if it is neither."""
    if isinstance(given, str) and (found := _AS_TEXT.fullmatch(given.strip())):
        number = float(re.sub("[, ]", "", found[1]))
    elif isinstance(given, Real) and not isinstance(given, bool):
        number = float(given) if abs(given) < 1e12 else np.inf  # type: ignore[operator]
    else:
        return None
    top = shipped_scale().top
    if not (isfinite(number) and WEAKEST_BOT <= round(number) <= top):
        raise GinError(
            f"The computer can play at a rating from {WEAKEST_BOT} to {top}, not "
            f"{quoted(given)}. Expert's own rating is {top}."
        )
    return round(number)
