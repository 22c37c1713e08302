"""What decided Expert's move, as data and as steps."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from gin_widget.engine.cards.card import DECK, Card
from gin_widget.engine.cards.hand import Hand
from gin_widget.engine.errors import GinError, quoted, whole_number
from gin_widget.engine.pictured import Pictured
from gin_widget.engine.play.legality import refusal
from gin_widget.engine.play.moves import Move
from gin_widget.engine.play.view import View
from gin_widget.engine.rng import Seed, as_seed
from gin_widget.engine.rules import Rules
from gin_widget.engine.text.moves import read_move_or_card
from gin_widget.explain.best_move import reason_for, rivals_of
from gin_widget.explain.comparison import Comparer, Comparison
from gin_widget.explain.facts.fact import Fact
from gin_widget.explain.facts.plan import plan_in_words
from gin_widget.explain.lookup import candidate_for
from gin_widget.explain.principles import Principle
from gin_widget.explain.rollout_values import rolled_out
from gin_widget.explain.steps import knowledge as knowledge_steps
from gin_widget.explain.steps import outlook as outlook_steps
from gin_widget.explain.steps.step import Step
from gin_widget.explain.steps.their_hand import Beliefs, likely_melds, what_they_may_hold
from gin_widget.explain.wording.flaws import flaws
from gin_widget.explain.wording.reasons import Reason, to_you
from gin_widget.explain.wording.rules_of_thumb import reason_by_rule
from gin_widget.explain.wording.sentences import listed
from gin_widget.explain.wording.slips import reason_for_slip
from gin_widget.explain.wording.voice import Voice, in_voice
from gin_widget.players.expert.candidates import Candidate, Ending, Plan
from gin_widget.players.expert.defence import layoff_candidates
from gin_widget.players.expert.judgement import Judgement
from gin_widget.players.expert.player import Expert, read_opponent
from gin_widget.players.expert.race import FURTHEST
from gin_widget.players.levels import Level, bot
from gin_widget.players.protocol import Player, RuleOfThumbPlayer, check_turn
from gin_widget.players.rated import Rated
from gin_widget.situations.views import ViewLike, as_view, what_if_of

_HIGHEST_LIMIT_TRAINED, _LARGEST_BONUS_TRAINED = 30, 75  # a bonus, with its boxes


@dataclass(frozen=True, repr=False, eq=False)
class Analysis(Pictured):
    """Expert's reasoning about one decision: the best move, the reason, and each move's value.

    `gin.analyse` makes one.

    Attributes:
        view: The view that was analysed.
        candidates: The moves with their values, best first.
        notes: Sentences that say what was assumed, or why to trust the analysis less.
        rollouts: How many deals were played out to check the values.
        judgement: Internal: Expert's inner workings. It is None for layoffs.
        voice: "you" if the sentences are advice to a player, and "I" if the computer speaks of its
            own move.

    >>> analysis = gin.analyse(gin.situation("78h 2cds Kc Qd 4s 5c Ad", upcard="9h"))
    >>> analysis.best, analysis.candidates[1].move
    (<Move take>, <Move draw>)
    """

    _drawn_by = "reasoning"

    view: View
    candidates: list[Candidate]
    notes: list[str]
    rollouts: int
    judgement: Judgement | None
    voice: Voice = "you"

    @property
    def best(self) -> Move:
        """The move with the highest value."""
        return self.candidates[0].move

    @property
    def opponent(self) -> str:
        """The level that Expert assumed the other player to be, such as "expert" or "easy"."""
        return self.judgement.opponent if self.judgement else "expert"

    @property
    def reason(self) -> str:
        """Two or three sentences that say why the best move is best."""
        return self.why.text

    @cached_property
    def why(self) -> Reason:
        """The reason as a `Reason`, with its `facts`. A notebook draws it on the cards."""
        return self._own_reason.in_voice(self.voice)

    @cached_property
    def _own_reason(self) -> Reason:
        return reason_for(self._comparer, self.candidates)

    @property
    def plan(self) -> str:
        """One sentence that says what the hand is trying to do, and with which cards."""
        rival = self.why.against  # so that the plan keeps the same cards as the reason does
        kept = rival.card if rival and rival.kind == "discard" else None
        return in_voice(plan_in_words(self.candidates[0], kept), self.voice)

    @property
    def principle(self) -> Principle | None:
        """The rule of thumb that this decision illustrates, or None if none fits."""
        return self.why.principle

    @cached_property
    def _comparer(self) -> Comparer:
        return Comparer(self.judgement)

    def candidate(self, move: Move | str) -> Candidate:
        """Return the `Candidate` for any legal move. A card alone stands for its discard."""
        view = self.view
        move = read_move_or_card(move)
        if reason := refusal(view.public, view.hand, move):
            raise GinError(reason)
        return candidate_for(self.judgement, self.candidates, move)

    def compare(self, move: Move | str, other: Move | str | None = None) -> Comparison:
        """Compare two legal moves, and say why one is better.

        Args:
            move: A move or its text. A card alone stands for its discard.
            other: The move to compare it with. By default that is the best move, or its nearest
                rival if `move` is the best.

        >>> analysis = gin.analyse(gin.situation("78h 2cds Kc Qd 4s 5c Ad", upcard="9h"))
        >>> comparison = analysis.compare("draw")
        >>> comparison.better, comparison.facts[0].kind
        (<Move take>, 'meld')
        """
        first, best = self.candidate(move), self.candidates[0]
        if len(self.view.legal_moves) == len(self.candidates) == 1:  # a knock may have two layouts
            raise GinError(f'"{self.best}" is the only move, so there is none to compare it with.')
        if other is not None:
            second = self.candidate(other)
        elif first.move == best.move:
            second = rivals_of(self._comparer, self.candidates)[0]
        else:
            second = best
        if first.move == second.move:
            raise GinError(f'Give two moves to compare, not "{first.move}" twice.')
        pair = sorted((first, second), key=lambda one: (-one.value, one.move != best.move))
        return self._comparer.compare(*pair).in_voice(self.voice)

    def flaws(self, better: Candidate, worse: Candidate, secret: Collection[Card]) -> list[Fact]:
        """Internal: return what is wrong with the worse move, without naming any `secret` card.

        An exercise uses this to answer a wrong move without giving the right one away.
        """
        return to_you(flaws(self._comparer.causes(better, worse), better, worse, secret))

    @cached_property
    def beliefs(self) -> Beliefs:
        """For each of the 52 cards, the chance that the other player holds it."""
        if self.judgement is None:
            return Beliefs({card: float(card in self.view.opponent_known) for card in DECK})
        return Beliefs(self.judgement.held_chances())

    @cached_property
    def likely_melds(self) -> list[tuple[Hand, float]]:
        """The melds that the other player may hold, likeliest first, as (three cards, chance)."""
        if self.judgement is None:
            return [(meld, 1.0) for meld in self.view.shown.melds] if self.view.shown else []
        return likely_melds(self.judgement)

    def sample_hands(self, count: int = 5, seed: Seed | None = 0) -> list[Hand]:
        """Return whole hands that the other player may hold, given how they have played.

        Args:
            count: How many hands to return.
            seed: The same seed gives the same hands. None gives new ones each time.
        """
        count, seed = whole_number(count, "The number of hands", 0, 10**5), as_seed(seed)
        if self.judgement is None:
            return [self.view.opponent_known] * count
        return self.judgement.sampled_hands(count, seed)

    @cached_property
    def before(self) -> list[Candidate]:
        """For a what-if, the candidates as they were before the change. Otherwise it is empty."""
        what_if = what_if_of(self.view)
        if what_if is None:
            return []
        real = what_if.real
        return self.judgement.of(real).candidates() if self.judgement else layoff_candidates(real)

    @cached_property
    def choice(self) -> Step:
        """The last of the `steps`, which ranks the moves."""
        bars = outlook_steps.ranking(self.candidates, self.before)
        choice = outlook_steps.the_choice(self.judgement, self.candidates, self._own_reason, bars)
        return choice.in_voice(self.voice)

    @cached_property
    def steps(self) -> list[Step]:
        """The steps of reasoning that bear on this decision, ending with the choice."""
        judgement, candidates = self.judgement, self.candidates
        steps: list[Step | None] = [knowledge_steps.my_hand(self.view)]
        if judgement and len(candidates) > 1:
            if candidates[0].plan not in (Plan.GIN, Plan.BIG_GIN):
                steps += [
                    knowledge_steps.what_is_known(self.view),
                    what_they_may_hold(judgement),
                    outlook_steps.what_i_can_draw(judgement, candidates),
                    outlook_steps.what_each_discard_risks(judgement, candidates),
                ]
            steps.append(outlook_steps.knock_or_wait(judgement, candidates))
        return [*(step.in_voice(self.voice) for step in steps if step), self.choice]

    def rows(self) -> list[dict[str, Any]]:
        """Return a dictionary for each candidate move, best first, ready for `pandas.DataFrame`.

        - `move` and `then`: the move, and the discard or knock that would follow a take.
        - `points`, `value` and `deadwood`: as in `Candidate`.
        - `loss`: the best move's value minus this move's.
        - `win_chance`, `gin_chance` and `undercut_chance`: the chances that you win the hand, go
          gin, and are undercut.
        - `low` and `high`: after rollouts, the 95% interval of the value. Otherwise they are None.
        """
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


def analyse(
    view: ViewLike,
    rollouts: int = 0,
    seed: Seed | None = 0,
    *,
    opponent: str = "expert",
    to_the_end: bool = False,
) -> Analysis:
    """Ask Expert for the best move in a position, with its reasons and the value of each move.

    Args:
        view: The view of the player to move, or its code, or a record's node.
        rollouts: How many deals of the unseen cards to play each move out on. Each candidate then
            has an `interval`. If you interrupt the rollouts, the deals so far are used. With 0, the
            values are Expert's own estimates.
        seed: The seed of those deals, so that rollouts can be repeated.
        opponent: The level to assume for the other player: "easy", "standard", "greedy" or
            "expert".
        to_the_end: Whether rollouts play each hand to its end. By default they play three more
            turns, and Expert estimates the rest.

    >>> view = gin.situation("78h 2cds Kc Qd 4s 5c Ad", upcard="9h")
    >>> analysis = analyse(view)
    >>> analysis.best, analysis.steps[-1].title
    (<Move take>, 'The choice')
    >>> analysis.compare("draw").facts[0].cards[:3]
    (Card('7h'), Card('8h'), Card('9h'))
    """
    if rollouts := whole_number(rollouts, "rollouts", 0, 10**7):
        if rollouts == 1:
            raise GinError("One rollout cannot give an interval. Ask for 2 or more, like 100.")
    elif to_the_end:
        raise GinError(
            "to_the_end=True applies only to rollouts. Ask for some too, like rollouts=100."
        )
    view, expert = as_view(view), Expert(opponent=read_opponent(opponent))
    return replace(analysis_of(view, expert, rollouts, seed, bool(to_the_end)), voice="you")


def analysis_of(
    view: View, expert: Expert, rollouts: int = 0, seed: Seed | None = 0, to_the_end: bool = False
) -> Analysis:
    """Return this Expert's reasoning about a move of its own."""
    check_turn(view)
    if view.phase == "layoff":
        return Analysis(view, layoff_candidates(view), [], 0, None, "I")
    judgement = Judgement(view, expert.weights, expert.opponent)
    candidates = judgement.candidates()
    played = 0
    notes = list[str]()
    if rollouts:
        candidates, played, notes = rolled_out(
            judgement, candidates, rollouts, as_seed(seed), to_the_end
        )
    notes = [*opponent_notes(expert.opponent), *untrained_rules(view), *notes]
    return Analysis(view, candidates, notes, played, judgement, "I")


