"""What one seat may know of a round.

A view is never made by hiding parts of a position. It starts from the seat's own cards and the
upcard, and `after` adds each event that the seat saw. So a hidden card has no way in.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Literal, NamedTuple

from gin_widget.engine.cards.card import Card, bits_of, spell
from gin_widget.engine.cards.hand import Hand, Layout
from gin_widget.engine.cards.melds import ALL_CARDS
from gin_widget.engine.errors import GinError
from gin_widget.engine.pictured import Pictured
from gin_widget.engine.play.legality import LegalMoves
from gin_widget.engine.play.moves import Event, Move
from gin_widget.engine.play.round_state import Phase, RoundState, advance, opening
from gin_widget.engine.rules import Rules
from gin_widget.engine.scoring.hand_score import Outcome, score_knock, void_outcome
from gin_widget.engine.scoring.scoreboard import Scoreboard, line_of
from gin_widget.engine.text.view_codes import Story, code_of


class Invented(NamedTuple):
    """The moves and cards that `gin.deal_from` made up, to give a position a past.

    Attributes:
        moves: How many of the round's first moves were made up.
        cards: The cards that were added to the discard pile to fit those moves.
    """

    moves: int = 0
    cards: Hand = Hand()


NOTHING_INVENTED = Invented()


@dataclass(frozen=True, slots=True, repr=False)
class View(Pictured):
    """What one player knows of a round. It holds no hidden card, and is all that a bot is given.

    Get one from `position.view(seat)`, or type one in with `gin.situation`. Pairs are indexed by
    seat.

    Attributes:
        seat: The seat whose view this is, 0 or 1.
        hand: The cards that this seat holds.
        public: The part of the round that both players see. The properties below give what you need
            of it.
        scoreboard_at_deal: The score of each game before this round.
        history: The events of this round as the seat saw them, oldest first.
        opponent_known: The cards that the other seat is known to hold, such as those that it took
            from the pile.
        outcome: How the round ended, or None until it is over and both hands are shown.
        invented: The moves of `history` and the cards of the pile that `gin.deal_from` made up.

    >>> view = gin.deal(upcard="7h", dealer=1, seed=1).view(0)
    >>> view.upcard, view.legal_moves, len(view.unseen)
    (Card('7h'), (<Move take>, <Move pass>), 41)
    """

    seat: int
    hand: Hand
    public: RoundState
    scoreboard_at_deal: Scoreboard
    history: tuple[Event, ...] = ()
    opponent_known: Hand = Hand()  # noqa: RUF009 (a hand is immutable)
    outcome: Outcome | None = None
    invented: Invented = field(default=NOTHING_INVENTED, compare=False)

    @property
    def rules(self) -> Rules:
        """The rules of the match."""
        return self.public.rules

    @property
    def dealer(self) -> int:
        """The seat that dealt this round."""
        return self.public.dealer

    @property
    def turn(self) -> int | None:
        """The seat to move, or None once the round is over."""
        return self.public.turn

    @property
    def phase(self) -> Phase:
        """What the player to move must do: "offer" (take or pass), "draw", "discard" or "layoff".
        It is "over" once the round has ended.
        """
        return self.public.phase

    @property
    def knock_limit(self) -> int:
        """The most deadwood with which a player may knock in this round."""
        return self.public.knock_limit

    @property
    def stock_size(self) -> int:
        """The number of cards left in the stock."""
        return self.public.stock_size

    @property
    def doubled(self) -> bool:
        """Whether this round scores double, as it does for a spade upcard under `spades_double`."""
        return self.public.doubled

    @property
    def scoreboard(self) -> Scoreboard:
        """The score of each game, including this round's points once it is over."""
        before = self.scoreboard_at_deal
        return before.after(line_of(self.outcome)) if self.outcome else before

    @property
    def score(self) -> tuple[int, int]:
        """Each seat's points toward the target.

        In Hollywood this is the score of the first game that is still open, or of the third once
        all are finished.
        """
        return self.scoreboard.score

    @property
    def scores(self) -> tuple[tuple[int, int], ...]:
        """The score of each game, as a pair by seat: three in Hollywood, and otherwise one."""
        return tuple(game.score for game in self.scoreboard.games)

    @property
    def hands_won(self) -> tuple[int, int]:
        """How many hands each seat has won. In Hollywood they are counted in the game in play."""
        return self.scoreboard.hands_won

    @property
    def upcard(self) -> Card | None:
        """The top card of the discard pile, or None if the pile is empty."""
        return self.public.pile[-1] if self.public.pile else None

    @property
    def discards(self) -> tuple[Card, ...]:
        """The cards of the discard pile that lie under the upcard, oldest first."""
        return self.public.pile[:-1]

    @property
    def just_taken(self) -> Card | None:
        """The card taken from the pile this turn, which may not be thrown back; or else None."""
        return self.public.just_taken

    @property
    def shown(self) -> Layout | None:
        """The knocker's layout as it was put down, or None before a knock."""
        return self.public.shown

    @property
    def layoffs(self) -> tuple[Move, ...]:
        """The layoffs made so far, as one move for each card."""
        return self.public.layoffs

    @property
    def opponent_size(self) -> int:
        """The number of cards that the other seat holds."""
        return self.public.hand_size(1 - self.seat)

    @property
    def unseen(self) -> Hand:
        """The cards that this seat has not seen, and so could be in the stock or the other hand."""
        laid_off = (card for move in self.layoffs for card in move.cards)
        seen = self.hand.bits | self.opponent_known.bits | bits_of((*self.public.pile, *laid_off))
        return Hand.from_bits(ALL_CARDS ^ seen)

    @property
    def usual_chance(self) -> float:
        """The chance that the other seat holds a given unseen card, if all are equally likely."""
        return (self.opponent_size - len(self.opponent_known)) / len(self.unseen)

    @property
    def dead(self) -> tuple[Card, ...]:
        """The cards in the pile that nobody can take any more."""
        on_offer = self.phase in ("offer", "draw") and not self.public.both_passed
        return self.discards if on_offer else self.public.pile

    @property
    def refused(self) -> dict[Card, Literal["threw", "passed"]]:
        """The cards that the other seat did not want, oldest first, each with "threw" or "passed".

        A draw from the stock counts as passing the upcard. Invented moves are left out.
        """
        found: dict[Card, Literal["threw", "passed"]] = {}
        events = zip((None, *self.history), self.history, strict=False)
        for before, event in islice(events, self.invented.moves, None):
            if event.seat == self.seat:
                continue
            if event.kind in ("discard", "pass") and event.card:
                found[event.card] = "threw" if event.kind == "discard" else "passed"
            elif event.kind == "draw" and before and before.kind == "discard" and before.card:
                found[before.card] = "passed"
        return found

    @property
    def legal_moves(self) -> LegalMoves:
        """The moves that this seat may make. There are none unless it is this seat's turn."""
        return LegalMoves.of(self.public, self.hand) if self.turn == self.seat else LegalMoves()

    @property
    def assumed(self) -> tuple[str, ...]:
        """Phrases that say what was assumed to make this view. A round that was dealt has none."""
        moves, cards = self.invented
        first = "the first move was" if moves == 1 else f"the first {moves} moves were"
        put = f", and they put {spell(sorted(cards))} in the pile" if cards else ""
        return (f"{first} invented{put}",) if moves else ()

    @property
    def code(self) -> str:
        """This view as one word to paste into a message. `gin.situation` reads it back."""
        return code_of(story_of(self))

    def __repr__(self) -> str:
        return f"<View of seat {self.seat}, holding {self.hand}: {summary(self.public)}>"


