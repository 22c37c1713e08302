"""How a round ends, and what it scores."""

from dataclasses import dataclass
from typing import Literal

from gin_widget.engine.cards.card import Cards, cards_in, spell
from gin_widget.engine.cards.hand import HAND_SIZE, Hand, Layout, as_hand
from gin_widget.engine.cards.layoffs import best_defence, card_by_card, grown
from gin_widget.engine.errors import GinError
from gin_widget.engine.pictured import Pictured
from gin_widget.engine.play.moves import Move
from gin_widget.engine.rules import Rules, as_rules, check_can_double, highest_knock_limit

OutcomeKind = Literal["knock", "undercut", "gin", "big gin", "void"]


@dataclass(frozen=True, slots=True, repr=False)
class Outcome(Pictured):
    """How a round ended, and what it scored. Pairs are indexed by seat.

    Attributes:
        kind: One of "knock", "undercut", "gin", "big gin" and "void". A void round ends with no
            score.
        winner: The seat that scored, or None for a void round.
        points: What the winner scored, including the bonus and any doubling.
        layouts: Each seat's melds and unmatched cards. The defender's leave out the cards that were
            laid off.
        knocker: The seat that knocked, or None for a void round.
        layoffs: The defender's layoffs, as one move for each card.
        bonus: The bonus for gin, Big Gin or an undercut, before any doubling.
        void_reason: A sentence that says why the round is void, or None if it is not.
        doubled: Whether the points were doubled because the first upcard was a spade.
        boxes: How many extra line bonuses the winner earned, under `gin_boxes` or `undercut_boxes`.

    >>> outcome = gin.showdown("789h 2cds JQKs 4d", "65h 456c 9cds Ad Kd")
    >>> outcome.kind, outcome.deadwood, outcome.explanation
    ('knock', (4, 11), '11 − 4 = 7')
    """

    kind: OutcomeKind
    winner: int | None
    points: int
    layouts: tuple[Layout, Layout]
    knocker: int | None = None
    layoffs: tuple[Move, ...] = ()
    bonus: int = 0
    void_reason: str | None = None
    doubled: bool = False
    boxes: int = 0

    @property
    def deadwood(self) -> tuple[int, int]:
        """Each seat's deadwood as it was counted, after the layoffs."""
        return self.layouts[0].deadwood, self.layouts[1].deadwood

    @property
    def hands(self) -> tuple[Hand, Hand]:
        """The cards that each seat held before any layoff."""
        first, second = (layout.hand for layout in self.layouts)
        laid = [move.cards for move in self.layoffs]
        return (first, second + laid) if self.knocker == 0 else (first + laid, second)

    @property
    def explanation(self) -> str:
        """The arithmetic behind the points, like "11 − 4 = 7", or why the round is void."""
        if self.winner is None:
            return self.void_reason or ""
        higher, lower = self.deadwood[1 - self.winner], self.deadwood[self.winner]
        return working(self.kind, higher, lower, self.bonus, self.doubled, self.points)

    def __repr__(self) -> str:
        scorer = "" if self.winner is None else f"seat {self.winner} scores "
        return f"<Outcome {self.kind}: {scorer}{self.explanation}>"


def working(
    kind: OutcomeKind, higher: int, lower: int, bonus: int, doubled: bool, points: int
) -> str:
    """The sum that gives a hand's points from the two counts of deadwood."""
    text = f"{higher} − {lower}" if kind in ("knock", "undercut") else f"{higher} deadwood"
    if kind != "knock":
        text += f" + {bonus} {'Big Gin' if kind == 'big gin' else kind} bonus"
    return f"({text}) × 2 = {points}" if doubled else f"{text} = {points}"


def melds_with_layoffs(outcome: Outcome, seat: int) -> tuple[Hand, ...]:
    melds = outcome.layouts[seat].melds
    return grown(melds, outcome.layoffs) if seat == outcome.knocker else melds


def bonus_for(rules: Rules, kind: OutcomeKind) -> int:
    bonuses = {
        "undercut": rules.undercut_bonus,
        "gin": rules.gin_bonus,
        "big gin": rules.big_gin_bonus,
    }
    return bonuses.get(kind, 0)


def points_for(rules: Rules, kind: OutcomeKind, margin: int, doubled: bool) -> int:
    """Return the winner's points for an ending, given the difference in deadwood."""
    return 0 if kind == "void" else (margin + bonus_for(rules, kind)) * (1 + doubled)


