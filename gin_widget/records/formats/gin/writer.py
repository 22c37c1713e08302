"""Writes the .gin format. docs/format.md has its grammar."""

from collections.abc import Iterator, Mapping, Sequence

from gin_widget.engine.cards.hand import HAND_SIZE
from gin_widget.engine.errors import GinError
from gin_widget.engine.rules import Rules, rules_of_version, version_needed
from gin_widget.engine.scoring.scoreboard import starting_at
from gin_widget.records.notation import (
    MOST_CHARACTERS,
    MOST_MOVES,
    UNKNOWN,
    escaped,
    play_text,
    result_text,
    scoreboard_text,
)
from gin_widget.records.partial_position import SEATS
from gin_widget.records.tags import rules_by_tag, squeezed
from gin_widget.records.tree import Point, Round, in_reading_order, sequel

BARE_RESULTS_SINCE = 2
_TAG_CLOSERS = '"]'


def _rule_tags(rules: Rules, version: int) -> dict[str, str]:
    return {one.tag: one.written(getattr(rules, one.name)) for one in rules_of_version(version)}


def _version(tags: Mapping[str, str], rules: Rules, rounds: Sequence[Round]) -> int:
    """A plain tag would become a rule under a later version, so it keeps the file at this one."""
    is_named_as_a_rule = any(squeezed(name) in rules_by_tag(BARE_RESULTS_SINCE) for name in tags)
    has_bare_results = any(round_.deal.upcard is None for round_ in rounds)
    return max(
        version_needed(rules), BARE_RESULTS_SINCE * (has_bare_results and not is_named_as_a_rule)
    )


def write_record(
    tags: Mapping[str, str], rules: Rules, rounds: Sequence[Round], title: str = ""
) -> str:
    """It refuses what could not be read back."""
    if any(round_.board.public.rules != rules for round_ in rounds):
        raise GinError("A record's rounds must all have been played under its rules.")
    if sum(1 for round_ in rounds for _ in round_.walk()) > MOST_MOVES:
        raise GinError(f"A file holds at most {MOST_MOVES:,} moves. Split this record.")
    version = _version(tags, rules, rounds)
    every_tag = {"Format": f"gin {version}", **tags, **_rule_tags(rules, version)}
    lines = [f'[{name} "{escaped(value, _TAG_CLOSERS)}"]' for name, value in every_tag.items()]
    text = (f"{title}\n\n" if title else "") + "\n".join(lines) + "\n" + write_rounds(rounds)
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
            *[""] * bool(round_.deal.upcard),
        ]
        lines += (f"{'  ' * depth}{text}" for depth, text in _lines(round_))
        if result := round_.result:
            lines.append(f"Result: {result_text(result)}")
    return "".join(f"{line}\n" for line in lines)


def _deal(round_: Round, previous: Round | None) -> Iterator[str]:
    deal, scoreboard = round_.deal, round_.scoreboard
    follows = (
        sequel(previous) == (scoreboard, deal.dealer)
        if previous
        else scoreboard == starting_at(round_.rules)
    )
    if not follows:
        yield f"Score: {scoreboard_text(scoreboard)}"
    yield f"Dealer: {SEATS[deal.dealer]}"
    if deal.upcard is None:
        return
    for name, hand in zip(SEATS, deal.hands, strict=True):
        cards = [
            *map(str, sorted(hand, key=lambda card: card.bit)),
            *[UNKNOWN] * (HAND_SIZE - len(hand)),
        ]
        yield f"{name}: {' '.join(cards)}"
    yield f"Upcard: {deal.upcard}"
    if any(deal.stock):
        yield f"Stock: {' '.join(str(card or UNKNOWN) for card in deal.stock)}"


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