def story_of(view: View) -> Story:
    """Return the deal and the events that led to a view."""
    dealt, shown = dealt_view(view), view.opponent_known if view.outcome else None
    return Story(view.seat, dealt.hand, dealt.public, dealt.scoreboard, view.history, shown)


def dealt_view(view: View) -> View:
    """Return the view as it was before the first move."""
    hand, upcard = view.hand.bits, view.public.first_upcard
    if upcard is None and not view.rules.eleven_card_deal:
        raise GinError(
            "This view did not come from a real deal, so the cards that were dealt are not known."
        )
    for event in reversed(view.history):
        if event.seat == view.seat and event.card and event.kind != "pass":
            hand ^= event.card.bit
    public = opening(view.rules, view.dealer, upcard)
    return View(view.seat, Hand.from_bits(hand), public, view.scoreboard_at_deal)


def summary(public: RoundState) -> str:
    """The state of play in a few words, all of them public."""
    if public.turn is None:
        return "round over"
    task = {"offer": "take or pass", "layoff": "lay off"}.get(public.phase, public.phase)
    upcard = public.pile[-1] if public.pile else "none"
    return f"seat {public.turn} to {task}, upcard {upcard}, {public.stock_size} in the stock"


def as_seen_by(seat: int | None, event: Event) -> Event:
    """Return the event as this seat sees it, which is without the card of another's draw."""
    return Event(event.seat, "draw") if event.kind == "draw" and event.seat != seat else event


def after(view: View, event: Event) -> View:
    """The view once its seat has seen one more legal event."""
    hand, known = view.hand, view.opponent_known
    if event.seat == view.seat:
        hand = _held_after(hand, event)
    else:
        known = event.shown.hand if event.shown else _held_after(known, event)
    public = advance(view.public, event)
    history, scoreboard = (*view.history, event), view.scoreboard_at_deal
    return View(view.seat, hand, public, scoreboard, history, known, None, view.invented)


def _held_after(held: Hand, event: Event) -> Hand:
    if event.card is None or event.kind == "pass":
        return held
    gained = event.kind in ("take", "draw")
    return Hand.from_bits(held.bits | event.card.bit if gained else held.bits & ~event.card.bit)


def revealed(view: View, opponent: Hand) -> View:
    """The view of a finished round once the other hand is open, and so can be scored."""
    public = view.public
    hands = (view.hand, opponent) if view.seat == 0 else (opponent, view.hand)
    if public.knocker is None or public.shown is None:
        outcome = void_outcome(hands, public.void_reason or "")
    else:
        kept = hands[1 - public.knocker]
        outcome = score_knock(
            public.rules, public.doubled, public.knocker, public.shown, kept, public.layoffs
        )
    return replace(view, opponent_known=opponent, outcome=outcome)


def views_after(views: Sequence[View], events: Iterable[Event]) -> list[View]:
    """Return the views of one seat or both after some legal events.

    If the round ends and both hands are known, it is scored.
    """
    views = list(views)
    for event in events:
        views = [after(view, as_seen_by(view.seat, event)) for view in views]
    if views[0].phase != "over":
        return views
    hands = {1 - view.seat: view.opponent_known for view in views}
    hands |= {view.seat: view.hand for view in views}
    if len(hands[1 - views[0].seat]) < views[0].opponent_size:
        return views
    return [revealed(view, hands[1 - view.seat]) for view in views]