def boxes_for(rules: Rules, kind: OutcomeKind | None) -> int:
    if kind in ("gin", "big gin"):
        return rules.gin_boxes
    return rules.undercut_boxes if kind == "undercut" else 0


def kind_by_counts(knockers: int, defenders: int, is_big: bool) -> OutcomeKind:
    if knockers == 0:
        return "big gin" if is_big else "gin"
    return "knock" if defenders > knockers else "undercut"


def kind_of_ending(shown: Layout, defenders_deadwood: int) -> OutcomeKind:
    return kind_by_counts(shown.deadwood, defenders_deadwood, len(shown.hand) > HAND_SIZE)


def winner_of(kind: OutcomeKind, knocker: int) -> int:
    return 1 - knocker if kind == "undercut" else knocker


def score_knock(
    rules: Rules, doubled: bool, knocker: int, shown: Layout, kept: Hand, layoffs: tuple[Move, ...]
) -> Outcome:
    """Score a shown layout against what the defender kept."""
    defence = kept.layouts()[0]
    kind = kind_of_ending(shown, defence.deadwood)
    points = points_for(rules, kind, abs(defence.deadwood - shown.deadwood), doubled)
    layouts = (shown, defence) if knocker == 0 else (defence, shown)
    winner, bonus = winner_of(kind, knocker), bonus_for(rules, kind)
    boxes = boxes_for(rules, kind)
    return Outcome(kind, winner, points, layouts, knocker, layoffs, bonus, None, doubled, boxes)


def void_outcome(hands: tuple[Hand, Hand], reason: str) -> Outcome:
    layouts = hands[0].layouts()[0], hands[1].layouts()[0]
    return Outcome("void", None, 0, layouts, void_reason=reason)


def knock_needs(limit: int) -> str:
    return f"a knock needs {limit} or less" if limit else "with a limit of 0, only gin will do"


def showdown(
    knocker: "Layout | Cards", defender: Cards, rules: Rules | None = None, *, doubled: bool = False
) -> Outcome:
    """Score a knock from the two hands, with the best layoffs for the defender.

    In the outcome, the knocker has seat 0 and the defender seat 1.

    Args:
        knocker: The knocker's ten cards, which are shown in their best layout, or a `Layout` of
            your choice. Eleven cards that all meld are Big Gin.
        defender: The other player's ten cards.
        rules: The rules, if they are not the default `gin.Rules()`.
        doubled: Whether the first upcard was a spade, under rules with `spades_double`.

    >>> outcome = showdown("789h 2cds JQKs 4d", "65h 456c 9cds Ad Kd")
    >>> outcome, outcome.layoffs
    (<Outcome knock: seat 0 scores 11 − 4 = 7>, (<Move layoff 6h on 7h>, <Move layoff 5h on 7h>))
    """
    rules = as_rules(rules)
    shown = knocker if isinstance(knocker, Layout) else as_hand(knocker).layouts()[0]
    held = defender.hand if isinstance(defender, Layout) else as_hand(defender)
    _check_showdown(shown, held, rules)
    check_can_double(rules, doubled)
    layoffs = card_by_card(best_defence(shown.melds, held)) if shown.deadwood else ()
    return score_knock(
        rules, bool(doubled), 0, shown, held - [move.cards for move in layoffs], layoffs
    )


def _check_showdown(shown: Layout, defender: Hand, rules: Rules) -> None:
    count = len(shown.hand)
    if shared := shown.hand.bits & defender.bits:
        raise GinError(f"Both hands hold {spell(cards_in(shared))}, and the deck has one of each.")
    if len(defender) != HAND_SIZE:
        raise GinError(f"The defender must have ten cards, not {len(defender)}.")
    if count == HAND_SIZE + 1 and shown.deadwood == 0:
        if not rules.big_gin:
            raise GinError("Big Gin is switched off, so the knocker shows ten cards, not 11.")
    elif count != HAND_SIZE:
        raise GinError(f"The knocker must have ten cards, or eleven that all meld, not {count}.")
    limit = highest_knock_limit(rules)
    if shown.deadwood > limit:
        raise GinError(f"The knocker has {shown.deadwood} deadwood; {knock_needs(limit)}.")
