"""Writes the code of a typed position or a what-if, in the format of the engine's view codes.

Two more flags say that a code is one of these. A what-if's changes follow the flags, as JSON, and
what was typed takes the place of the deal and its events.
"""

from collections.abc import Iterator

from gin_widget.engine.cards.card import DECK, spell
from gin_widget.engine.cards.hand import Hand
from gin_widget.engine.play.view import View, story_of
from gin_widget.engine.rules import differences, version_needed
from gin_widget.engine.scoring.scoreboard import mine_first
from gin_widget.engine.text.view_codes import as_code, heading_numbers, json_numbers, story_numbers
from gin_widget.situations.changes import Changes
from gin_widget.situations.typed_position import CARD_LISTS, TypedPosition

TYPED, SUPPOSED = 1 << 4, 1 << 5
SUPPOSED_SINCE = 2
DOUBLED = (None, False, True)


def write_code(base: TypedPosition | View, changes: Changes) -> str:
    """Return the code of a typed position or a real view, with any changes to it."""
    needed = map(version_needed, (base.rules, changes.rules or base.rules))
    version = max(*needed, SUPPOSED_SINCE if changes.names else 1)
    if isinstance(base, View):
        view = base
        flags, *numbers = story_numbers(story_of(view), version)
    else:
        view = base.bare_view()
        flags, *numbers = heading_numbers(view.seat, view.dealer, view.scoreboard, version)
        flags |= TYPED
        numbers += _typed_numbers(base)
    if changes.names:
        flags |= SUPPOSED
        numbers[:0] = json_numbers(_as_arguments(view, changes))
    return as_code((flags, *numbers), version)


def _typed_numbers(typed: TypedPosition) -> Iterator[int]:
    for name in CARD_LISTS:
        cards = getattr(typed, name)
        yield from (len(cards), *map(DECK.index, cards))
    yield from (0 if n is None else n + 1 for n in (typed.stock_size, typed.knock_limit))
    yield from (typed.score is not None, typed.first_offer)
    if typed.rules.spades_double:
        yield DOUBLED.index(typed.doubled)


def _as_arguments(view: View, changes: Changes) -> dict[str, object]:
    """The changes as `suppose` takes them, but with only those rules that differ."""
    fields = {
        name: spell(sorted(value)) if isinstance(value, Hand) else value
        for name, value in changes._asdict().items()
    }
    fields["score"] = changes.score and mine_first(changes.score, view.seat)
    fields["rules"] = changes.rules and differences(changes.rules, view.rules)
    fields["upcard"] = changes.upcard and str(changes.upcard)
    return {name: fields[name] for name in changes.names}
