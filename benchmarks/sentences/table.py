"""What a reader has in front of them: the cards, Expert's numbers, and what was said so far."""

from typing import Any

from benchmarks.sentences.slow_count import (
    DECK,
    Names,
    deadwood,
    layoffs,
    leaves,
    names,
    points,
    ways,
)
from gin_widget.situations.situation import situation


class Table:
    """`analysis` gives the view and Expert's estimates, which cannot be counted from the cards.

    `better` and `worse` are the candidates that the text is about. `typed` has the arguments of
    `gin.situation`, if the position was typed in: nothing else is known to have happened in it.
    """

    def __init__(
        self, analysis: Any, better: Any = None, worse: Any = None, typed: Any = None
    ) -> None:
        self.view = view = analysis.view
        self.candidates, self.judgement = analysis.candidates, analysis.judgement
        self.better, self.worse, self.typed = better or self.candidates[0], worse, typed
        self.hand, self.took = names(view.hand), names(view.opponent_known)
        can_take = any(move.kind == "take" for move in view.legal_moves)
        self.offered = names(view.public.pile[-1:] if can_take else ())
        self.dead = names(view.public.pile) - self.offered
        self.unseen = DECK - self.hand - self.took - self.dead - self.offered
        on_screen = view.hand.layouts()[0]
        self.melds, self.loose = [*map(names, on_screen.melds)], names(on_screen.unmatched)
        assert points(self.loose) == deadwood(self.hand)
        self.throwable = self.hand - {str(view.just_taken)}
        self.is_at_last_card = bool(view.rules.fiftieth_card and view.stock_size <= 2)
        # Set as the text names a move.
        self.thrown: str | None = None
        self.has_taken = False
        self.it = ""

    def tens(self) -> list[Names]:
        """The ten cards kept, or all that could be while the text has not named the discard."""
        held = self.hand | self.offered if self.has_taken else self.hand
        if len(held) == 10:
            return [held]
        return [held - {card} for card in ([self.thrown] if self.thrown else self.throwable)]

    def every_ten(self) -> list[Names]:
        if len(self.hand) == 10:
            return [self.hand]
        return [self.hand - {card} for card in self.throwable]

    def after_a_take(self) -> int:
        return min(deadwood(self.hand - {card} | self.offered) for card in self.hand)

    def least(self) -> int:
        return min(map(deadwood, self.every_ten()))

    def draws_leaving(self, most: int, tens: list[Names], among: Names | None = None) -> Names:
        """The cards that would bring one of these hands down to so much deadwood."""
        return frozenset(
            card
            for card in (self.unseen if among is None else among)
            for ten in tens
            # A card that melds with nothing, and is kept, leaves at least its own points.
            if (most or ways(card, ten) or not deadwood(ten)) and leaves(ten, card) <= most
        )

    def melders(self, card: str, among: Names, held: Names | None = None) -> Names:
        """The cards among these that make a meld with this card and any other that is held."""
        held = (self.hand if held is None else held) - {card}
        return frozenset(u for u in among if any(u in pair for pair in ways(card, held | {u})))

    def harmless_melders(self, card: str, among: Names) -> Names:
        """Those that do so and leave every melded card melded."""
        return frozenset(
            u
            for u in among
            if any(u in pair and self.spares(pair | {card}) for pair in ways(card, self.hand | {u}))
        )

    def spares(self, meld: Names) -> bool:
        return deadwood(self.hand - self.loose | meld) == 0

    def meld_of(self, card: str | None) -> Names:
        return next((meld for meld in self.melds if card in meld), frozenset())

    def ways_for_them(self, card: str) -> list[Names]:
        return ways(card, self.unseen | self.took)

    def has_another_draw(self) -> bool:
        """If they draw too. The hand ends when a turn leaves two cards in the stock."""
        is_drawing_now = len(self.hand) == 10 and not (self.has_taken or self.is_at_last_card)
        return bool(is_drawing_now or self.view.stock_size - 1 > 2)

    def can_void(self) -> bool:
        """Whether a plain discard or a pass would end the hand at the end of the stock."""
        return bool(
            self.view.stock_size <= 2 and not (self.is_at_last_card and len(self.hand) > 10)
        )

    def refused(self, how: str) -> Names:
        """The cards that they are known to have thrown, or passed up."""
        if self.typed is not None:
            said = self.typed.get("opponent_discarded" if how == "threw" else "opponent_passed")
            return names(said or ())
        found, top = set(), None
        for seat, kind, card, *_ in self.view.history[self.view.invented.moves :]:
            if seat != self.view.seat and how == "threw" and kind == "discard":
                found.add(card)
            elif seat != self.view.seat and how != "threw" and kind in ("pass", "draw"):
                found.add(card if kind == "pass" else top)
            top = card if kind == "discard" else None
        return names(found)

    def is_the_stock(self, assumed: str | None, size: str) -> bool:
        is_guess = self.typed is not None and self.typed.get("stock_size") is None
        return int(size) == self.view.stock_size and bool(assumed) == is_guess

    def their_melds(self) -> list[Names]:
        return [*map(names, self.view.public.open_melds)]

    def least_after_layoffs(self, first: Names = frozenset()) -> int:
        plans = layoffs(self.their_melds(), self.hand)
        return min(deadwood(self.hand - laid) for laid in plans if first <= laid)

    # Expert's estimates.

    def chance(self, candidate: Any, *endings: str) -> float:
        return float(sum(candidate.parts[ending].chance for ending in endings))

    def risk(self, card: str) -> float:
        mine = {str(one): one for one in self.view.hand}[card]
        return float(self.judgement.melds_for_them(mine)) if self.ways_for_them(card) else 0.0

    def knock_and_wait(self) -> tuple[Any, Any]:
        """The two moves that the text is about, or else the best of each kind."""
        ranked = [one for one in (self.better, self.worse, *self.candidates) if one]
        knocks = [one for one in ranked if one.ending_move.kind in ("knock", "big gin")]
        return knocks[0], next(one for one in ranked if one not in knocks)

    def at_level_score(self) -> Any:
        return self.judgement.of(situation(self.view, score=(0, 0))).candidates()
