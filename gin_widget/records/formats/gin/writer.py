"""Writes the .gin format. docs/format.md has its grammar."""

from collections.abc import Iterator, Mapping, Sequence

from gin_widget.engine.errors import GinError
from gin_widget.engine.hand import HAND_SIZE
from gin_widget.engine.rules import Rules
from gin_widget.records.notation import (
    FORMAT_VERSION,
    MOST_CHARACTERS,
    MOST_NESTING,
    UNKNOWN,
    escaped,
    play_text,
    result_text,
)
from gin_widget.records.partial_position import SEATS
from gin_widget.records.tags import rule_tags
from gin_widget.records.tree import Node, Point, Round, sequel

_TAG_CLOSERS = '"]'


def write_record(tags: Mapping[str, str], rules: Rules, rounds: Sequence[Round]) -> str:
    every_tag = {"Format": f"gin {FORMAT_VERSION}", **tags, **rule_tags(rules)}
    lines = [f'[{name} "{escaped(value, _TAG_CLOSERS)}"]' for name, value in every_tag.items()]
    text = "\n".join(lines) + "\n" + write_rounds(rounds)
    if len(text) > MOST_CHARACTERS:
        raise GinError(f"A file holds at most {MOST_CHARACTERS:,} characters. Split this record.")
    return text


def write_rounds(rounds: Sequence[Round]) -> str:
    lines: list[str] = []
    for at, round_ in enumerate(rounds):
        lines += [
            "",
            f"Round {at + 1}{_notes(round_)}",
            *_deal(round_, rounds[at - 1] if at else None),
            "",
        ]
        lines += (f"{'  ' * depth}{text}" for depth, text in _lines(round_))
        if result := round_.result:
            lines.append(f"Result: {result_text(result)}")
    return "".join(f"{line}\n" for line in lines)


def _deal(round_: Round, previous: Round | None) -> Iterator[str]:
    deal, standing = round_.deal, round_.standing
    if sequel(previous) not in ((standing, deal.dealer), (standing, None)):
        yield "Score: {} {}, hands won {} {}".format(*standing.score, *standing.hands_won)
    yield f"Dealer: {SEATS[deal.dealer]}"
    for name, hand in zip(SEATS, deal.hands, strict=True):
        cards = [
            *map(str, sorted(hand, key=lambda card: card.bit)),
            *[UNKNOWN] * (HAND_SIZE - len(hand)),
        ]
        yield f"{name}: {' '.join(cards)}"
    yield f"Upcard: {deal.upcard}"
    if any(deal.stock):
        yield f"Stock: {' '.join(str(card or UNKNOWN) for card in deal.stock)}"


def in_reading_order(start: Point, depth: int = 0) -> Iterator[tuple[int, Node | str]]:
    """Each move with its depth, and a bracket before and after each variation."""
    if depth > MOST_NESTING:
        raise GinError(f"Variations nest at most {MOST_NESTING} deep.")
    for node in start.continuation:
        yield depth, node
        for variation in node.variations:
            yield from ((depth, "("), (depth + 1, variation))
            yield from in_reading_order(variation, depth + 1)
            yield depth, ")"


def _lines(round_: Round) -> Iterator[tuple[int, str]]:
    for depth, item in in_reading_order(round_):
        if isinstance(item, str):
            yield depth, item
            continue
        mark = f" {item.mark}" if item.mark else ""
        yield depth, f"{SEATS[item.seat]} {play_text(item.played)}{mark}{_notes(item)}"
        if item.revealed:
            yield depth, f"Reveal: {item.revealed}"


def _notes(point: Point) -> str:
    highlights = f" <{point.highlights}>" if point.highlights else ""
    return highlights + (f" {{{escaped(point.comment, closers='{}')}}}" if point.comment else "")
