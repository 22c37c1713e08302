"""How a rated player falls short of Expert: it misjudges close calls, and it likes to knock."""

import numpy as np

from gin_widget.players.expert.choices import NONE, Choices
from gin_widget.simulator.kernel.arrays import Floats, Ints

EAGERNESS = 3.0  # the points that it will give up to knock now, for each point of blur
_TEMPTING = 5  # the deadwood that an upcard must save, for it to be taken by mistake


def slipped(choices: Choices, blur: Floats, eagerness: Floats, luck: Floats) -> Ints:
    """Return the row that is played in each decision.

    A move that is `blur` points worse than the best is e times less likely to be played. `luck`
    has a number between 0 and 1 for each row. The only moves that are ever mistaken for the best
    are those that a person might make: none breaks a meld, or passes up a good knock.
    """
    best, decision = choices.best, choices.decision
    take, decline = choices.best_of(choices.takes), choices.best_of(choices.declines)
    saved = choices.deadwood[decline] - choices.deadwood[take]
    thinkable = choices.declines | choices.discards & choices.throws_loose
    thinkable[take[(take != NONE) & (saved >= _TEMPTING) & choices.throws_loose[take]]] = True
    thinkable[best] = True
    seeming = choices.worth - blur[decision] * np.log(-np.log(luck))  # Gumbel's trick
    rows = choices.best_of(thinkable, seeming)

    knock = choices.best_of(choices.knocks & choices.throws_loose)
    is_eager = (knock != NONE) & (choices.loss(knock) < eagerness)
    return np.select([choices.ends[best], is_eager], [best, knock], rows)
