"""All the records that there are to open, skimmed without replaying them, and searched."""

import datetime
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias
from unicodedata import normalize

from gin_widget.engine.errors import GinError
from gin_widget.engine.rules import LATEST_VERSION
from gin_widget.explain.wording.sentences import counted
from gin_widget.files import read_bytes
from gin_widget.library import draft_files, saved_matches
from gin_widget.library.match_notes import stored_notes
from gin_widget.library.score_sheets import sheet_paths
from gin_widget.records.formats.gin.lexer import MOST_BYTES, as_text, end_of_title
from gin_widget.records.notation import unescaped
from gin_widget.records.partial_position import SEATS
from gin_widget.records.tags import rules_by_tag, squeezed, usual_name

Kind: TypeAlias = Literal["file", "match", "draft", "sheet"]

_TAG = re.compile(r'^\s*\[([\w .-]+?) *["“](.*)["”] *\]', re.M)
_COMMENT = re.compile(r"\{((?:\\.|[^\\{}])*+)\}")
_RESULT = re.compile(r"^result:? *(south|north) +(\d{1,7})", re.M | re.I)
_HAND = re.compile(r"^(?:upcard\b|dealer\b.*\s+result\b)", re.M | re.I)
_NOT_A_PLAIN_SUM = re.compile(r'^(?:score\b|\[hollywood "yes")', re.M | re.I)
_NOT_SEARCHED = {"format", *rules_by_tag(LATEST_VERSION)}


class Entry(NamedTuple):
    kind: Kind
    name: str  # by which it is opened
    title: str
    details: str
    words: str  # all that a search looks through, in lower case
    match_id: str = ""  # whose notes it looks through too


_skimmed: dict[Path, tuple[tuple[int, int], Entry | None]] = {}


def folded(text: str) -> str:
    """So that "zoe" finds "Zoë"."""
    text = text.casefold()
    return text if text.isascii() else re.sub("[\u0300-\u036f]", "", normalize("NFKD", text))


def search(files: Iterable[Path], query: str) -> list[Entry]:
    """Those that have every word of the query, the latest first."""
    dated = [
        *_entries(files, _file),
        *_entries(draft_files.draft_paths(), _draft),
        *_entries(saved_matches.match_paths(), _match),
        *_entries(sheet_paths(), _sheet),
    ]
    entries = [entry for _, entry in sorted(dated, key=lambda pair: -pair[0])]
    if not (wanted := folded(query).split()):
        return entries
    notes = stored_notes()
    words = ((one, f"{one.words} {folded(notes.get(one.match_id, ''))}") for one in entries)
    return [one for one, text in words if all(word in text for word in wanted)]


def _entries(
    paths: Iterable[Path], skim: Callable[[Path], Entry | None]
) -> Iterator[tuple[int, Entry]]:
    for path in paths:
        with suppress(OSError):
            status = path.stat()
            stamp = status.st_mtime_ns, status.st_size
            if path not in _skimmed or _skimmed[path][0] != stamp:
                _skimmed[path] = stamp, skim(path)
            if entry := _skimmed[path][1]:
                yield stamp[0], entry


def _skim(kind: Kind, path: Path, title: str) -> Entry:
    try:
        text = as_text(read_bytes(path, MOST_BYTES))
    except GinError:
        return Entry(kind, path.name, title, "Cannot be read", folded(title))
    text = text.partition("\n")[2] if kind == "draft" else text
    tags = {
        usual_name(name): unescaped(value)
        for name, value in _TAG.findall(text)
        if squeezed(name) not in _NOT_SEARCHED
    }
    results = _RESULT.findall(text)
    score = (sum(int(points) for who, points in results if who.title() == seat) for seat in SEATS)
    date = tags.get("Date") or str(datetime.date.fromtimestamp(path.stat().st_mtime))
    players = " against ".join(tags.get(seat) or seat for seat in SEATS)
    hands = counted(len(_HAND.findall(text)), "hand")
    is_the_score = bool(results) and not _NOT_A_PLAIN_SUM.search(text)
    details = f"{players} · {date} · {hands}" + ", {} to {}".format(*score) * is_the_score
    words = [
        kind,
        text[: end_of_title(text) or 0],
        title,
        players,
        date,
        *tags,
        *tags.values(),
        *map(unescaped, _COMMENT.findall(text)),
    ]
    return Entry(kind, path.name, title, details, folded(" ".join(words)))


def _file(path: Path) -> Entry:
    return _skim("file", path, path.name)


def _draft(path: Path) -> Entry:
    entry = _skim("draft", path, description := draft_files.description(path))
    # One that came from no file is described by its players, who are in the details already.
    return entry._replace(
        title=f"Draft: {description.removeprefix(entry.details.partition(' · ')[0] + ', ')}"
    )


def _sheet(path: Path) -> Entry:
    return _skim("sheet", path, "Score pad")._replace(name=path.stem)


def score_sheets() -> list[Entry]:
    """The latest first."""
    return [entry for _, entry in _entries(sheet_paths()[::-1], _sheet)]


def _match(path: Path) -> Entry | None:
    try:
        saved = saved_matches.named(path.stem)
    except GinError:
        return None
    title = f"Match {saved_matches.whose(saved)}"
    details = "{} · {}, {} to {}".format(
        saved.date[:10], saved.status, *(saved.totals or saved.score)
    )
    words = folded(f"{title} {details}")
    return Entry("match", saved.name, title, details, words, saved_matches.stored_match(saved).id)
