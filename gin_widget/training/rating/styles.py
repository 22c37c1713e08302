"""Ways to play badly, for the simulator. The scale is fitted on some, and tried on others."""

from typing import NamedTuple

import numpy as np

from gin_widget.players.expert.choices import NONE, Choices, Flags
from gin_widget.players.expert.evaluation import moves_by_rule
from gin_widget.players.expert.slips import EAGERNESS, slipped
from gin_widget.simulator.kernel import knowledge as k
from gin_widget.simulator.kernel import move_list as c
from gin_widget.simulator.kernel.arrays import Ints

_NO_RULE = -1


class Style(NamedTuple):
    """A level with some faults. A share is of the decisions in which that fault is possible."""

    draws_as: int = k.EXPERT
    throws_as: int = k.EXPERT
    mixed_with: int = k.EXPERT
    mixed_share: float = 0
    blur: float = 0  # this and the next are as for a rated player
    eagerness: float = 0
    misses: float = 0  # the share of the upcards that it wants, and leaves
    grabs: float = 0  # the share of the upcards that it takes only because they are lower
    highest: float = 0  # the share of discards that just leave the least deadwood
    careless: float = 0  # the share of discards that are any loose card
    wild: float = 0  # the share of discards that are any card at all
    knock_at: int = _NO_RULE  # it knocks with this deadwood or less, and never with more
    dithers: float = 0  # the share of its knocks that it puts off


def level(name: str) -> Style:
    number = k.OPPONENTS.index(name)
    return Style(number, number)


def blurred(blur: float) -> Style:
    """Return the style of a rated player."""
    return Style(blur=blur, eagerness=EAGERNESS * blur)


def at_random(rng: np.random.Generator) -> Style:
    """Return a blend of levels, with two or three faults in some measure."""
    levels = rng.choice([k.EXPERT, k.STANDARD, k.GREEDY, k.EASY], 3, p=[0.55, 0.25, 0.1, 0.1])
    draws_as, throws_as, mixed_with = levels.tolist()
    faults: list[dict[str, float]] = [
        {"mixed_share": rng.uniform(0.1, 0.6)},
        {"blur": rng.uniform(0.2, 2.5)},
        {"eagerness": rng.uniform(1, 12)},
        {"misses": rng.uniform(0.05, 0.5)},
        {"grabs": rng.uniform(0.05, 0.6)},
        {"highest": rng.uniform(0.2, 1)},
        {"careless": rng.uniform(0.03, 0.35)},
        {"wild": rng.uniform(0.01, 0.08)},
        {"knock_at": int(rng.integers(1, 8))},
        {"dithers": rng.uniform(0.3, 0.9)},
    ]
    chosen = rng.choice(len(faults), rng.integers(2, 4), replace=False)
    amounts = {name: amount for at in chosen for name, amount in faults[at].items()}
    return Style(draws_as, throws_as, mixed_with)._replace(**amounts)


def played_in(style: Style, choices: Choices, rng: np.random.Generator) -> Ints:
    """Return the row that this style plays in each decision."""
    size, known = len(choices.known), choices.known
    luck = rng.uniform(1e-6, 1 - 1e-6, len(choices.moves)).astype(np.float32)
    blur, eagerness = (np.full(size, one, np.float32) for one in (style.blur, style.eagerness))
    rows = slipped(choices, blur, eagerness, luck)

    levels = np.where(known[:, k.PHASE] == k.DISCARDING, style.throws_as, style.draws_as)
    levels[rng.random(size) < style.mixed_share] = style.mixed_with
    if (levels != k.EXPERT).any():
        by_rule = moves_by_rule(known, levels, rng)[:, [c.KIND, c.TAKEN, c.THROWN]]
        rows = np.where(levels == k.EXPERT, rows, choices.rows_of(*by_rule.T))

    def swap(share: float, where: Flags, others: Ints) -> None:
        swapped = where & (others != NONE) & (rng.random(size) < share)
        rows[swapped] = others[swapped]

    deadwood, discards = choices.deadwood, choices.discards
    lowest = (luck / 2 - deadwood).astype(np.float32)
    take, decline = choices.best_of(choices.takes), choices.best_of(choices.declines)
    wanted, unwanted = choices.takes[rows], choices.declines[rows]
    swap(style.misses, wanted, decline)
    swap(style.grabs, unwanted & (deadwood[take] < deadwood[decline]), take)
    swap(style.highest, discards[rows], choices.best_of(discards, lowest))
    swap(style.careless, discards[rows], choices.best_of(discards & choices.throws_loose, luck))
    swap(style.wild, discards[rows], choices.best_of(discards, luck))

    thrown, kinds = choices.moves[:, c.THROWN], choices.moves[:, c.KIND]
    not_knocking = choices.best_of(discards & (thrown == thrown[rows][choices.decision]))
    knocks = choices.knocks[rows] & (kinds[rows] == c.KNOCK)
    swap(style.dithers, knocks, not_knocking)
    if style.knock_at != _NO_RULE:
        swap(1, knocks, not_knocking)
        low_enough = choices.knocks & (deadwood <= style.knock_at)
        swap(1, kinds[rows] != c.BIG_GIN, choices.best_of(low_enough, lowest))
    return rows
