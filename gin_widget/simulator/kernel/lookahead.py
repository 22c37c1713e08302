"""What the next draw, and the next two, could do for ten cards."""

from gin_widget.engine.cards.melds import fillers
from gin_widget.simulator.kernel import knowledge as k
from gin_widget.simulator.kernel.arrays import Floats, Ints, put, ramp
from gin_widget.simulator.kernel.bits import (
    after_throwing,
    beside,
    count,
    place,
    points,
    same_rank,
    top_points,
)
from gin_widget.simulator.kernel.card_features import HELD, LOOSE, MELDS

# How good the hand then is: gin, a knock at 1 or 2, at 3 to 5, at more, and two kinds of miss.
_BANDS = ("gin", "low knock", "middling knock", "high knock", "near a knock", "far from a knock")
_GIN, _LOW_KNOCK, _MIDDLING_KNOCK, _HIGH_KNOCK, _NEAR, _FAR = range(len(_BANDS))
_NEAR_BY = 8  # points over the limit
_MOST_LEFT, _MOST_GAINED = 5, 4  # cards; more count as this many
_LEFT = tuple(f"{cards} left unmatched" for cards in range(_MOST_LEFT + 1))
_GAINED = tuple(f"{cards} more melded" for cards in range(1, _MOST_GAINED + 1))

ONE_DRAW_NAMES = (
    *_BANDS,
    *_LEFT,
    *_GAINED,
    *("saving", "cards melded", "outs blocked", "partners", "big gin"),
    *("pile melds", "pile saving", "pile melds high", "pile gin", "pile knock"),
    *("pile wary", "pile careless", "gin again", "any gin", "any outs", "many outs"),
)
TWO_DRAW_NAMES = (*_BANDS[:_FAR], *_LEFT, *_GAINED, "saving")
_ONE_LEFT, _ONE_GAINED, _ONE_TOTALS = map(ONE_DRAW_NAMES.index, (_LEFT[0], _GAINED[0], "saving"))
_TWO_LEFT, _TWO_GAINED, _TWO_SAVING = map(TWO_DRAW_NAMES.index, (_LEFT[0], _GAINED[0], "saving"))

# Chances are scaled up, so that the features are near 1.
_BAND_SCALE, _COUNT_SCALE, _PAIR_SCALE = 3, 6, 30

# Columns of the scratch array, which has a row for each card.
SCRATCH = 3
DRAWN, ONE_AWAY, TWO_AWAY = range(SCRATCH)


def weigh_draws(known: Ints, odds: Floats, scratch: Floats) -> None:
    """Note each unseen card's chance of being the next in the stock."""
    cards = k.unseen_cards(known)
    undrawn = max(count(cards) - k.hidden_count(known), 1)
    while cards:
        at = place(cards & -cards)
        cards &= cards - 1
        scratch[at, DRAWN] = (1 - float(odds[at, HELD])) / undrawn


def _credit(cards: int, column: int, chance: float, scratch: Floats) -> None:
    while cards:
        scratch[place(cards & -cards), column] += chance
        cards &= cards - 1


def _band(deadwood: int, limit: int) -> int:
    if deadwood <= limit:
        return _GIN + (deadwood > 0) + (deadwood > 2) + (deadwood > 5)
    return _FAR if deadwood > limit + _NEAR_BY else _NEAR


