"""What decided Expert's move, as data and as steps."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from gin_widget.engine.cards import DECK
from gin_widget.engine.errors import GinError, quoted, whole_number
from gin_widget.engine.moves import Move
from gin_widget.engine.pictured import Pictured
from gin_widget.engine.rng import Seed, as_seed
from gin_widget.engine.rules import Rules
from gin_widget.engine.view import View
from gin_widget.explain import knowledge_steps, outlook_steps
from gin_widget.explain.comparison import the_choice, verdict
from gin_widget.explain.knowledge_steps import Beliefs
from gin_widget.explain.rollout_values import rolled_out
from gin_widget.explain.sentences import listed
from gin_widget.explain.steps import Bars, Step
from gin_widget.players.expert.candidates import Candidate, Ending, Plan
from gin_widget.players.expert.defence import layoff_candidates
from gin_widget.players.expert.judgement import Judgement
from gin_widget.players.expert.match_equity import FURTHEST
from gin_widget.players.expert.network import Brain
from gin_widget.players.expert.player import Expert
from gin_widget.players.levels import bot
from gin_widget.players.protocol import Player, RuleOfThumbPlayer, check_turn


@dataclass(frozen=True, repr=False, eq=False)
class Analysis(Pictured):
    """Made by `gin.analyse`."""

    _drawn_by = "reasoning"

    view: View
    candidates: list[Candidate]  # best first
    notes: list[str]  # reasons to trust it less
    rollouts: int  # the deals played out
    judgement: Judgement | None  # None for layoffs, which are exact

    @property
    def best(self) -> Move:
        return self.candidates[0].move

    @cached_property
    def reason(self) -> str:
        return " ".join(verdict(self.judgement, self.candidates))

    @cached_property
    def beliefs(self) -> Beliefs:
        if self.judgement is None:
            return Beliefs({card: float(card in self.view.opponent_known) for card in DECK})
        return Beliefs(self.judgement.held_chances())

    @cached_property
    def steps(self) -> list[Step]:
        """Those that bear on this decision, ending with the choice."""
        judgement, candidates = self.judgement, self.candidates
        steps: list[Step | None] = [knowledge_steps.my_hand(self.view)]
        if judgement and len(candidates) > 1:
            if candidates[0].plan not in (Plan.GIN, Plan.BIG_GIN):
                steps += [
                    knowledge_steps.what_is_known(self.view),
                    knowledge_steps.what_they_may_hold(judgement),
                    outlook_steps.what_i_can_draw(judgement, candidates),
                    outlook_steps.what_each_discard_risks(judgement, candidates),
                ]
            steps.append(outlook_steps.knock_or_wait(judgement, candidates))
        layout = self.view.hand.layouts()[0]
        shown = (*filter(None, steps), the_choice(judgement, candidates))
        return [
            replace(step, hand=layout) if isinstance(step.figure, Bars) else step for step in shown
        ]

    def rows(self) -> list[dict[str, Any]]:
        """One for each candidate."""
        return [
            {
                "move": str(one.move),
                "then": str(one.then) if one.then else None,
                "points": one.points,
                "value": one.value,
                "loss": self.candidates[0].value - one.value,
                "deadwood": one.deadwood,
                "win_chance": one.win_chance,
                "gin_chance": one.parts[Ending.MY_GIN].chance,
                "undercut_chance": one.parts[Ending.THEIR_UNDERCUT].chance,
                "low": one.interval[0] if one.interval else None,
                "high": one.interval[1] if one.interval else None,
            }
            for one in self.candidates
        ]

    def __repr__(self) -> str:
        return f"<Analysis: {self.best}. {' '.join([self.reason, *self.notes])}>"


def analyse(view: View, rollouts: int = 0, seed: Seed | None = 0) -> Analysis:
    """Expert's reasoning for the seat to move.

    `rollouts` plays every candidate out on that many sampled deals, which `seed` repeats.

    >>> view = gin.situation("78h 2cds Kc Qd 4s 5c Ad", upcard="9h")
    >>> analysis = analyse(view)
    >>> analysis.best, analysis.steps[-1].title
    (<Move take>, 'The choice')
    """
    if rollouts := whole_number(rollouts, "rollouts", 0, 10**7):
        whole_number(rollouts, "rollouts, to give an interval,", 2, 10**7)
    return analysis_of(view, None, rollouts, seed)


def analysis_of(
    view: View, weights: Brain | None, rollouts: int = 0, seed: Seed | None = 0
) -> Analysis:
    check_turn(view)
    if view.phase == "layoff":
        return Analysis(view, layoff_candidates(view), [], 0, None)
    judgement = Judgement(view, weights)
    candidates = judgement.candidates()
    played = 0
    notes = list[str]()
    if rollouts:
        candidates, played, notes = rolled_out(judgement, candidates, rollouts, as_seed(seed))
    return Analysis(view, candidates, [*untrained_rules(view), *notes], played, judgement)


def untrained_rules(view: View) -> list[str]:
    rules, usual = view.rules, Rules()
    bonuses = (rules.gin_bonus, rules.undercut_bonus)
    unfamiliar = {
        f"a knock limit of {view.knock_limit}": view.knock_limit > usual.knock_limit,
        f"bonuses of {bonuses[0]} for gin and {bonuses[1]} for an undercut": bonuses
        not in ((25, 25), (20, 10)),
        f"a Big Gin bonus of {rules.big_gin_bonus}": rules.big_gin
        and rules.big_gin_bonus != usual.big_gin_bonus,
        f"a target of {rules.target}": rules.target > FURTHEST,
        f"a line bonus of {rules.line_bonus}": rules.line_bonus > usual.line_bonus,
        f"a game bonus of {rules.game_bonus}": rules.game_bonus < usual.game_bonus,
    }
    found = [name for name, applies in unfamiliar.items() if applies]
    return (
        [f"These rules are outside Expert's training ({listed(found)}), so trust it less."]
        if found
        else []
    )


def why(view: View, level: str | Player = "expert") -> str:
    """The reason for the move that a level, or a bot made by `gin.bot`, makes here.

    >>> why(gin.situation("78h 2cds Kc Qd 4s 5c Ad", upcard="Js"), "standard")
    'Js makes no meld with my cards.'
    """
    player = bot(level) if isinstance(level, str) else level
    if isinstance(player, RuleOfThumbPlayer):
        return player.choose(view).reason
    if not isinstance(player, Expert):
        raise GinError(f"Only the three levels give reasons, not {quoted(level)}.")
    return analysis_of(view, player.weights).reason
