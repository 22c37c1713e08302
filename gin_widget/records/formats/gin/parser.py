"""Builds rounds from a file's statements, putting each move through the engine."""

import re
import warnings
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any

from gin_widget.engine.cards.card import Card, read_cards
from gin_widget.engine.cards.hand import HAND_SIZE, Hand
from gin_widget.engine.errors import GinError
from gin_widget.engine.play.one_seat import wrong_size
from gin_widget.engine.play.round_state import FULL_STOCK, dealt_size
from gin_widget.engine.rules import Rules, check_first_upcard
from gin_widget.engine.scoring.scoreboard import Line, Scoreboard, starting_at
from gin_widget.records.exchanges import BRIEFING, LABELLED, PROBLEM, PROMPT, READ, REPLY, Exchange
from gin_widget.records.formats.gin.lexer import FIELD, MOVE, ROUND
from gin_widget.records.notation import (
    MARKS,
    UNKNOWN,
    read_known_cards,
    read_play,
    read_result,
    read_scoreboard,
    read_seat,
)
from gin_widget.records.partial_position import SEATS, KnownDeal, PartialPosition
from gin_widget.records.results import Told
from gin_widget.records.rounds import PadLine, Round
from gin_widget.records.rules_text import read_rules
from gin_widget.records.running_score import sequel
from gin_widget.records.tree import Node, Point, SheetEntry

_FIELDS = ("Dealer", "Upcard", "Stock", "Score", "Result", "Reveal", "Rules")
_HAND = re.compile(r"(south|north)\b ?:? ?(.*)", re.I)


@dataclass
class _Header:
    """A round whose deal is still being read."""

    dealer: int | None = None
    upcard: Card | None = None
    hands: list[Hand] = field(default_factory=lambda: [Hand(), Hand()])
    sizes: dict[int, int] = field(default_factory=dict)  # by seat, with any ??
    stock: list[Card | None] = field(default_factory=list)
    scoreboard: Scoreboard | None = None
    comments: list[str] = field(default_factory=list)
    highlights: set[Card] = field(default_factory=set)
    given: set[str] = field(default_factory=set)
    last_given: str = ""


@dataclass
class _Line:
    """Where a line of play has got to. The nodes keep no boards, so a big file stays small."""

    point: Point
    before: PartialPosition | None = None  # these two are None until the line has a move
    after: PartialPosition | None = None

    @property
    def board(self) -> PartialPosition:
        return self.after or self.point.board


