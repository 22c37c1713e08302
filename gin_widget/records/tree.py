"""A round as a tree of moves. A node's first child is the main line; the rest are variations."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from typing import Any, Protocol, Self

from gin_widget.engine.cards.card import Cards
from gin_widget.engine.cards.hand import Hand
from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.pictured import Pictured
from gin_widget.engine.play.moves import PASS, Move
from gin_widget.engine.play.view import View
from gin_widget.engine.scoring.scoreboard import Line, Scoreboard, next_dealer, starting_at
from gin_widget.records.corrections import Remedy, corrected_deal, replayed
from gin_widget.records.history import History
from gin_widget.records.notation import MARKS, MOST_NESTING, read_play, result_text
from gin_widget.records.partial_position import SEATS, KnownDeal, PartialPosition, Play
from gin_widget.records.results import Told, why_not, worked_out

_BEHIND_THE_BOARDS = ("deal", "scoreboard", "played", "revealed", "parent")


class Owner(Protocol):
    """The record that a round is in."""

    rounds: list["Round"]

    history: History

    def set_rounds(self, rounds: list["Round"]) -> None: ...


class Point(Pictured):
    """A moment in a round: the deal, or just after a move."""

    _drawn_by = "records"

    round: "Round"

    def __init__(self) -> None:
        self.children: list[Node] = []
        self._comment, self._highlights = "", Hand()
        self._board: PartialPosition | None = None

    @property
    def board(self) -> PartialPosition:
        raise NotImplementedError

    @property
    def comment(self) -> str:
        return self._comment

    @comment.setter
    def comment(self, text: str | None) -> None:
        if not isinstance(text, str | None):
            raise GinError(f"A comment is text, not {quoted(text)}.")
        self._edit(f"the comment on {self._called}", "_comment", text or "")

    @property
    def highlights(self) -> Hand:
        """Cards to draw the eye to."""
        return self._highlights

    @highlights.setter
    def highlights(self, cards: "Cards | None") -> None:
        hand = Hand(sorted(Hand(() if cards is None else cards)))
        self._edit(f"the highlights on {self._called}", "_highlights", hand)

    def play(self, move: Move | str | Play) -> "Node":
        """The node for this move from here. If another move follows already, it is a variation."""
        board, play = self.board.play(read_play(move))
        for child in self.children:
            if child.played == play:
                return child
        if self.children and self.nesting >= MOST_NESTING:
            raise GinError(f"Variations nest at most {MOST_NESTING} deep.")
        node = Node(self, play, self.board.public.turn or 0)
        node._board = board
        self._edit(node._called, "children", [*self.children, node])
        return node

    def attach(self, play: Play, seat: int) -> "Node":
        """Add a play that has been checked. Its board is worked out again if it is asked for."""
        self.children.append(Node(self, play, seat))
        return self.children[-1]

    def editing(self, what: str) -> AbstractContextManager[object]:
        """The changes inside are one edit. A round that is still being read has no history."""
        owner = self.round.owner
        return owner.history.edit(what, self) if owner else nullcontext()

    def change(self, name: str, value: object) -> None:
        """The one way in which anything here is altered, so that it can be undone."""

        def put(value: object) -> None:
            setattr(self, name, value)
            if name in _BEHIND_THE_BOARDS:
                for point in (self.round, *self.round.walk()):
                    point._board = None

        if (old := getattr(self, name)) == value:
            return
        if self.round.owner:
            self.round.owner.history.change(put, old, value)
        else:
            put(value)

    def _edit(self, what: str, name: str, value: object) -> None:
        with self.editing(what):
            self.change(name, value)

    @property
    def _called(self) -> str:
        return "the deal"

    def __reduce__(self) -> tuple[Any, ...]:
        """By way of its record, so that a copy of both has the one inside the other."""
        owner = self.round.owner
        if owner is None or self.round not in owner.rounds:
            raise GinError("This round is no longer in its record, so it cannot be copied.")
        moves = [(node.played, node.seat) for node in self.path]
        return _point_of, (owner, owner.rounds.index(self.round), moves)

    @property
    def path(self) -> "list[Node]":
        """The moves from the deal to here."""
        nodes, point = [], self
        while isinstance(point, Node):
            nodes.append(point)
            point = point.parent
        return nodes[::-1]

    @property
    def nesting(self) -> int:
        """0 on the main line, 1 in a variation of it, and so on."""
        return sum(node is not node.parent.children[0] for node in self.path)

    @property
    def continuation(self) -> "list[Node]":
        """The first choice at each move from here on."""
        nodes, point = [], self
        while point.children:
            nodes.append(point := point.children[0])
        return nodes


class Node(Point):
    """One move."""

    def __init__(self, parent: Point, played: Play, seat: int) -> None:
        super().__init__()
        self.parent = parent
        self.round = parent.round
        self.played = played
        self.seat = seat
        self.revealed: Hand | None = None  # the unknown hand, if it was shown after this move
        self._mark: str | None = None

    @property
    def move(self) -> Move:
        return self.played.move

    @property
    def view(self) -> View | None:
        """The mover's, before the move. None if the record does not know that hand."""
        return self.parent.board.mover

    @property
    def board(self) -> PartialPosition:
        if self._board is None:
            board = self.round.board
            for node in self.path:
                if node._board is None:
                    board = board.play(node.played)[0]
                    node._board = board.revealing(node.revealed) if node.revealed else board
                board = node._board
            return board
        return self._board

    @property
    def mark(self) -> str | None:
        return self._mark

    @mark.setter
    def mark(self, mark: str | None) -> None:
        if mark not in (*MARKS, "", None):
            raise GinError(f"A mark is one of {' '.join(MARKS)}, not {quoted(mark)}.")
        self._edit(f"the mark on {self._called}", "_mark", mark or None)

    @property
    def variations(self) -> "list[Node]":
        """The other moves in this one's place."""
        return [node for node in self.parent.children if node is not self]

    def add_variation(self, move: Move | str) -> "Node":
        return self.parent.play(move)

    def reveal(self, cards: Cards) -> None:
        """After the last move of a round known from one seat: what the other was left holding."""
        hand = Hand(sorted(Hand(cards)))
        self.parent.board.play(self.played)[0].revealing(hand)
        self._edit("the hand shown at the end", "revealed", hand)

    def promote(self) -> None:
        """Make the line through this move the main line."""
        with self.editing(f"the promotion of {self._called}"):
            for node in self.path:
                node.parent.change("children", [node, *node.variations])

    def delete(self) -> None:
        """Remove this move and all that follows it."""
        with self.editing(f"the deletion of {self._called}"):
            self.parent.change("children", self.variations)

    def replace(self, move: Move | str, *, drop_illegal: bool = False) -> None:
        """Correct this move. Its notes stay, and so do the moves that follow.

        If one of those would be illegal it is refused, or with `drop_illegal` cut from there on.
        """
        self.replace_moves([read_play(move)], Remedy(drop_illegal))

    def replace_moves(self, plays: Sequence[Play], remedy: Remedy) -> None:
        """This move and the next few together, as when a card was both drawn and thrown."""
        with self.editing(f"the correction of {self._called}"):
            board, point = self.parent.board, self.parent
            for at, given in enumerate(plays):
                seat, (board, play) = board.public.turn or 0, board.play(given)
                node = self if at == 0 else next(iter(point.children), None) or point.play(play)
                for twin in [one for one in node.variations if one.played == play]:
                    node.absorb(twin)
                    point.change("children", [one for one in point.children if one is not twin])
                node.change("played", play)
                node.change("seat", seat)
                point = node
            if node.revealed:
                replayed([node], node.parent.board, remedy._replace(swap=None), len(node.path))
            node.change("children", replayed(node.children, board, remedy, len(node.path) + 1))

    def absorb(self, twin: "Node") -> None:
        """Take over the notes and the moves of a variation that has become the same move."""
        self.comment = "\n".join(filter(None, dict.fromkeys([self.comment, twin.comment])))
        self.mark, self.highlights = self.mark or twin.mark, {*self.highlights, *twin.highlights}
        for child in twin.children:
            child.change("parent", self)
        self.change("children", [*self.children, *twin.children])

    @property
    def _called(self) -> str:
        return f"“{self.move}”"

    def __repr__(self) -> str:
        return f"<Node: {SEATS[self.seat]} {self.move}{self.mark or ''}>"


