"""Reads the verbose log of the referee of the EAAI-21 Gin Rummy challenge.

The log says "draws" for a take too, and tells of a knock only after its discard. So a hand's lines
are gathered first, and played once its end is known.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from gin_widget.engine.cards.card import Card
from gin_widget.engine.cards.hand import Hand, read_melds
from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.play.moves import DONE, DRAW, PASS, TAKE, Move
from gin_widget.engine.rules import Rules
from gin_widget.files import decoded
from gin_widget.records.edits import add_round, next_start
from gin_widget.records.partial_position import KnownDeal, Play
from gin_widget.records.record import Record
from gin_widget.records.rounds import Round
from gin_widget.records.tree import Point

_SEAT, _CARD, _LIST = r"Player (?P<seat>[01])", r"(?P<card>\w\w\w?)", r"(?P<cards>\[.*\])"
_POINTS = r"(?P<points>\d{1,4})"
_FORMS = {
    kind: re.compile(rf"{form}\.?", re.IGNORECASE)
    for kind, form in {
        "dealt": rf"{_SEAT} is dealt {_LIST}",
        "starts": rf"{_SEAT} starts",
        "upcard": rf"The initial face up card is {_CARD}",
        "declines": rf"{_SEAT} declines {_CARD}",
        "draws": rf"{_SEAT} draws {_CARD}",
        "discards": rf"{_SEAT} discards {_CARD}",
        "forfeits": rf"{_SEAT} .* and forfeits",
        "knocks": rf"{_SEAT} melds {_LIST} with \d+ deadwood from \[.*\]",
        "gins": rf"{_SEAT} goes gin with melds {_LIST}",
        "lays off": rf"{_SEAT} lays off {_CARD} on {_LIST}",
        "scores": rf"{_SEAT} (undercuts and )?scores .* (of|for) {_POINTS}( total points)?",
        "wins": rf"{_SEAT} wins",
    }.items()
}
# What the moves imply. Any other line about a player's move would be lost, so it is refused.
_IMPLIED = re.compile(r"Player [01] (has \[|has \d+ deadwood|melds \[)", re.IGNORECASE)
_OF_A_MOVE = re.compile(
    r"Player [01] (is dealt|declines|draws|discards|lays off|scores the|undercuts and|goes gin)",
    re.IGNORECASE,
)
_COLOUR = re.compile(r"\x1b\[[\d;]*m")  # in a log copied from a terminal
_START = re.compile(r"Player [01] |The initial ", re.IGNORECASE)


class _Line(NamedTuple):
    number: int
    kind: str
    found: re.Match[str]

    @property
    def seat(self) -> int:
        return int(self.found["seat"])

    @property
    def card(self) -> Card:
        return Card(self.found["card"])

    @property
    def groups(self) -> list[Hand]:
        return [Hand(cards) for cards in re.findall(r"\[([^][]+)\]", self.found["cards"])]


@contextmanager
def _on_line(number: int) -> Iterator[None]:
    try:
        yield
    except GinError as error:
        raise GinError(f"Line {number}: {error}") from None


def from_eaai(text: str | bytes) -> list[Record]:
    """Read a log from the referee of the EAAI-21 challenge, and return a record of each game.

    Player 0 sits South. Anything that the bots printed is skipped. If the referee scored a hand
    differently, or a player forfeited, the last move's comment and the tag `Differences` say so.

    Args:
        text: The text or the bytes of the referee's verbose log.

    >>> log = '''Player 0 is dealt [AC, 2C, 3C, 4C, 5C, 6C, 7C, 8C, KD, KH].
    ... Player 1 is dealt [AS, 2S, 3S, 4S, 5S, 6S, 7S, 8S, QD, QH].
    ... Player 1 starts.
    ... The initial face up card is 5D.
    ... Player 1 declines 5D.'''
    >>> from_eaai(log)[0].mainline
    [<Node: Player 1 pass>]
    """
    if not isinstance(text, str | bytes):
        raise GinError(f"Give the log's text, as from Path(name).read_bytes(), not {quoted(text)}.")
    records: list[Record] = []
    is_over = True
    for lines in _hands(decoded(text, checked=False) if isinstance(text, bytes) else text):
        if is_over:
            records.append(Record(rules=Rules.named("eaai")))
            records[-1].tags.update(South="Player 0", North="Player 1", Source="EAAI-21")
        record = records[-1]
        _add_hand(record, lines)
        has_ended = any(line.kind in ("wins", "forfeits") for line in lines)
        is_over = has_ended or record.result is not None or next_start(record) is None
        record.history.clear()
    if not records:
        raise GinError(
            'This text has no line like "Player 0 is dealt […]". Give the text of a log that the '
            "referee wrote with setPlayVerbose(true), and not the name of its file."
        )
    return records


def _hands(text: str) -> Iterator[list[_Line]]:
    hand: list[_Line] = []
    for number, spaced in enumerate(re.split(r"\r*\n|\r", text.lstrip("\ufeff")), start=1):
        line = _read_line(number, " ".join(_COLOUR.sub("", spaced).split()))
        if line and line.kind == "dealt" and hand and hand[-1].kind != "dealt":
            yield hand
            hand = []
        hand += filter(None, [line])
    yield from filter(None, [hand])


def _read_line(number: int, text: str) -> _Line | None:
    """Read one line. A bot may have printed something just before the referee's words on it."""
    for start in _START.finditer(text):
        for kind, form in _FORMS.items():
            if found := form.fullmatch(text, start.start()):
                return _Line(number, kind, found)
    if _OF_A_MOVE.search(text) and not _IMPLIED.match(text):
        raise GinError(f"Line {number}: {quoted(text)} is not in a form that the referee writes.")
    return None


