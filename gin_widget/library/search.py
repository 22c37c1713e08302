"""All the records that there are to open, skimmed without replaying them, and searched."""

import datetime
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias, TypeVar
from unicodedata import normalize

from gin_widget.engine.errors import GinError
from gin_widget.explain.wording.sentences import counted
from gin_widget.files import read_bytes
from gin_widget.library import earlier_work, saved_matches
from gin_widget.library.match_notes import words_of_notes
from gin_widget.library.score_sheets import SHEETS
from gin_widget.records.formats.gin.lexer import MOST_BYTES
from gin_widget.records.formats.gin.outline import read_outline
from gin_widget.records.tags import names_in
from gin_widget.storage.drafts import DRAFTS

Kind: TypeAlias = Literal["file", "match", "draft", "sheet"]
Key = TypeVar("Key", str, Path)


class Entry(NamedTuple):
    kind: Kind
    name: str  # by which it is opened
    title: str
    details: str
    words: str  # all that a search looks through, in lower case
    match_id: str = ""  # whose notes it looks through too


_skimmed: dict[object, tuple[tuple[int, int, int], Entry | None]] = {}


def folded(text: str) -> str:
    """So that "zoe" finds "Zoë"."""
    text = text.casefold()
    return text if text.isascii() else re.sub("[\u0300-\u036f]", "", normalize("NFKD", text))


def search(files: Iterable[Path], query: str) -> list[Entry]:
    """Those that have every word of the query, the latest first."""
    stats = {}
    for path in files:
        with suppress(OSError):
            stats[path] = path.stat()
    dated = [
        *_entries(stats, _file),
        *_entries(DRAFTS.stats(), _draft),
        *_entries(saved_matches.MATCHES.stats(), _match),
        *_entries(SHEETS.stats(), _sheet),
    ]
    entries = [entry for _, entry in sorted(dated, key=lambda pair: -pair[0])]
    if not (wanted := folded(query).split()):
        return entries
    notes = words_of_notes()
    words = ((one, f"{one.words} {folded(notes.get(one.match_id, ''))}") for one in entries)
    return [one for one, text in words if all(word in text for word in wanted)]


def score_sheets(but: str = "") -> list[Entry]:
    """The sheets that have a hand, the latest first."""
    stats = {name: status for name, status in SHEETS.stats().items() if name != but}
    return [entry for _, entry in _entries(stats, _sheet)][::-1]


def _entries(
    stats: Mapping[Key, os.stat_result], skim: Callable[[Key, str], Entry | None]
) -> Iterator[tuple[int, Entry]]:
    for key, status in stats.items():
        stamp = status.st_mtime_ns, status.st_size, status.st_ino
        if _skimmed.get((skim, key), (None,))[0] != stamp:
            _skimmed[skim, key] = (
                stamp,
                skim(key, str(datetime.date.fromtimestamp(status.st_mtime))),
            )
        if entry := _skimmed[skim, key][1]:
            yield stamp[0], entry


def _skim(
    kind: Kind, name: str, title: str, written: str, read: Callable[[], str | bytes | None]
) -> Entry | None:
    try:
        outline = read_outline(read() or "")
    except GinError:
        return Entry(kind, name, title, "Cannot be read", folded(title))
    if kind == "sheet" and not outline.hands:
        return None
    tags = outline.tags
    players, date = " against ".join(names_in(tags)), tags.get("Date") or written
    details = f"{players} · {date} · {counted(outline.hands, 'hand')}"
    if outline.score:
        details += ", {} to {}".format(*outline.score)
    words = [kind, outline.title, title, players, date, *tags, *tags.values(), *outline.comments]
    # A draft that came from no file is described by its players, who are in the details already.
    title = f"Draft: {title.removeprefix(f'{players}, ')}" if kind == "draft" else title
    return Entry(kind, name, title, details, folded(" ".join(words)))


def _file(path: Path, written: str) -> Entry | None:
    return _skim("file", path.name, path.name, written, lambda: read_bytes(path, MOST_BYTES))


def _draft(key: str, written: str) -> Entry | None:
    title = earlier_work.description(key)
    return _skim("draft", key, title, written, lambda: (one := DRAFTS.read(key)) and one.text)


def _sheet(name: str, written: str) -> Entry | None:
    return _skim("sheet", name, "Score pad", written, lambda: SHEETS.data(name))


def _match(name: str, _written: str) -> Entry | None:
    try:
        saved = saved_matches.named(name)
    except GinError:
        return None
    title = f"Match {saved_matches.whose(saved)}"
    details = "{} · {}, {} to {}".format(
        saved.date[:10], saved.status, *(saved.totals or saved.score)
    )
    words = folded(f"{title} {details}")
    return Entry("match", saved.name, title, details, words, saved_matches.stored_match(saved).id)
