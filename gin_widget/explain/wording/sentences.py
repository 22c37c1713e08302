"""Numbers and lists as they go into sentences. Cards stay like "Th" until they are drawn."""

from collections.abc import Iterable, Sized

from gin_widget.engine.cards.card import Card, spell
from gin_widget.engine.play.moves import Move

_NUMBERS = (
    *("no", "one", "two", "three", "four", "five"),
    *("six", "seven", "eight", "nine", "ten", "eleven"),
)


def percent(chance: float) -> str:
    """Return a chance as a percentage. It is 0% or 100% only if that is certain."""
    if 1e-7 < chance <= 0.005 or 0.995 <= chance < 1 - 1e-5:
        return "under 1%" if chance < 0.5 else "over 99%"
    return f"{chance:.0%}"


def roughly(chance: float) -> str:
    """Return an estimated chance, like "about 30%". It is never called certain."""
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


def some_listed(names: Iterable[str], most: int = 12) -> str:
    """Return names in alphabetical order. A long list is cut, and ends with "others"."""
    ordered = sorted(names)
    return listed([*ordered[:most], *(["others"] if ordered[most:] else [])])


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def doing(move: Move, is_gin: bool = False) -> str:
    """Return a move in words, like "throwing Kd"."""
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
    """Return a count in words, like "two outs", since a figure could be taken for a card."""
    word = _NUMBERS[number] if number < len(_NUMBERS) else number
    return f"{word} {noun}{'' if number == 1 else 's'}"


def how_many(number: int) -> str:
    return "none" if number == 0 else in_words(number, "").split()[0]


def is_or_are(cards: Sized) -> str:
    return "is" if len(cards) == 1 else "are"


def in_points(gap: float) -> str:
    return f"{gap:.1f} points"
