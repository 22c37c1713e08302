"""The rules to carry away. The course teaches them, reasons name them, and habits break them.

Each rule has a test of whether it prefers one move to another. A test looks at the cards and never
at Expert's values, so that `benchmarks.principles` can check the rule against Expert's play.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from gin_widget.engine.cards.card import Card
from gin_widget.engine.cards.hand import Hand
from gin_widget.engine.cards.outs import outs_of, ways_of
from gin_widget.engine.play.view import View
from gin_widget.players.expert.candidates import Candidate, Plan

_LOW = 4  # points; a card as low as this is worth keeping for that alone
_EARLY, _LATE = 22, 16  # cards in the stock: at least so many, and at most so many
_NEAR_GIN = 3  # unseen cards that would give gin
_FEW_POINTS = 10


@dataclass(frozen=True)
class Principle:
    """A rule to carry away, from the fixed list in `gin.principles()`.

    Attributes:
        name: Its short name, which lessons, hints, reviews, habits and drills all use.
        text: The rule, in one sentence.
        lesson: The number of the lesson that teaches it.
        habit: What a player does who keeps breaking it.
    """

    name: str
    text: str
    lesson: int
    habit: str

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<Principle: {self.name}. {self.text}>"


class _Spare(NamedTuple):
    """A card that can be thrown without spoiling a meld. It is counted against all eleven."""

    points: int
    outs: int
    lost_outs: int  # which are dead, or in the other hand
    ways: int
    feeds: bool  # whether one of its ways has a card that they took


@lru_cache(maxsize=64)
def _spares(view: View) -> dict[Card, _Spare]:
    hand, theirs = view.hand, view.opponent_known
    live, lost = outs_of(hand, view.unseen), outs_of(hand, theirs + view.dead)
    found = {}
    for card in hand:
        if card != view.just_taken and (hand - card).deadwood + card.points == hand.deadwood:
            ways = ways_of(card, view.unseen + theirs)
            found[card] = _Spare(
                card.points,
                sum(card in out.joins for out in live),
                sum(card in out.joins for out in lost),
                len(ways),
                any(one in theirs for way in ways for one in way),
            )
    return found


def _spare(candidate: Candidate) -> _Spare | None:
    card = candidate.move.card
    is_plain = card and candidate.move.kind == "discard" and candidate.plan is Plan.DISCARD
    return _spares(candidate.view).get(card) if card and is_plain else None


def _melded(hand: Hand) -> int:
    return len(hand) - len(hand.layouts()[0].unmatched)


@lru_cache(maxsize=64)
def _upcard_improves(view: View) -> bool:
    """Whether a take, with the discard that leaves the least, has more cards in melds."""
    taken = view.hand + (view.upcard or ())
    kept = min((taken - card for card in view.hand), key=lambda ten: ten.deadwood)
    return _melded(kept) > _melded(view.hand)


@lru_cache(maxsize=64)
def _gin_outs(view: View) -> dict[Card, int]:
    """For each discard that would allow a knock, the number of draws that would then give gin."""
    return {
        card: sum(out.leaves == 0 for out in outs_of(view.hand - card, view.unseen))
        for card in {move.cards[0] for move in view.legal_moves if move.kind == "knock"}
    }


_Test: TypeAlias = Callable[[Candidate, Candidate], bool]


def _of_two_spares(prefers: Callable[[_Spare, _Spare], bool]) -> _Test:
    """A discard keeps such a rule only if the rule prefers no third card to it."""

    def test(keeping: Candidate, breaking: Candidate) -> bool:
        thrown, other = _spare(keeping), _spare(breaking)
        if not (thrown and other and prefers(thrown, other)):
            return False
        return not any(prefers(third, thrown) for third in _spares(keeping.view).values())

    return test


def _goes_gin(keeping: Candidate, breaking: Candidate) -> bool:
    gins = (Plan.GIN, Plan.BIG_GIN)
    return keeping.plan in gins and breaking.plan not in gins


def _takes_a_meld(keeping: Candidate, breaking: Candidate) -> bool:
    return breaking.plan is Plan.DECLINE and _upcard_improves(keeping.view)


def _leaves_the_upcard(keeping: Candidate, breaking: Candidate) -> bool:
    return breaking.move.kind == "take" and not _upcard_improves(keeping.view)


def _keeps_melds(keeping: Candidate, breaking: Candidate) -> bool:
    if not (_spare(keeping) and breaking.plan is Plan.DISCARD):
        return False
    return not _spare(breaking) and _melded(breaking.kept.hand) < _melded(keeping.kept.hand)


def _lays_off(keeping: Candidate, breaking: Candidate) -> bool:
    return keeping.plan is Plan.DEFEND and keeping.deadwood < breaking.deadwood


def _is_knock_or_wait(knock: Candidate, wait: Candidate) -> bool:
    return knock.move.kind == "knock" and knock.plan is Plan.KNOCK and wait.plan is Plan.DISCARD


def _needs_few(view: View) -> bool:
    return not view.rules.hollywood and view.rules.target - view.score[view.seat] <= _FEW_POINTS


def _knocks_to_win(keeping: Candidate, breaking: Candidate) -> bool:
    view = keeping.view
    return _is_knock_or_wait(keeping, breaking) and _needs_few(view) and view.stock_size > _LATE


def _knocks_early(keeping: Candidate, breaking: Candidate) -> bool:
    view = keeping.view
    if not (_is_knock_or_wait(keeping, breaking) and view.stock_size >= _EARLY):
        return False
    return not any(_gin_outs(view).values())


def _waits_for_gin(keeping: Candidate, breaking: Candidate) -> bool:
    view = keeping.view
    if not _is_knock_or_wait(breaking, keeping) or _needs_few(view):
        return False
    return _gin_outs(view).get(keeping.move.cards[0], 0) >= _NEAR_GIN


def _fears_the_undercut(keeping: Candidate, breaking: Candidate) -> bool:
    view = keeping.view
    if not (_is_knock_or_wait(breaking, keeping) and view.stock_size <= _LATE):
        return False
    return min((view.hand - card).deadwood for card in _gin_outs(view)) > _LOW


def _does_not_feed(thrown: _Spare, other: _Spare) -> bool:
    return other.feeds and not thrown.feeds and thrown.points > _LOW and thrown.outs <= other.outs


def _is_half_dead(card: _Spare) -> bool:
    return card.lost_outs >= max(card.outs, 1)


def _gives_up_the_dead(thrown: _Spare, other: _Spare) -> bool:
    if not _is_half_dead(thrown) or _is_half_dead(other) or thrown.points <= _LOW:
        return False
    return thrown.outs < other.outs or (thrown.outs == 0 and thrown.points > other.points)


def _keeps_outs(thrown: _Spare, other: _Spare) -> bool:
    return thrown.outs < other.outs and thrown.points > _LOW


def _sheds_high_cards(thrown: _Spare, other: _Spare) -> bool:
    return thrown.outs == 0 and thrown.points > max(other.points + 2, _LOW)


def _is_safer(thrown: _Spare, other: _Spare) -> bool:
    is_as_useless = thrown.outs <= other.outs and thrown.points + 2 >= other.points
    return is_as_useless and thrown.ways + 2 <= other.ways


# Where two rules fit, the earlier is named.
TESTS: dict[Principle, _Test] = {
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
PRINCIPLES: tuple[Principle, ...] = tuple(sorted(TESTS, key=lambda one: one.lesson))
_PLAIN_TO_SEE = ("Throw high cards first", "Keep your outs")


def principle_for(better: Candidate, worse: Candidate) -> Principle | None:
    """Return the rule that the better move keeps and the worse one breaks, if there is one."""
    return next((rule for rule, test in TESTS.items() if test(better, worse)), None)


def principle_behind(candidates: list[Candidate], rivals: Iterable[Candidate]) -> Principle | None:
    """Return the rule behind the best candidate, given the rivals that its reason speaks of.

    If no rule tells it from those, one may still show in the card that it throws.
    """
    best, *others = candidates
    if rule := next(filter(None, (principle_for(best, rival) for rival in rivals)), None):
        return rule
    plain = (rule for name in _PLAIN_TO_SEE for rule in TESTS if rule.name == name)
    return next((rule for rule in plain if any(TESTS[rule](best, one) for one in others)), None)


def principle_named(name: str) -> Principle | None:
    """Return the rule of that name, whatever its capitals, spaces and punctuation."""
    return next((rule for rule in PRINCIPLES if _letters(rule.name) == _letters(name)), None)


def _letters(name: str) -> str:
    return "".join(filter(str.isalpha, name.casefold()))


def principles() -> tuple[Principle, ...]:
    """Return the rules that the course teaches and that reasons name, in the order of the lessons.

    >>> principles()[0]
    <Principle: Take what melds. Take the upcard when it puts more of your cards into melds.>
    """
    return PRINCIPLES
