"""What a .gin file is about, found without replaying its moves unless its score needs them."""

import re
import warnings
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from gin_widget.engine.rules import Rules, has_boxes
from gin_widget.engine.scoring.scoreboard import Line, Scoreboard, starting_at
from gin_widget.records.exchanges import LABELLED
from gin_widget.records.formats.gin.header import read_header
from gin_widget.records.formats.gin.lexer import (
    COMMENT,
    FIELD,
    ROUND,
    as_text,
    pieces,
    start_of_record,
    statement_in,
)
from gin_widget.records.formats.gin.reader import read_content
from gin_widget.records.notation import read_result, read_scoreboard, unescaped
from gin_widget.records.rules_text import read_rules

# Most statements are moves, and a library of thousands of files has no time to look at those.
_TELLING = re.compile(r"[\n)>\]][^\S\n]*+((?:score|result|round|hand|rules)[^\n<>()\[\]]*+)", re.I)
_LABEL = re.compile(rf"{LABELLED}\s*$")
_ENDING = re.compile("knock|big", re.I)


class Outline(NamedTuple):
    title: str
    tags: dict[str, str]
    hands: int
    matches: list[Scoreboard]  # where each ended or has got to; none if nothing has been scored
    comments: list[str]


@lru_cache(maxsize=1024)
def _line(result: str) -> Line:
    return read_result(statement_in(result))


def read_outline(data: str | bytes) -> Outline:
    with warnings.catch_warnings(action="ignore"):  # they are given if the file is opened
        text = as_text(data)
        start = start_of_record(text)
        tags = list(takewhile(lambda piece: piece.found["tag"], pieces(text, start)))
        header = read_header((), tags)
        parts = COMMENT.split(text[tags[-1].found.end() if tags else start :])
        body = "\n".join(["", *parts[::2]])
        # A prompt has every word of the rules, so it would match any search.
        pairs = zip(parts[::2], parts[1::2], strict=False)
        comments = [comment for before, comment in pairs if not _LABEL.search(before[-20:])]
        hands = _as_told(body, header.rules)
        if hands is None:
            hands = [_Hand(one.scoreboard, one.result) for one in read_content(text).rounds]
    return Outline(
        text[:start], header.tags, len(hands), _matches(hands), [*map(unescaped, comments)]
    )


class _Hand(NamedTuple):
    start: Scoreboard
    result: Line | None


def _as_told(body: str, rules: Rules) -> list[_Hand] | None:
    """Return the hands by their Result lines, or None if a score can only be had from the moves."""
    hands: list[_Hand] = []
    board = starting_at(rules)
    for text, fields in _rounds_in(body):
        result = None
        for field in fields:
            name, value = field[1].lower(), field[2]
            if name == "rules":
                board = starting_at(read_rules(statement_in(value)))
            elif name == "score":
                board = read_scoreboard(statement_in(value), board.rules)
            elif name == "result":
                result = _line(value)
        is_told = result is not None and (result.kind or not has_boxes(board.rules))
        if not is_told and _ENDING.search(text):
            return None
        hands.append(_Hand(board, result))
        board = board.after(result) if result else board
    return hands


def _rounds_in(body: str) -> Iterator[tuple[str, list[re.Match[str]]]]:
    """The text of each round, and the fields in it that bear on the score."""
    start, fields = 0, list[re.Match[str]]()
    for found in _TELLING.finditer(body):
        if field := FIELD.fullmatch(found[1].strip()):
            fields.append(field)
        elif ROUND.fullmatch(found[1].strip()):
            if (text := body[start : found.start(1)]).strip():
                yield text, fields
            start, fields = found.start(1), []
    if body[start:].strip():
        yield body[start:], fields


def _matches(hands: Iterable[_Hand]) -> list[Scoreboard]:
    """Return each match's score. One begins where the score restarts with no hand won."""
    matches: list[Scoreboard] = []
    for start, result in hands:
        if not matches or (start != matches[-1] and not any(start.games[0].hands_won)):
            matches.append(start)
        matches[-1] = start.after(result) if result else start
    return matches if any(any(game.score) for one in matches for game in one.games) else []
