"""The exercises on layoffs and scores."""

from collections.abc import Sequence

from gin_widget.coaching.exercises.question import (
    Form,
    Marking,
    Question,
    Row,
    by_suit,
    laid_out,
    read_number,
)
from gin_widget.engine.cards import spell
from gin_widget.engine.hand import Hand, Layout
from gin_widget.engine.hand_score import Outcome
from gin_widget.engine.layoffs import best_defence, layoff_plans
from gin_widget.engine.match_score import additions, score_match
from gin_widget.engine.rules import Rules
from gin_widget.explain.sentences import listed
from gin_widget.explain.steps import Figure, Layouts


class FindTheLayoffs(Question):
    kind, form = "layoff", Form("cards")
    prompt = "They knocked. Select the cards to lay off, to leave yourself the least deadwood."
    hint = (
        "A run grows as you add to it, so one card can lead to the next. Your own melds count too."
    )

    def __init__(self, shown: Layout, melds: Sequence[Hand], hand: Hand) -> None:
        self.melds, self.hand = melds, hand
        self.rows = [
            Row("Their hand", laid_out(Layout(melds, shown.unmatched))),
            Row("Your hand", by_suit(hand)),
        ]
        self.best = Hand(move.cards for move in best_defence(melds, hand))

    def understood(self, answer: str) -> Hand:
        laid = Hand(() if answer.strip().lower() in ("nothing", "none", "done") else answer)
        return self.hand - (self.hand - laid)

    def mark(self, answer: str) -> Marking:
        laid = self.understood(answer)
        plans = [sum(plan) for plan in layoff_plans(self.melds, laid.bits)]
        if laid.bits not in plans:
            stray = Hand.from_bits(laid.bits & ~max(plans, key=int.bit_count))
            return Marking(False, f"{stray} cannot go on any of their melds.")
        left = (self.hand - laid).deadwood
        if left == (self.hand - self.best).deadwood:
            return Marking(True, f"That leaves you {left} deadwood, and nothing leaves less.")
        return Marking(False, f"That leaves you {left} deadwood, and you can get lower.")

    @property
    def answer(self) -> str:
        return str(self.best)

    @property
    def solution(self) -> str:
        left = (self.hand - self.best).deadwood
        if not self.best:
            return f"No layoff gets you under {left}, so lay off nothing."
        return (
            f"Laying off {listed(self.best)} takes your deadwood "
            f"from {self.hand.deadwood} to {left}."
        )

    @property
    def figure(self) -> Figure:
        return Layouts((self.hand - self.best).layouts()[:1])


def outcome_in_words(outcome: Outcome) -> str:
    if outcome.knocker is None:
        return outcome.explanation
    laid = spell(card for move in outcome.layoffs for card in move.cards)
    left = outcome.deadwood[1 - outcome.knocker]
    defence = (
        f"The defender lays off {laid}, and is left with {left}."
        if laid
        else f"The defender has {left} deadwood."
    )
    verdict = {
        "knock": "The knocker scores the difference",
        "undercut": "That is an undercut, so the defender scores",
    }.get(outcome.kind, "Nothing may be laid off on gin, and the knocker scores")
    return f"{defence} {verdict}: {outcome.explanation}."


class _Counted(Question):
    kind, form = "score", Form("number")
    slips: dict[int, str]  # wrong answers that people reach, and how

    def understood(self, answer: str) -> int:
        return read_number(answer)

    def mark(self, answer: str) -> Marking:
        given = self.understood(answer)
        if str(given) == self.answer:
            return Marking(True, self.solution)
        way = "less" if given > int(self.answer) else "more"
        return Marking(False, self.slips.get(given, f"It is {way} than {given}. {self.hint}"))


class ScoreTheHand(_Counted):
    prompt = "How many points does the winner of this hand score?"
    hint = "Take off the defender's melds and any layoffs, compare the deadwood, and add any bonus."

    def __init__(self, outcome: Outcome, knocker: int, rules: Rules) -> None:
        self.outcome = outcome
        shown = outcome.layouts[knocker]
        defender = outcome.hands[1 - knocker]
        self.rows = [
            Row("The knocker", laid_out(shown)),
            Row("The defender", laid_out(defender.layouts()[0], counted=False)),
        ]
        self.facts = [
            f"Bonuses: gin {rules.gin_bonus}, Big Gin {rules.big_gin_bonus}, "
            f"undercut {rules.undercut_bonus}."
        ]
        if outcome.layoffs:
            self.facts.append("The defender has yet to lay off.")
        self.slips = {
            defender.deadwood - shown.deadwood: "That leaves out the defender's layoffs.",
            outcome.points - outcome.bonus: "That leaves out a bonus.",
        }

    @property
    def answer(self) -> str:
        return str(self.outcome.points)

    @property
    def solution(self) -> str:
        return outcome_in_words(self.outcome)


class ScoreTheMatch(_Counted):
    kind = "match"
    prompt = "The match is over. What is your final total?"

    def __init__(self, hands: Sequence[Sequence[int | None]], rules: Rules) -> None:
        self.result = score_match(hands, rules)
        self.facts = [
            f"Hand {number}: "
            f"{'void' if winner is None else ('you scored', 'they scored')[winner] + f' {points}'}."
            for number, (winner, points) in enumerate(hands, start=1)
        ] + [f"The target is {rules.target}, and the line bonus is {rules.line_bonus}."]
        self.hint = (
            f"Each hand won adds {rules.line_bonus}, "
            f"and whoever reached the target adds {rules.game_bonus}. "
            "A shutout doubles their hand points."
        )
        self.parts = {
            name.lower(): amounts[0] for name, amounts in additions(self.result) if amounts[0]
        }
        self.slips = {
            self.result.totals[0] - amount: f"That leaves out the {name}."
            for name, amount in self.parts.items()
        }

    @property
    def answer(self) -> str:
        return str(self.result.totals[0])

    @property
    def solution(self) -> str:
        parts = " + ".join(f"{amount} {name}" for name, amount in self.parts.items())
        return f"Your total is {f'{parts} = ' if parts else ''}{self.answer}."
