"""Keeps the work in a file that is about to be written over."""

import hashlib
import warnings
from collections.abc import Iterable
from pathlib import Path

from gin_widget.engine.errors import GinError
from gin_widget.files import free_name, read_bytes, write_safely
from gin_widget.records.content import Content
from gin_widget.records.entries import entries_of
from gin_widget.records.formats.gin.reader import read_content
from gin_widget.records.formats.gin.writer import write_record
from gin_widget.records.members import Member
from gin_widget.records.rounds import Round
from gin_widget.storage.drafts import DRAFTS, Draft, Heading


def keep_replaced(
    path: Path, members: Iterable[Member], successor: Content, *, moves_are_work: bool
) -> Path | None:
    """Keep each of a file's records as a draft, if it has work that its successor lacks.

    Notes always count as work. With `moves_are_work`, so do moves and tags alone. Returns where the
    last record was kept.
    """
    try:
        kept = [_keep(path, member, successor, moves_are_work) for member in members]
    except OSError:
        write_safely(beside := free_name(path), read_bytes(path))
        return beside
    return next(filter(None, reversed(kept)), None)


def _keep(path: Path, member: Member, successor: Content, moves_are_work: bool) -> Path | None:
    data = member.text if isinstance(member.text, bytes) else member.text.encode()
    try:
        with warnings.catch_warnings(action="ignore"):
            theirs = read_content(member.text)
    except GinError:
        return DRAFTS.keep_damaged(path.stem, data) if data.strip() else None
    if not _lacks_work_in(successor, theirs, moves_are_work):
        return None
    heading = Heading(f"{member.called(path.name)} before it was replaced")
    DRAFTS.put(key := hashlib.sha256(data).hexdigest()[:12], Draft(heading, write_record(theirs)))
    return DRAFTS.path(key)


def _lacks_work_in(own: Content, other: Content, moves_are_work: bool) -> bool:
    """Whether `other` has work that `own` lacks.

    A program may save game after game under one name, so moves alone are work only if they were
    typed in, or the caller says so.
    """
    lacking = dict(entries_of(other).items() - entries_of(own).items())
    kinds = {name.partition(" ")[0] for name in lacking.keys() - {"tag Date"}}
    deals = [one.deal if isinstance(one, Round) else None for one in other.rounds]
    was_typed_in = not all(deal and all(deal.stock) for deal in deals)
    if not (moves_are_work or was_typed_in):
        kinds -= {"move", "tag"}
    return bool(kinds) or other.title not in ("", own.title)
