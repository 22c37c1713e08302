"""The rules of thumb. The course teaches them, reasons name them, and a habit is breaking one.

Each rule has a test of whether it prefers one move to another. A test looks at the cards and never
at Expert's values, so that `benchmarks.principles` can check the rule against Expert's play.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from typing import TypeAlias

from gin_widget.engine.play.view import View
from gin_widget.explain.card_reading import Reading, Spare, reading_of
from gin_widget.explain.facts.fact import Fact, Kind
from gin_widget.players.expert.candidates import Candidate, Plan
from gin_widget.players.expert.trials import Aspect

_LOW = 4  # points; a card as low as this is worth keeping for that alone
_EARLY, _LATE = 22, 16  # cards in the stock: at least so many, and at most so many
_NEAR_GIN = 3  # unseen cards that would give gin
_FEW_POINTS = 10


@dataclass(frozen=True)
class Principle:
    """A rule of thumb for good play. `gin.principles()` lists them all.

    Attributes:
        name: Its short name, which lessons, hints, reviews, habits and drills all use.
        text: The rule, in one sentence.
        lesson: The number of the lesson that teaches it.
        habit: What a player does who keeps breaking it, like "knocks too early".
    """

    name: str
    text: str
    lesson: int
    habit: str

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<Principle: {self.name}. {self.text}>"


_Test: TypeAlias = Callable[[Reading, Candidate, Candidate], bool]


def _of_two_spares(prefers: Callable[[Spare, Spare], bool]) -> _Test:
    """Make a test for a rule on discards. It passes only if no third card suits the rule better."""

    def test(cards: Reading, keeping: Candidate, breaking: Candidate) -> bool:
        thrown, other = cards.thrown_by(keeping), cards.thrown_by(breaking)
        if not (thrown and other and prefers(thrown, other)):
            return False
        return not any(prefers(third, thrown) for third in cards.spares.values())

    return test


def _goes_gin(_: Reading, keeping: Candidate, breaking: Candidate) -> bool:
    gins = (Plan.GIN, Plan.BIG_GIN)
    return keeping.plan in gins and breaking.plan not in gins


def _takes_a_meld(cards: Reading, _: Candidate, breaking: Candidate) -> bool:
    return breaking.plan is Plan.DECLINE and cards.upcard_improves


def _leaves_the_upcard(cards: Reading, _: Candidate, breaking: Candidate) -> bool:
    return breaking.move.kind == "take" and not cards.upcard_improves


def _keeps_melds(cards: Reading, keeping: Candidate, breaking: Candidate) -> bool:
    if not (cards.thrown_by(keeping) and breaking.plan is Plan.DISCARD):
        return False
    return len(breaking.kept.unmatched) > len(keeping.kept.unmatched)


def _lays_off(_: Reading, keeping: Candidate, breaking: Candidate) -> bool:
    return keeping.plan is Plan.DEFEND and keeping.deadwood < breaking.deadwood


def _is_knock_or_wait(knock: Candidate, wait: Candidate) -> bool:
    return knock.move.kind == "knock" and knock.plan is Plan.KNOCK and wait.plan is Plan.DISCARD


def _needs_few(view: View) -> bool:
    return not view.rules.hollywood and view.rules.target - view.score[view.seat] <= _FEW_POINTS


def _knocks_to_win(cards: Reading, keeping: Candidate, breaking: Candidate) -> bool:
    view = cards.view
    return _is_knock_or_wait(keeping, breaking) and _needs_few(view) and view.stock_size > _LATE


def _knocks_early(cards: Reading, keeping: Candidate, breaking: Candidate) -> bool:
    is_early = cards.view.stock_size >= _EARLY
    return _is_knock_or_wait(keeping, breaking) and is_early and not any(cards.gin_outs.values())


def _waits_for_gin(cards: Reading, keeping: Candidate, breaking: Candidate) -> bool:
    if not _is_knock_or_wait(breaking, keeping) or _needs_few(cards.view):
        return False
    return cards.gin_outs.get(keeping.move.cards[0], 0) >= _NEAR_GIN


def _fears_the_undercut(cards: Reading, keeping: Candidate, breaking: Candidate) -> bool:
    is_late = cards.view.stock_size <= _LATE
    return _is_knock_or_wait(breaking, keeping) and is_late and breaking.deadwood > _LOW


def _does_not_feed(thrown: Spare, other: Spare) -> bool:
    return other.feeds and not thrown.feeds and thrown.points > _LOW


def _is_half_dead(card: Spare) -> bool:
    return card.lost_outs >= max(card.outs, 1)


def _gives_up_the_dead(thrown: Spare, other: Spare) -> bool:
    if not _is_half_dead(thrown) or _is_half_dead(other) or thrown.points <= _LOW:
        return False
    return thrown.outs < other.outs or (thrown.outs == 0 and thrown.points > other.points)


def _keeps_outs(thrown: Spare, other: Spare) -> bool:
    return thrown.outs < other.outs and thrown.points > _LOW


def _sheds_high_cards(thrown: Spare, other: Spare) -> bool:
    return thrown.outs == 0 and thrown.points > max(other.points + 2, _LOW)


def _is_safer(thrown: Spare, other: Spare) -> bool:
    is_as_useless = thrown.outs <= other.outs and thrown.points + 2 >= other.points
    return is_as_useless and thrown.ways + 2 <= other.ways


# Where two rules fit, the earlier is named.
_TESTS: dict[Principle, _Test] = {
    Principle(
        "Go gin when you can",
        "When all your cards can meld, end the hand and take the bonus.",
        3,
        "passes up gin",
    ): _goes_gin,
    Principle(
        "Take what melds",
        "Take the upcard when it puts more of your cards into melds.",
        2,
        "passes useful upcards",
    ): _takes_a_meld,
    Principle(
        "Leave what doesn't help",
        "Take the upcard only when it improves your melds.",
        2,
        "takes upcards that do too little",
    ): _leaves_the_upcard,
    Principle(
        "Keep your melds",
        "Throw a card that is in no meld before one that is in a meld.",
        2,
        "breaks up melds",
    ): _keeps_melds,
    Principle(
        "Lay off to leave the least",
        "Lay off the cards that leave you the least deadwood.",
        4,
        "misses the best layoffs",
    ): _lays_off,
    Principle(
        "Knock to win the match",
        "When a few points will win the match, knock while the stock is still high.",
        9,
        "plays on when a knock would win",
    ): _knocks_to_win,
    Principle(
        "Knock early",
        "Early in a hand, knock if no draw would give you gin.",
        7,
        "waits too long to knock",
    ): _knocks_early,
    Principle(
        "Wait when gin is near",
        "When three or more cards would give you gin, play on instead of knocking.",
        7,
        "knocks too early",
    ): _waits_for_gin,
    Principle(
        "Beware the late undercut",
        "Late in a hand, don't knock with five or more deadwood.",
        7,
        "knocks into undercuts",
    ): _fears_the_undercut,
    Principle(
        "Don't feed them",
        "Hold back a card that goes with one that they took.",
        8,
        "feeds the card that they asked for",
    ): _of_two_spares(_does_not_feed),
    Principle(
        "Give up on dead cards",
        "Let a card go when half or more of its outs are gone.",
        6,
        "holds dead combinations",
    ): _of_two_spares(_gives_up_the_dead),
    Principle(
        "Keep your outs",
        "Keep the cards that have the most outs, and throw one that has fewer.",
        6,
        "breaks up live combinations",
    ): _of_two_spares(_keeps_outs),
    Principle(
        "Throw high cards first",
        "Of the cards that have no outs, throw a high one first.",
        2,
        "holds high cards too long",
    ): _of_two_spares(_sheds_high_cards),
    Principle(
        "Throw the safer card",
        "Of two cards that you can spare, throw the one with fewer ways to meld for them.",
        8,
        "throws risky cards when safe ones would do",
    ): _of_two_spares(_is_safer),
}
PRINCIPLES: tuple[Principle, ...] = tuple(sorted(_TESTS, key=lambda one: one.lesson))
# The rule on discards that each kind of sentence in a reason speaks for.
_SPOKEN_FOR = {
    Kind.TOOK: "Don't feed them",
    Kind.DEAD: "Give up on dead cards",
    Kind.OUTS: "Keep your outs",
    Kind.GIN: "Keep your outs",
    Kind.MELD: "Keep your melds",
    Kind.COUNT: "Throw high cards first",
    Kind.WAYS: "Throw the safer card",
    Kind.REFUSED: "Throw the safer card",
}
_OF_SAFETY = {"Don't feed them", "Throw the safer card"}


def _spoken_for(fact: Fact) -> list[str]:
    """The names of the rules that a sentence on a discard speaks for, the closest first."""
    aspect = fact.trial.levelled if fact.trial else None
    if fact.is_cost or aspect is Aspect.RISK_KEPT:  # that one says to keep the safer card
        return []
    if aspect is Aspect.RISK:
        return ["Throw the safer card"]
    if fact.kind is Kind.PLAN:
        return ["Keep your outs"] * bool({"pairs", "gin outs"} & fact.data.keys())
    names = [_SPOKEN_FOR[fact.kind]] if fact.kind in _SPOKEN_FOR else []
    if fact.kind is Kind.OUTS and "gone" in fact.data:  # few outs, put down to dead cards
        names.insert(0, _SPOKEN_FOR[Kind.DEAD])
    if fact.data.get("is highest"):
        names.insert(len(names) if fact.trial else 0, "Throw high cards first")
    return names


def _is_in_so_many_words(cards: Reading, fact: Fact) -> bool:
    """Whether it says that one of two spare cards has fewer ways, which is the rule itself."""
    compared = fact.data.get("ways", ())
    return len(compared) == 2 and all(card in cards.spares for card in compared)


def speaks_for(fact: Fact, rule: Principle) -> bool:
    return rule.name in _spoken_for(fact)


def principles_between(keeping: Candidate, breaking: Candidate) -> Iterator[Principle]:
    """Yield each rule that prefers the first move to the second."""
    cards = reading_of(keeping.view)
    if keeping.view.public.is_last_offer:  # the rules on the upcard are for a hand that goes on
        return (
            rule
            for rule, test in _TESTS.items()
            if test is _goes_gin and test(cards, keeping, breaking)
        )
    return (rule for rule, test in _TESTS.items() if test(cards, keeping, breaking))


def principle_for(better: Candidate, worse: Candidate) -> Principle | None:
    """Return the rule that the better move keeps and the worse one breaks, if there is one."""
    return next(principles_between(better, worse), None)


def principle_behind(
    candidates: list[Candidate], rival: Candidate, facts: Iterable[Fact] = ()
) -> Principle | None:
    """Return the rule behind the best candidate, given the rival and the facts of its reason.

    A discard often keeps several rules, so it gets the first of them that the reason speaks for.
    """
    best, *others = candidates
    if not (best.move.kind == rival.move.kind == "discard"):
        return principle_for(best, rival)
    cards = reading_of(best.view)
    is_about_safety = False
    for fact in facts:
        names = _spoken_for(fact)
        if is_about_safety and "Throw high cards first" not in names and not fact.trial:
            continue  # what the other cards are kept for is not why this one goes
        for rule in filter(None, map(principle_named, names)):
            if _is_in_so_many_words(cards, fact) or any(
                _TESTS[rule](cards, best, other) for other in others
            ):
                return rule
        is_about_safety |= not _OF_SAFETY.isdisjoint(names)
    return None


def principle_named(name: str) -> Principle | None:
    """Return the rule of that name, whatever its capitals, spaces and punctuation."""
    return _BY_LETTERS.get(_letters(name))


def principle_meant(words: str) -> Principle | None:
    """Return the rule whose name or habit is nearly those words."""
    known = _BY_LETTERS | {_letters(rule.habit): rule for rule in PRINCIPLES}
    return next((known[one] for one in get_close_matches(_letters(words), known, 1, 0.8)), None)


def _letters(name: str) -> str:
    return "".join(filter(str.isalpha, name.casefold()))


_BY_LETTERS = {_letters(rule.name): rule for rule in PRINCIPLES}


def principles() -> tuple[Principle, ...]:
    """Return the rules of thumb that the course teaches and reasons name, in lesson order.

    >>> principles()[0]
    <Principle: Take what melds. Take the upcard when it puts more of your cards into melds.>
    """
    return PRINCIPLES
