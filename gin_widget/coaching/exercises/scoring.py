"""The exercises on layoffs and scores."""

from collections.abc import Sequence

from gin_widget.coaching.exercises.question import (
    Form,
    Marking,
    Question,
    Remark,
    Row,
    by_suit,
    laid_out,
    read_number,
)
from gin_widget.coaching.exercises.score_slips import hand_method, hand_slips, match_slips
from gin_widget.engine.cards.card import Card, spell
from gin_widget.engine.cards.hand import Hand, Layout
from gin_widget.engine.cards.layoffs import best_defence, layoff_plans
from gin_widget.engine.rules import Rules
from gin_widget.engine.scoring.hand_score import Outcome
from gin_widget.engine.scoring.match_score import additions, read_hand, score_match
from gin_widget.explain.facts.fact import Fact, Kind, Role, marked
from gin_widget.explain.facts.layoff import layable, layoff_facts
from gin_widget.explain.principles import principle_named
from gin_widget.explain.steps.step import Figure, Layouts
from gin_widget.explain.wording.sentences import how_many, listed


class FindTheLayoffs(Question):
    kind, form = "layoff", Form("cards")
    prompt = "They knocked. Which cards do you lay off, to leave yourself the least deadwood?"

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

    def spelled(self, answer: str) -> str:
        return spell(sorted(self.understood(answer))) or "nothing"

    def mark(self, answer: str) -> Marking:
        laid = self.understood(answer)
        plans = [sum(plan) for plan in layoff_plans(self.melds, laid.bits)]
        if laid.bits not in plans:
            stray = Hand.from_bits(laid.bits & ~max(plans, key=int.bit_count))
            return Marking(False, self._why_it_does_not_fit(min(stray)))
        kept = self.hand - laid
        if kept.deadwood == (self.hand - self.best).deadwood:
            return Marking(
                True,
                self._explained(
                    kept, f"That leaves you {kept.deadwood} deadwood, and nothing leaves less."
                ),
            )
        opening = f"That leaves you {kept.deadwood} deadwood, and you can get lower."
        needed = [card for card in laid if (kept + card).deadwood < kept.deadwood]
        facts = [
            Fact(
                Kind.MELD,
                f"without {card}, {spell(sorted(meld - card))} is no longer a meld",
                marked(Role.PARTNER, meld),
            )
            for card in needed[:1]
            for meld in (kept + card).layouts()[0].melds
            if card in meld and len(meld) == 3
        ]
        return Marking(False, Remark(opening, facts, marked(Role.RIVAL, laid)))

    def _why_it_does_not_fit(self, card: Card) -> Remark:
        meld = layable(self.melds, self.hand).get(card)
        text = f"{card} cannot go on any of their melds."
        if meld:
            text = (
                f"{card} does not touch their {spell(sorted(meld))}. "
                "A run grows one card at a time, so it fits only once the gap is filled."
            )
        return Remark(text, moves=marked(Role.RIVAL, [card]) + marked(Role.PARTNER, meld or ()))

    def _explained(self, kept: Hand, opening: str = "") -> Remark:
        return Remark(opening, layoff_facts(self.melds, self.hand, kept))

    @property
    def clue(self) -> Remark:
        fitting = len(layable(self.melds, self.hand))
        text = f"Of your cards, {how_many(fitting)} could go on their melds"
        text += ", counting any that fit only after another." if fitting > 1 else "."
        return Remark(f"{text} Your own melds count too.")

    @property
    def answer(self) -> str:
        return str(self.best) or "nothing"

    @property
    def explanation(self) -> Remark:
        deed = f"Lay off {listed(self.best or ['nothing'])}."
        remark = self._explained(self.hand - self.best, deed)
        return remark._replace(principle=principle_named("Lay off to leave the least"))

    @property
    def figure(self) -> Figure:
        return Layouts((self.hand - self.best).layouts()[:1], "What you are left with")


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
    }.get(outcome.kind, "That is gin, so the knocker scores all of it")
    return f"{defence} {verdict}: {outcome.explanation}."


class _Counted(Question):
    kind, form = "score", Form("number")
    method: str
    slips: dict[int, str]  # wrong answers that people reach, and the step that went wrong

    def understood(self, answer: str) -> int:
        return read_number(answer)

    def mark(self, answer: str) -> Marking:
        given = self.understood(answer)
        if str(given) == self.answer:
            return Marking(True, self.explanation)
        way = "high" if given > int(self.answer) else "low"
        return Marking(False, Remark(self.slips.get(given, f"{given} is too {way}. {self.method}")))


