"""The inputs and outputs of the reader, the network that guesses the other player's cards."""

from gin_widget.engine.cards.melds import ALL_CARDS, fillers
from gin_widget.engine.play.round_state import FULL_STOCK
from gin_widget.simulator.kernel import knowledge as k
from gin_widget.simulator.kernel.arrays import Floats, Ints, put, ramp
from gin_widget.simulator.kernel.bits import (
    after_throwing,
    beside,
    count,
    length,
    loose_cards,
    place,
    points,
    ranks_of,
    same_rank,
)

# In the order in which they are written. Takes, throws and passes are the other player's.
PLAY_NAMES = (
    *("stock", "early", "cards taken", "took lately", "last take's points"),
    *("last throw's points", "second last throw's points", "third last throw's points"),
    *("lowest throw", "low throws", "cards thrown", "share of unseen cards held"),
    *("cards unaccounted for", "low knock limit", "small wins", "hands won"),
    *("against easy", "against standard", "against greedy", "turns not seen", "high knock limit"),
)
_NEIGHBOURS = (
    *("taken", "thrown", "lately thrown", "passed", "lately passed", "last thrown"),
    *("taken by me", "possible"),
)
CARD_NAMES = (
    *PLAY_NAMES,
    *(f"{cards}, {how}" for cards in _NEIGHBOURS for how in ("same rank", "next", "next but one")),
    *(f"run {at}, {how}" for at in ("below", "around", "above") for how in ("possible", "taken")),
    *("in a meld of their takes", "extends a meld of their takes", "points", "low", "face"),
    *("is possible", "is taken", "is thrown", "is passed", "is lately refused"),
    *("runs through it", "partners in a set", "melds with two takes", "three from a take"),
    *("next ranks refused", "next ranks taken", "above the last throw", "near my throws"),
)
PLAY_FEATURES, CARD_FEATURES = len(PLAY_NAMES), len(CARD_NAMES)

# The chances that the other player holds a card; holds it unmatched; and, if they got it, could
# meld it, could knock, could go gin.
ANSWERS = 5
HELD, LOOSE, MELDS, KNOCKS, GINS = range(ANSWERS)
_SUREST = 1e-3  # the reader's chance for an unseen card stays this far from 0 and from 1
_MOST_STRETCHES = 12


def describe_play(known: Ints, features: Floats) -> int:
    """Write the features that say how far the round has gone, and how the opponent has played."""
    stock, took, thrown = int(known[k.STOCK]), int(known[k.THEY_TOOK]), int(known[k.THROWN])
    ranks, unseen = ranks_of(thrown), count(k.unseen_cards(known))
    since_take = int(known[k.TURNS_SINCE_TAKE]) if took else 9
    their_wins, opponent = int(known[k.THEIR_WINS]), int(known[k.OPPONENT])
    # Small wins are the mark of a player who knocks early.
    small_wins = 25 * their_wins - int(known[k.THEIR_SCORE]) if their_wins else 0
    values = (
        stock / 15 - 1,
        ramp(stock, 23, 31),
        count(took) / 2,
        ramp(since_take, 5, 1),
        points(int(known[k.LAST_TAKEN])) / 10,
        points(int(known[k.LAST_THROWN])) / 10,
        points(int(known[k.SECOND_THROWN])) / 10,
        points(int(known[k.THIRD_THROWN])) / 10,
        min(length(ranks & -ranks), 10) / 10,
        (10 * count(thrown) - points(thrown)) / 30,
        count(thrown) / 8,
        2 * k.hidden_count(known) / unseen,
        ramp(unseen - k.hidden_count(known) - stock, 0, 10),  # cards lost from a typed position
        ramp(int(known[k.LIMIT]), 10, 0),
        2 * ramp(small_wins, -50, 50) - 1,
        ramp(their_wins, 0, 4),
        1.0 * (opponent == k.EASY),
        1.0 * (opponent == k.STANDARD),
        1.0 * (opponent == k.GREEDY),
        ramp(FULL_STOCK - stock - 2 * count(thrown), 3, 20),  # in a typed position
        ramp(int(known[k.LIMIT]), 10, 30),
    )
    return put(features, 0, values)


