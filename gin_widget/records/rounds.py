"""The two kinds of hand that a record holds: a round with its cards, and a score pad's line."""

from collections.abc import Sequence
from dataclasses import replace

from gin_widget.engine.cards.card import Cards
from gin_widget.engine.errors import GinError, seat_number
from gin_widget.engine.play.moves import PASS
from gin_widget.engine.play.view import View
from gin_widget.engine.scoring.scoreboard import Line, Scoreboard
from gin_widget.explain.wording.sentences import counted
from gin_widget.records.carried_notes import drop_experts_work, follow_highlights
from gin_widget.records.corrections import Remedy, corrected_deal, known_deal, replayed
from gin_widget.records.notation import result_text
from gin_widget.records.partial_position import KnownDeal, PartialPosition, Play
from gin_widget.records.results import Told, why_not, why_not_under, worked_out
from gin_widget.records.running_score import remove_round, set_rounds
from gin_widget.records.tree import Node, SheetEntry


class Round(SheetEntry):
    """One hand in a record: its deal, and the moves that were played from it.

    Its `comment` and `highlights` are on the deal, and `play` adds a first move.
    """

    def __init__(self, deal: KnownDeal, scoreboard: Scoreboard) -> None:
        super().__init__(scoreboard)
        self.deal = deal
        self._board = PartialPosition.dealt(deal, scoreboard, self._names)

    @property
    def board(self) -> PartialPosition:
        """Internal: the cards as they were dealt, as far as the record knows them."""
        self._board = self._board or PartialPosition.dealt(self.deal, self.scoreboard, self._names)
        return self._board

    @property
    def dealer(self) -> int:
        """The seat that dealt this hand."""
        return self.deal.dealer

    def change_dealer(self, dealer: int) -> None:
        """Internal: change who dealt a hand that has no moves, within an edit."""
        if self.deal.upcard:  # in an eleven-card deal, the cards say who dealt
            self.change("deal", replace(self.deal, dealer=dealer))

    @property
    def result(self) -> Line | None:
        """How the hand ended, as a `Line`, or None while its main line is unfinished."""
        if (given := self.worked_out) or self.told is None:
            return given
        line, trusted_after = self.told
        return line if trusted_after == len(self.mainline) or not self.why_not(line) else None

    @property
    def worked_out(self) -> Line | None:
        """Internal: the result that the moves give, if they give one."""
        return worked_out(self.end.board)

    def why_not(self, line: Line) -> str | None:
        """Internal: return why the hand cannot have had this result, or None if it can."""
        return why_not(self.end.board, line)

    def _correct(
        self,
        hands: Sequence["Cards | None"],
        upcard: "Cards | None",
        dealer: int | None,
        remedy: Remedy,
    ) -> None:
        self.deal_again(corrected_deal(self.deal, hands, upcard, dealer, self._names()), remedy)

    def deal_again(self, deal: KnownDeal, remedy: Remedy) -> None:
        """Internal: replay the moves from this deal, to check that they are still legal."""
        with self.editing("the correction of the deal"):
            if deal != self.deal:
                drop_experts_work(self)
                follow_highlights(self, self.deal.cards, deal.cards)
            self.change("deal", deal)
            self.change("children", replayed(self.children, self.board, remedy, 1))

    def shift_the_first_offer(self) -> None:
        """Internal: add or drop the opening pass, so that the moves fit a new dealer."""
        if not (self.children and self.deal.upcard):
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
        """Remove this hand from its record. The scores of the later hands are updated."""
        remove_round(self)

    def __repr__(self) -> str:
        state = result_text(self.result, self._names()) if self.result else "unfinished"
        moves = counted(len(self.mainline), "move")
        return f"<Round dealt by {self._names()[self.dealer]}, {moves}: {state}>"


class PadLine(SheetEntry):
    """One hand from a score pad. It has a result and can have a comment, but no cards or moves.

    It has the same members as a `Round`, so that a loop over `record.rounds` can treat both alike.
    Its lists of moves are empty, and `play` and `insert` raise a `GinError`.
    """

    def __init__(self, dealer: int, line: Line, scoreboard: Scoreboard) -> None:
        super().__init__(scoreboard)
        self._dealer, self.told = dealer, Told(line)

    @property
    def board(self) -> PartialPosition:
        """Internal: raises an error, since this hand has no cards."""
        raise GinError("This hand has only its result, and none of its cards.")

    @property
    def views(self) -> tuple[View | None, View | None]:
        """A pair of None, since neither player's cards are known."""
        return None, None

    @property
    def dealer(self) -> int:
        """The seat that dealt this hand."""
        return self._dealer

    def change_dealer(self, dealer: int) -> None:
        """Internal: change who dealt, within an edit."""
        self.change("_dealer", dealer)

    @property
    def result(self) -> Line:
        """How the hand ended, as a `Line` with its winner, points and kind."""
        assert self.told is not None
        return self.told.line

    def why_not(self, line: Line) -> str | None:
        """Internal: return why the hand cannot have had this result, or None if it can."""
        return why_not_under(self.rules, line)

    def enter_result(self, line: Line | None) -> None:
        """Change the hand's result to this `Line`."""
        if line is None:
            raise GinError("This hand has only its result. Change that, or delete the hand.")
        super().enter_result(line)

    def _correct(
        self,
        hands: Sequence["Cards | None"],
        upcard: "Cards | None",
        dealer: int | None,
        remedy: Remedy,
    ) -> None:
        with self.editing("the correction of the deal"):
            self.change_dealer(self.dealer if dealer is None else seat_number(dealer, "dealer"))
            if self.owner is None or not any([*hands, upcard]):
                return
            round_ = Round(
                known_deal(self.rules, self.dealer, hands, upcard, self._names()), self.scoreboard
            )
            round_.comment, round_.highlights = self.comment, self.highlights
            round_.enter_result(self.result)
            set_rounds(self.owner, [round_ if one is self else one for one in self.owner.rounds])

    def delete(self) -> None:
        """Remove this hand from its record. The scores of the later hands are updated."""
        remove_round(self)

    def __repr__(self) -> str:
        names = self._names()
        result = result_text(self.result, names)
        return f"<Hand dealt by {names[self.dealer]}, with no cards: {result}>"
