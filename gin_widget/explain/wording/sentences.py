"""Numbers and lists as they go into sentences. Cards stay like "Th" until they are drawn."""

from collections.abc import Iterable, Sized

from gin_widget.engine.cards.card import Card, spell
from gin_widget.engine.play.moves import Move

_NUMBERS = (
    *("no", "one", "two", "three", "four", "five"),
    *("six", "seven", "eight", "nine", "ten", "eleven"),
)


def percent(chance: float) -> str:
    """Only what cannot happen is 0%, and only what must is 100%."""
    if 1e-7 < chance <= 0.005 or 0.995 <= chance < 1 - 1e-5:
        return "under 1%" if chance < 0.5 else "over 99%"
    return f"{chance:.0%}"


def roughly(chance: float) -> str:
    """Like "about 30%". An estimate is never called certain."""
    if not 0.015 < chance < 0.985:
        return "under 2%" if chance < 0.5 else "over 98%"
    return f"about {percent(chance)}"


def signed(points: float) -> str:
    return f"{round(points, 1) + 0:+.1f}".replace("-", "−")


def counted(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'' if number == 1 else 's'}"


def listed(items: Iterable[object], word: str = "and") -> str:
    *most, last = map(str, items)
    return f"{', '.join(most)} {word} {last}" if most else last


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def doing(move: Move, is_gin: bool = False) -> str:
    """Like "throwing Kd"."""
    cards = spell(move.cards)
    showing = (
        f" and shows {', '.join(map(str, move.melds)) or 'no melds'}"
        if move.melds is not None
        else ""
    )
    return {
        "pass": "passing",
        "take": "taking the upcard",
        "draw": "drawing",
        "discard": f"throwing {cards}",
        "knock": "going gin" if is_gin else f"a knock that throws {cards}{showing}",
        "big gin": "Big Gin",
        "layoff": f"laying off {cards}",
        "done": "stopping here",
    }[move.kind]


def either(cards: Iterable[Card]) -> str:
    return listed(sorted(cards), "or")


def each(cards: Iterable[Card]) -> str:
    return listed(sorted(cards))


def in_words(number: int, noun: str) -> str:
    """Like "two outs". A figure there could be taken for a card."""
    word = _NUMBERS[number] if number < len(_NUMBERS) else number
    return f"{word} {noun}{'' if number == 1 else 's'}"


def how_many(number: int) -> str:
    return "none" if number == 0 else in_words(number, "").split()[0]


def is_or_are(cards: Sized) -> str:
    return "is" if len(cards) == 1 else "are"


def in_points(gap: float) -> str:
    return f"{gap:.1f} points"
