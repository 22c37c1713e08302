"""The exercises on melds and deadwood, whose answers the engine knows exactly."""

from itertools import pairwise
from statistics import mode

from gin_widget.coaching.exercises.question import (
    Form,
    Group,
    Marking,
    Question,
    Remark,
    Row,
    by_suit,
    read_choice,
    read_number,
    sum_of,
)
from gin_widget.coaching.hand_report import dilemmas
from gin_widget.engine.cards.card import spell
from gin_widget.engine.cards.hand import Hand, Layout, why_no_meld
from gin_widget.engine.cards.melds import is_meld, is_run
from gin_widget.engine.errors import GinError
from gin_widget.engine.text.moves import meld_texts
from gin_widget.explain.facts.fact import Role, marked
from gin_widget.explain.steps.step import Figure, Layouts
from gin_widget.explain.wording.sentences import counted, either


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

    def __init__(self, cards: Hand) -> None:
        self.cards = cards
        self.rows = [Row("", [Group(list(cards))])]

    def understood(self, answer: str) -> str:
        return read_choice({"True": "Yes", "False": "No"}.get(answer, answer), self.form.buttons)

    def mark(self, answer: str) -> Marking:
        if self.understood(answer) == self.answer:
            return Marking(True, self.explanation)
        cards, suits = sorted(self.cards), {card.suit for card in self.cards}
        if is_meld(self.cards.bits):
            return Marking(
                False, Remark("Look again. Can you point to a card that does not belong?")
            )
        if len(cards) < 3:
            return Marking(False, Remark("Count the cards again."))
        if len(suits) > 1:
            # The odd ones out of whichever it is nearer to, a set or a run.
            rank, suit = mode(card.rank for card in cards), mode(card.suit for card in cards)
            odd = min(
                [card for card in cards if card.suit != suit],
                [card for card in cards if card.rank != rank],
                key=len,
            )
            return Marking(
                False,
                Remark(
                    "Look again at the suits, and then at the ranks.", moves=marked(Role.RIVAL, odd)
                ),
            )
        if (cards[0].rank, cards[-1].rank) == (1, 13):
            text = f"Look again. The ace is always low, so does {cards[0]} follow {cards[-1]}?"
            return Marking(False, Remark(text, moves=marked(Role.RIVAL, [cards[0], cards[-1]])))
        edges = next(pair for pair in pairwise(cards) if pair[1].rank > pair[0].rank + 1)
        return Marking(
            False,
            Remark(
                f"Look again. Does {edges[1]} come straight after {edges[0]}?",
                moves=marked(Role.RIVAL, edges),
            ),
        )

    @property
    def clue(self) -> Remark:
        if len({card.rank for card in self.cards}) == 1:
            return Remark("They are all of one rank. How many does a set need?")
        return Remark(
            "They are not all of one rank, so it could only be a run: one suit, "
            "no gaps, and the ace is low."
        )

    @property
    def answer(self) -> str:
        return "Yes" if is_meld(self.cards.bits) else "No"

    @property
    def explanation(self) -> Remark:
        return Remark(meld_verdict(self.cards))


class _AboutLayouts(Question):
    def __init__(self, hand: Hand) -> None:
        self.hand, self.layouts = hand, hand.layouts()
        self.rows = [Row("", by_suit(hand))]

    @property
    def clue(self) -> Remark:
        text = f"The best layout has {counted(len(self.layouts[0].melds), 'meld')}."
        torn = [one.card for one in dilemmas(self.hand)]
        if torn:
            text += f" {either(torn)} could serve a set or a run, but not both, so try each."
        return Remark(text, moves=marked(Role.RIVAL, torn))

    @property
    def explanation(self) -> Remark:
        best = self.layouts[0]
        melds = (
            f"With {' and '.join(map(str, best.melds))} melded" if best.melds else "With no meld"
        )
        return Remark(f"{melds}, the deadwood is {sum_of(best.unmatched)}.")

    @property
    def figure(self) -> Figure:
        return Layouts(
            self.layouts[:2],
            "The best layout" if len(self.layouts) == 1 else "The best layout, and the next best",
        )


class CountTheDeadwood(_AboutLayouts):
    kind = "deadwood"
    prompt = "What is the least deadwood of this hand?"
    form = Form("number")

    def understood(self, answer: str) -> int:
        return read_number(answer)

    def mark(self, answer: str) -> Marking:
        given = self.understood(answer)
        if given == self.hand.deadwood:
            return Marking(True, self.explanation)
        for layout in (layout for layout in self.layouts if layout.deadwood == given):
            text = (
                f"Leaving {layout.unmatched} unmatched does make {given}, but "
                "another layout leaves less."
            )
            return Marking(False, Remark(text, moves=marked(Role.RIVAL, layout.unmatched)))
        if given < self.hand.deadwood:
            return Marking(
                False,
                Remark(
                    f"No layout gets as low as {given}. Face cards count 10, "
                    "and a card serves only one meld."
                ),
            )
        return Marking(
            False,
            Remark(f"It is less than {given}. Cards in melds count nothing, and an ace counts 1."),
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

    def spelled(self, answer: str) -> str:
        groups = (spell(sorted(Hand(group))) for group in meld_texts(answer.strip() or "nothing"))
        return ", ".join(sorted(groups)) or "nothing"

    def mark(self, answer: str) -> Marking:
        try:
            layout = self._layout(answer)
        except GinError as error:
            return Marking(False, Remark(str(error)))
        if layout.deadwood == self.hand.deadwood:
            return Marking(
                True, Remark(f"That leaves {sum_of(layout.unmatched)}, and no layout leaves less.")
            )
        return Marking(
            False,
            Remark(
                f"That leaves {sum_of(layout.unmatched)}, and there is a layout that leaves less.",
                moves=marked(Role.RIVAL, layout.unmatched),
            ),
        )

    @property
    def answer(self) -> str:
        return ", ".join(map(str, self.layouts[0].melds)) or "nothing"