def opponent_notes(opponent: str) -> list[str]:
    """Return a note that names the opponent, unless it is the default."""
    return [f"Judged against {opponent.title()}."] if opponent != "expert" else []


def untrained_rules(view: View) -> list[str]:
    rules, usual = view.rules, Rules()
    gin = rules.gin_bonus + rules.gin_boxes * rules.line_bonus
    undercut = rules.undercut_bonus + rules.undercut_boxes * rules.line_bonus
    unfamiliar = {
        f"a knock limit of {view.knock_limit}": view.knock_limit > _HIGHEST_LIMIT_TRAINED,
        f"bonuses worth {gin} for gin": gin > _LARGEST_BONUS_TRAINED,
        f"bonuses worth {undercut} for an undercut": undercut > _LARGEST_BONUS_TRAINED,
        f"a Big Gin bonus of {rules.big_gin_bonus}": rules.big_gin
        and rules.big_gin_bonus != usual.big_gin_bonus,
        f"a target of {rules.target}": rules.target > FURTHEST,
    }
    found = [name for name, applies in unfamiliar.items() if applies]
    return (
        [
            f"These rules are outside Expert's training ({listed(found)}), so its advice is less "
            "reliable."
        ]
        if found
        else []
    )


def why(view: ViewLike, level: Level | Player = "expert") -> str:
    """Return the reason that a computer player gives for its own move in a position.

    Args:
        view: The view of the player to move, or its code, or a record's node.
        level: Who is asked: "easy", "standard", "expert", "greedy", a rating like 1400, or such a
            player from `gin.bot`.

    >>> why(gin.situation("78h 2cds Kc Qd 4s 5c Ad", upcard="Js"), "standard")
    'I draw. Js makes no meld.'
    """
    reason = reason_of(level if callable(level) else bot(level), as_view(view))
    if reason is None:
        raise GinError(
            'Only "easy", "standard", "expert", "greedy" and a rating can give reasons, not '
            f"{quoted(level)}."
        )
    return reason.text


def reason_of(player: object, view: View) -> Reason | None:
    if isinstance(player, RuleOfThumbPlayer):
        return reason_by_rule(view, player)
    if isinstance(player, Rated):
        analysis, move = analysis_of(view, Expert()), player(view)
        if move == analysis.best:
            return analysis.why
        return reason_for_slip(analysis.candidate(move), analysis.candidates[0], player.rating)
    return analysis_of(view, player).why if isinstance(player, Expert) else None
