"""Plays candidates out to the end, each on the same deals of the unseen cards."""

from collections.abc import Iterator

import numpy as np

from gin_widget.players.expert import outcomes
from gin_widget.players.expert.encoding import opponents_knowledge
from gin_widget.players.expert.evaluation import deadwood_chances, evaluate
from gin_widget.players.expert.jit import kernel
from gin_widget.players.expert.judgement import Judgement
from gin_widget.players.expert.kernel import knowledge as k
from gin_widget.players.expert.kernel import simulator as t
from gin_widget.players.expert.kernel.arrays import Floats, Ints
from gin_widget.players.expert.kernel.bits import place
from gin_widget.players.expert.kernel.card_features import HELD
from gin_widget.players.expert.match_equity import stakes
from gin_widget.players.expert.network import shipped_brain
from gin_widget.players.expert.parallel_rounds import ParallelRounds

_SWAPS = 400
_DEALS_AT_A_TIME = 20


def their_deadwood_chances(judgement: Judgement) -> Floats:
    """The chance of each count, from 0 up."""
    marks = deadwood_chances(shipped_brain().judge(judgement.evaluation.features[:1]))[0]
    shares = outcomes.shares_of_marks(outcomes.DEADWOOD_MARKS)
    chances: Floats = shares / shares.sum(axis=0) @ marks
    return chances


def sample_deals(judgement: Judgement, count: int, rng: np.random.Generator) -> tuple[Ints, Ints]:
    """The other hand and the stock, so many times over."""
    known = judgement.known
    hidden = k.hidden_count(judgement.known)
    took = int(known[k.THEY_TOOK])
    places = [place(card.bit) for card in judgement.view.unseen]
    decks = rng.permuted(np.tile(places, (count, 1)), axis=1)
    held = judgement.evaluation.odds[0, :, HELD].clip(0.001, 0.99)
    aims = np.searchsorted(their_deadwood_chances(judgement).cumsum(), rng.random(count))
    if hidden:
        dice = rng.random((count, _SWAPS, 3), np.float32)
        kernel().settle_hands(decks, held / (1 - held), hidden, took, aims, dice)
    cards = 1 << decks
    stocks = rng.permuted(cards[:, hidden:], axis=1)[:, : known[k.STOCK]]
    return cards[:, :hidden].sum(axis=1) | took, np.ascontiguousarray(stocks)


def play_out(
    judgement: Judgement, rows: list[int], deals: int, rng: np.random.Generator
) -> Iterator[Ints]:
    """Results by deal and candidate, a few deals at a time. The judging seat is seat 0 in them."""
    pair = np.stack([judgement.known, opponents_knowledge(judgement.view)])
    needs = pair[:, [k.MY_NEED, k.THEIR_NEED]].tolist()
    values = np.stack([stakes(judgement.view.rules, *need).values for need in needs])
    for done in range(0, deals, _DEALS_AT_A_TIME):
        hands, stocks = sample_deals(judgement, min(_DEALS_AT_A_TIME, deals - done), rng)
        seats = np.tile(pair, (len(hands) * len(rows), 1, 1))
        seats[:, 1, k.HAND] = hands.repeat(len(rows))
        rounds = ParallelRounds(
            seats, stocks.repeat(len(rows), axis=0), np.zeros(len(seats), np.int64)
        )
        rounds.play(rounds.unfinished, np.tile(judgement.evaluation.moves[rows], (len(hands), 1)))
        while len(tables := rounds.unfinished):
            judged = evaluate(shipped_brain(), rounds.movers(tables), likely_only=True)
            rounds.play(
                tables, judged.moves[judged.best(judged.worth(values[rounds.turns[tables]]))]
            )
        yield rounds.results.reshape(len(hands), len(rows), t.RESULT_SIZE)