def _bonuses_in_words(rules: Rules) -> str:
    return (
        f"The bonuses are {rules.gin_bonus} for gin, {rules.big_gin_bonus} for Big Gin "
        f"and {rules.undercut_bonus} for an undercut."
    )


class ScoreTheHand(_Counted):
    prompt = "How many points does the winner of this hand score?"

    def __init__(self, outcome: Outcome, knocker: int, rules: Rules) -> None:
        self.outcome = outcome
        shown = outcome.layouts[knocker]
        defender = outcome.hands[1 - knocker]
        self.rows = [
            Row("The knocker", laid_out(shown)),
            Row("The defender", laid_out(defender.layouts()[0], counted=False)),
        ]
        bonuses = _bonuses_in_words(rules)
        self.facts = [] if bonuses == _bonuses_in_words(Rules()) else [bonuses]
        self.method = hand_method(outcome)
        if outcome.layoffs:
            self.facts.append("The defender has yet to lay off.")
        if outcome.doubled:
            self.facts.append("The first upcard was a spade, and spades double.")
        self.slips = hand_slips(outcome, knocker, rules)

    @property
    def _identity(self) -> object:
        return self.answer

    @property
    def clue(self) -> Remark:
        outcome = self.outcome
        laid = [card for move in outcome.layoffs for card in move.cards]
        counted = outcome.layouts[1 - (outcome.knocker or 0)].unmatched
        text = "The marked cards are the defender's deadwood"
        text += (
            f", once {how_many(len(laid))} {'is' if len(laid) == 1 else 'are'} laid off."
            if laid
            else "."
        )
        bonus = f"a bonus of {outcome.bonus}" if outcome.bonus else "no bonus"
        return Remark(
            f"{text if counted else self.method} There is {bonus}.",
            moves=marked(Role.PARTNER, counted),
        )

    @property
    def answer(self) -> str:
        return str(self.outcome.points)

    @property
    def explanation(self) -> Remark:
        laid = (card for move in self.outcome.layoffs for card in move.cards)
        return Remark(outcome_in_words(self.outcome), moves=marked(Role.CHOSEN, laid))


def _hand_in_words(number: int, hand: Sequence[int | None]) -> str:
    winner, points, boxes = read_hand(number, hand)
    if winner is None:
        return f"Hand {number}: void."
    extra = f", with {boxes} extra {'box' if boxes == 1 else 'boxes'}" if boxes else ""
    return f"Hand {number}: {('you', 'they')[winner]} scored {points}{extra}."


class ScoreTheMatch(_Counted):
    kind = "match"
    prompt = "The match is over. What is your final total?"

    def __init__(self, hands: Sequence[Sequence[int | None]], rules: Rules) -> None:
        self.result = score_match(hands, rules)
        self.facts = [
            *(_hand_in_words(number, hand) for number, hand in enumerate(hands, start=1)),
            f"The target is {rules.target}, and the line bonus is {rules.line_bonus}.",
        ]
        if rules.game_bonus != Rules().game_bonus:
            self.facts.append(f"The game bonus is {rules.game_bonus}.")
        self._hands = [list(hand) for hand in hands]
        boxes = " and each extra box" if any(len(hand) > 2 for hand in hands) else ""
        self.method = (
            f"Each hand won{boxes} adds {rules.line_bonus}, "
            f"and whoever reached the target adds {rules.game_bonus}."
        )
        if any(self.result.shutout):
            self.method += " A shutout doubles that player's hand points."
        if not rules.shutout:
            self.facts.append("There is no shutout bonus.")
        if rules.hollywood:
            self.facts.append("It is Hollywood, so add up your totals in the three games.")
            self.method = (
                "Each win enters you in one more game, and counts in every open one that you "
                f"are in. {self.method}"
            )
        self.parts = {
            name.lower(): amounts[0] for name, amounts in additions(self.result) if amounts[0]
        }
        self.slips = match_slips(self.result, [read_hand(1, hand)[0] for hand in hands], rules)

    @property
    def answer(self) -> str:
        return str(self.result.totals[0])

    @property
    def _identity(self) -> object:
        return str(self._hands), self.answer

    @property
    def clue(self) -> Remark:
        return Remark(f"Add up your {listed(self.parts)}." if self.parts else self.method)

    @property
    def explanation(self) -> Remark:
        parts = " + ".join(f"{amount} {name}" for name, amount in self.parts.items())
        return Remark(f"Your total is {f'{parts} = ' if parts else ''}{self.answer}.")
