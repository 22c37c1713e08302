"""Writes the .gin format. docs/format.md has its grammar."""

from collections.abc import Iterator, Sequence

from gin_widget.engine.errors import GinError
from gin_widget.engine.rules import Rules, rules_of_version, version_needed
from gin_widget.engine.scoring.scoreboard import starting_at
from gin_widget.records.content import Content
from gin_widget.records.exchanges import (
    BRIEFING,
    EXCHANGES_SINCE,
    PROBLEM,
    PROMPT,
    READ,
    REPLY,
    briefing_of,
)
from gin_widget.records.notation import (
    EXPERT_MARK,
    MOST_CHARACTERS,
    MOST_MOVES,
    UNKNOWN,
    escaped,
    play_text,
    result_text,
    scoreboard_text,
)
from gin_widget.records.partial_position import SEATS, KnownDeal
from gin_widget.records.rounds import PadLine, Round
from gin_widget.records.rules_text import RULE_CHANGES_SINCE, rules_text
from gin_widget.records.running_score import sequel
from gin_widget.records.tags import rules_by_tag, squeezed
from gin_widget.records.tree import Node, Point, SheetEntry, in_reading_order
from gin_widget.storage.migrations.expert_comments import split_comment

PAD_LINES_SINCE = 2
_TAG_CLOSERS = '"]'


def _rule_tags(rules: Rules, version: int) -> dict[str, str]:
    return {one.tag: one.written(getattr(rules, one.name)) for one in rules_of_version(version)}


def _version(content: Content) -> int:
    """Return the format to write. A plain tag that a later format reads as a rule holds it back."""
    needed = version_needed(content.rules)
    wanted = [needed]
    if any(isinstance(one, PadLine) for one in content.rounds):
        wanted.append(PAD_LINES_SINCE)
    if any(one.exchanges for one in content.rounds):
        wanted.append(EXCHANGES_SINCE)
    if others := {one.rules for one in content.rounds} - {content.rules}:
        wanted += [RULE_CHANGES_SINCE, *map(version_needed, others)]
    names = {*map(squeezed, content.tags)}
    return max(one for one in wanted if one == needed or names.isdisjoint(rules_by_tag(one)))


def write_record(content: Content) -> str:
    """Return a record's text. Raise an error if it would be too big to read back."""
    rules, rounds = content.rules, content.rounds
    if sum(1 for round_ in rounds for _ in round_.walk()) > MOST_MOVES:
        raise GinError(f"A file holds at most {MOST_MOVES:,} moves. Split this record.")
    version = _version(content)
    every_tag = {"Format": f"gin {version}", **content.tags, **_rule_tags(rules, version)}
    lines = [f'[{name} "{escaped(value, _TAG_CLOSERS)}"]' for name, value in every_tag.items()]
    title = f"{content.title}\n\n" if content.title else ""
    text = title + "\n".join(lines) + "\n" + write_rounds(rounds, rules)
    if len(text) > MOST_CHARACTERS:
        raise GinError(f"A file holds at most {MOST_CHARACTERS:,} characters. Split this record.")
    return text


def write_rounds(rounds: Sequence[SheetEntry], rules: Rules) -> str:
    lines: list[str] = []
    for at, round_ in enumerate(rounds):
        lines += ["", f"Round {at + 1}{_notes(round_)}"]
        if round_.rules != (rounds[at - 1].rules if at else rules):
            lines.append(f"Rules: {rules_text(round_.rules)}")
        if not _follows(round_, rounds[at - 1] if at else None):
            lines.append(f"Score: {scoreboard_text(round_.scoreboard)}")
        lines.append(f"Dealer: {SEATS[round_.dealer]}")
        if isinstance(round_, Round):
            lines += [*_cards(round_.deal), ""]
            lines += (f"{'  ' * depth}{text}" for depth, text in _lines(round_))
        if result := round_.result:
            lines.append(f"Result: {result_text(result)}")
    return "".join(f"{line}\n" for line in lines)


def _follows(round_: SheetEntry, previous: SheetEntry | None) -> bool:
    if previous is None:
        return round_.scoreboard == starting_at(round_.rules)
    return sequel(previous) == (round_.scoreboard, round_.dealer)


def _cards(deal: KnownDeal) -> Iterator[str]:
    for seat, hand in enumerate(deal.hands):
        cards = [
            *map(str, sorted(hand, key=lambda card: card.bit)),
            *[UNKNOWN] * (deal.size(seat) - len(hand)),
        ]
        yield f"{SEATS[seat]}: {' '.join(cards)}"
    if deal.upcard:
        yield f"Upcard: {deal.upcard}"
    if any(deal.stock):
        yield f"Stock: {' '.join(str(card or UNKNOWN) for card in deal.stock)}"


def _lines(round_: Round) -> Iterator[tuple[int, str]]:
    if briefing := briefing_of(round_.exchanges):
        yield 0, _labelled(BRIEFING, briefing)
    yield from ((0, line) for line in _exchanges(round_, briefing))
    for depth, item in in_reading_order(round_):
        if isinstance(item, str):
            yield depth, item
            continue
        mark = f" {item.mark}" if item.mark else ""
        yield depth, f"{SEATS[item.seat]} {play_text(item.played)}{mark}{_notes(item)}"
        if item.revealed:
            yield depth, f"Reveal: {item.revealed}"
        yield from ((depth, line) for line in _exchanges(item, briefing))


def _exchanges(point: Point, briefing: str) -> Iterator[str]:
    for one in point.asked:
        yield _labelled(PROMPT, one.prompt.removeprefix(briefing))
        texts = (REPLY, one.reply), (READ, one.move), (PROBLEM, one.problem)
        yield from (_labelled(label, text) for label, text in texts if text)


def _labelled(label: str, text: str) -> str:
    return f"{label}: {{{escaped(text, '{}')}}}"


def _notes(point: Point) -> str:
    notes = f" <{point.highlights}>" if point.highlights else ""
    if point.comment:
        notes += f" {{{_own_words(point.comment)}}}"
    if isinstance(point, Node) and point.expert_note:
        notes += f" {{{EXPERT_MARK} {escaped(point.expert_note, '{}')}}}"
    return notes


def _own_words(comment: str) -> str:
    """Return a comment, escaped. If it could be read as Expert's note, that name is escaped too."""
    text = escaped(comment, "{}")
    if comment.startswith(EXPERT_MARK) or split_comment(comment)[1]:
        return text.replace("Expert", r"\u0045xpert")
    return text
