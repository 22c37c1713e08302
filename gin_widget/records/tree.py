"""A round as a tree of moves. A node's first child is the main line; the rest are variations."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from typing import Any, Protocol, Self

from gin_widget.engine.cards.card import Cards
from gin_widget.engine.cards.hand import Hand
from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.pictured import Pictured
from gin_widget.engine.play.moves import Move
from gin_widget.engine.play.view import View
from gin_widget.engine.scoring.scoreboard import Line, Scoreboard
from gin_widget.records.aided_moves import tags_after_insertion
from gin_widget.records.carried_notes import (
    absorb,
    drop_experts_note,
    drop_experts_work,
    follow_highlights,
)
from gin_widget.records.corrections import (
    IllegalLaterError,
    Remedy,
    cards_named,
    replayed,
)
from gin_widget.records.exchanges import Exchange
from gin_widget.records.history import History
from gin_widget.records.invented import INVENTED, cards_named_in
from gin_widget.records.notation import MARKS, MOST_NESTING, read_play
from gin_widget.records.partial_position import SEATS, PartialPosition, Play
from gin_widget.records.reader_name import in_a_sentence
from gin_widget.records.results import Told
from gin_widget.records.tags import Tags

_BEHIND_THE_BOARDS = ("deal", "scoreboard", "played", "revealed", "parent")


class Owner(Protocol):
    """The record that a round is in."""

    rounds: list["SheetEntry"]

    @property
    def history(self) -> History: ...
    @property
    def names(self) -> tuple[str, str]: ...
    @property
    def tags(self) -> Tags: ...


class Point(Pictured):
    """A moment in a round that can carry notes: the deal, or just after a move."""

    _drawn_by = "records"

    round: "SheetEntry"

    def __init__(self) -> None:
        self.children: list[Node] = []
        self._comment, self._highlights = "", Hand()
        self._board: PartialPosition | None = None
        self.asked: tuple[Exchange, ...] = ()  # a text bot, for the move that follows

    @property
    def board(self) -> PartialPosition:
        """Internal: the cards at this moment, as far as the record knows them."""
        raise NotImplementedError

    @property
    def views(self) -> tuple[View | None, View | None]:
        """Each seat's view at this moment, or None where its cards are not known."""
        return self.board.views

    @property
    def comment(self) -> str:
        """Your own words on this move or deal. Assign text to change them."""
        return self._comment

    @comment.setter
    def comment(self, text: str | None) -> None:
        if not isinstance(text, str | None):
            raise GinError(f"A comment is text, not {quoted(text)}.")
        self._edit(f"the comment on {self._called}", "_comment", text or "")

    @property
    def highlights(self) -> Hand:
        """The cards that are highlighted here. Assign any cards, or their text, to change them."""
        return self._highlights

    @highlights.setter
    def highlights(self, cards: "Cards | None") -> None:
        hand = Hand(sorted(Hand(() if cards is None else cards)))
        self._edit(f"the highlights on {self._called}", "_highlights", hand)

    def play(self, move: Move | str | Play) -> "Node":
        """Add a move after this point, and return its node.

        If another move follows already, the new one becomes a variation. If the same move follows
        already, its node is returned.

        Args:
            move: A move or its text. If the record does not know the stock, name the card that a
                known hand draws, as in "draw 7h".
        """
        board, play = self.board.play(read_play(move))
        for child in self.children:
            if child.played == play:
                return child
        if self.children and self.nesting >= MOST_NESTING:
            raise GinError(f"Variations can be nested at most {MOST_NESTING} deep.")
        node = Node(self, play, self.board.public.turn or 0)
        node._board = board
        self._edit(node._called, "children", [*self.children, node])
        return node

    def insert(self, *moves: Move | str | Play, drop_illegal: bool = False) -> "Node":
        """Insert turns that were left out after this point, and return the last new node.

        The moves that followed this point now follow the new ones, and keep your notes.

        Args:
            *moves: The missing moves, which make a whole turn for each player.
            drop_illegal: What to do if a later move would become illegal. By default nothing is
                inserted, and the error names that move. With True, that move and all later ones are
                deleted.

        >>> record = gin.loads("Dealer: North\\nSouth: 789h 2cds Kc Qd 4s 5c\\nUpcard: 3c\\ntake")
        >>> throw = record.mainline[0].play("discard Kc")
        >>> _ = throw.play("draw").play("discard Js")
        >>> throw.insert("draw", "discard 9c", "draw 6s", "discard 6s"), len(record.mainline)
        (<Node: South discard 6s>, 8)
        """
        if not moves:
            raise GinError('Name the moves to insert, as in insert("draw 6s", "discard 6s").')
        nodes = self.sketch(map(read_play, moves))
        first, last = nodes[0], nodes[-1]
        with self.editing(f"the insertion of {len(nodes)} move{'' if len(nodes) == 1 else 's'}"):
            drop_experts_work(self)
            later, turn = self.children, last.board.public.turn
            if later and turn == 1 - later[0].seat:
                if not drop_illegal:
                    name = in_a_sentence(self._names()[turn])
                    raise IllegalLaterError(
                        f"The next move, {later[0]._called}, would fall to the wrong player. "
                        f"Insert a whole turn for {name} too."
                    )
                later = []
            self.change("children", [first])
            last.change("children", later)
            for node in later:
                node.change("parent", last)
            remedy, number = Remedy(drop_illegal), len(last.path) + 1
            last.change("children", replayed(later, last.board, remedy, number))
            if (owner := self.round.owner) and not self.nesting:
                place = owner.rounds.index(self.round) + 1, len(first.path)
                owner.tags.become(tags_after_insertion(owner.tags, place, len(nodes)))
        return last

    def sketch(self, plays: Iterable[Play]) -> "list[Node]":
        """Internal: return legal moves as a line from this point, not yet part of the record."""
        nodes = list[Node]()
        for given in plays:
            point = nodes[-1] if nodes else self
            play, seat = point.board.play(given)[1], point.board.public.turn or 0
            nodes.append(point.attach(play, seat) if nodes else Node(self, play, seat))
        return nodes

    def attach(self, play: Play, seat: int) -> "Node":
        """Internal: add a play that has been checked, and return its node."""
        self.children.append(Node(self, play, seat))
        return self.children[-1]

    def editing(self, what: str) -> AbstractContextManager[object]:
        """Internal: group changes into one edit, unless the round is still being read."""
        if self.round.owner is None:
            return nullcontext()
        if not self.is_in_record:
            raise GinError(
                f"{self!r} is no longer in its record, so it cannot be changed. "
                "record.undo() brings back what was deleted."
            )
        return self.round.owner.history.edit(what, self)

    @property
    def is_in_record(self) -> bool:
        """Whether this move or hand is still in its record, and has not been deleted or undone."""
        owner = self.round.owner
        is_linked = all(node in node.parent.children for node in self.path)
        return is_linked and owner is not None and self.round in owner.rounds

    def change(self, name: str, value: object) -> None:
        """Internal: set an attribute within an edit, so that Undo can reverse it."""

        def put(value: object) -> None:
            comments = (self._comment, str(value)) if name == "_comment" else ()
            setattr(self, name, value)
            if name in _BEHIND_THE_BOARDS or any(one.startswith(INVENTED) for one in comments):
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

    def _names(self) -> tuple[str, str]:
        return self.round.owner.names if self.round.owner else SEATS

    @property
    def _called(self) -> str:
        return "the deal"

    def __reduce__(self) -> tuple[Any, ...]:
        # By way of its record, so that a copy of both has the one inside the other.
        owner = self.round.owner
        if owner is None or self.round not in owner.rounds:
            raise GinError("This round is no longer in its record, so it cannot be copied.")
        moves = [(node.played, node.seat) for node in self.path]
        return _point_of, (owner, owner.rounds.index(self.round), moves)

    @property
    def path(self) -> "list[Node]":
        """The moves that lead from the deal to this point, each as a `Node`."""
        nodes, point = [], self
        while isinstance(point, Node):
            nodes.append(point)
            point = point.parent
        return nodes[::-1]

    @property
    def nesting(self) -> int:
        """How deep in variations this is: 0 on the main line, 1 in a variation of it, and so on."""
        return sum(node not in node.parent.children[:1] for node in self.path)

    @property
    def continuation(self) -> "list[Node]":
        """The moves that follow this point, without their variations."""
        nodes, point = [], self
        while point.children:
            nodes.append(point := point.children[0])
        return nodes

    def walk(self) -> "Iterator[Node]":
        """Yield every move after this point, including those of variations."""
        waiting = list(self.children)
        while waiting:
            yield (node := waiting.pop())
            waiting += node.children


