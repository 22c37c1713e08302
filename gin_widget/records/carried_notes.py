"""What becomes of the notes on a record when it is corrected. Call these within an edit."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol

from gin_widget.engine.cards.card import Card
from gin_widget.engine.cards.hand import Hand


class NotedPoint(Protocol):
    """A deal or a move of the tree."""

    @property
    def comment(self) -> str: ...
    @property
    def highlights(self) -> Hand: ...
    @property
    def children(self) -> Sequence["NotedMove"]: ...
    def walk(self) -> Iterator["NotedMove"]: ...
    def change(self, name: str, value: object) -> None: ...


class NotedMove(NotedPoint, Protocol):
    """A move of the tree."""

    @property
    def mark(self) -> str | None: ...
    @property
    def expert_note(self) -> str: ...
    @property
    def parent(self) -> NotedPoint: ...
    @property
    def variations(self) -> Sequence["NotedMove"]: ...


def drop_experts_work(point: NotedPoint) -> None:
    """Remove Expert's notes from all that follows a point, and the variations that it added."""
    for node in list(point.walk()):
        is_untouched = not (node.children or node.comment or node.mark or node.highlights)
        if node.expert_note and is_untouched and node is not node.parent.children[0]:
            node.parent.change("children", node.variations)
        drop_experts_note(node)


def drop_experts_note(node: NotedMove) -> None:
    """Remove Expert's note from a move, and its mark unless a person has commented too."""
    if node.expert_note and not node.comment and node.mark in ("?", "??"):
        node.change("_mark", None)
    node.change("_expert_note", "")


def replacements(before: Iterable[Card], after: Iterable[Card]) -> dict[Card, Card]:
    """Return the right card for each wrong one. Several are paired in order of rank."""
    old, new = set(before), set(after)
    gone, come = sorted(old - new), sorted(new - old)
    return dict(zip(gone, come, strict=True)) if len(gone) == len(come) else {}


def follow_highlights(start: NotedPoint, wrong: Iterable[Card], right: Iterable[Card]) -> None:
    """Move the highlights, from this point on, from cards that were corrected to the right ones."""
    for old, new in replacements(wrong, right).items():
        for point in (start, *start.walk()):
            if old in point.highlights and new not in point.highlights:
                point.change("_highlights", Hand(sorted({*point.highlights, new} - {old})))


def absorb(node: NotedMove, twin: NotedMove) -> None:
    """Give a move the notes and the later moves of a variation that has become the same move."""
    comments = dict.fromkeys([node.comment, twin.comment])
    node.change("_comment", "\n".join(filter(None, comments)))
    node.change("_mark", node.mark or twin.mark)
    node.change("_highlights", Hand(sorted({*node.highlights, *twin.highlights})))
    for child in twin.children:
        child.change("parent", node)
    node.change("children", [*node.children, *twin.children])
