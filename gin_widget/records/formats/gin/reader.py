"""From a file's text to its content, by way of the lexer, the header and the parser."""

import re
from typing import NamedTuple

from gin_widget.engine.errors import GinError
from gin_widget.engine.rules import Rules
from gin_widget.engine.text.card_tokens import plain
from gin_widget.records.formats.gin.header import TAG_FORM, read_header
from gin_widget.records.formats.gin.lexer import Piece, as_text, end_of_title, pieces, title_lines
from gin_widget.records.formats.gin.parser import Parser
from gin_widget.records.notation import LONGEST_LINE, unescaped
from gin_widget.records.tree import Round

_STRAYS = {
    "{": "This comment is never closed with }.",
    "[": TAG_FORM,
    "<": "Highlighted cards are written like <7h 8h>, on one line.",
}


class Content(NamedTuple):
    title: str
    tags: dict[str, str]
    rules: Rules
    rounds: list[Round]


def read_content(data: str | bytes) -> Content:
    text = as_text(data)
    if (start := end_of_title(text)) is None:
        raise GinError('This is not a .gin file: it has no tag like [Format "gin 1"], and no deal.')
    waiting = pieces(text, start)
    tags: list[Piece] = []
    while (piece := next(waiting, None)) and piece.found["tag"]:
        tags.append(piece)
    header = read_header(title_lines(text, start), tags)
    parser, last = Parser(header.rules, trusts_results=header.is_complete), piece
    while piece:
        with piece:
            _parse(parser, piece.found)
        last, piece = piece, next(waiting, None)
    if last:
        with last:
            parser.finish()
    return Content(text[:start].strip(), header.tags, header.rules, parser.rounds)


def _parse(parser: Parser, found: re.Match[str]) -> None:
    kind = found.lastgroup
    if kind == "comment":
        if "{" in re.sub(r"\\.", "", found[kind]).partition("\n")[2]:
            raise GinError(
                "This comment is not closed before the next one opens. For a brace, write \\{."
            )
        parser.comment(unescaped(found[kind]))
    elif kind == "tag":
        raise GinError("Tags go above the first round, and a file holds one record.")
    elif kind == "stray":
        raise GinError(_STRAYS.get(found[0], f"This {found[0]} closes nothing."))
    elif len(found[0].rstrip()) > LONGEST_LINE:
        raise GinError(f"Outside a comment, a line has at most {LONGEST_LINE:,} characters.")
    elif kind == "highlights":
        parser.highlight(found[kind])
    elif kind == "bracket":
        parser.open_variation() if found[0] == "(" else parser.close_variation()
    elif statement := " ".join(plain(found[0]).split()):
        parser.statement(statement)
