"""The notes on a move as they are read: each under its own author, with suit symbols."""

import re

from gin_widget.coaching.review import BETTER, Decision
from gin_widget.engine.text.cards import in_symbols
from gin_widget.live.scenes.study import Note
from gin_widget.records.invented import INVENTED, parted
from gin_widget.records.reader_name import READER
from gin_widget.records.record import Record
from gin_widget.records.tags import ANNOTATOR
from gin_widget.records.tree import Node, Point

WOULD_HAVE_COME = "From here, the cards drawn are those that would have come from the stock."

_CARD = r"(?:10|[2-9TJQKA])[cdhs]"
_ALONE = re.compile(rf"(?<![\w/@#$£€=\\])(?<!\w[.:]){_CARD}(?![\w/@]|\.\w)")
_STARTS_A_SENTENCE = re.compile(r"(^|[.!?:\n])[\s\"“(]*$")
_READS_AS_A_CARD = re.compile(rf",? (?:(?:or|and) )?{_CARD}\b| (?:was|would|makes|melds)\b")
_COUNTED = re.compile(r"\b(two|three|four|both|(?:pair|set) of) $", re.I)


def comment_in_symbols(comment: str) -> str:
    """Return a person's words with their cards as symbols. "As I said" and "two 7s" stay."""

    def shown(found: re.Match[str]) -> str:
        card, before = found[0], comment[max(found.start() - 12, 0) : found.start()]
        is_a_word = (
            card in ("As", "Ah", "Ad")
            and _STARTS_A_SENTENCE.search(before)
            and not _READS_AS_A_CARD.match(comment, found.end())
        )
        is_a_plural = card.endswith("s") and _COUNTED.search(before)
        return card if is_a_word or is_a_plural else in_symbols(card.replace("10", "T"))

    return _ALONE.sub(shown, comment)


def author_of(record: Record) -> str:
    """Return the name that goes before the record's comments."""
    return record.tags.get(ANNOTATOR) or (READER if READER in record.names else "Note")


def would_have_come(node: Node) -> bool:
    """Whether this is a draw, in a variation, of a card from the stock that was really dealt."""
    is_dealt = node.move.kind == "draw" and node.parent.board.next_in_stock
    return bool(is_dealt and node.nesting and node.is_in_record)


def notes_on(point: Point, author: str, mistake: Decision | None = None) -> list[Note]:
    """Return the comment, Expert's note, and anything that the reader could otherwise misread."""
    (marker, comment), experts = parted(point.comment), ""
    asides = [in_symbols(marker)] if marker != INVENTED else []
    if isinstance(point, Node):
        experts = "" if point.expert_note == BETTER else point.expert_note
        if mistake and mistake.reason not in experts:
            experts = mistake.reason
        if would_have_come(point) and not any(map(would_have_come, point.parent.path)):
            asides.append(WOULD_HAVE_COME)
    notes: list[Note] = [
        {"kind": "person", "author": author, "text": comment_in_symbols(comment)},
        {"kind": "expert", "author": "Expert", "text": in_symbols(experts)},
    ]
    notes.extend({"kind": "aside", "author": "", "text": text} for text in asides)
    return [note for note in notes if note["text"]]