def _add_hand(record: Record, lines: list[_Line]) -> None:
    with _on_line(lines[0].number):
        if [line.kind for line in lines[:4]] != ["dealt", "dealt", "starts", "upcard"]:
            raise GinError("A hand begins with both deals, who starts, and the face up card.")
        dealt = {line.seat: Hand(line.groups) for line in lines[:2]}
        if len(dealt) < 2 or any(len(hand) != 10 for hand in dealt.values()):
            raise GinError("Each of the two players is dealt ten cards.")
        start = next_start(record)
        assert start is not None
        deal = KnownDeal(1 - lines[2].seat, (dealt[0], dealt[1]), lines[3].card)
        point: Point = add_round(record, Round(deal, start[0]))
    for line, following in zip(lines[4:], [*lines[5:], None], strict=False):
        with _on_line(line.number):
            point = _follow(record, point, line, following)


def _follow(record: Record, point: Point, line: _Line, following: _Line | None) -> Point:
    public = point.board.public
    if line.kind in ("declines", "draws", "discards", "lays off") and public.turn == 1 - line.seat:
        raise GinError(f"It is Player {public.turn}'s turn, so a line may be missing.")
    match line.kind:
        case "declines":
            return point.play(PASS)
        case "draws":
            return point.play(TAKE if line.card in public.pile[-1:] else Play(DRAW, line.card))
        case "discards":
            return point.play(_throw(point, line, following))
        case "lays off":
            return point.play(Move("layoff", (line.card,), min(Hand(line.groups), default=None)))
        case "scores":
            point = point.play(DONE) if public.phase == "layoff" else point
            _compare_scores(record, point, line)
        case "forfeits":
            _note_difference(record, point, line.found[0])
        case "starts" | "upcard":
            raise GinError("This belongs at the start of a hand, so its deals may be missing.")
    return point


def _throw(point: Point, line: _Line, following: _Line | None) -> Move:
    if following is None or following.kind not in ("knocks", "gins"):
        return Move("discard", (line.card,))
    knock = Move("knock", (line.card,), melds=read_melds(following.groups))
    mover = point.board.mover
    kept = mover.hand - line.card if mover and line.card in mover.hand else Hand()
    is_usual = set(kept.layouts()[0].melds) == set(following.groups)
    return replace(knock, melds=None) if is_usual else knock


def _compare_scores(record: Record, point: Point, line: _Line) -> None:
    outcome, points = point.board.any_view.outcome, int(line.found["points"])
    if outcome is None:
        raise GinError("Points are scored though nobody has knocked, so a line may be missing.")
    if (outcome.winner, outcome.points) != (line.seat, points):
        _note_difference(
            record,
            point,
            f"The referee gave Player {line.seat} {points} points. Here Player {outcome.winner} "
            f"scores {outcome.points}, since the defender's cards count at their least.",
        )


def _note_difference(record: Record, point: Point, text: str) -> None:
    point.comment = text
    told = f"Hand {len(record.rounds)}: {text}"
    record.tags["Differences"] = " ".join(filter(None, (record.tags.get("Differences"), told)))
