"""The levels against each other and the baseline. Name some rows to run only those."""

import sys
from dataclasses import replace

import gin_widget as gin
from benchmarks.greedy import greedy
from gin_widget.engine.moves import Move
from gin_widget.engine.view import View

SEED = "benchmark"  # no level was tuned or trained on these deals


def told_defaults(view: View) -> Move:
    """Expert, believing in the default rules, and kept to legal moves."""
    misled = replace(view, public=view.public._replace(rules=gin.Rules(), knock_limit=10))
    return next(one.move for one in gin.analyse(misled).candidates if one.move in view.legal_moves)


SMALL_BONUSES = gin.Rules(gin_bonus=20, undercut_bonus=10, line_bonus=20)
ROWS = {
    "easy-greedy": ("easy", greedy, 2000, None),
    "standard-greedy": ("standard", greedy, 2000, None),
    "standard-easy": ("standard", "easy", 2000, None),
    "expert-greedy": ("expert", greedy, 4000, None),
    "expert-standard": ("expert", "standard", 2000, None),
    "oklahoma": ("expert", told_defaults, 4000, gin.Rules(oklahoma=True)),
    "bonuses": ("expert", told_defaults, 1000, SMALL_BONUSES),
}


def main() -> None:
    for name in sys.argv[1:] or ROWS:
        first, second, matches, rules = ROWS[name]
        print(f"{name}: {gin.arena(first, second, matches, SEED, rules=rules)}", flush=True)


if __name__ == "__main__":
    main()
