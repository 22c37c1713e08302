"""The map of the deck in a still picture. js/src/deck-map.ts draws the live one alike."""

from typing import Literal, NamedTuple, TypeAlias

from gin_widget.display.felt import BLACK, GOLD, MARGIN, RED, Felt
from gin_widget.engine.cards.card import DECK, Card
from gin_widget.engine.text.cards import in_symbols
from gin_widget.live.scenes.deck_map import DeckMap

Kind: TypeAlias = Literal["held", "upcard", "outs", "theirs", "likely", "dead", "invented"]

_PAPER, _UNSEEN, _GREY, _GREEN, _BACK = "#fff", "#edefed", "#5f6661", "#17724d", "#8c2332"
_STEP, _WIDTH, _PADDING, _SUIT = 48, 43, 14, 30
_PANEL = 2 * _PADDING + _SUIT + 13 * _STEP - (_STEP - _WIDTH)


class _Look(NamedTuple):
    name: str
    fill: str
    ink: str
    edge: str = ""  # the attributes of its outline


# Each differs in shape or outline as well as in colour.
_LOOKS: dict[Kind, _Look] = {
    "held": _Look("In hand", "#fffdf6", BLACK, f'stroke="{BLACK}" stroke-width="2"'),
    "upcard": _Look("Upcard", GOLD, BLACK, f'stroke="{BLACK}" stroke-width="2"'),
    "outs": _Look("Outs", _GREEN, _PAPER),
    "theirs": _Look("They took", _BACK, _PAPER),
    "likely": _Look(
        "They may hold",
        "#f8e3e5",
        _BACK,
        f'stroke="{_BACK}" stroke-width="3" stroke-dasharray="6 4"',
    ),
    "dead": _Look("Dead", "none", _GREY),
    "invented": _Look("Invented", "none", _GREY, f'stroke="{_GREY}" stroke-dasharray="2 3"'),
}


def draw_map(felt: Felt, deck: DeckMap) -> str:
    """Draws the map with its key, and returns it in words."""
    cards = {kind: deck[kind].split() for kind in _LOOKS if deck[kind]}
    height = 56 if deck["chances"] else 38
    left, top = MARGIN + _PADDING, felt.y + _PADDING
    key_top = top + 4 * (height + 5) + 8
    key = _key_places([*cards], left, key_top)
    bottom = max(y for _, y in key.values()) + (58 if deck["chances"] else 30)
    felt.box(MARGIN, felt.y, _PANEL, bottom + 6 - felt.y, _PAPER, radius=10)
    for row in range(4):
        suit = DECK[13 * row : 13 * row + 13]
        kinds = {card: [kind for kind in cards if str(card) in cards[kind]] for card in suit}
        chances = deck["chances"] and deck["chances"][13 * row :]
        felt.shape(
            f'<g transform="translate({left} {top + row * (height + 5)})" text-anchor="middle" '
            f'fill="{_GREY}">{_suit_row(kinds, chances, height)}</g>'
        )
    for kind, (x, y) in key.items():
        felt.shape(_cell([kind], x, y, 20, 20))
        felt.text(_LOOKS[kind].name, x + 27, y + 17, colour=BLACK, size=18, is_inside=True)
    if deck["chances"]:
        caption = "Under each unseen card: the chance in 100 that they hold it."
        felt.text(caption, left, bottom - 10, colour=_GREY, size=18, is_inside=True)
    felt.y = bottom + 24
    listed = (f"{_LOOKS[kind].name}: {deck[kind]}" for kind in cards if kind != "held")
    return "; ".join(["A map of the deck", *listed])


def _suit_row(cards: dict[Card, list[Kind]], chances: list[int] | None, height: int) -> str:
    """Return one suit's row. Its plain cells are one path, since a page has dozens of maps."""
    plain, parts = "", []
    for at, (card, kinds) in enumerate(cards.items()):
        x, name = _SUIT + at * _STEP, in_symbols(str(card))
        ink = RED if card.suit in "dh" else BLACK
        if at == 0:
            parts.append(_text(name[-1], 11, height // 2 + 9, f' fill="{ink}" font-size="27"'))
        if kinds:
            parts.append(_cell(kinds, x, 0, _WIDTH, height))
        else:
            plain += f"M{x + 5} 5h{_WIDTH - 10}v{height - 10}h-{_WIDTH - 10}z"
        if kinds != ["held"]:
            ink = _LOOKS[kinds[0]].ink if kinds else _GREY
        style = "" if ink == _GREY else f' fill="{ink}" font-weight="700"'
        if chances and {*kinds} <= {"outs", "likely"}:
            parts.append(_text(name[:-1], x + 21, 24, style))
            parts.append(_text(str(chances[at]), x + 21, 45, f' fill="{ink}" font-size="16"'))
        else:
            parts.append(_text(name[:-1], x + 21, height // 2 + 7, style))
    pen = f'fill="{_UNSEEN}" stroke="{_UNSEEN}" stroke-width="10" stroke-linejoin="round"'
    return f'<path d="{plain}" {pen}/>{"".join(parts)}'


def _key_places(kinds: list[Kind], left: int, top: int) -> dict[Kind, tuple[int, int]]:
    places, x, y = {}, left, top
    for kind in kinds:
        width = 27 + 10 * len(_LOOKS[kind].name)
        if x + width > MARGIN + _PANEL:
            x, y = left, y + 30
        places[kind], x = (x, y), x + width + 20
    return places


def _cell(kinds: list[Kind], x: int, y: int, width: int, height: int) -> str:
    """Return one card's cell. If it is of two kinds, it has one's fill and the other's edge."""
    fill, edge = _LOOKS[kinds[0]].fill, _LOOKS[kinds[-1]].edge
    radius = min(width, height) // 2 if "outs" in kinds else 5
    box = f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" fill="{fill}"'
    stroke = f'<path d="M{x + 4} {y + height - 4}l{width - 8} {8 - height}" stroke="{_GREY}"/>'
    if kinds == ["dead"]:
        return stroke
    return f"{box} {edge}/>{stroke if kinds == ['invented'] else ''}"


def _text(text: str, x: int, y: int, style: str) -> str:
    return f'<text x="{x}" y="{y}"{style}>{text}</text>'
