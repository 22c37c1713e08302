"""The inputs of the judge, the network that values each candidate move.

The features come in groups, so that an analysis can ask which group tells two moves apart.
"""

from itertools import accumulate

from gin_widget.engine.cards.melds import fillers
from gin_widget.simulator.kernel import knowledge as k
from gin_widget.simulator.kernel import move_list as c
from gin_widget.simulator.kernel.arrays import Floats, Ints, put, ramp
from gin_widget.simulator.kernel.bits import (
    beside,
    count,
    place,
    points,
    ranks_of,
    same_rank,
    top_points,
    unmatched,
    without_top,
)
from gin_widget.simulator.kernel.card_features import (
    GINS,
    HELD,
    KNOCKS,
    LOOSE,
    MELDS,
    PLAY_NAMES,
    describe_play,
)
from gin_widget.simulator.kernel.lookahead import (
    DRAWN,
    ONE_AWAY,
    ONE_DRAW_NAMES,
    TWO_AWAY,
    TWO_DRAW_NAMES,
    one_draw,
    two_draws,
    weigh_draws,
)

_CARDS_TO_GO = 5
_LIVENESS = ("dead", "one out", "two outs", "more outs")
_TOTALS = 4
_CARDS, _POINTS, _RISK, _PROMISE = range(_TOTALS)
_NEEDS = ("closing", "within a big hand", "within a hand", "within a knock")

# In the order in which they are written. The context is the same for all of a seat's candidates.
GROUPS = {
    "context": (
        *PLAY_NAMES,
        *("their deadwood", "their loose cards", "their high cards"),
        *("their draw melds", "their draw knocks", "their draw gins"),
        *("late", "very late", "last draw's parity"),
        *("small gin bonus", "small undercut bonus", "no big gin"),
        *(f"{who} {need}" for who in ("I am", "they are") for need in _NEEDS),
        *("for totals", "tiny gin bonus", "large gin bonus"),
        *("tiny undercut bonus", "large undercut bonus"),
    ),
    "kind": ("draw", "first pass", "second pass", "discard", "knock", "gin", "big gin", "void"),
    "throw": (
        *("points", "melds", "melds high", "may meld", "knocks", "gins", "refused before"),
        *("neighbours unseen", "neighbours taken", "melds with mine"),
    ),
    "layoffs": (
        *("loose cards", "points", "cards held", "open ends", "chained cards", "chained points"),
        *("my relief", "my cards that fit", "my cards that gin", "my cards that knock"),
    ),
    "holding": (
        *("deadwood", "over 0", "over 3", "over 10", "over the limit"),
        *("less the highest", "less the two highest", "unmatched"),
        *("one unmatched", "two unmatched", "three unmatched", "four unmatched"),
        *("melds", "sets", "shown and melded", "shown and loose"),
    ),
    "one draw": ONE_DRAW_NAMES,
    "two draws": TWO_DRAW_NAMES,
    "loose cards": tuple(
        f"{live}, {total}" for live in _LIVENESS for total in ("cards", "points", "risk", "promise")
    ),
    "next to go": tuple(
        f"{turn + 1}, {name}"
        for turn in range(_CARDS_TO_GO)
        for name in ("points", "one draw", "two draws", "risk")
    ),
}
MOVE_NAMES = tuple(f"{group}: {name}" for group, names in GROUPS.items() for name in names)
# Where each group after the context starts, and where the last ends.
KIND, THROW, LAYOFFS, HOLDING, ONE_DRAW, TWO_DRAWS, LOOSE_CARDS, NEXT_TO_GO, MOVE_FEATURES = (
    accumulate(map(len, GROUPS.values()))
)