def _around(cards: int, card: int) -> tuple[float, float, float]:
    in_rank, near, far = same_rank(card) ^ card, beside(card, 1), beside(card, 2)
    return count(cards & in_rank) / 2, count(cards & near) / 1, count(cards & far) / 1


def _melds_through(card: int, possible: int) -> tuple[int, int]:
    """The lowest cards of the three-card runs, and the partners in sets, that a card could have."""
    cards = possible | card
    starts = cards & cards >> 1 & cards >> 2 & (card | card >> 1 | card >> 2)
    partners = same_rank(card) & possible & ~card
    return starts, partners if count(partners) > 1 else 0


def _share_of_takes(card: int, took: int, possible: int) -> tuple[float, float]:
    """Of the melds that would explain their takes, return how many hold or could take the card."""
    holding, extended = 0.0, 0.0
    took &= ~card
    while took:
        taken = took & -took
        took ^= taken
        starts, partners = _melds_through(taken, possible)
        melds = max(count(starts) + count(partners), 1)
        with_card = count(starts & (card | card >> 1 | card >> 2))
        holding += (with_card + (count(partners) * 0.7 if partners & card else 0.0)) / melds
        next_to_card = count(starts & (card << 1 | card >> 3))
        extended += (next_to_card + (count(partners) if same_rank(card) & taken else 0)) / melds
    return holding, extended


def _run_partners(
    first: int, second: int, possible: int, took: int, refused: int
) -> tuple[float, float]:
    """Whether they could hold these two, and whether play suggests that they do."""
    pair = (first | second) & possible
    if count(pair) < 2:
        return 0.0, 0.0
    return 1.0 - 0.7 * (fillers(pair) & refused != 0), count(pair & took) / 1


def describe_card(known: Ints, card: int, features: Floats) -> None:
    """Fill in the features that follow those of `describe_play`."""
    took, thrown, passed = int(known[k.THEY_TOOK]), int(known[k.THROWN]), int(known[k.PASSED])
    possible = ALL_CARDS & ~int(known[k.HAND] | known[k.PILE])
    lately_thrown = int(known[k.LAST_THROWN] | known[k.SECOND_THROWN] | known[k.THIRD_THROWN])
    lately_passed = int(known[k.LAST_PASSED] | known[k.SECOND_PASSED] | known[k.THIRD_PASSED])
    refused, rank = thrown | passed, length(ranks_of(card))
    at = PLAY_FEATURES
    for cards in (took, thrown, lately_thrown, passed, lately_passed, int(known[k.LAST_THROWN])):
        at = put(features, at, _around(cards, card))
    at = put(features, at, _around(int(known[k.I_TOOK]), card))
    at = put(features, at, _around(possible, card))
    at = put(features, at, _run_partners(card >> 2, card >> 1, possible, took, refused))
    at = put(features, at, _run_partners(card >> 1, card << 1, possible, took, refused))
    at = put(features, at, _run_partners(card << 1, card << 2, possible, took, refused))
    at = put(features, at, _share_of_takes(card, took, possible))
    starts, partners = _melds_through(card, possible)
    values = (
        min(rank, 10) / 5 - 1,
        ramp(rank, 4, 1),
        ramp(rank, 10, 13),
        count(card & possible) / 1,
        count(card & took) / 1,
        count(card & thrown) / 1,
        count(card & passed) / 1,
        count(card & (lately_thrown | lately_passed)) / 1,
        count(starts) / 2,
        count(partners) / 2,
        count(card & fillers(took)) / 1,
        count(beside(card, 3) & took) / 1,
        count(same_rank(beside(card, 1)) & refused) / 3,
        count(same_rank(beside(card, 1)) & took) / 1,
        ramp(min(rank, 10) - points(int(known[k.LAST_THROWN])), 0, 3),
        count((same_rank(card) | beside(card, 1)) & int(known[k.I_THREW])) / 2,
    )
    put(features, at, values)


def readable_cards(known: Ints) -> int:
    """Return the cards that the reader is asked about: all but those buried in the pile."""
    return ALL_CARDS & ~int(known[k.PILE]) | int(known[k.TOP])


def _cards_to_read(known: Ints, news: int) -> int:
    """Return all the readable cards, or only those near `news`, if that one card is new."""
    near = same_rank(news) | beside(news, 1) | beside(news, 2)
    return readable_cards(known) & (near if news else ALL_CARDS)


