"""The matches in which Expert practises: their rules, their scores, and who sits opposite."""

from dataclasses import dataclass

import numpy as np

from gin_widget.engine.cards import cards_in
from gin_widget.engine.hand import HAND_SIZE
from gin_widget.engine.hand_score import points_for
from gin_widget.engine.rules import Rules, is_doubled, knock_limit_for
from gin_widget.engine.standing import Line, Standing, next_dealer, starting_at
from gin_widget.players.expert.encoding import match_knowledge
from gin_widget.players.expert.kernel import knowledge as k
from gin_widget.players.expert.kernel import simulator as t
from gin_widget.players.expert.kernel.arrays import Floats, Ints
from gin_widget.players.expert.match_equity import Wager, stakes
from gin_widget.players.expert.parallel_rounds import CARD_BITS, ParallelRounds

# Seat 0 is always the learner. Seat 1 is too, or it has a habit that people and other bots have:
# it knocks at the first chance, or it does so and also just keeps its deadwood least.
LEARNER, EAGER, GREEDY = range(3)
STYLE_SHARES = (0.81, 0.04, 0.15)


@dataclass
class Fixture:
    standing: Standing
    style: int
    dealer: int
    doubled: bool = False


class TrainingMatches:
    """A match at each table. One that ends makes way for another."""

    def __init__(self, size: int, rng: np.random.Generator) -> None:
        self.rng = rng
        self.fixtures = [self._new_fixture() for _ in range(size)]

    def _new_fixture(self) -> Fixture:
        long, oklahoma, small_bonuses, no_big_gin = map(
            bool, self.rng.random(4) < (0.04, 0.16, 0.12, 0.1)
        )
        rules = Rules(
            target=250 if long else 100,
            gin_bonus=20 if small_bonuses else 25,
            undercut_bonus=10 if small_bonuses else 25,
            oklahoma=oklahoma,
            big_gin=not no_big_gin,
        )
        style = int(self.rng.choice(len(STYLE_SHARES), p=STYLE_SHARES))
        return Fixture(starting_at(rules), style, dealer=int(self.rng.integers(2)))

    def deal(self) -> tuple[ParallelRounds, Floats, Ints]:
        """A round at each table, with each seat's stakes and style."""
        decks = self.rng.permuted(np.tile(CARD_BITS, (len(self.fixtures), 1)), axis=1)
        seats, values = [], []
        for fixture, deck in zip(self.fixtures, decks, strict=True):
            rules, (upcard,) = fixture.standing.rules, cards_in(int(deck[2 * HAND_SIZE]))
            fixture.doubled = is_doubled(rules, upcard)
            wagers = [Wager(fixture.standing, fixture.doubled, seat) for seat in (0, 1)]
            seats.append(np.array([match_knowledge(*wager) for wager in wagers]))
            seats[-1][:, k.LIMIT] = knock_limit_for(rules, upcard)
            values.append([stakes(wager).values for wager in wagers])
        dealers = np.array([fixture.dealer for fixture in self.fixtures])
        styles = np.array([(LEARNER, fixture.style) for fixture in self.fixtures])
        return ParallelRounds.dealt(np.array(seats), decks, dealers), np.array(values), styles

    def score(self, results: Ints) -> None:
        for at, (ending, winner, margin) in enumerate(results.tolist()):
            fixture = self.fixtures[at]
            winner = None if ending == t.VOIDED else winner
            rules, kind = fixture.standing.rules, t.KINDS[ending]
            points = points_for(rules, kind, margin, fixture.doubled)
            fixture.standing = fixture.standing.after(Line(winner, points, kind))
            fixture.dealer = next_dealer(rules, fixture.dealer, winner)
            if fixture.standing.is_over:
                self.fixtures[at] = self._new_fixture()
