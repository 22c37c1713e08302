"""What Expert gains by being told its opponent, and how often a review tells the level unaided."""

import sys
from collections import Counter

import gin_widget as gin
from benchmarks.duel import duel, expert, level
from benchmarks.measure import with_interval
from gin_widget.coaching.opponents import opposite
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
    players = {name: name for name in (*LEVELS, "expert")}
    for name, player in (players | {"gin only": gin.bot("standard", knock_at=0)}).items():
        found = Counter[str]()
        for record in gin.arena("standard", player, MATCHES, SEED, keep=True).records:
            record.tags.update(South="Ana", North="Ben")
            taken = opposite(record, record.own_seat)
            found[taken.level if taken.basis == "estimated" else "too few moves"] += 1
        print(f"{name} is taken for {dict(found)}", flush=True)


if __name__ == "__main__":
    main()