def one_draw(
    known: Ints, odds: Floats, kept: int, loose: int, thrown: int, scratch: Floats, out: Floats
) -> None:
    """Write the features of one draw, and each unmatched card's chance of being melded by it."""
    deadwood, spare, limit = points(loose), top_points(loose), int(known[k.LIMIT])
    outs, partners = fillers(kept), same_rank(loose) | beside(loose, 1) | beside(loose, 2)
    # The other player will be wary of cards near my takes, and careless of those near my discards.
    shown, baits = kept & ~int(known[k.HAND] & ~known[k.I_TOOK]), int(known[k.I_THREW]) | thrown
    wary, careless = (
        same_rank(shown) | beside(shown, 1) | beside(shown, 2),
        same_rank(baits) | beside(baits, 1),
    )
    saving = useful = blocked = partnered = big_gin = 0.0
    by_pile = pile_saving = pile_high = pile_gin = pile_knock = pile_wary = pile_careless = 0.0
    cards = k.unseen_cards(known)
    while cards:
        card = cards & -cards
        cards ^= card
        at, worth = place(card), points(card)
        chance = float(scratch[at, DRAWN])
        after, left = min(deadwood, deadwood - spare + worth), count(loose)
        if card & outs:
            after, left, melded = after_throwing(kept | card, 1)
            _credit(melded & loose, ONE_AWAY, chance, scratch)
            big_gin += chance * (melded == kept | card)
        elif card & partners:
            partnered += chance
        saving += chance * (deadwood - after)
        out[_band(after, limit)] += _BAND_SCALE * chance
        if left >= count(loose):
            continue
        gain = count(loose) - left
        out[_ONE_LEFT + min(left, _MOST_LEFT)] += _COUNT_SCALE * chance
        out[_ONE_GAINED + min(gain, _MOST_GAINED) - 1] += _COUNT_SCALE * chance
        useful += chance * gain
        blocked += float(odds[at, HELD]) * gain
        offered = float(odds[at, LOOSE]) + 3 * chance * (1 - float(odds[at, MELDS]))
        by_pile += offered * gain
        pile_saving += offered * (deadwood - after)
        pile_high += offered * gain * worth
        pile_gin += offered * (after == 0)
        pile_knock += offered * (after <= limit)
        pile_wary += offered * gain * (card & wary != 0)
        pile_careless += offered * gain * (card & careless != 0)
    gin = float(out[_GIN])
    values = (
        *(saving / 4, useful * 2, blocked / 3, partnered * 2, big_gin * 10),
        *(by_pile / 3, pile_saving / 25, pile_high / 20, pile_gin * 2, pile_knock),
        *(pile_wary, pile_careless / 2, gin * 2, ramp(gin, 0, 0.15), ramp(useful, 0, 0.15)),
        ramp(useful, 0.3, 1.0),
    )
    put(out, _ONE_TOTALS, values)


def two_draws(known: Ints, kept: int, loose: int, scratch: Floats, out: Floats) -> None:
    """Write the features of two draws that both meld, and each unmatched card's chance in them."""
    deadwood, limit = points(loose), int(known[k.LIMIT])
    unseen, outs = k.unseen_cards(known), fillers(kept)
    later = unseen
    while later:
        first = later & -later
        later ^= first
        seconds = fillers(kept | first) & unseen
        # Count each pair once: `first` is the out if only one is, and otherwise the lower card.
        seconds &= later | ~outs if first & outs else later & ~outs
        while seconds:
            second = seconds & -seconds
            seconds ^= second
            after, left, melded = after_throwing(kept | first | second, 2)
            if left >= count(loose) or (first | second) & ~melded:
                continue
            chance = float(scratch[place(first), DRAWN]) * float(scratch[place(second), DRAWN])
            _credit(melded & loose, TWO_AWAY, chance, scratch)
            if _band(after, limit) != _FAR:
                out[_band(after, limit)] += _PAIR_SCALE * chance
            out[_TWO_LEFT + min(left, _MOST_LEFT)] += _PAIR_SCALE * chance
            out[_TWO_GAINED + min(count(loose) - left, _MOST_GAINED) - 1] += _PAIR_SCALE * chance
            out[_TWO_SAVING] += 1.5 * chance * (deadwood - after)


def chances_of_one_draw(out: Floats) -> tuple[float, float, float]:
    """From what `one_draw` wrote: the chances of melding more, of a knock, and of gin."""
    melding = float(out[_ONE_LEFT:_ONE_GAINED].sum()) / _COUNT_SCALE
    knocking = float(out[:_NEAR].sum()) / _BAND_SCALE
    return melding, min(knocking, 1.0), float(out[_GIN]) / _BAND_SCALE
