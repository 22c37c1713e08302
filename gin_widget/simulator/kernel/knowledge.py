"""What one seat knows, as a row of ints, and how the players' moves add to it."""

from gin_widget.engine.cards.hand import HAND_SIZE
from gin_widget.engine.cards.melds import ALL_CARDS
from gin_widget.engine.play.round_state import WALL
from gin_widget.simulator.kernel.arrays import Ints
from gin_widget.simulator.kernel.bits import count

SIZE = 36
(
    # The match. A bonus includes what its extra boxes are worth.
    OPPONENT, GIN_BONUS, UNDERCUT_BONUS, BIG_GIN_ON, FIFTIETH_CARD_ON, FOR_TOTALS,
    MY_NEED, THEIR_NEED, THEIR_WINS, THEIR_SCORE,
    # The table. The pile includes its top.
    LIMIT, PHASE, STOCK, TAKES_IN_A_ROW, HAND, JUST_TAKEN, TOP, PILE,
    # What has been seen of play. From THROWN on, these are the other player's moves.
    THEY_TOOK, I_TOOK, I_THREW, THROWN, PASSED, LAST_TAKEN, TURNS_SINCE_TAKE,
    LAST_THROWN, SECOND_THROWN, THIRD_THROWN, LAST_PASSED, SECOND_PASSED, THIRD_PASSED,
    # The order of their play. A card's age is how many discards they have made since they passed,
    # took or threw it, and each of the last four has the cards whose age has that binary digit.
    THROWN_AFTER_TAKE, AGE_1, AGE_2, AGE_4, AGE_8,
) = range(SIZE)  # fmt: skip

# The fiftieth card counts as a second offer, since nobody is offered it after a pass.
FIRST_OFFER, SECOND_OFFER, FORCED_DRAW, DRAWING, DISCARDING = range(5)

OPPONENTS = ("expert", "easy", "standard", "greedy")
EXPERT, EASY, STANDARD, GREEDY = range(len(OPPONENTS))


def unseen_cards(known: Ints) -> int:
    return ALL_CARDS & ~int(known[HAND] | known[PILE] | known[THEY_TOOK])


def hidden_count(known: Ints) -> int:
    """How many of the other player's cards have not been seen."""
    return HAND_SIZE - count(int(known[THEY_TOOK]))


def is_at_last_card(known: Ints) -> bool:
    """Whether the fiftieth card is about to be thrown, is on offer, or has been taken."""
    return int(known[FIFTIETH_CARD_ON]) != 0 and int(known[STOCK]) <= WALL


def _renew(known: Ints, card: int) -> None:
    for digit in range(AGE_1, SIZE):
        known[digit] &= ~card


def _grow_older(known: Ints) -> None:
    """Add one to the age of each card that they have acted on, up to 15."""
    oldest = int(known[AGE_1] & known[AGE_2] & known[AGE_4] & known[AGE_8])
    carry = int(known[THEY_TOOK] | known[THROWN] | known[PASSED]) & ~oldest
    for digit in range(AGE_1, SIZE):
        before = int(known[digit])
        known[digit], carry = before ^ carry, before & carry


def see_pass(known: Ints, card: int) -> None:
    """Note that the other player passed this card, or drew from the stock instead."""
    known[PASSED] |= card
    known[THIRD_PASSED], known[SECOND_PASSED] = known[SECOND_PASSED], known[LAST_PASSED]
    known[LAST_PASSED] = card
    _renew(known, card)


def see_take(known: Ints, card: int) -> None:
    known[THEY_TOOK] |= card
    known[LAST_TAKEN], known[TURNS_SINCE_TAKE] = card, 0
    _renew(known, card)


def see_throw(known: Ints, card: int) -> None:
    known[THEY_TOOK] &= ~card
    known[THROWN] |= card
    known[THIRD_THROWN], known[SECOND_THROWN] = known[SECOND_THROWN], known[LAST_THROWN]
    known[LAST_THROWN] = card
    if known[LAST_TAKEN] and not known[TURNS_SINCE_TAKE]:
        known[THROWN_AFTER_TAKE] |= card
    known[TURNS_SINCE_TAKE] += 1
    _renew(known, card)
    _grow_older(known)