class Parser:
    """Builds rounds from statements.

    With `trusts_results`, a stated result that is impossible is kept, with a warning. The first two
    releases saved such results, and their files must open.
    """

    def __init__(self, rules: Rules, trusts_results: bool) -> None:
        self.rounds: list[SheetEntry] = []
        self._rules, self._trusts_results = rules, trusts_results
        self._header: _Header | None = None
        self._lines: list[_Line] = []
        self._comments: dict[Point, list[str]] = {}
        self._has_result = False
        self._briefing = ""  # which each prompt of this round starts with
        self.label: str | None = None  # of the text in braces that must come next

    def statement(self, text: str) -> None:
        self._check_no_label()
        if found := re.fullmatch(LABELLED, text):
            self.label = found[1].title()
        elif ROUND.fullmatch(text):
            self.finish()
            self._header = _Header()
        elif found := MOVE.fullmatch(text):
            self._move(*found.groups())
        elif self._header and self._header.last_given == "stock" and _is_cards(text):
            self._deal_field("stock", text)  # as a mail program wraps it
        elif text in MARKS:
            self._mark(text)
        elif found := FIELD.fullmatch(text) or _HAND.fullmatch(text):
            self._field(found[1].lower(), found[2])
        elif _is_cards(text):
            raise GinError(
                "These cards are not part of any hand or move. If the line above was wrapped, "
                "join it up."
            )
        elif ":" in text and (meant := get_close_matches(text.partition(":")[0].title(), _FIELDS)):
            raise GinError(f'This line cannot be read. Did you mean "{meant[0]}:"?')
        else:
            read_play(text)
            raise GinError("This is neither a move nor part of a deal.")

    def _field(self, name: str, text: str) -> None:
        if name == "reveal":
            line = self._line()
            hand = Hand(sorted(Hand(text)))
            line.after = line.board.revealing(hand)
            self._last_move().revealed = hand
        elif name == "result":
            self._result(read_result(text))
        else:
            self._deal_field(name, text)

    def _result(self, line: Line) -> None:
        if not self._lines:
            self._start_round(self._header or _Header(), line)
        round_ = self._lines[-1].point.round
        if len(self._lines) > 1 or self._has_result:
            raise GinError("A round can have only one result, which goes after its main line.")
        self._has_result = True
        if self._trusts_results and not round_.worked_out and (doubt := round_.why_not(line)):
            warnings.warn(
                f"Round {len(self.rounds)}: {doubt} The result is kept as it was written.",
                stacklevel=1,
            )
            round_.told = Told(line, trusted_after=len(round_.mainline))
        else:
            round_.enter_result(line)

    def _deal_field(self, name: str, text: str) -> None:
        if self._lines:
            raise GinError('This is not a move. A new deal needs a line like "Round 2" above it.')
        header = self._header = self._header or _Header()
        if name in header.given and name != "stock":  # a long stock may run over several lines
            raise GinError(f"{name.title()} is given twice in this round.")
        header.given.add(name)
        header.last_given = name
        if name == "dealer":
            header.dealer = read_seat(text)
        elif name == "upcard":
            check_first_upcard(self._rules, is_given=True)
            header.upcard = Card(text)
        elif name == "rules":
            if len(header.given) > 1:
                raise GinError('"Rules:" goes first in its round.')
            self._rules = read_rules(text)
        elif name == "score":
            header.scoreboard = read_scoreboard(text, self._rules)
        elif name == "stock":
            header.stock += read_known_cards(text)
            if len(header.stock) > FULL_STOCK:
                raise GinError(f"The stock has {FULL_STOCK} cards, not {len(header.stock)}.")
        else:
            cards = read_known_cards(text)
            if self._rules.eleven_card_deal and cards != [None]:  # the dealer may be named later
                header.sizes[read_seat(name)] = len(cards)
            elif len(cards) != HAND_SIZE and cards != [None]:
                raise GinError(
                    f"A hand has ten cards, not {len(cards)}. Write ?? for a card that was never "
                    "seen."
                )
            header.hands[read_seat(name)] = Hand(filter(None, cards))
        read_cards([*header.hands, header.upcard or (), *filter(None, header.stock)])

    def _line(self) -> _Line:
        """Return the line of play that is being read. The first call ends the deal."""
        if not self._lines:
            self._start_round(self._header or _Header())
        return self._lines[-1]

    def _start_round(self, header: _Header, result: Line | None = None) -> None:
        """Begin a round. One with a `result` and no cards is a score pad's line."""
        rounds = self.rounds
        dealer = header.dealer
        scoreboard = header.scoreboard
        if scoreboard is None:
            goes_on = rounds and rounds[-1].rules == self._rules
            following = sequel(rounds[-1]) if goes_on else (starting_at(self._rules), None)
            if following is None:
                raise GinError(
                    'The round before is unfinished. Give it a "Result:", '
                    'or give this one a "Score:".'
                )
            scoreboard, due = following
            if due is not None and dealer not in (None, due):
                raise GinError(
                    f'{SEATS[due]} deals this round. A round that stands alone needs a "Score:".'
                )
            dealer = dealer if due is None else due
        if dealer is None:
            raise GinError('This round\'s deal lacks its "Dealer:" line.')
        round_: SheetEntry
        if result and header.given <= {"dealer", "score", "rules"}:
            round_ = PadLine(dealer, result, scoreboard)
        elif header.upcard is None and not self._rules.eleven_card_deal:
            raise GinError('This round\'s deal lacks its "Upcard:" line.')
        else:
            for seat, given in header.sizes.items():
                if given != (size := dealt_size(seat, dealer, eleven_card_deal=True)):
                    raise GinError(wrong_size(SEATS[seat], size, given))
            stock = (*header.stock, *[None] * (FULL_STOCK - len(header.stock)))
            hands = header.hands[0], header.hands[1]
            round_ = Round(KnownDeal(dealer, hands, header.upcard, stock), scoreboard)
        rounds.append(round_)
        round_.comment = "\n".join(header.comments)
        round_.highlights = header.highlights
        self._header, self._has_result = None, False
        self._lines = [_Line(round_)]

    def _move(self, seat: str | None, text: str, mark: str) -> None:
        line = self._line()
        turn = line.board.public.turn
        if seat and turn is not None and read_seat(seat) != turn:
            hint = " If a variation above has ended, close it with )."
            raise GinError(f"It is {SEATS[turn]}'s turn.{hint if len(self._lines) > 1 else ''}")
        if text.lower() == "draw" and mark == UNKNOWN and line.board.mover is None:
            mark = ""  # the card that an unknown hand drew, and no blunder
        board, play = line.board.play(read_play(text))
        if any(child.played == play for child in line.point.children):
            raise GinError(
                "This move is in the record already. A variation must start with a different move."
            )
        node = line.point.attach(play, turn or 0)
        node.mark = mark
        self._lines[-1] = _Line(node, line.board, board)

    def _last_move(self) -> Node:
        line = self._line()
        if line.before is None or not isinstance(line.point, Node):
            raise GinError("This belongs after a move.")
        return line.point

    def _mark(self, mark: str) -> None:
        node = self._last_move()
        if node.mark:
            raise GinError("A move can have only one mark.")
        node.mark = mark

    def _annotated(self) -> Point:
        return self._lines[0].point if len(self._lines) == 1 else self._last_move()

    def comment(self, text: str) -> None:
        if not self._lines:
            self._header = self._header or _Header()
            self._header.comments.append(text)
            return
        point = self._annotated()
        self._comments.setdefault(point, [point.comment] if point.comment else []).append(text)

    def expert_note(self, text: str) -> None:
        node = self._last_move()
        node.expert_note = " ".join(filter(None, (node.expert_note, text)))

    def labelled_text(self, text: str) -> None:
        """Take one part of a text bot's exchange. It is about the move that comes next."""
        label, self.label, line = self.label, None, self._line()
        point, turn = line.point, line.board.public.turn
        if label == BRIEFING:
            self._briefing = text
        elif label == PROMPT and turn is not None:
            point.asked += (Exchange(turn, self._briefing + text),)
        elif label == PROMPT:
            raise GinError("This hand is over, so there is no move to ask for.")
        else:
            name = {REPLY: "reply", READ: "move", PROBLEM: "problem"}[str(label)]
            if not point.asked or getattr(point.asked[-1], name):
                raise GinError(f'Each "{label}:" needs a "{PROMPT}:" of its own above it.')
            part: dict[str, Any] = {name: text}
            point.asked = (*point.asked[:-1], point.asked[-1]._replace(**part))

    def _check_no_label(self) -> None:
        if self.label:
            raise GinError(f'"{self.label}:" must be followed by its text, in braces.')

    @property
    def is_after_a_move(self) -> bool:
        return bool(self._lines) and self._lines[-1].before is not None

    def highlight(self, text: str) -> None:
        if not self._lines:
            self._header = self._header or _Header()
            self._header.highlights |= set(Hand(text))
            return
        point = self._annotated()
        point.highlights = {*point.highlights, *Hand(text)}

    def open_variation(self) -> None:
        node, before = self._last_move(), self._lines[-1].before
        assert before is not None
        self._lines.append(_Line(node.parent, after=before))

    def close_variation(self) -> None:
        if len(self._lines) < 2:
            raise GinError("This ) closes no variation.")
        self._last_move()
        self._lines.pop()

    def finish(self) -> None:
        """End the round being read."""
        self._check_no_label()
        if len(self._lines) > 1:
            raise GinError("A variation above is never closed with ).")
        if self._header:
            self._line()
        if self._lines and (round_ := self.rounds[-1]).told and round_.told.line != round_.result:
            round_.enter_result(round_.told.line)  # refuses one that later moves rule out
        for point, pieces in self._comments.items():
            point.comment = "\n".join(pieces)
        self._lines, self._comments, self._briefing = [], {}, ""


def _is_cards(text: str) -> bool:
    try:
        return bool(read_known_cards(text))
    except GinError:
        return False
