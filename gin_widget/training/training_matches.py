"""The matches in which Expert practises: their rules, their scores, and who sits opposite."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gin_widget.engine.cards.card import DECK
from gin_widget.engine.cards.hand import HAND_SIZE
from gin_widget.engine.rules import Rules, is_doubled, knock_limit_for
from gin_widget.engine.scoring.hand_score import points_for
from gin_widget.engine.scoring.scoreboard import Line, Scoreboard, next_dealer, starting_at
from gin_widget.players.expert import outcomes
from gin_widget.players.expert.match_equity import Wager, stakes
from gin_widget.simulator.encoding import match_knowledge
from gin_widget.simulator.kernel import game as t
from gin_widget.simulator.kernel import knowledge as k
from gin_widget.simulator.kernel.arrays import Floats, Ints
from gin_widget.simulator.parallel_rounds import CARD_BITS, ParallelRounds

# Each hand of a match is dealt at this many tables, since its stakes are slow to work out.
# The first table's result is the one that counts.
TABLES_PER_MATCH = 10
FROZEN = len(k.OPPONENTS)  # as a style of play: weights that do not learn


class Rival(NamedTuple):
    """Who has seat 1. Seat 0 is always the learner, and so is a seat with Expert's style."""

    style: int
    told: str  # what the learner is told of it


class Curriculum(NamedTuple):
    """The share of the matches that has each."""

    rivals: Mapping[Rival, float]
    rules: Mapping[Rules, float]


SELF_PLAY = Curriculum(
    {
        Rival(k.EXPERT, "expert"): 0.62,
        Rival(k.EASY, "easy"): 0.11,
        Rival(k.STANDARD, "standard"): 0.08,
        Rival(k.GREEDY, "greedy"): 0.07,
        # Untold, it must still do well against the many who knock at the first chance.
        Rival(k.GREEDY, "expert"): 0.10,
        Rival(k.STANDARD, "expert"): 0.02,
    },
    {
        Rules(): 0.68,
        Rules(target=250): 0.02,
        Rules.named("eaai"): 0.04,
        Rules.named("traditional"): 0.05,
        Rules.named("oklahoma"): 0.06,
        Rules.named("hollywood"): 0.04,
        Rules.named("straight"): 0.02,
        Rules(oklahoma=True, big_gin=False): 0.015,
        Rules(gin_boxes=2, undercut_boxes=1): 0.02,
        Rules(gin_boxes=1, hollywood=True, oklahoma=True, spades_double=True): 0.01,
        Rules(undercut_boxes=2, knock_limit=7, next_dealer="winner"): 0.01,
        Rules(knock_limit=15, gin_bonus=50): 0.01,
        Rules(knock_limit=30, undercut_bonus=50): 0.01,
        Rules(gin_bonus=10, undercut_bonus=0, big_gin=False): 0.01,
        Rules(gin_bonus=0, undercut_bonus=20, knock_limit=5): 0.005,
    },
)
BEST_RESPONSE = Curriculum({Rival(FROZEN, "expert"): 1}, {Rules(): 1})


@dataclass
class Fixture:
    scoreboard: Scoreboard
    rival: Rival
    dealer: int
    doubled: bool = False


class Wave(NamedTuple):
    """A round at each table. The arrays are by table and seat."""

    rounds: ParallelRounds
    stakes: Floats
    styles: Ints


class TrainingMatches:
    """Matches side by side. One that ends makes way for another."""

    def __init__(self, tables: int, curriculum: Curriculum, rng: np.random.Generator) -> None:
        self.rng = rng
        self._curriculum = curriculum
        self.fixtures = [self._new_fixture() for _ in range(-(-tables // TABLES_PER_MATCH))]
        self._tables = tables

    def _new_fixture(self) -> Fixture:
        rivals, rules = self._curriculum
        rival = list(rivals)[self.rng.choice(len(rivals), p=list(rivals.values()))]
        chosen = list(rules)[self.rng.choice(len(rules), p=list(rules.values()))]
        return Fixture(starting_at(chosen), rival, dealer=int(self.rng.integers(2)))

    def deal(self) -> Wave:
        of_table = np.arange(self._tables) // TABLES_PER_MATCH
        upcards = self.rng.integers(len(DECK), size=len(self.fixtures))
        seats, values = [], []
        for fixture, upcard in zip(self.fixtures, (DECK[at] for at in upcards), strict=True):
            scoreboard = fixture.scoreboard
            fixture.doubled = doubled = is_doubled(scoreboard.rules, upcard)
            mine = match_knowledge(scoreboard, doubled, 0, fixture.rival.told)
            seats.append(np.array([mine, match_knowledge(scoreboard, doubled, 1)]))
            seats[-1][:, k.LIMIT] = knock_limit_for(scoreboard.rules, upcard)
            at_stake = stakes(Wager(scoreboard, doubled, 0)).values
            values.append([at_stake, -at_stake[outcomes.FROM_OPPOSITE]])
        # The tables of a match share their upcard, which may set the limit and double the hand.
        order = self.rng.random((self._tables, len(DECK)))
        order[np.arange(self._tables), upcards[of_table]] = -1
        decks = np.roll(CARD_BITS[order.argsort(axis=1)], 2 * HAND_SIZE, axis=1)
        dealers = np.array([fixture.dealer for fixture in self.fixtures])
        styles = np.array([(k.EXPERT, fixture.rival.style) for fixture in self.fixtures])
        rounds = ParallelRounds.dealt(np.array(seats)[of_table], decks, dealers[of_table])
        return Wave(rounds, np.array(values)[of_table], styles[of_table])

    def score(self, results: Ints) -> None:
        for at, (ending, winner, margin) in enumerate(results[::TABLES_PER_MATCH].tolist()):
            fixture = self.fixtures[at]
            winner = None if ending == t.VOIDED else winner
            rules, kind = fixture.scoreboard.rules, t.KINDS[ending]
            points = points_for(rules, kind, margin, fixture.doubled)
            fixture.scoreboard = fixture.scoreboard.after(Line(winner, points, kind))
            fixture.dealer = next_dealer(rules, fixture.dealer, winner)
            if fixture.scoreboard.is_over:
                self.fixtures[at] = self._new_fixture()
