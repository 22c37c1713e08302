"""What a .gin file is about, found without replaying its moves."""

import re
import warnings
from itertools import takewhile
from typing import NamedTuple

from gin_widget.engine.scoring.scoreboard import Pair, starting_at
from gin_widget.records.formats.gin.header import read_header
from gin_widget.records.formats.gin.lexer import (
    FIELD,
    ROUND,
    as_text,
    pieces,
    start_of_record,
    statement_in,
    statements_and_comments,
)
from gin_widget.records.notation import read_result, read_scoreboard, unescaped

_TELLING = re.compile(r"score|result|round|hand", re.I)  # most statements are moves


class Outline(NamedTuple):
    title: str
    tags: dict[str, str]
    hands: int
    score: Pair | None  # after its last result, if it has one
    comments: list[str]


def read_outline(data: str | bytes) -> Outline:
    with warnings.catch_warnings(action="ignore"):  # they are given if the file is opened
        text = as_text(data)
        start = start_of_record(text)
        tags = list(takewhile(lambda piece: piece.found["tag"], pieces(text, start)))
        header = read_header((), tags)
    board, hands, has_result = starting_at(header.rules), 0, False
    statements, comments = statements_and_comments(text, start)
    for statement in filter(_TELLING.match, statements):
        if field := FIELD.fullmatch(statement.strip()):
            name, value = field[1].lower(), statement_in(field[2])
            if name == "score":
                board = read_scoreboard(value, header.rules)
            elif name == "result":
                board = starting_at(header.rules) if board.is_over else board
                board, has_result = board.after(read_result(value)), True
        hands += bool(ROUND.fullmatch(statement.strip()))
    hands, score = hands or int(bool(statements)), board.score if has_result else None
    return Outline(text[:start], header.tags, hands, score, [*map(unescaped, comments)])