class Round(Point):
    """A deal, and the tree of moves from it."""

    def __init__(self, deal: KnownDeal, scoreboard: Scoreboard) -> None:
        super().__init__()
        if scoreboard.is_over:
            raise GinError(f"The match to {scoreboard.rules.target} is over, so no round follows.")
        self.round = self
        self.deal = deal
        self.scoreboard = scoreboard
        self.told: Told | None = None
        self.owner: Owner | None = None
        self.rules = scoreboard.rules
        self.follows = False  # whether its score comes from the round before
        self.due_to_deal: int | None = None
        self._board = PartialPosition.dealt(deal, scoreboard)

    @property
    def board(self) -> PartialPosition:
        self._board = self._board or PartialPosition.dealt(self.deal, self.scoreboard)
        return self._board

    @property
    def view(self) -> View | None:
        """The first mover's view of the deal. None if the record does not know that hand."""
        return self.board.mover

    @property
    def mainline(self) -> list[Node]:
        return self.continuation

    @property
    def end(self) -> "Node | Self":
        return self.mainline[-1] if self.children else self

    def correct(
        self,
        *,
        south: "Cards | None" = None,
        north: "Cards | None" = None,
        upcard: "Cards | None" = None,
        dealer: int | None = None,
        drop_illegal: bool = False,
    ) -> None:
        """Change any part of the deal, and keep the moves, as `Node.replace` does."""
        self.deal_again(
            corrected_deal(self.deal, (south, north), upcard, dealer), Remedy(drop_illegal)
        )

    def deal_again(self, deal: KnownDeal, remedy: Remedy) -> None:
        with self.editing("the correction of the deal"):
            self.change("deal", deal)
            self.change("children", replayed(self.children, self.board, remedy, 1))

    def shift_the_first_offer(self) -> None:
        """For a change of dealer: add or drop the opening pass, so each keeps their moves."""
        if not self.children:
            return
        first = self.children[0]
        if first.move == PASS:
            after = first.children
        else:
            after = [Node(self, Play(PASS), 1 - first.seat)]
            after[0].change("children", self.children)
        for node in after:
            node.change("parent", self)
            for child in node.children:
                child.change("parent", node)
        self.change("children", after)

    def delete(self) -> None:
        """Take it out of its record. The later rounds get their scores again."""
        if self.owner is None or self not in self.owner.rounds:
            raise GinError("This round is no longer in its record.")
        rounds = self.owner.rounds
        at = rounds.index(self)
        with self.editing(f"the deletion of hand {at + 1}"):
            for later in [one for one in rounds[at + 1 : at + 2] if one.follows]:
                later.change("scoreboard", self.scoreboard)
                if not later.children:
                    later.change("deal", replace(later.deal, dealer=self.deal.dealer))
                later.change("follows", self.follows)
            self.owner.set_rounds([*rounds[:at], *rounds[at + 1 :]])

    def come_after(self, previous: "Round | None") -> None:
        """Work out, as it joins a record, whether its score is taken from the round before."""
        if previous is None:
            return
        if following := start_after(previous):
            self.follows, self.due_to_deal = following[0] == self.scoreboard, following[1]
        else:  # that round is unfinished, but this one counts a win for it
            self.follows = sum(self.scoreboard.hands_won) == sum(previous.scoreboard.hands_won) + 1

    def follow(self, previous: "Round") -> None:
        """Take the score from the round before; and the dealer, unless moves say who dealt."""
        if not self.follows or (following := start_after(previous)) is None:
            return
        scoreboard, dealer = following
        if dealer not in (None, self.due_to_deal) and not self.children:
            self.change("deal", replace(self.deal, dealer=dealer or 0))
        self.change("due_to_deal", dealer)
        self.change("scoreboard", scoreboard)

    @property
    def result(self) -> Line | None:
        """The winner, points and kind of the main line; None while it is unfinished."""
        if (given := self.worked_out) or self.told is None:
            return given
        line, trusted_after = self.told
        return line if trusted_after == len(self.mainline) or not self.why_not(line) else None

    @property
    def worked_out(self) -> Line | None:
        return worked_out(self.end.board)

    def why_not(self, line: Line) -> str | None:
        """Why the round cannot have had this result; None if it can."""
        return why_not(self.end.board, line)

    def enter_result(self, line: Line | None) -> None:
        """A result that can be worked out is only checked. None takes a told one off."""
        if line is None and self.deal.upcard is None:
            raise GinError("This hand has only its result. Change that, or delete the hand.")
        if line and (reason := self.why_not(line)):
            raise GinError(reason)
        if not self.worked_out:
            self._edit("the result", "told", line and Told(line))

    def walk(self) -> Iterator[Node]:
        """Every move, those of variations too."""
        waiting = list(self.children)
        while waiting:
            yield (node := waiting.pop())
            waiting += node.children

    def __repr__(self) -> str:
        state = result_text(self.result) if self.result else "unfinished"
        return f"<Round dealt by {SEATS[self.deal.dealer]}, {len(self.mainline)} moves: {state}>"


def _point_of(owner: Owner, round_index: int, moves: Sequence[tuple[Play, int]]) -> Point:
    """A move that had been deleted is as loose in the copy as it was."""
    point: Point = owner.rounds[round_index]
    for play, seat in moves:
        found = (child for child in point.children if child.played == play)
        point = next(found, None) or Node(point, play, seat)
    return point


def sequel(previous: Round) -> tuple[Scoreboard, int | None] | None:
    """The scoreboard and the dealer that follow a round; None if it is unfinished."""
    if (result := previous.result) is None:
        return None
    dealer = next_dealer(previous.rules, previous.deal.dealer, result.winner)
    return previous.scoreboard.after(result), dealer


def start_after(previous: Round) -> tuple[Scoreboard, int | None] | None:
    """As `sequel`, but after the end of a match a new one begins."""
    following = sequel(previous)
    return (starting_at(previous.rules), None) if following and following[0].is_over else following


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
