"""What Expert gains by being told its opponent, and how often a review tells the level unaided."""

import sys

import gin_widget as gin
from benchmarks.duel import duel, expert, level
from benchmarks.measure import with_interval
from gin_widget.players.expert.network import shipped_brain

LEVELS = ("easy", "standard", "greedy")
SEED, MATCHES = 20_261_229, 50


def main() -> None:
    hands = int(sys.argv[1]) if sys.argv[1:] else 40_000
    for name in LEVELS:
        told, untold = (
            duel(expert(shipped_brain(), one), level(name), hands, SEED) for one in (name, "expert")
        )
        figures = (with_interval(one, "+.2f") for one in (told, untold, told - untold))
        print(
            "{}: told {}, untold {}, gain {}".format(name, *figures), f"(n = {hands:,})", flush=True
        )
    for name in (*LEVELS, "expert"):
        found = []
        for record in gin.arena("standard", name, MATCHES, SEED, keep=True).records:
            record.tags.update(South="Ana", North="Ben")
            found += gin.review(record).opponents.values()
        print(f"{name}: recognised in {found.count(name)} of {MATCHES} matches", flush=True)


if __name__ == "__main__":
    main()