def _describe_context(known: Ints, odds: Floats, scratch: Floats, features: Floats) -> None:
    their_deadwood = their_loose = their_high = melds = knocks = gins = 0.0
    unseen = k.unseen_cards(known)
    cards = unseen | int(known[k.THEY_TOOK])
    while cards:
        card = cards & -cards
        cards ^= card
        at, worth = place(card), points(card)
        loose = float(odds[at, LOOSE])
        their_loose += loose
        their_deadwood += loose * worth
        their_high += loose * (worth > 5)
        if card & unseen:
            # The reader's chances count the case that they hold the card already as no use.
            drawn = float(scratch[at, DRAWN]) / max(1 - float(odds[at, HELD]), 1e-6)
            melds += drawn * float(odds[at, MELDS])
            knocks += drawn * float(odds[at, KNOCKS])
            gins += drawn * float(odds[at, GINS])
    stock, mine, theirs = int(known[k.STOCK]), int(known[k.MY_NEED]), int(known[k.THEIR_NEED])
    gin, undercut = int(known[k.GIN_BONUS]), int(known[k.UNDERCUT_BONUS])
    values = (
        *(their_deadwood / 30, their_loose / 4, their_high / 3, melds * 5, knocks * 5, gins * 20),
        *(ramp(stock, 12, 2), ramp(stock, 6, 2), ramp(stock, 9, 3) * (stock % 2)),
        *(ramp(gin, 25, 20), ramp(undercut, 25, 10), 1.0 - int(known[k.BIG_GIN_ON])),
        *(ramp(mine, 120, 0), ramp(mine, 50, 20), ramp(mine, 28, 8), ramp(mine, 12, 0)),
        *(ramp(theirs, 120, 0), ramp(theirs, 50, 20), ramp(theirs, 28, 8), ramp(theirs, 12, 0)),
        *(1.0 * int(known[k.FOR_TOTALS]), ramp(gin, 20, 0), 2 * ramp(gin, 25, 100)),
        *(ramp(undercut, 10, 0), 2 * ramp(undercut, 25, 100)),
    )
    put(features, describe_play(known, features), values)


def _describe_throw(known: Ints, odds: Floats, thrown: int, kept: int, features: Floats) -> None:
    at, worth = place(thrown), points(thrown) / 10
    melds, near = float(odds[at, MELDS]), same_rank(thrown) | beside(thrown, 1) | beside(thrown, 2)
    values = (
        *(worth, melds * 3, melds * worth * 3, ramp(melds, 0, 0.08)),
        *(float(odds[at, KNOCKS]) * 4, float(odds[at, GINS]) * 10),
        count(thrown & int(known[k.THROWN] | known[k.PASSED])) / 1,
        count(near & k.unseen_cards(known)) / 5,
        count(near & int(known[k.THEY_TOOK])) / 1,
        count(thrown & fillers(kept)) / 1,
    )
    put(features, THROW, values)


def likely_layoffs(odds: Floats, cards: int) -> tuple[float, float, float]:
    """Return how many of these cards they hold unmatched, those cards' points, and all held."""
    number = worth = held = 0.0
    while cards:
        card = cards & -cards
        cards ^= card
        loose = float(odds[place(card), LOOSE])
        number += loose
        worth += loose * points(card)
        held += float(odds[place(card), HELD])
    return number, worth, held


def open_ends(known: Ints, kept: int, sets: int) -> tuple[int, int]:
    """The cards that could be laid off on a layout at once, and those that could follow them."""
    runs = kept ^ sets ^ unmatched(kept, sets)
    possible = k.unseen_cards(known) | int(known[k.THEY_TOOK])
    ends = beside(runs, 1) & possible
    return ends | same_rank(sets) & possible, beside(ends, 1) & possible & ~ends


def _describe_layoffs(known: Ints, odds: Floats, kept: int, sets: int, features: Floats) -> None:
    first, second = open_ends(known, kept, sets)
    number, worth, held = likely_layoffs(odds, first)
    at = put(features, LAYOFFS, (number * 2, worth / 4, held, count(first) / 3))
    number, worth, held = likely_layoffs(odds, second)
    at = put(features, at, (number * 2, worth / 4))
    # Should they knock, my loose cards that fit their melds would be laid off in turn.
    mine, relief, fitting, gins, knocks = unmatched(kept, sets), 0.0, 0.0, 0.0, 0.0
    cards = kept
    while cards:
        card = cards & -cards
        cards ^= card
        melds = float(odds[place(card), MELDS])
        relief += melds * points(card & mine)
        fitting += melds
        gins += float(odds[place(card), GINS])
        knocks += float(odds[place(card), KNOCKS])
    put(features, at, (relief / 4, fitting, gins * 4, knocks))


