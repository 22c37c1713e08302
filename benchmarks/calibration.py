"""Expert's chances and values beside what then happens, when it plays itself at 0 to 0."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

import gin_widget as gin
from benchmarks.measure import with_interval
from gin_widget.engine.standing import starting_at
from gin_widget.players.expert import outcomes
from gin_widget.players.expert.encoding import match_knowledge
from gin_widget.players.expert.evaluation import Evaluation, evaluate
from gin_widget.players.expert.jit import kernel, wait_for_compiler
from gin_widget.players.expert.kernel import knowledge as k
from gin_widget.players.expert.kernel import move_list as c
from gin_widget.players.expert.kernel import simulator as t
from gin_widget.players.expert.kernel.arrays import Floats, Ints
from gin_widget.players.expert.kernel.bits import deadwood
from gin_widget.players.expert.kernel.card_features import HELD
from gin_widget.players.expert.match_equity import Wager, stakes
from gin_widget.players.expert.move_values import value_moves
from gin_widget.players.expert.network import shipped_brain
from gin_widget.players.expert.parallel_rounds import CARD_BITS, ParallelRounds
from gin_widget.players.expert.sampling import sample_deals

HANDS = 20_000
LEVEL = Wager(starting_at(gin.Rules()), doubled=False, seat=0)
STAKES = stakes(LEVEL)
PLACES = np.log2(CARD_BITS).astype(int)


def self_play(
    hands: int, rng: np.random.Generator
) -> Iterator[tuple[ParallelRounds, Ints, Evaluation, Ints]]:
    """Before each move: the rounds, those still in play, their evaluation and its best rows."""
    seats = np.tile(match_knowledge(*LEVEL), (hands, 2, 1))
    seats[:, :, k.LIMIT] = gin.Rules().knock_limit
    decks = rng.permuted(np.tile(CARD_BITS, (hands, 1)), axis=1)
    rounds = ParallelRounds.dealt(seats, decks, np.zeros(hands, np.int64))
    while len(tables := rounds.unfinished):
        judged = evaluate(shipped_brain(), rounds.movers(tables), likely_only=True)
        best = judged.best(judged.chances @ STAKES.values)
        yield rounds, tables, judged, best
        rounds.play(tables, judged.moves[best])


def observe(rng: np.random.Generator, pairs: dict[str, list[np.ndarray]]) -> None:
    said = []
    for rounds, tables, judged, best in self_play(1000, rng):
        seats, known = rounds.turns[tables], rounds.movers(tables)
        theirs = rounds.seats[tables, 1 - seats, k.HAND]
        said.append((tables, seats, judged.chances[best] @ STAKES.points))
        seen = known[:, k.HAND] | known[:, k.PILE] | known[:, k.THEY_TOOK]
        unseen = (seen[:, None] & CARD_BITS == 0) & (rng.random((len(seen), 52)) < 0.1)
        held = theirs[:, None] & CARD_BITS != 0
        pairs["card held"].append(np.stack([judged.odds[:, PLACES, HELD][unseen], held[unseen]]))
        knocks = np.flatnonzero(judged.moves[:, c.KIND] == c.KNOCK)
        results = np.empty((len(knocks), t.RESULT_SIZE), np.int64)
        kernel().score_all(judged.moves[knocks], theirs[judged.moves[knocks, c.SEAT]], results)
        undercuts = judged.chances[knocks] @ (outcomes.ENDING == t.UNDERCUT)
        pairs["undercut"].append(np.stack([undercuts, results[:, t.ENDING] == t.UNDERCUT]))
    for tables, seats, points in said:
        scored = outcomes.certainty(rounds.results[tables], seats) @ STAKES.points
        pairs["points"].append(np.stack([points, scored]))


def compare_sampled_hands(rng: np.random.Generator) -> Floats:
    """Returns the chance said of each likely meld, over whether it was held."""
    by_stock, melds = defaultdict(list), []
    for seed in range(600):
        position = gin.deal(seed=f"benchmark {seed}")
        while position.phase in ("offer", "draw", "discard"):
            view = position.view(position.turn)
            if view.phase == "draw" and view.stock_size in (27, 20, 13):
                valued = value_moves(view, shipped_brain())
                sampled = [deadwood(int(hand)) for hand in sample_deals(valued, 4, rng)[0]]
                theirs = position.hands[1 - view.seat]
                by_stock[view.stock_size].append((np.mean(sampled), theirs.deadwood))
                melds += [(said, meld in theirs) for meld, said in gin.analyse(view).likely_melds]
            position = position.play(gin.bot("expert")(view))
    for stock, both in by_stock.items():
        sampled, true = map(with_interval, zip(*both, strict=True))
        print(f"deadwood at {stock} in the stock: sampled {sampled}, true {true} (n = {len(both)})")
    return np.array(melds, np.float32).T


def main() -> None:
    wait_for_compiler()
    rng, pairs = np.random.default_rng(20_261_225), defaultdict(list)
    for _ in range(HANDS // 1000):
        observe(rng, pairs)
    pairs["likely meld"].append(compare_sampled_hands(rng))
    for name, batches in pairs.items():
        said, happened = np.hstack(batches)
        groups = {"tenths of the cases": np.array_split(np.argsort(said), 10)}
        if name != "points":
            tenth = np.minimum(said * 10, 9).astype(int)
            groups["tenths of the scale"] = [np.flatnonzero(tenth == n) for n in np.unique(tenth)]
        for how, parts in groups.items():
            errors = [happened[part] - said[part] for part in parts]
            worst = max(errors, key=lambda error: abs(error.mean()))
            print(f"{name}, by {how}: worst {with_interval(worst, '+.3f')} (n = {len(worst):,})")


if __name__ == "__main__":
    main()
