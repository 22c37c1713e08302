"""From a file's text to its content, by way of the lexer, the header and the parser."""

import re

from gin_widget.engine.errors import GinError
from gin_widget.records.content import Parts
from gin_widget.records.formats.gin.header import TAG_FORM, read_header
from gin_widget.records.formats.gin.lexer import (
    Piece,
    as_text,
    check_limits,
    pieces,
    start_of_record,
    statement_in,
    title_lines,
)
from gin_widget.records.formats.gin.parser import Parser
from gin_widget.records.formats.gin.several import SEPARATOR
from gin_widget.records.notation import EXPERT_MARK, unescaped
from gin_widget.storage.migrations.expert_comments import FORMER_MARK, split_comment

_STRAYS = {
    "{": "This comment is never closed with }.",
    "[": TAG_FORM,
    "<": "Highlighted cards are written like <7h 8h>, on one line.",
}


def read_content(data: str | bytes, first_line: int = 1) -> Parts:
    """Read one record's text. `first_line` is where the record starts in its file."""
    text = as_text(data)
    try:
        return _read(text)
    except GinError:
        if first_line == 1:
            raise
    return _read("\n" * (first_line - 1) + text)  # to fail again, with the file's own line


def _read(text: str) -> Parts:
    start = start_of_record(text)
    check_limits(text, start)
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
    return Parts(text[:start].strip(), header.tags, header.rules, parser.rounds)


def _parse(parser: Parser, found: re.Match[str]) -> None:
    kind = found.lastgroup
    if kind == "comment":
        if "{" in re.sub(r"\\.", "", found[kind]).partition("\n")[2]:
            raise GinError(
                "This comment is not closed before the next one opens. For a brace, write \\{."
            )
        if parser.label:
            parser.labelled_text(unescaped(found[kind]))
        else:
            _comment(parser, found[kind].strip())
    elif kind == "tag":
        raise GinError(
            f"Tags go above the first round. If another record starts here, put {SEPARATOR} first."
        )
    elif kind == "stray":
        raise GinError(_STRAYS.get(found[0], f"This {found[0]} closes nothing."))
    elif kind == "highlights":
        parser.highlight(found[kind])
    elif kind == "bracket":
        parser.open_variation() if found[0] == "(" else parser.close_variation()
    elif statement := statement_in(found[0]):
        parser.statement(statement)


def _comment(parser: Parser, written: str) -> None:
    own, experts = unescaped(written), ""
    if parser.is_after_a_move and written.startswith(EXPERT_MARK):
        own, experts = "", unescaped(written.removeprefix(EXPERT_MARK))
    elif parser.is_after_a_move and FORMER_MARK in written:
        own, experts = split_comment(own)
    if experts:
        parser.expert_note(experts)
    if own or not experts:
        parser.comment(own)
