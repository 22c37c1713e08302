"""Cuts a file's text into its title and its pieces."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from typing import NamedTuple

from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.text.card_tokens import plain
from gin_widget.files import decoded
from gin_widget.records.notation import (
    LONGEST_LINE,
    MOST_CHARACTERS,
    MOST_MOVES,
    MOST_NESTING,
    read_known_cards,
)
from gin_widget.records.tags import TAG_NAME

MOST_BYTES = 4 * MOST_CHARACTERS + 4

QUOTE = "[\"“”„«»'‘’]"
_TAG = rf"""\[[^\S\n]*+
    (?: (?P<name>{TAG_NAME}) [^\S\n]*+ [:=]? [^\S\n]*+
        {QUOTE} (?P<value>(?:\\.|(?!{QUOTE}[^\S\n]*+\]).)*+) {QUOTE} [^\S\n]*+
      | (?P<word>\w++) [^\S\n]*+ [:=]? (?P<bare>[^\]\n]*+) )
    \]"""
COMMENT = re.compile(r"\{(?P<comment>(?:\\.|[^\\}]|\\)*+)\}")
_PIECE = re.compile(
    rf"""\s++ | (?P<tag>{_TAG}) | {COMMENT.pattern}
    | <(?P<highlights>[^<>\n]*+)>
    | (?P<bracket>[()]) | (?P<statement>[^\n{{}}<>()\[\]]++) | (?P<stray>.)""",
    re.VERBOSE,
)
ROUND = re.compile(r"(?:round|hand) ?(\d{0,9}) ?:?", re.I)
FIELD = re.compile(r"(dealer|upcard|stock|score|result|reveal|rules)\b ?:? ?(.*)", re.I)
MOVE = re.compile(
    r"(?:\d+[.)] ?)?(?:(south|north|s|n)\b ?:? ?)?"
    r"((?:pass|take|draw|discard|knock|big|lay|done).*?) ?([!?]{0,2})",
    re.I,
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
_FIRST_TAG_OR_FIELD = re.compile(rf"(?x:{_FIRST_TAG.pattern})|(?i:{_FIRST_FIELD.pattern})", re.M)
TAG = re.compile(_TAG, re.VERBOSE)
_FIELDS = ("dealer", "upcard", "stock", "score", "south", "north")


class Piece(NamedTuple):
    """A piece of a file. As a context manager, it adds its line and its text to any error."""

    line: int
    found: re.Match[str]

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        if isinstance(error, GinError):
            start = self.found.start()
            text = self.found.string[start : start + 100].partition("\n")[0].strip()
            raise GinError(f"line {self.line}: {error} The text there is {quoted(text)}.") from None


def as_text(text: str | bytes) -> str:
    if not isinstance(text, str | bytes):
        raise GinError(f"gin.loads takes the text of a .gin file, not {quoted(text)}.")
    if isinstance(text, bytes) and len(text) < MOST_BYTES:
        text = decoded(text)
    if isinstance(text, bytes) or len(text) > MOST_CHARACTERS:
        raise GinError(f"A file holds at most {MOST_CHARACTERS:,} characters.")
    return re.sub(
        r"\r\r*\n?",  # a plain first letter is found much faster
        lambda end: "\n" * (1 if end[0][-1] == "\n" else len(end[0])),
        text.lstrip("\ufeff").rstrip("\x1a"),
    )


def end_of_title(text: str) -> int | None:
    """Return where the title ends, or None if the text is all title.

    "Hand 3" above the tags is a title, but a line of a deal never is.
    """
    heading, field = _FIRST_TAG.search(text) or _FIRST_ROUND.search(text), _FIRST_FIELD.search(text)
    if field is None or (heading and heading.start() < field.start()):
        return heading.start() if heading else None
    start = field.start()
    for line in reversed(text[:start].splitlines(keepends=True)):
        if line.strip() and not _looks_like_a_field(line):
            break
        start -= len(line)
    return start


def first_tag_or_field(text: str, start: int) -> int | None:
    """Where the next line starts that no title could have."""
    found = _FIRST_TAG_OR_FIELD.search(text, start)
    return found.start() if found else None


def start_of_record(text: str) -> int:
    if (start := end_of_title(text)) is None:
        raise GinError('This is not a .gin file: it has no tag like [Format "gin 1"], and no deal.')
    return start


def _looks_like_a_field(line: str) -> bool:
    """Whether a line may be a field that is misspelt or lacks its colon."""
    name, value = [*re.split(r"[\s:]+", line.strip()[:200].lower(), maxsplit=1), ""][:2]
    if not get_close_matches(name, _FIELDS, cutoff=0.75):
        return False
    with suppress(GinError):
        return bool(re.match(r"\d+\D{1,4}\d+\b|(south|north)$", value) or read_known_cards(value))
    return False


def statement_in(text: str) -> str:
    return " ".join(plain(text).split())


def check_limits(text: str, start: int) -> None:
    """Raise an error if the text is too big. This is quick, since no move is replayed."""
    statements, depth = Counter[str](), 0
    for found in _PIECE.finditer(text, start):
        kind = found.lastgroup
        if kind == "bracket":
            depth += 1 if found[0] == "(" else -1
            if depth > MOST_NESTING:
                _refuse(found, f"Variations can be nested at most {MOST_NESTING} deep.")
        elif kind in ("statement", "highlights"):
            statements[found[0]] += 1
            if len(found[0].rstrip()) > LONGEST_LINE:
                _refuse(
                    found, f"Outside a comment, a line has at most {LONGEST_LINE:,} characters."
                )
    if statements.total() > MOST_MOVES:
        moves = (count for text, count in statements.items() if MOVE.fullmatch(statement_in(text)))
        if sum(moves) > MOST_MOVES:
            raise GinError(f"A file holds at most {MOST_MOVES:,} moves.")


def _refuse(found: re.Match[str], cause: str) -> None:
    with Piece(found.string.count("\n", 0, found.start()) + 1, found):
        raise GinError(cause)


def title_lines(text: str, end: int) -> Iterator[Piece]:
    lines = re.finditer(r"^.*", text[:end], re.M)
    return (Piece(number, found) for number, found in enumerate(lines, start=1))


def pieces(text: str, start: int) -> Iterator[Piece]:
    line = text.count("\n", 0, start) + 1
    for found in _PIECE.finditer(text, start):
        if found.lastgroup:
            yield Piece(line, found)
        line += found[0].count("\n")
