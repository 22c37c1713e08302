"""The exercises on melds and deadwood, whose answers the engine knows exactly."""

from gin_widget.coaching.exercises.question import (
    Form,
    Group,
    Marking,
    Question,
    Row,
    by_suit,
    read_choice,
    read_number,
    sum_of,
)
from gin_widget.engine.errors import GinError
from gin_widget.engine.hand import Hand, Layout, why_no_meld
from gin_widget.engine.melds import is_meld, is_run
from gin_widget.engine.text.moves import meld_texts
from gin_widget.explain.sentences import counted
from gin_widget.explain.steps import Figure, Layouts


def meld_verdict(cards: Hand) -> str:
    if not is_meld(cards.bits):
        return f"Not a meld: {why_no_meld(cards)}."
    return (
        f"A run: {len(cards)} in a row, in one suit."
        if is_run(cards.bits)
        else f"A set: {len(cards)} of one rank."
    )


class IsItAMeld(Question):
    kind = "meld"
    prompt = "Is this a meld?"
    form = Form("choice", ("Yes", "No"))
    hint = "A set is all one rank. A run is one suit with no gaps, and the ace is low."

    def __init__(self, cards: Hand) -> None:
        self.cards = cards
        self.rows = [Row("", [Group(list(cards))])]

    def understood(self, answer: str) -> str:
        return read_choice({"True": "Yes", "False": "No"}.get(answer, answer), self.form.buttons)

    def mark(self, answer: str) -> Marking:
        return Marking(self.understood(answer) == self.answer, self.solution)

    @property
    def answer(self) -> str:
        return "Yes" if is_meld(self.cards.bits) else "No"

    @property
    def solution(self) -> str:
        return meld_verdict(self.cards)


class _AboutLayouts(Question):
    def __init__(self, hand: Hand) -> None:
        self.hand, self.layouts = hand, hand.layouts()
        self.rows = [Row("", by_suit(hand))]
        self.hint = f"The best layout has {counted(len(self.layouts[0].melds), 'meld')}."
        if len(self.layouts) > 1:
            self.hint += " A card that could serve a set or a run serves only one, so try both."

    @property
    def solution(self) -> str:
        best = self.layouts[0]
        melds = (
            f"With {' and '.join(map(str, best.melds))} melded" if best.melds else "With no meld"
        )
        return f"{melds}, the deadwood is {sum_of(best.unmatched)}."

    @property
    def figure(self) -> Figure:
        return Layouts(self.layouts[:2])


class CountTheDeadwood(_AboutLayouts):
    kind = "deadwood"
    prompt = "What is the least deadwood of this hand?"
    form = Form("number")

    def understood(self, answer: str) -> int:
        return read_number(answer)

    def mark(self, answer: str) -> Marking:
        given = self.understood(answer)
        if given == self.hand.deadwood:
            return Marking(True, self.solution)
        if any(layout.deadwood == given for layout in self.layouts):
            return Marking(False, f"One layout does leave {given}, but another leaves less.")
        if given < self.hand.deadwood:
            return Marking(
                False,
                f"No layout gets as low as {given}. Face cards count 10, "
                "and a card serves only one meld.",
            )
        return Marking(
            False, f"It is less than {given}. Cards in melds count nothing, and an ace counts 1."
        )

    @property
    def answer(self) -> str:
        return str(self.hand.deadwood)


class FindTheLayout(_AboutLayouts):
    kind = "layout"
    prompt = "Group the cards to leave the least deadwood."
    form = Form("groups")

    def _layout(self, answer: str) -> Layout:
        melds = meld_texts(answer if answer.strip() else "nothing")
        return Layout(melds, self.hand - Layout(melds).hand)

    def understood(self, answer: str) -> Hand:
        return self._layout(answer).unmatched

    def mark(self, answer: str) -> Marking:
        try:
            layout = self._layout(answer)
        except GinError as error:
            return Marking(False, str(error))
        if layout.deadwood == self.hand.deadwood:
            return Marking(
                True, f"That leaves {sum_of(layout.unmatched)}, and no layout leaves less."
            )
        return Marking(
            False,
            f"That leaves {sum_of(layout.unmatched)}, and there is a layout that leaves less.",
        )

    @property
    def answer(self) -> str:
        return ", ".join(map(str, self.layouts[0].melds))
