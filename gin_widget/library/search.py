"""All the records that there are to open, skimmed without replaying them, and searched."""

import datetime
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias, TypeVar
from unicodedata import normalize

from gin_widget.engine.errors import GinError
from gin_widget.engine.scoring.match_score import result_of
from gin_widget.engine.scoring.scoreboard import Scoreboard
from gin_widget.explain.wording.sentences import counted
from gin_widget.library import earlier_work, saved_matches
from gin_widget.library.match_notes import words_of_notes
from gin_widget.library.score_sheets import SHEETS, undone_prefix
from gin_widget.records.formats.gin.outline import read_outline
from gin_widget.records.members import Member, file_data, is_shared, members_of
from gin_widget.records.tags import names_in
from gin_widget.storage.drafts import DRAFTS

Kind: TypeAlias = Literal["file", "match", "draft", "sheet"]
Key = TypeVar("Key", str, Path)

_MOST_SCORES = 3  # that an entry lists


class Entry(NamedTuple):
    kind: Kind
    name: str  # by which it is opened
    title: str
    details: str
    words: str  # all that a search looks through, in lower case
    match_id: str = ""  # whose notes it looks through too


_skimmed: dict[object, tuple[tuple[int, int, int], list[Entry]]] = {}


def folded(text: str) -> str:
    """Return text without capitals or accents, so that "zoe" finds "Zoë"."""
    text = text.casefold()
    return text if text.isascii() else re.sub("[\u0300-\u036f]", "", normalize("NFKD", text))


def search(files: Iterable[Path], query: str, uploaded: Iterable[Entry] = ()) -> list[Entry]:
    """Return the entries that have every word of the query: any uploads, then the latest first."""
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
    entries = [*uploaded, *(entry for _, entry in sorted(dated, key=lambda pair: -pair[0]))]
    if not (wanted := folded(query).split()):
        return entries
    notes = words_of_notes()
    words = ((one, f"{one.words} {folded(notes.get(one.match_id, ''))}") for one in entries)
    return [one for one, text in words if all(word in text for word in wanted)]


def score_sheets(but: str = "") -> list[Entry]:
    """The sheets that have a hand, the latest first."""
    stats = {name: status for name, status in SHEETS.stats().items() if name != but}
    return [entry for _, entry in _entries(stats, _sheet)][::-1]


def undone_sheets(name: str) -> list[Entry]:
    """The versions of a sheet that were undone and written over, or rescored, the latest first."""
    stats = DRAFTS.stats(f"{undone_prefix(name)}*")
    return [entry for _, entry in _entries(stats, _draft)][::-1]


def _entries(
    stats: Mapping[Key, os.stat_result], skim: Callable[[Key, str], list[Entry]]
) -> Iterator[tuple[int, Entry]]:
    for key, status in stats.items():
        stamp = status.st_mtime_ns, status.st_size, status.st_ino
        if _skimmed.get((skim, key), (None,))[0] != stamp:
            _skimmed[skim, key] = (
                stamp,
                skim(key, str(datetime.date.fromtimestamp(status.st_mtime))),
            )
        for entry in _skimmed[skim, key][1]:
            yield stamp[0], entry


def _skim(
    kind: Kind, name: str, title: str, written: str, read: Callable[[], str | bytes | None]
) -> list[Entry]:
    try:
        outline = read_outline(read() or "")
    except GinError:
        return [_unreadable(kind, name, title)]
    if kind == "sheet" and not outline.hands:
        return []
    tags = outline.tags
    players, date = " against ".join(names_in(tags)), tags.get("Date") or written
    details = f"{players} · {date} · {counted(outline.hands, 'hand')}"
    details += _scores(outline.matches)
    words = [kind, outline.title, title, players, date, *tags, *tags.values(), *outline.comments]
    # A draft that came from no file is described by its players, who are in the details already.
    title = f"Draft: {title.removeprefix(f'{players}, ')}" if kind == "draft" else title
    return [Entry(kind, name, title, details, folded(" ".join(words)))]


def _unreadable(kind: Kind, name: str, title: str) -> Entry:
    return Entry(kind, name, title, "Cannot be read", folded(title))


def _scores(matches: Sequence[Scoreboard]) -> str:
    """Return the scores in words: the totals of a finished match, and otherwise its hand points."""

    def score(board: Scoreboard) -> str:
        if result := result_of(board):
            return "{} to {}".format(*result.totals)
        game = f" in game {board.current + 1}" if board.rules.hollywood else ""
        return "{} to {}".format(*board.score) + game

    if len(matches) > _MOST_SCORES:
        return f" in {len(matches)} matches, the last {score(matches[-1])}"
    several = f" in {len(matches)} matches" if len(matches) > 1 else ""
    return f"{several}, {'; '.join(map(score, matches))}" if matches else ""


def _file(path: Path, written: str) -> list[Entry]:
    try:
        members = members_of(file_data(path))
    except GinError:
        return [_unreadable("file", path.name, path.name)]
    if is_shared(members):
        return member_entries(members, path.name, path.name, written)
    return _skim("file", path.name, path.name, written, lambda: members[0].text)


def member_entries(members: list[Member], name: str, title: str, written: str) -> list[Entry]:
    """The records of a zip or a file of several. The third is opened by `name` and "/2"."""
    return [
        entry
        for place, one in enumerate(members)
        for entry in _skim(
            "file", f"{name}/{place}", one.called(title), written, partial(_text_of, one)
        )
    ]


def _text_of(member: Member) -> str | bytes:
    return member.text


def _draft(key: str, written: str) -> list[Entry]:
    title = earlier_work.description(key)
    return _skim("draft", key, title, written, lambda: (one := DRAFTS.read(key)) and one.text)


def _sheet(name: str, written: str) -> list[Entry]:
    return _skim("sheet", name, "Score pad", written, lambda: SHEETS.data(name))


def _match(name: str, _written: str) -> list[Entry]:
    try:
        saved = saved_matches.named(name)
    except GinError:
        return []
    title = f"Match {saved_matches.whose(saved)}"
    details = "{} · {}, {} to {}".format(
        saved.date[:10], saved.status, *(saved.totals or saved.score)
    )
    words = folded(f"{title} {details}")
    return [Entry("match", saved.name, title, details, words, saved_matches.stored_match(saved).id)]
