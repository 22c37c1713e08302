"""What a .gin file is about, found without replaying its moves."""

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
)
from gin_widget.records.notation import read_result, read_scoreboard, unescaped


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
        every_piece = list(pieces(text, start))
        header = read_header((), list(takewhile(lambda piece: piece.found["tag"], every_piece)))
    board, hands, has_result = starting_at(header.rules), 0, False
    for statement in filter(None, (piece.found["statement"] for piece in every_piece)):
        if field := FIELD.fullmatch(statement.strip()):
            name, value = field[1].lower(), statement_in(field[2])
            if name == "score":
                board = read_scoreboard(value, header.rules)
            elif name == "result":
                board = starting_at(header.rules) if board.is_over else board
                board, has_result = board.after(read_result(value)), True
        hands += bool(ROUND.fullmatch(statement.strip()))
    comments = [unescaped(one) for piece in every_piece if (one := piece.found["comment"])]
    hands = hands or int(any(piece.found["statement"] for piece in every_piece))
    return Outline(text[:start], header.tags, hands, board.score if has_result else None, comments)
