"""The levels against each other and the baseline. Name some rows to run only those."""

import os
import sys
from dataclasses import replace

import gin_widget as gin
from benchmarks.last_release import released_brain
from gin_widget.engine.play.moves import Move
from gin_widget.engine.play.view import View
from gin_widget.engine.scoring.scoreboard import GameScore, Scoreboard
from gin_widget.players.expert.player import Expert

SEED = "benchmark"  # no level was tuned or trained on these deals
DEFAULTS = gin.Rules()


def told_defaults(view: View) -> Move:
    """Expert, believing in the default rules, and kept to legal moves.

    It knows how far each player is from the target, in the first game that is open.
    """
    public = view.public._replace(rules=DEFAULTS, knock_limit=10, doubled=False)
    needs = (view.rules.target - points for points in view.score)
    score = tuple(max(DEFAULTS.target - need, 0) for need in needs)
    scoreboard = Scoreboard(DEFAULTS, (GameScore(score, view.hands_won),))
    misled = replace(view, public=public, scoreboard_at_deal=scoreboard)
    return next(one.move for one in gin.analyse(misled).candidates if one.move in view.legal_moves)


ROWS = {
    "easy-greedy": ("easy", "greedy", 2000, None),
    "standard-greedy": ("standard", "greedy", 2000, None),
    "standard-easy": ("standard", "easy", 2000, None),
    "expert-greedy": ("expert", "greedy", 4000, None),
    "expert-standard": ("expert", "standard", 2000, None),
    "expert-released": ("expert", Expert(weights=released_brain()), 6000, None),
    "traditional": ("expert", told_defaults, 4000, gin.Rules.named("traditional")),
    "oklahoma": ("expert", told_defaults, 4000, gin.Rules.named("oklahoma")),
    "hollywood": ("expert", told_defaults, 4000, gin.Rules.named("hollywood")),
    "straight": ("expert", told_defaults, 4000, gin.Rules.named("straight")),
    "eaai": ("expert", told_defaults, 4000, gin.Rules.named("eaai")),
}


def main() -> None:
    for name in sys.argv[1:] or ROWS:
        first, second, matches, rules = ROWS[name]
        # These bots remember no deal, so no match needs fresh copies of them.
        result = gin.arena(
            first, second, matches, SEED, rules=rules, fresh=False, workers=os.cpu_count()
        )
        print(f"{name}: {result}", flush=True)


if __name__ == "__main__":
    main()