class Node(Point):
    """One move in a record, with its notes and its variations.

    Get one from `record.mainline`. Changing a node changes its record, and `record.undo()` takes
    the change back.

    Attributes:
        seat: The seat that made the move, 0 or 1.
        parent: The move before this one, or its round if this is the first move.
        round: The round that the move is in.

    >>> node = gin.Record(gin.deal(dealer=1, seed=7).play("pass")).mainline[0]
    >>> node.comment, node.mark = "Too cautious?", "?!"
    >>> node.add_variation("take")
    <Node: South take>
    """

    def __init__(self, parent: Point, played: Play, seat: int) -> None:
        super().__init__()
        self.parent = parent
        self.round = parent.round
        self.played = played
        self.seat = seat
        self.revealed: Hand | None = None  # the unknown hand, if it was shown after this move
        self._mark: str | None = None
        self._expert_note = ""

    @property
    def move(self) -> Move:
        """The move that was made."""
        return self.played.move

    @property
    def view(self) -> View | None:
        """What the player saw just before this move, or None if the record lacks their cards."""
        return self.parent.board.mover

    @property
    def board(self) -> PartialPosition:
        """Internal: the cards just after this move, as far as the record knows them."""
        if self._board is None:
            board = self.round.board
            for node in self.path:
                if node._board is None:
                    board = board.play(node.played)[0]
                    if node.is_invented:
                        board = board.as_invented(cards_named_in(node.comment))
                    node._board = board.revealing(node.revealed) if node.revealed else board
                board = node._board
            return board
        return self._board

    @property
    def is_invented(self) -> bool:
        """Whether the move was made up to give a position a past, as its comment then says."""
        return self.comment.startswith(INVENTED)

    @property
    def mark(self) -> str | None:
        """The move's mark, which is `!`, `?`, `!!`, `??`, `!?`, `?!` or None. You can set it."""
        return self._mark

    @mark.setter
    def mark(self, mark: str | None) -> None:
        if mark not in (*MARKS, "", None):
            raise GinError(f"A mark is one of {' '.join(MARKS)}, not {quoted(mark)}.")
        self._edit(f"the mark on {self._called}", "_mark", mark or None)

    @property
    def expert_note(self) -> str:
        """What Expert wrote on this move in `review.annotate()`. Set it to None to remove it."""
        return self._expert_note

    @expert_note.setter
    def expert_note(self, text: str | None) -> None:
        if not isinstance(text, str | None):
            raise GinError(f"A note is text, not {quoted(text)}.")
        self._edit(f"Expert's note on {self._called}", "_expert_note", text or "")

    @property
    def exchanges(self) -> tuple[Exchange, ...]:
        """If a text bot made this move, its prompts and replies. The last one gave the move."""
        asked = self.parent.asked
        return asked if asked and asked[-1].move == self.move else ()

    @property
    def variations(self) -> "list[Node]":
        """The other moves that the record has in place of this one."""
        return [node for node in self.parent.children if node is not self]

    def add_variation(self, move: Move | str) -> "Node":
        """Add a move that could have been played in place of this one, and return its node."""
        return self.parent.play(move)

    def reveal(self, cards: Cards) -> None:
        """Enter the cards that an unknown hand was left holding. Call it on the last move."""
        hand = Hand(sorted(Hand(cards)))
        self.parent.board.play(self.played)[0].revealing(hand)
        with self.editing("the hand shown at the end"):
            follow_highlights(self, self.revealed or (), hand)
            self.change("revealed", hand)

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
        """Correct this move, keeping your notes and the moves that follow.

        Expert's notes from this move on are removed, since they were about other cards. If the
        hand's result changes, the scores of the later hands are updated.

        Args:
            move: The right move, or its text.
            drop_illegal: What to do if a later move would become illegal. By default nothing is
                changed, and the error names that move. With True, that move and all later ones are
                deleted.
        """
        self.replace_moves([read_play(move)], Remedy(drop_illegal))

    def replace_moves(self, plays: Sequence[Play], remedy: Remedy) -> None:
        """Internal: correct this move and the next few together, as for a card drawn and thrown."""
        with self.editing(f"the correction of {self._called}"):
            board, point = self.parent.board, self.parent
            line = [node.played for node in (self, *self.continuation)]
            if line[: len(plays)] != [node.played for node in point.sketch(plays)]:
                drop_experts_work(self)
                drop_experts_note(self)
                for other in self.variations:
                    other.change("_expert_note", "")
            for at, given in enumerate(plays):
                seat, (board, play) = board.public.turn or 0, board.play(given)
                node = self if at == 0 else next(iter(point.children), None) or point.play(play)
                for twin in [one for one in node.variations if one.played == play]:
                    absorb(node, twin)
                    point.change("children", [one for one in point.children if one is not twin])
                follow_highlights(node, node.played.keeping or (), play.keeping or ())
                follow_highlights(node, cards_named(node.played), cards_named(play))
                node.change("played", play)
                node.change("seat", seat)
                point = node
            if node.revealed:
                replayed([node], node.parent.board, remedy._replace(swap=None), len(node.path))
            node.change("children", replayed(node.children, board, remedy, len(node.path) + 1))

    def swap(self, other: "Node", *, drop_illegal: bool = False) -> None:
        """Exchange the cards of two discards that were written down in the wrong order.

        Your comment, mark and highlights move with their card.

        Args:
            other: The node of the other discard.
            drop_illegal: What to do if a move would become illegal. By default nothing is changed,
                and the error names that move. With True, that move and all later ones are deleted.
        """
        for node in (self, other):
            if not isinstance(node, Node) or node.move.kind not in ("discard", "knock"):
                raise GinError(f"Only two discards can be swapped, and {quoted(node)} is not one.")
        first, second = sorted((self, other), key=lambda node: len(node.path))
        if first not in second.path[:-1]:
            raise GinError("To be swapped, one discard must come after the other in the same line.")
        with second.editing(f"the swap of {first.move.card} and {second.move.card}"):
            drop_experts_work(first.parent)
            before = [
                (one.move.cards, one.comment, one.mark, one.highlights) for one in (second, first)
            ]
            for node, (cards, *notes) in zip((first, second), before, strict=True):
                node.change("played", node.played._replace(move=replace(node.move, cards=cards)))
                for name, note in zip(("_comment", "_mark", "_highlights"), notes, strict=True):
                    node.change(name, note)
            start, remedy = first.parent, Remedy(drop_illegal)
            start.change("children", replayed(start.children, start.board, remedy, len(first.path)))

    @property
    def _called(self) -> str:
        return f"“{self.move}”"

    def __repr__(self) -> str:
        return f"<Node: {self._names()[self.seat]} {self.move}{self.mark or ''}>"


