"""Reads the .gin format: cuts the text into pieces, and hands them to a builder."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.rules import Rules
from gin_widget.engine.text.card_tokens import plain
from gin_widget.files import decoded
from gin_widget.records.formats.gin.parser import Parser
from gin_widget.records.notation import FORMAT_VERSION, LONGEST_LINE, MOST_CHARACTERS, unescaped
from gin_widget.records.record import Record
from gin_widget.records.tags import TAG_NAME, is_rule, squeezed, usual_name, with_rule

_QUOTE = "[\"“”„«»'‘’]"
_TAG = rf"""\[[^\S\n]*+
    (?: (?P<name>{TAG_NAME}) [^\S\n]*+ [:=]? [^\S\n]*+
        {_QUOTE} (?P<value>(?:\\.|(?!{_QUOTE}[^\S\n]*+\]).)*+) {_QUOTE} [^\S\n]*+
      | (?P<word>\w++) [^\S\n]*+ [:=]? (?P<bare>[^\]\n]*+) )
    \]"""
_PIECE = re.compile(
    rf"""\s++ | (?P<tag>{_TAG}) | \{{(?P<comment>(?:\\.|[^\\}}]|\\)*+)\}}
    | <(?P<highlights>[^<>\n]*+)>
    | (?P<bracket>[()]) | (?P<statement>[^\n{{}}<>()\[\]]++) | (?P<stray>.)""",
    re.VERBOSE,
)
_INDENT = r"^[^\S\n]*+"
_FIRST_TAG = re.compile(rf"{_INDENT}(?=\[[^\S\n]*+\w++[^\]\n]){_TAG}", re.VERBOSE | re.M)
_FIRST_ROUND = re.compile(
    rf"{_INDENT}(?:round|hand)[^\S\n]*+\d*+:?[^\S\n]*+(?:$|[{{<])", re.I | re.M
)
_FIRST_FIELD = re.compile(
    rf"{_INDENT}(?:(?:dealer|upcard|stock|score|south|north)[^\S\n]*+:|dealer (?:south|north)$)",
    re.I | re.M,
)
_STRAYS = {
    "{": "This comment is never closed with }.",
    "[": 'A tag is written like [Event "Club night"], on one line.',
    "<": "Highlighted cards are written like <7h 8h>, on one line.",
}


class _NoSuchFileError(GinError, FileNotFoundError):
    pass


class Piece(NamedTuple):
    line: int
    found: re.Match[str]


def load(path: str | os.PathLike[str]) -> Record:
    """Read a .gin file, replaying every move.

    >>> gin.Record(gin.deal(seed=7)).save("hand.gin")
    >>> load("hand.gin")
    <Record of South against North: 1 round, 0 moves>
    """
    if not isinstance(path, str | os.PathLike) or "\n" in str(path):
        raise GinError("gin.load takes a file's name. For the text of one, use gin.loads.")
    try:
        with Path(path).expanduser().open("rb") as file:
            data = file.read(4 * MOST_CHARACTERS + 4)
    except FileNotFoundError:
        raise _NoSuchFileError(f"There is no file {Path(path).absolute()}.") from None
    try:
        return loads(data)
    except GinError as error:
        raise GinError(f"{Path(path).name}: {error}") from None


def loads(text: str | bytes) -> Record:
    """Read the text of a .gin file, replaying every move.

    >>> loads("Dealer: North\\nSouth: 789h 2cds Kc Qd 4s 5c\\nUpcard: 3c\\ntake !").mainline
    [<Node: South take!>]
    """
    text = _as_text(text)
    # "Hand 3" above the tags is a title, but no part of a deal ever is.
    firsts = (_FIRST_TAG.search(text) or _FIRST_ROUND.search(text), _FIRST_FIELD.search(text))
    start = min((found.start() for found in firsts if found), default=None)
    if start is None:
        raise GinError(
            'This is not a .gin file: it has no tag like [Format "gin 1"], and no round.'
        )
    pieces = _pieces(text, start)
    tags: list[Piece] = []
    while (piece := next(pieces, None)) and piece.found["tag"]:
        tags.append(piece)
    record = _with_tags(tags)
    record.title = text[:start].strip()
    builder, last = Parser(record), piece
    while piece:
        with _Locating(piece):
            _build(builder, piece.found)
        last, piece = piece, next(pieces, None)
    if last:
        with _Locating(last):
            builder.finish()
    return record


def _as_text(text: str | bytes) -> str:
    if isinstance(text, bytes):
        try:
            text = decoded(text) if len(text) <= 4 * MOST_CHARACTERS else text.decode("latin-1")
        except UnicodeDecodeError as error:
            raise GinError(f"This is not text: byte {error.start:,} cannot be read.") from None
    if not isinstance(text, str):
        raise GinError(f"gin.loads takes the text of a .gin file, not {quoted(text)}.")
    if len(text) > MOST_CHARACTERS:
        raise GinError(f"A file holds at most {MOST_CHARACTERS:,} characters.")
    return re.sub(
        r"\r+\n?",
        lambda end: "\n" * (1 if end[0][-1] == "\n" else len(end[0])),
        text.lstrip("\ufeff").rstrip("\x1a"),
    )


def _pieces(text: str, start: int) -> Iterator[Piece]:
    line = text.count("\n", 0, start) + 1
    for found in _PIECE.finditer(text, start):
        if found.lastgroup:
            yield Piece(line, found)
        line += found[0].count("\n")


class _Locating(NamedTuple):
    """Adds the line and its text to any refusal."""

    piece: Piece

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        if isinstance(error, GinError):
            line, found = self.piece
            text = found.string[found.start() : found.start() + 100].partition("\n")[0].strip()
            raise GinError(f"line {line}: {error} The text there is {quoted(text)}.") from None


def _with_tags(pieces: list[Piece]) -> Record:
    rules, others, seen = Rules(), {}, set()
    # The version comes first: under a newer one, nothing else can be judged.
    for piece in sorted(pieces, key=lambda piece: _tag(piece.found)[0].lower() != "format"):
        name, value = _tag(piece.found)
        with _Locating(piece):
            key = (
                squeezed(name) if is_rule(name) or squeezed(name) == "format" else usual_name(name)
            )
            if key in seen:
                raise GinError(f"The tag {name} is given twice.")
            seen.add(key)
            if key == "format":
                _check_format(value)
            elif is_rule(name):
                rules = with_rule(rules, name, value)
            else:
                others[name] = (piece, value)
    record = Record(rules=rules)
    for name, (piece, value) in others.items():
        with _Locating(piece):
            record.tags[name] = value
    return record


def _tag(found: re.Match[str]) -> tuple[str, str]:
    return found["name"] or found["word"], unescaped(found["value"] or found["bare"] or "")


def _check_format(value: str) -> None:
    version = re.fullmatch(r"(?:gin)?\s*([0-9]{1,9})(?:\.0)?", value, re.I)
    if not version or int(version[1]) != FORMAT_VERSION:
        raise GinError(
            f"The format is {quoted(value)}, and this gin-widget "
            f'reads only "gin {FORMAT_VERSION}". '
            "A newer gin-widget may read it."
        )


def _build(builder: Parser, found: re.Match[str]) -> None:
    kind = found.lastgroup
    if kind == "comment":
        builder.comment(unescaped(found[kind]))
    elif kind == "tag":
        raise GinError("Tags go above the first round, and a file holds one record.")
    elif kind == "stray":
        raise GinError(_STRAYS.get(found[0], f"This {found[0]} closes nothing."))
    elif len(found[0].rstrip()) > LONGEST_LINE:
        raise GinError(f"Outside a comment, a line has at most {LONGEST_LINE:,} characters.")
    elif kind == "highlights":
        builder.highlight(found[kind])
    elif kind == "bracket":
        builder.open_variation() if found[0] == "(" else builder.close_variation()
    elif statement := " ".join(plain(found[0]).split()):
        builder.statement(statement)