def list_cards_to_read(seats: Ints, news: Ints, cards: Ints) -> None:
    for seat in range(len(seats)):
        cards[seat] = _cards_to_read(seats[seat], int(news[seat]))


def describe_cards(seats: Ints, news: Ints, features: Floats) -> int:
    """Write a row of features for each seat and card to read. Return the number of rows."""
    row = 0
    for seat in range(len(seats)):
        known, first = seats[seat], row
        describe_play(known, features[first])
        cards = _cards_to_read(known, int(news[seat]))
        while cards:
            card = cards & -cards
            cards ^= card
            for at in range(PLAY_FEATURES):
                features[row, at] = features[first, at]
            describe_card(known, card, features[row])
            row += 1
    return row


def _stretch(held: float, factor: float) -> float:
    """Return a chance with its odds multiplied by this factor."""
    return held * factor / (1 + held * (factor - 1))


def _stretch_for_a_full_hand(known: Ints, odds: Floats) -> float:
    """Return the factor on the odds that makes the chances add up to the hidden cards."""
    factor, hidden = 1.0, k.hidden_count(known)
    for _ in range(_MOST_STRETCHES):
        cards, expected, spread = k.unseen_cards(known), 0.0, 1e-9
        while cards:
            held = _stretch(float(odds[place(cards & -cards), HELD]), factor)
            cards &= cards - 1
            expected += held
            spread += held * (1 - held)
        step = min(max((hidden - expected) / spread, -1.0), 1.0)
        factor *= (2 + step) / (2 - step)  # Newton's step in its logarithm
        if abs(step) < 0.01:
            break
    return factor * (hidden > 0)


def spread_answers(seats: Ints, news: Ints, answers: Floats, odds: Floats) -> None:
    """Store the reader's answers by seat and card, and correct them to fit what is certain."""
    row = 0
    for seat in range(len(seats)):
        known, chances = seats[seat], odds[seat]
        cards = _cards_to_read(known, int(news[seat]))
        while cards:
            at = place(cards & -cards)
            cards &= cards - 1
            for answer in range(ANSWERS):
                chances[at, answer] = answers[row, answer]
            chances[at, HELD] = min(max(float(answers[row, HELD]), _SUREST), 1 - _SUREST)
            row += 1
        unseen, took = k.unseen_cards(known), int(known[k.THEY_TOOK])
        cards, factor = readable_cards(known), _stretch_for_a_full_hand(known, chances)
        while cards:
            card = cards & -cards
            cards ^= card
            at = place(card)
            held = _stretch(float(chances[at, HELD]), factor) if card & unseen else 0.0
            held = 1.0 if card & took else held
            chances[at, HELD], chances[at, LOOSE] = held, min(float(chances[at, LOOSE]), held)


def true_answers(theirs: int, card: int, limit: int, answers: Floats) -> None:
    """Write what the reader should have said of a card. One that they hold is of no new use."""
    loose = loose_cards(theirs)
    least, fewest, melded = after_throwing(theirs | card, 1)
    new = not card & theirs
    answers[HELD], answers[LOOSE] = not new, card & loose != 0
    answers[MELDS] = new and card & melded != 0 and fewest < count(loose)
    answers[KNOCKS] = new and least <= limit and least < points(loose)
    answers[GINS] = new and least == 0


def make_examples(
    seats: Ints, theirs: Ints, cards: Ints, features: Floats, answers: Floats
) -> None:
    """For training: the features of one card for each seat, and the truth about it."""
    for at in range(len(seats)):
        describe_play(seats[at], features[at])
        describe_card(seats[at], int(cards[at]), features[at])
        true_answers(int(theirs[at]), int(cards[at]), int(seats[at, k.LIMIT]), answers[at])


def answer_for_all_cards(theirs: Ints, limits: Ints, answers: Floats) -> None:
    """For training: the truth about every card, by seat and place."""
    for at in range(len(theirs)):
        cards = ALL_CARDS
        while cards:
            card = cards & -cards
            cards ^= card
            true_answers(int(theirs[at]), card, int(limits[at]), answers[at, place(card)])
