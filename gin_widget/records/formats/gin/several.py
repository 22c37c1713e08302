"""Several records in one text: where each begins, and how they are joined."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gin_widget.engine.errors import GinError
from gin_widget.records.formats.gin.lexer import (
    COMMENT,
    FIELD,
    MOVE,
    ROUND,
    TAG,
    first_tag_or_field,
    statement_in,
)
from gin_widget.records.notation import MOST_CHARACTERS

MOST_RECORDS = 10_000
SEPARATOR = "[Next record]"  # with no quotes, so that it is like no tag that we ever wrote

_SEPARATOR = re.compile(r"\[\s*next\s+record\s*\]", re.I)
_COMMENT_OR_TAG = re.compile(rf"{COMMENT.pattern}|{TAG.pattern}", re.VERBOSE)
_SPACE = re.compile(r"\s*")
_RESULT = re.compile(r"^[^\S\n]*+result\b.*\n", re.I | re.M)


class Part(NamedTuple):
    line: int  # of the whole text, on which it starts
    text: str


def parts_of(text: str) -> list[Part]:
    """The text of each record. A text with none is one part, which the reader will refuse."""
    parts: list[Part] = []
    start, line = 0, 1
    while start < len(text):
        end, following = _end_of_record(text, start)
        if (part := text[start:end].rstrip("\ufeff")).strip():
            parts.append(Part(line, part))
            check_count(len(parts))
        start, line = following, line + text.count("\n", start, following)
    return parts or [Part(1, text)]


def check_count(records: int) -> None:
    if records > MOST_RECORDS:
        raise GinError(f"A file holds at most {MOST_RECORDS:,} records.")


def joined(texts: Iterable[str]) -> str:
    """Return records' texts as one text. Raise an error if it would be too big to read back."""
    parts = [f"{text.strip()}\n" for text in texts]
    check_count(len(parts))
    if len(text := f"\n{SEPARATOR}\n\n".join(parts)) > MOST_CHARACTERS:
        raise GinError(f"A file holds at most {MOST_CHARACTERS:,} characters. Use several files.")
    return text


def _end_of_record(text: str, start: int) -> tuple[int, int]:
    """Where the record that starts here ends, and where the next one starts."""
    at = first_tag_or_field(text, start)
    if at is None:
        return len(text), len(text)
    header, at = _tags_at(text, at)
    if text.find("[", at) < 0:  # as in most files, of which a library may have thousands
        return len(text), len(text)
    while found := _COMMENT_OR_TAG.search(text, at):
        if _SEPARATOR.fullmatch(found[0]):
            return found.span()
        if found["comment"] is not None:
            at = found.end()
            continue
        names, at = _tags_at(text, found.start())
        # Files that were run together. Any other tag is out of place, and the reader says so.
        if header and ("format" in names or names & header & {"south", "north"}):
            end = _start_of_title(text, start, found.start())
            return end, end
    return len(text), len(text)


def _tags_at(text: str, at: int) -> tuple[set[str], int]:
    """The names of the tags in a row from here, and where they end."""
    names = set()
    for tag in _row_of_tags(text, at):
        names.add((tag["name"] or tag["word"]).lower())
        at = tag.end()
    return names, at


def _row_of_tags(text: str, at: int) -> Iterator[re.Match[str]]:
    while (space := _SPACE.match(text, at)) and (tag := TAG.match(text, space.end())):
        if _SEPARATOR.fullmatch(tag[0]):
            return
        yield tag
        at = tag.end()


def _start_of_title(text: str, start: int, tags: int) -> int:
    """Plain lines between a result and the next record's tags are that record's title."""
    after = max((found.end() for found in _RESULT.finditer(text, start, tags)), default=tags)
    lines = [*map(statement_in, text[after:tags].splitlines())]
    is_play = any(form.fullmatch(line) for line in lines for form in (MOVE, FIELD, ROUND))
    return tags if is_play or re.search("[{}<>]", text[after:tags]) else after
