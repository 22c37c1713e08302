"""A patch of felt to lay cards and captions on, from the top down."""

from base64 import b64encode
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from markupsafe import Markup

from gin_widget.display.html_templates import filled
from gin_widget.display.sprite import CARD_HEIGHT, CARD_WIDTH, definitions_for
from gin_widget.engine.cards.card import Card
from gin_widget.engine.text.cards import in_symbols
from gin_widget.explain.facts.fact import Mark, Role

_SCALE = 0.62
MARGIN, _STEP, _GAP, _LINE = 24, 42, 26, 34
_LETTER = 12  # a generous mean width, since the font is the reader's own
_FAINT_WIDTH, _FAINT_HEIGHT = 52, 70
_UNSEEN = (Role.OUT, Role.THEIRS)
CHALK, GOLD = "#f2f7f1", "#ffd772"
_BLACK, _RED = "#1b1e28", "#c3262e"


class Fan(NamedTuple):
    """Overlapping cards with a caption. None is a card face down."""

    cards: Sequence[Card | None]
    caption: str = ""
    marked: Sequence[Card] = ()
    marks: Sequence[Mark] = ()  # of a reason


class Felt:
    def __init__(self, on_paper: bool = False) -> None:
        self._ground, self._chalk = ("none", "#222") if on_paper else ("#1a5c42", CHALK)
        self._parts: list[str] = []
        self._right, self.y = MARGIN + CARD_WIDTH, MARGIN

    def line(self, text: str, *columns: object, bold: bool = False) -> None:
        """A line of text, with any figures right-aligned after it."""
        self.text(text, MARGIN, self.y + 18, bold=bold)
        for number, column in enumerate(columns):
            self.text(str(column), 310 + 120 * number, self.y + 18, bold=bold, anchor="end")
        self.y += _LINE

    def row(self, *fans: Fan) -> None:
        """Outs are drawn above the cards that they would join."""
        outs = {
            mark
            for fan in fans
            for mark in fan.marks
            if mark.role is Role.OUT and mark.beside in fan.cards
        }
        self.y += _FAINT_HEIGHT + 8 if outs else 0
        x, lefts = MARGIN, dict[Card | None, int]()
        for fan in (fan for fan in fans if fan.cards):
            roles = {mark.card: mark.role for mark in fan.marks if mark.role not in _UNSEEN}
            for number, card in enumerate(fan.cards):
                lefts[card] = x + number * _STEP
                self._card(card, lefts[card], marked=card in fan.marked)
                if card and card in roles:
                    self.badge(roles[card], lefts[card] + 4, self.y + 66)
            self.text(fan.caption, x, self.y + CARD_HEIGHT + 26)
            x += max(CARD_WIDTH + (len(fan.cards) - 1) * _STEP, len(fan.caption) * _LETTER) + _GAP
        x = MARGIN
        for out in sorted(outs, key=lambda out: (lefts[out.beside], out.card)):
            x = self.faint(
                out, max(x, lefts[out.beside] - _FAINT_WIDTH // 4), self.y - _FAINT_HEIGHT - 8
            )
        self.y += CARD_HEIGHT + (_LINE if any(fan.caption for fan in fans) else 0) + 14

    def badge(self, role: Role, x: float, y: float) -> None:
        self._parts.append(f'<use href="#gin-mark-{role}" x="{x:.0f}" y="{y:.0f}"/>')

    def faint(self, mark: Mark, x: int, y: int) -> int:
        """A card that has not been seen. Returns where the next may go."""
        self._parts.append(
            f'<rect x="{x}" y="{y}" width="{_FAINT_WIDTH}" height="{_FAINT_HEIGHT}" rx="6" '
            f'fill="#fffdf6" stroke="{self._chalk}" stroke-width="3" '
            'stroke-dasharray="7 5"/>'
        )
        name = in_symbols(str(mark.card))
        self.text(name, x + _FAINT_WIDTH / 2, y + 25, anchor="middle", colour=_ink(mark.card))
        self.badge(mark.role, x + _FAINT_WIDTH / 2 - 16, y + 32)
        self._right = max(self._right, x + _FAINT_WIDTH)
        return x + _FAINT_WIDTH + 6

    def _card(self, card: Card | None, x: int, marked: bool) -> None:
        place = f'x="{x}" y="{self.y}"'
        # Black is inherited, since a shared page draws well over a thousand cards.
        ink = f' color="{_RED}"' if _ink(card) == _RED else ""
        self._parts.append(f'<use href="#gin-{card or "back"}" {place}{ink}/>')
        if marked:
            self._parts.append(
                f'<rect {place} width="{CARD_WIDTH}" height="{CARD_HEIGHT}" rx="8" fill="{GOLD}" '
                f'fill-opacity=".3" stroke="{GOLD}" stroke-width="5" stroke-dasharray="12 7"/>'
            )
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
    ) -> None:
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
        self._right = max(self._right, round(x) + (len(text) * _LETTER if anchor == "start" else 0))

    def box(
        self, x: float, y: float, width: float, height: float, fill: str, opacity: float = 1
    ) -> None:
        faded = f' opacity="{opacity:.2f}"' if opacity < 1 else ""
        self.shape(
            f'<rect x="{x:.0f}" y="{y:.0f}" width="{width:.0f}" height="{height}" '
            f'rx="5" fill="{fill}"{faded}/>'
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
            f'color="{_BLACK}">{faces}'
            f'<rect width="{width}" height="{height}" rx="16" fill="{self._ground}"/>'
            f"{drawing}</svg>"
        )

    def inline(self) -> str:
        """For a page that has the card faces once, for all its diagrams."""
        return Markup(self._svg(with_card_faces=False))

    def html(self, alt: str, sentence: str) -> str:
        """An <img>, because untrusted notebooks drop <svg> and <style>; then real text."""
        svg, width = self._svg(with_card_faces=True), self._right + MARGIN
        source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
        return filled(
            "picture", source=source, alt=alt, width=round(width * _SCALE), sentence=sentence
        )


def _ink(card: Card | None) -> str:
    return _RED if card and card.suit in "dh" else _BLACK


def _printable(text: str) -> str:
    """XML has no way to write a control character, and one would blank the whole picture."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