def _describe_holding(known: Ints, kept: int, sets: int, taken: int, features: Floats) -> None:
    loose = unmatched(kept, sets)
    deadwood, limit, number = points(loose), int(known[k.LIMIT]), count(loose)
    runs, shown = kept ^ sets ^ loose, kept & (int(known[k.I_TOOK]) | taken)
    melds = count(ranks_of(sets)) + count(runs & ~(runs << 1))
    values = (
        *(deadwood / 25, ramp(deadwood, 0, 5), ramp(deadwood, 3, 12), ramp(deadwood, 10, 25)),
        *(ramp(deadwood, limit, limit + 1), ramp(deadwood - top_points(loose), 0, 10)),
        points(without_top(without_top(loose))) / 20,
        *(
            number / 4,
            ramp(number, 0, 1),
            ramp(number, 1, 2),
            ramp(number, 2, 3),
            ramp(number, 3, 4),
        ),
        *(
            melds / 2,
            count(ranks_of(sets)) / 2,
            count(shown & ~loose) / 2,
            count(shown & loose) / 1,
        ),
    )
    put(features, HOLDING, values)


def _describe_loose_cards(odds: Floats, loose: int, scratch: Floats, features: Floats) -> None:
    """Write totals for the unmatched cards by their outs, then the next few to be thrown."""
    cards = loose
    while cards:
        card = cards & -cards
        cards ^= card
        at, worth = place(card), points(card)
        outs, risk = float(scratch[at, ONE_AWAY]), float(odds[at, MELDS])
        group = LOOSE_CARDS + _TOTALS * ((outs > 0) + (outs > 0.045) + (outs > 0.09))
        features[group + _CARDS] += 0.5
        features[group + _POINTS] += worth / 15
        features[group + _RISK] += 2 * risk
        features[group + _PROMISE] += 40 * float(scratch[at, TWO_AWAY]) * (outs == 0) + 5 * outs
    at = NEXT_TO_GO
    for _ in range(_CARDS_TO_GO):
        cards, worst, least = loose, 0, 1e9
        while cards:
            card = cards & -cards
            cards ^= card
            live = 8 * float(scratch[place(card), ONE_AWAY]) + 12 * float(
                scratch[place(card), TWO_AWAY]
            )
            merit = live - points(card) / 14
            # With a margin, so that the compiled and the plain code break ties alike.
            if merit < least - 1e-4:
                worst, least = card, merit
        if not worst:
            return
        loose ^= worst
        one, two = float(scratch[place(worst), ONE_AWAY]), float(scratch[place(worst), TWO_AWAY])
        risk = float(odds[place(worst), MELDS])
        at = put(features, at, (points(worst) / 8, one * 10, two * 60, risk * 3))


def describe_candidates(
    seats: Ints, odds: Floats, rows: Ints, scratch: Floats, features: Floats
) -> None:
    """Fill in a row of features for each candidate. The rows must start as zeros."""
    first = 0
    for row in range(len(rows)):
        seat, kind = int(rows[row, c.SEAT]), int(rows[row, c.KIND])
        thrown, kept, sets = (
            int(rows[row, c.THROWN]),
            int(rows[row, c.KEPT]),
            int(rows[row, c.SETS]),
        )
        known, chances, out, loose = seats[seat], odds[seat], features[row], unmatched(kept, sets)
        if row == 0 or seat != rows[first, c.SEAT]:
            first = row
            weigh_draws(known, chances, scratch)
            _describe_context(known, chances, scratch, out)
        for at in range(KIND):
            out[at] = features[first, at]
        out[KIND + kind] = 1
        if kind >= c.GIN:
            continue
        _describe_layoffs(known, chances, kept, sets, out)
        _describe_holding(known, kept, sets, int(rows[row, c.TAKEN]), out)
        if kind == c.KNOCK:
            continue
        if thrown:
            _describe_throw(known, chances, thrown, kept, out)
        cards = loose
        while cards:
            at = place(cards & -cards)
            cards &= cards - 1
            scratch[at, ONE_AWAY] = scratch[at, TWO_AWAY] = 0
        one_draw(known, chances, kept, loose, thrown, scratch, out[ONE_DRAW:TWO_DRAWS])
        two_draws(known, kept, loose, scratch, out[TWO_DRAWS:LOOSE_CARDS])
        _describe_loose_cards(chances, loose, scratch, out)
