"""What a .gin file is about, found without replaying its moves."""

import re
import warnings
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from gin_widget.engine.scoring.scoreboard import Line, Pair, starting_at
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
from gin_widget.records.notation import read_result, read_scoreboard, unescaped

# Most statements are moves, and a library of thousands of files has no time to look at those.
_TELLING = re.compile(r"[\n)>\]][^\S\n]*+((?:score|result|round|hand)[^\n<>()\[\]]*+)", re.I)


class Outline(NamedTuple):
    title: str
    tags: dict[str, str]
    hands: int
    score: Pair | None  # after its last result, if it has one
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
    board, hands, has_result = starting_at(header.rules), 0, False
    parts = COMMENT.split(text[tags[-1].found.end() if tags else start :])
    body, comments = "\n".join(["", *parts[::2]]), parts[1::2]
    for statement in _TELLING.findall(body):
        if field := FIELD.fullmatch(statement.strip()):
            name, value = field[1].lower(), field[2]
            if name == "score":
                board = read_scoreboard(statement_in(value), header.rules)
            elif name == "result":
                board = starting_at(header.rules) if board.is_over else board
                board, has_result = board.after(_line(value)), True
        hands += bool(ROUND.fullmatch(statement.strip()))
    hands, score = hands or int(not body.isspace()), board.score if has_result else None
    return Outline(text[:start], header.tags, hands, score, [*map(unescaped, comments)])
