"""A patch of felt to lay cards and captions on, from the top down."""

from base64 import b64encode
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from markupsafe import Markup

from gin_widget.display.html_templates import filled
from gin_widget.display.sprite import CARD_HEIGHT, CARD_WIDTH, definitions_for
from gin_widget.engine.cards.card import Card
from gin_widget.live.scenes.portraits import Portrait

_SCALE = 0.62
MARGIN, _STEP, _GAP, _LINE = 24, 36, 22, 34
_LETTER = 12  # a generous mean width, since the font is the reader's own
_LIFT = 20
_FACE = 64
_MELDS = ("Run", "Set")
CHALK, GOLD = "#f2f7f1", "#ffd772"
BLACK, RED, _RING = "#1b1e28", "#c3262e", "#38b6ff"


class Fan(NamedTuple):
    """Overlapping cards with a caption. None is a card face down."""

    cards: Sequence[Card | None]
    caption: str = ""
    ringed: Sequence[Card] = ()
    raised: Sequence[Card] = ()


class Felt:
    def __init__(self, on_paper: bool = False) -> None:
        self._ground, self._chalk = ("none", "#222") if on_paper else ("#186045", CHALK)
        self._parts: list[str] = []
        self._right, self.y = MARGIN + CARD_WIDTH, MARGIN

    def line(self, text: str, *columns: object, bold: bool = False) -> None:
        """A line of text, with any figures right-aligned after it."""
        self.text(text, MARGIN, self.y + 18, bold=bold)
        for number, column in enumerate(columns):
            self.text(str(column), 310 + 120 * number, self.y + 18, bold=bold, anchor="end")
        self.y += _LINE

    def player(self, portrait: Portrait, detail: str = "") -> None:
        """A face with its name, and under the name a few words, such as the score."""
        place = f'transform="translate({MARGIN} {self.y})scale({_FACE / 100})"'
        parts = (f'<use href="#gin-{part}"/>' for part in (f"face-{portrait['face']}", "eyes-open"))
        self.shape(f"<g {place}>{''.join(parts)}</g>")
        name = " ".join(map(str, filter(None, (portrait["name"], portrait["rating"]))))
        self.text(name, MARGIN + _FACE + 14, self.y + (26 if detail else 40), bold=True)
        self.text(detail, MARGIN + _FACE + 14, self.y + 54)
        self.y += _FACE + 14

    def row(self, *fans: Fan) -> None:
        if any(card in fan.raised for fan in fans for card in fan.cards):
            self.y += _LIFT
        x = MARGIN
        for fan in (fan for fan in fans if fan.cards):
            width = CARD_WIDTH + (len(fan.cards) - 1) * _STEP
            room = max(width, len(fan.caption) * _LETTER)
            left = x + (room - width) // 2
            for number, card in enumerate(fan.cards):
                is_raised = card in fan.raised
                ring = GOLD if is_raised else _RING if card in fan.ringed else ""
                self._card(card, left + number * _STEP, self.y - _LIFT * is_raised, ring)
            if fan.caption in _MELDS:
                self.box(left, self.y + CARD_HEIGHT + 8, width, 3, GOLD, radius=1)
            self.text(fan.caption, x + room / 2, self.y + CARD_HEIGHT + 33, anchor="middle")
            self._right = max(self._right, x + room)
            x += room + _GAP
        self.y += CARD_HEIGHT + (_LINE + 4 if any(fan.caption for fan in fans) else 0) + 14

    def _card(self, card: Card | None, x: int, y: int, ring: str) -> None:
        if ring:  # under the card, so that only its edge shows
            self.box(x - 6, y - 6, CARD_WIDTH + 12, CARD_HEIGHT + 12, ring, radius=13)
        # Black is inherited, since a shared page draws well over a thousand cards.
        ink = f' color="{RED}"' if card and card.suit in "dh" else ""
        self._parts.append(f'<use href="#gin-{card or "back"}" x="{x}" y="{y}"{ink}/>')
        self._right = max(self._right, x + CARD_WIDTH)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        bold: bool = False,
        anchor: str = "start",
        colour: str = "",
        size: int = 0,
        is_inside: bool = False,
    ) -> None:
        """Draw text. With `is_inside`, it is known to fit a box, and never widens the picture."""
        if not text:
            return
        style = {
            "text-anchor": anchor != "start" and anchor,
            "font-weight": bold and "bold",
            "fill": (colour != self._chalk and colour) or (bold and GOLD),
            "font-size": size,
        }
        attributes = "".join(f' {name}="{value}"' for name, value in style.items() if value)
        self.shape(f'<text x="{x:.0f}" y="{y:.0f}"{attributes}>{escape(_printable(text))}</text>')
        width = len(text) * _LETTER if anchor == "start" and not is_inside else 0
        self._right = max(self._right, round(x) + width)

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        fill: str,
        opacity: float = 1,
        radius: int = 5,
    ) -> None:
        faded = f' opacity="{opacity:.2f}"' if opacity < 1 else ""
        self.shape(
            f'<rect x="{x:.0f}" y="{y:.0f}" width="{width:.0f}" height="{height}" '
            f'rx="{radius}" fill="{fill}"{faded}/>'
        )
        self._right = max(self._right, round(x + width))

    def shape(self, markup: str) -> None:
        self._parts.append(markup)

    def _svg(self, with_card_faces: bool) -> str:
        width, height = self._right + MARGIN, self.y + MARGIN - 14
        drawing = "".join(self._parts)
        faces = f"<defs>{definitions_for(drawing)}</defs>" if with_card_faces else ""
        size = "" if with_card_faces else f'width="{round(width * _SCALE)}" '
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" {size}'
            f'font-family="system-ui,sans-serif" font-size="21" fill="{self._chalk}" '
            f'color="{BLACK}">{faces}'
            f'<rect width="{width}" height="{height}" rx="16" fill="{self._ground}"/>'
            f"{drawing}</svg>"
        )

    def inline(self) -> str:
        """Return SVG without the card faces, for a page that defines them once for all its
        diagrams.
        """
        return Markup(self._svg(with_card_faces=False))

    def html(self, alt: str, sentence: str) -> str:
        """Return an <img> and a sentence of text. Untrusted notebooks drop <svg> and <style>."""
        svg, width = self._svg(with_card_faces=True), self._right + MARGIN
        source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
        return filled(
            "picture", source=source, alt=alt, width=round(width * _SCALE), sentence=sentence
        )


def _printable(text: str) -> str:
    """Replace control characters, since XML cannot hold one and it would blank the picture."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
