"""Plays a round at every table of the matches, and turns what happened into examples."""

from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from gin_widget.players.expert import outcomes
from gin_widget.players.expert.evaluation import Evaluation, evaluate
from gin_widget.players.expert.jit import kernel
from gin_widget.players.expert.kernel import card_features
from gin_widget.players.expert.kernel import knowledge as k
from gin_widget.players.expert.kernel import move_list as c
from gin_widget.players.expert.kernel import simulator as t
from gin_widget.players.expert.kernel.arrays import Floats, Ints
from gin_widget.players.expert.network import Brain
from gin_widget.players.expert.parallel_rounds import CARD_BITS, ParallelRounds
from gin_widget.training.training_matches import GREEDY, LEARNER, TrainingMatches

TRACE = 0.5  # the λ of TD(λ): how far a target trusts what happened over the next estimate
NOISE = 0.3  # points, added to each value so that near ties get tried
WILD_SHARE, WILD_NOISE = 0.015, 6  # so that poor moves get a value too
FORGETFUL_SHARE = 0.002  # of turns, after which a seat knows as little as in a typed position
CARDS_READ = 3


class MoveExamples(NamedTuple):
    features: Floats
    kinds: Ints
    chances: Floats
    their_deadwood: Ints


class CardExamples(NamedTuple):
    features: Floats
    answers: Floats


class _Step(NamedTuple):
    """One decision at each of some tables."""

    tables: Ints
    seats: Ints
    made: MoveExamples  # with the chances as they were judged then
    best_chances: Floats


Examples = TypeVar("Examples", MoveExamples, CardExamples)


def some_of(examples: Examples, rows: Ints) -> Examples:
    return type(examples)._make(column[rows] for column in examples)


def _joined(batches: list[Examples]) -> Examples:
    return type(batches[0])._make(np.concatenate(column) for column in zip(*batches, strict=True))


def practise(
    brain: Brain, matches: TrainingMatches, daring: float, likely_only: bool
) -> tuple[MoveExamples, CardExamples]:
    """`daring`, up to 1, is how much the players explore."""
    rng = matches.rng
    (rounds, stakes, styles) = matches.deal()
    steps, knocks, cards = [], [], []
    while len(tables := rounds.unfinished):
        seats = rounds.turns[tables]
        _forget(rounds, tables[rng.random(len(tables)) < FORGETFUL_SHARE], rng)
        known = rounds.movers(tables)
        theirs = rounds.seats[tables, 1 - seats, k.HAND]
        judged = evaluate(brain, known, likely_only)
        worth = judged.worth(stakes[tables, seats])
        style = styles[tables, seats]
        best = judged.best(worth)
        chosen = judged.best(_appeal(judged, worth, style, daring, rng))
        learning = style == LEARNER
        deadwood = _deadwood(theirs)
        made = _examples(judged, chosen[learning], deadwood)
        steps.append(_Step(tables[learning], seats[learning], made, judged.chances[best[learning]]))
        knocks.append(_knock_examples(judged, learning, theirs, deadwood))
        cards.append(_card_examples(known[learning], theirs[learning], rng))
        rounds.play(tables, judged.moves[chosen])
    matches.score(rounds.results)
    moves = _joined([*_with_targets(steps, rounds.results), *knocks])
    return moves, _joined(cards)


def _deadwood(hands: Ints) -> Ints:
    counts = np.empty(len(hands), np.int64)
    kernel().count_deadwood(np.ascontiguousarray(hands), counts)
    return counts


def _forget(rounds: ParallelRounds, tables: Ints, rng: np.random.Generator) -> None:
    for table in tables:
        known = rounds.seats[table, rounds.turns[table]]
        known[k.I_THREW :] = 0
        if rng.random() < 0.5:
            known[k.PILE], known[k.THEY_TOOK] = known[k.TOP], 0


def _appeal(
    judged: Evaluation, worth: Floats, styles: Ints, daring: float, rng: np.random.Generator
) -> NDArray[np.floating]:
    """What each seat goes by in choosing its move."""
    moves, seat = judged.moves, judged.moves[:, c.SEAT]
    spread = np.where(rng.random(len(styles)) < daring * WILD_SHARE, WILD_NOISE, daring * NOISE)
    appeal = worth + spread[seat] * rng.standard_normal(len(worth))
    greedy = np.flatnonzero(styles[seat] == GREEDY)
    kept = moves[greedy, c.KEPT]
    taken = moves[greedy, c.TAKEN]
    melds_it = _deadwood(kept) <= _deadwood(kept & ~taken)
    appeal[greedy] = rng.random(len(greedy)) - _deadwood(kept) - 2000 * ~melds_it
    knocks = (moves[:, c.KIND] >= c.KNOCK) & (moves[:, c.KIND] != c.VOID)
    appeal[knocks & (styles[seat] != LEARNER)] += 500
    return appeal


def _examples(judged: Evaluation, rows: Ints, deadwood: Ints) -> MoveExamples:
    moves = judged.moves[rows]
    return MoveExamples(
        judged.features[rows], moves[:, c.KIND], judged.chances[rows], deadwood[moves[:, c.SEAT]]
    )


def _knock_examples(
    judged: Evaluation, learning: Ints, theirs: Ints, deadwood: Ints
) -> MoveExamples:
    """What a knock would have brought is known even if it is not made."""
    kinds = judged.moves[:, c.KIND]
    seats = judged.moves[:, c.SEAT]
    rows = np.flatnonzero((kinds >= c.KNOCK) & (kinds != c.VOID) & learning[seats])
    results = np.empty((len(rows), t.RESULT_SIZE), np.int64)
    kernel().score_all(judged.moves[rows], theirs[seats[rows]], results)
    return _examples(judged, rows, deadwood)._replace(chances=outcomes.certainty(results, 0))


def _card_examples(known: Ints, theirs: Ints, rng: np.random.Generator) -> CardExamples:
    seats = np.arange(len(known)).repeat(CARDS_READ)
    cards = rng.choice(CARD_BITS, len(seats))
    readable = cards & known[seats, k.PILE] & ~known[seats, k.TOP] == 0
    seats, cards = seats[readable], cards[readable]
    features = np.empty((len(seats), card_features.CARD_FEATURES), np.float32)
    answers = np.empty((len(seats), card_features.ANSWERS), np.float32)
    kernel().make_examples(known[seats], theirs[seats], cards, features, answers)
    return CardExamples(features, answers)


def _with_targets(steps: list[_Step], results: Ints) -> list[MoveExamples]:
    """Work back from the results. A noisy move is replaced by the best one's estimate."""
    targets = np.stack([outcomes.certainty(results, seat) for seat in (0, 1)], axis=1)
    examples = []
    for tables, seats, made, best_chances in reversed(steps):
        target = targets[tables, seats]
        # Knocks have examples of their own, and a void round needs none.
        goes_on = np.flatnonzero(made.kinds <= c.DISCARD)
        examples.append(some_of(made._replace(chances=target), goes_on))
        targets[tables, seats] = best_chances + TRACE * (target - made.chances)
    return examples
