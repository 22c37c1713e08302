"""For each principle, how often Expert follows it where it applies, and what breaking it costs.

A rule applies where, by the cards alone, it prefers one legal move to another. Expert follows it if
it values some move that keeps the rule at least as highly as every move that breaks it. The cost is
the gap between those two, and counts as negative where Expert would break the rule.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import permutations

import numpy as np

import gin_widget as gin
from gin_widget.explain.principles import PRINCIPLES, principles_between

SEED = 20_270_104


def analyses(seed: str, opponent: str) -> Iterator[gin.Analysis]:
    """Expert's decisions in one match."""
    match, other = gin.Match(seed=seed), gin.bot(opponent)
    while not match.result:
        if (turn := match.position.turn) is None:
            match = match.next_round()
            continue
        view = match.position.view(turn)
        if len(view.legal_moves) > 1 and (turn == 0 or opponent == "expert"):
            yield (analysis := gin.analyse(view))
            match = match.play(analysis.best)
        else:
            match = match.play(other(view))


def costs_of_breaking(candidates: list[gin.Candidate]) -> Iterator[tuple[gin.Principle, float]]:
    pairs = defaultdict[gin.Principle, list[tuple[float, float]]](list)
    for keeping, breaking in permutations(candidates, 2):
        for rule in principles_between(keeping, breaking):
            pairs[rule].append((keeping.worth, breaking.worth))
    for rule, found in pairs.items():
        kept, broken = map(max, zip(*found, strict=True))
        yield rule, kept - broken


def mean_by_match(matches: list[list[float]]) -> tuple[float, float]:
    """The mean and its 95% margin. The decisions of one match are not independent."""
    sums, counts = np.array([(sum(one), len(one)) for one in matches]).T
    mean = sums.sum() / counts.sum()
    return mean, 1.96 * np.linalg.norm(sums - mean * counts) / counts.sum()


def main() -> None:
    matches = int(sys.argv[1]) if sys.argv[1:] else 400
    gin.wait_for_compiler()
    costs = {rule: defaultdict[int, list[float]](list) for rule in PRINCIPLES}
    for number in range(matches):
        for analysis in analyses(f"{SEED}/{number}", ("expert", "standard")[number % 2]):
            for rule, cost in costs_of_breaking(analysis.candidates):
                costs[rule][number].append(cost)
    for rule, by_match in costs.items():
        found = [*by_match.values()]
        follows = mean_by_match([[100.0 * (cost >= 0) for cost in one] for one in found])
        print(
            "| {} | {:,} | {:.0f} ± {:.0f} | {:.1f} ± {:.1f} |".format(
                rule, sum(map(len, found)), *follows, *mean_by_match(found)
            )
        )


if __name__ == "__main__":
    main()