class SheetEntry(Point):
    """One hand of a record, with its place on the score sheet: a `Round`, or a `PadLine`.

    Attributes:
        scoreboard: The score of the match before this hand.
        rules: The rules that it was played under.
    """

    def __init__(self, scoreboard: Scoreboard) -> None:
        super().__init__()
        if scoreboard.is_over:
            raise GinError(f"The match to {scoreboard.rules.target} is over, so no round follows.")
        self.round = self
        self.scoreboard = scoreboard
        self.told: Told | None = None
        self.owner: Owner | None = None
        self.rules = scoreboard.rules
        self.follows = False  # whether its score comes from the hand before
        self.due_to_deal: int | None = None

    @property
    def dealer(self) -> int:
        """The seat that dealt this hand."""
        raise NotImplementedError

    def change_dealer(self, dealer: int) -> None:
        """Internal: change who dealt a hand that has no moves, within an edit."""
        raise NotImplementedError

    @property
    def result(self) -> Line | None:
        """The winner, points and kind of the main line, or None while it is unfinished."""
        raise NotImplementedError

    @property
    def worked_out(self) -> Line | None:
        """Internal: the result that the moves give, if they give one."""
        return None

    def why_not(self, line: Line) -> str | None:
        """Internal: return why the hand cannot have had this result, or None if it can."""
        raise NotImplementedError

    def enter_result(self, line: Line | None) -> None:
        """State the result of a hand whose moves stop short, as a `Line`. None removes it again."""
        if line and (reason := self.why_not(line)):
            raise GinError(reason)
        if not self.worked_out:
            self._edit("the result", "told", line and Told(line))

    def correct(
        self,
        *,
        south: "Cards | None" = None,
        north: "Cards | None" = None,
        upcard: "Cards | None" = None,
        dealer: int | None = None,
        drop_illegal: bool = False,
    ) -> None:
        """Correct the deal, keeping the moves and your notes. Give only what was wrong.

        If you give the cards of a score pad's line, a `Round` takes its place in the record.

        Args:
            south: The cards that were dealt to seat 0. Write `??` for a card that was never seen.
            north: The cards that were dealt to seat 1.
            upcard: The first upcard.
            dealer: The seat that dealt, 0 or 1.
            drop_illegal: What to do if a move would become illegal. By default nothing is changed,
                and the error names that move. With True, that move and all later ones are deleted.
        """
        self._correct((south, north), upcard, dealer, Remedy(drop_illegal))

    def _correct(
        self,
        hands: Sequence["Cards | None"],
        upcard: "Cards | None",
        dealer: int | None,
        remedy: Remedy,
    ) -> None:
        raise NotImplementedError

    @property
    def view(self) -> View | None:
        """What the first player to move saw, or None if the record lacks their cards."""
        return self.views[1 - self.dealer]

    @property
    def mainline(self) -> list[Node]:
        """One node for each move that was made in this hand."""
        return self.continuation

    @property
    def exchanges(self) -> list[Exchange]:
        """Every prompt that a text bot sent in this hand, with its reply."""
        moves = (node for _, node in in_reading_order(self) if isinstance(node, Node))
        return [one for point in (self, *moves) for one in point.asked]

    @property
    def end(self) -> "Node | Self":
        """The last move of the main line, or this hand itself if it has no moves."""
        return self.mainline[-1] if self.children else self

    def delete(self) -> None:
        """Remove this hand from its record. The scores of the later hands are updated."""
        raise NotImplementedError


def _point_of(owner: Owner, round_index: int, moves: Sequence[tuple[Play, int]]) -> Point:
    """A move that had been deleted is as loose in the copy as it was."""
    point: Point = owner.rounds[round_index]
    for play, seat in moves:
        found = (child for child in point.children if child.played == play)
        point = next(found, None) or Node(point, play, seat)
    return point


def in_reading_order(start: Point, depth: int = 0) -> Iterator[tuple[int, Node | str]]:
    """Each move with its depth, and a bracket before and after each variation."""
    if depth > MOST_NESTING:
        raise GinError(f"Variations can be nested at most {MOST_NESTING} deep.")
    for node in start.continuation:
        yield depth, node
        for variation in node.variations:
            yield from ((depth, "("), (depth + 1, variation))
            yield from in_reading_order(variation, depth + 1)
            yield depth, ")"
