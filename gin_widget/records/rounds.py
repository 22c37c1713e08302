"""The two kinds of hand that a record holds: a round with its cards, and a score pad's line."""

from collections.abc import Sequence
from dataclasses import replace

from gin_widget.engine.cards.card import Cards
from gin_widget.engine.errors import GinError, seat_number
from gin_widget.engine.play.moves import PASS
from gin_widget.engine.play.view import View
from gin_widget.engine.scoring.scoreboard import Line, Scoreboard
from gin_widget.explain.wording.sentences import counted
from gin_widget.records.corrections import Remedy, corrected_deal, known_deal, replayed
from gin_widget.records.notation import result_text
from gin_widget.records.partial_position import KnownDeal, PartialPosition, Play
from gin_widget.records.results import Told, why_not, why_not_under, worked_out
from gin_widget.records.tree import Node, SheetEntry, set_rounds


class Round(SheetEntry):
    """One deal in a record, and the moves that were played from it."""

    def __init__(self, deal: KnownDeal, scoreboard: Scoreboard) -> None:
        super().__init__(scoreboard)
        self.deal = deal
        self._board = PartialPosition.dealt(deal, scoreboard, self._names)

    @property
    def board(self) -> PartialPosition:
        """The cards as they were dealt, as far as the record knows them."""
        self._board = self._board or PartialPosition.dealt(self.deal, self.scoreboard, self._names)
        return self._board

    @property
    def dealer(self) -> int:
        """The seat that dealt this hand."""
        return self.deal.dealer

    def change_dealer(self, dealer: int) -> None:
        """Change who dealt a hand that has no moves, within an edit."""
        if self.deal.upcard:  # in an eleven-card deal, the cards say who dealt
            self.change("deal", replace(self.deal, dealer=dealer))

    @property
    def result(self) -> Line | None:
        """The winner, points and kind of the main line, or None while it is unfinished."""
        if (given := self.worked_out) or self.told is None:
            return given
        line, trusted_after = self.told
        return line if trusted_after == len(self.mainline) or not self.why_not(line) else None

    @property
    def worked_out(self) -> Line | None:
        """The result that the moves give, if they give one."""
        return worked_out(self.end.board)

    def why_not(self, line: Line) -> str | None:
        """Return why the hand cannot have had this result, or None if it can."""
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
        """Put the moves through the engine again, from this deal."""
        with self.editing("the correction of the deal"):
            if deal != self.deal:
                self.drop_experts_work()
                self.follow_highlights(self.deal.cards, deal.cards)
            self.change("deal", deal)
            self.change("children", replayed(self.children, self.board, remedy, 1))

    def shift_the_first_offer(self) -> None:
        """For a change of dealer: add or drop the opening pass, so each keeps their moves."""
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

    def __repr__(self) -> str:
        state = result_text(self.result, self._names()) if self.result else "unfinished"
        moves = counted(len(self.mainline), "move")
        return f"<Round dealt by {self._names()[self.dealer]}, {moves}: {state}>"


class PadLine(SheetEntry):
    """One hand from a score pad. It has a result, and neither cards nor moves."""

    def __init__(self, dealer: int, line: Line, scoreboard: Scoreboard) -> None:
        super().__init__(scoreboard)
        self._dealer, self.told = dealer, Told(line)

    @property
    def board(self) -> PartialPosition:
        """A line has no cards, so asking for them raises an error."""
        raise GinError("This hand has only its result, and none of its cards.")

    @property
    def views(self) -> tuple[View | None, View | None]:
        """Neither seat has a view of a line."""
        return None, None

    @property
    def dealer(self) -> int:
        """The seat that dealt this hand."""
        return self._dealer

    def change_dealer(self, dealer: int) -> None:
        """Change who dealt a hand that has no moves, within an edit."""
        self.change("_dealer", dealer)

    @property
    def result(self) -> Line:
        """The winner, points and kind of the hand."""
        assert self.told is not None
        return self.told.line

    def why_not(self, line: Line) -> str | None:
        """Return why the hand cannot have had this result, or None if it can."""
        return why_not_under(self.rules, line)

    def enter_result(self, line: Line | None) -> None:
        """Change the result."""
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

    def __repr__(self) -> str:
        names = self._names()
        result = result_text(self.result, names)
        return f"<Hand dealt by {names[self.dealer]}, with no cards: {result}>"
