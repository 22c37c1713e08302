"""Numbers and lists as they go into sentences. Cards stay like "Th" until they are drawn."""

from collections.abc import Iterable

from gin_widget.engine.cards import spell
from gin_widget.engine.moves import Move


def percent(chance: float) -> str:
    return f"{chance:.0%}"


def signed(points: float) -> str:
    return f"{round(points, 1) + 0:+.1f}".replace("-", "−")


def counted(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'' if number == 1 else 's'}"


def listed(items: Iterable[object]) -> str:
    *most, last = map(str, items)
    return f"{', '.join(most)} and {last}" if most else last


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
