"""A round as a tree of moves. A node's first child is the main line; the rest are variations."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, Protocol, Self

from gin_widget.engine.cards import Cards
from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.hand import Hand
from gin_widget.engine.match_score import Line, Standing, next_dealer
from gin_widget.engine.moves import Move
from gin_widget.engine.pictured import Pictured
from gin_widget.engine.possible_results import VOID, possible_results
from gin_widget.engine.rules import Rules
from gin_widget.engine.view import View
from gin_widget.records.notation import MARKS, MOST_NESTING, read_play, result_text
from gin_widget.records.partial_position import SEATS, KnownDeal, PartialPosition, Play


class Owner(Protocol):
    """The record that a round is in."""

    rounds: list["Round"]

    def changed(self) -> None: ...


class Point(Pictured):
    """A moment in a round: the deal, or just after a move."""

    _drawn_by = "records"

    round: "Round"

    def __init__(self) -> None:
        self.children: list[Node] = []
        self._comment, self._highlights = "", Hand()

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
        self._comment = text or ""
        self.round.changed()

    @property
    def highlights(self) -> Hand:
        """Cards to draw the eye to."""
        return self._highlights

    @highlights.setter
    def highlights(self, cards: "Cards | None") -> None:
        self._highlights = Hand(sorted(Hand(() if cards is None else cards)))
        self.round.changed()

    def play(self, move: Move | str | Play) -> "Node":
        """The node for this move from here. If another move follows already, it is a variation."""
        board, play = self.board.play(read_play(move))
        for child in self.children:
            if child.played == play:
                return child
        if self.children and self.nesting >= MOST_NESTING:
            raise GinError(f"Variations nest at most {MOST_NESTING} deep.")
        node = self.attach(play, self.board.public.turn or 0)
        node._board = board
        self.round.changed()
        return node

    def attach(self, play: Play, seat: int) -> "Node":
        """Add a play that has been checked. Its board is worked out again if it is asked for."""
        self.children.append(Node(self, play, seat))
        return self.children[-1]

    def remembered(self) -> Callable[[], None]:
        """A function that puts this point, and which moves follow it, back as they are now."""
        state = vars(self) | {"children": tuple(self.children)}
        return lambda: vars(self).update(state, children=list(state["children"]))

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
        self._board: PartialPosition | None = None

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
        self._mark = mark or None
        self.round.changed()

    @property
    def variations(self) -> "list[Node]":
        """The other moves in this one's place."""
        return [node for node in self.parent.children if node is not self]

    def add_variation(self, move: Move | str) -> "Node":
        return self.parent.play(move)

    def reveal(self, cards: Cards) -> None:
        """After the last move of a round known from one seat: what the other was left holding."""
        hand = Hand(sorted(Hand(cards)))
        self._board = self.board.revealing(hand)
        self.revealed = hand
        self.round.changed()

    def restore_reveal(self, hand: Hand | None) -> None:
        """As in another record of the same moves, where it was checked."""
        if hand != self.revealed:
            self.revealed, self._board = hand, None
            self.round.changed()

    def promote(self) -> None:
        """Make the line through this move the main line."""
        for node in self.path:
            node.parent.children = [node, *node.variations]
        self.round.changed()

    def delete(self) -> None:
        """Remove this move and all that follows it."""
        self.parent.children = self.variations
        self.round.changed()

    def __repr__(self) -> str:
        return f"<Node: {SEATS[self.seat]} {self.move}{self.mark or ''}>"


class Told(NamedTuple):
    """A result that the moves do not give. It counts for as long as they allow it."""

    line: Line
    trusted_after: int | None = None  # moves; here it counts even if they do not allow it


class Round(Point):
    """A deal, and the tree of moves from it."""

    def __init__(self, deal: KnownDeal, rules: Rules, standing: Standing) -> None:
        super().__init__()
        if standing.finisher(rules) is not None:
            raise GinError(f"The match to {rules.target} is over, so no round follows.")
        self.round = self
        self.deal = deal
        self.standing = standing
        self.told: Told | None = None
        self.owner: Owner | None = None
        self._board = PartialPosition.dealt(deal, rules, standing)

    @property
    def board(self) -> PartialPosition:
        return self._board

    @property
    def mainline(self) -> list[Node]:
        return self.continuation

    @property
    def end(self) -> "Node | Self":
        return self.mainline[-1] if self.children else self

    def changed(self) -> None:
        if self.owner:
            self.owner.changed()

    @property
    def result(self) -> Line | None:
        """The winner, points and kind of the main line; None while it is unfinished."""
        if (worked_out := self.worked_out) or self.told is None:
            return worked_out
        line, trusted_after = self.told
        return line if trusted_after == len(self.mainline) or not self.why_not(line) else None

    @property
    def worked_out(self) -> Line | None:
        view = self.end.board.any_view
        if view.outcome:
            return Line(view.outcome.winner, view.outcome.points, view.outcome.kind)
        return VOID if view.public.void_reason else None

    def why_not(self, line: Line) -> str | None:
        """Why the round cannot have had this result; None if it can."""
        board = self.end.board
        public = board.public
        if worked_out := self.worked_out:
            possible, cause = (
                {worked_out},
                f"The moves give another result: {result_text(worked_out)}",
            )
        elif public.shown is None or public.knocker is None:
            possible, cause = (
                possible_results(public, None),
                "That result cannot be under these rules",
            )
        else:
            defender = board.views[1 - public.knocker]
            possible = possible_results(public, defender.hand if defender else None)
            against = f" against {defender.hand.deadwood}" if defender else ""
            showed = f"{SEATS[public.knocker]} showed {public.shown.deadwood} deadwood{against}"
            cause = f"{showed}, so that result cannot be"
        if any(line in (one, one._replace(kind=None)) for one in possible):
            return None
        alike = [
            one.points for one in possible if (one.winner, one.kind) == (line.winner, line.kind)
        ]
        span = f": it would score {min(alike)} to {max(alike)}" if len(alike) > 1 else ""
        return f"{cause}{span}."

    def enter_result(self, line: Line) -> None:
        """A result that can be worked out is only checked."""
        if reason := self.why_not(line):
            raise GinError(reason)
        if not self.worked_out:
            self.told = Told(line)
            self.changed()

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


def sequel(previous: Round | None) -> tuple[Standing, int | None] | None:
    """The standing and the dealer that follow a round; None if it is unfinished."""
    if previous is None:
        return Standing(), None
    if (result := previous.result) is None:
        return None
    dealer = next_dealer(previous.deal.dealer, result.winner)
    return previous.standing.after(result.winner, result.points), dealer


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
