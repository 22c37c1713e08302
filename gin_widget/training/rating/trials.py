"""Plays one style against each level in the simulator, and judges its every move."""

import hashlib
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gin_widget.engine.cards.card import DECK
from gin_widget.engine.cards.hand import HAND_SIZE
from gin_widget.engine.rules import RULES, Rules, is_doubled, knock_limit_for
from gin_widget.engine.scoring.hand_score import points_for
from gin_widget.engine.scoring.match_score import result_of
from gin_widget.engine.scoring.scoreboard import Line, Scoreboard, next_dealer, starting_at
from gin_widget.players.expert import outcomes
from gin_widget.players.expert.choices import Choices
from gin_widget.players.expert.evaluation import best_moves, moves_by_rule
from gin_widget.players.expert.match_equity import Wager, stakes
from gin_widget.players.expert.network import save_arrays, shipped_brain
from gin_widget.players.expert.tallies import SIZE, TALLY_VERSION, tallied
from gin_widget.players.expert.version import expert_version
from gin_widget.players.rating_scale import Array, rates
from gin_widget.simulator.encoding import match_knowledge
from gin_widget.simulator.jit import wait_for_compiler
from gin_widget.simulator.kernel import game as t
from gin_widget.simulator.kernel import knowledge as k
from gin_widget.simulator.kernel.arrays import Floats, Ints
from gin_widget.simulator.parallel_rounds import CARD_BITS, ParallelRounds
from gin_widget.training.rating.styles import Style, played_in

PANEL = ("easy", "standard", "expert")
_LEVELS = np.array([k.OPPONENTS.index(name) for name in PANEL])


class Trial(NamedTuple):
    """Each array has an entry for each match."""

    opponents: Ints  # as places in the panel
    won: Floats
    moves: Array
    tallies: Array

    def rates_against(self, opponent: int) -> Array:
        chosen = self.opponents == opponent
        return rates(self.tallies[chosen])[0]


def trial(
    style: Style, matches: int, seed: str, folder: Path | None = None, rules: Rules | None = None
) -> Trial:
    """Return that many matches, shared evenly among the panel. A folder keeps them for reuse."""
    rules = rules or Rules()
    key = _key(style, matches, seed, rules)
    file = folder and folder / f"{expert_version()}-{TALLY_VERSION}-{key}.npz"
    if file and file.exists():
        with np.load(file) as stored:
            return Trial(**stored)
    played = _play(style, matches, rules, np.random.default_rng(int(key, 16)))
    if file:
        file.parent.mkdir(parents=True, exist_ok=True)
        save_arrays(file, played._asdict())
    return played


def _key(style: Style, matches: int, seed: str, rules: Rules) -> str:
    """Return a trial's key. It seeds the deals, so a new rule at its default must not change it."""
    named = ", ".join(
        f"{name}={getattr(rules, name)!r}"
        for name, rule in RULES.items()
        if rule.since <= 2 or getattr(rules, name) != rule.default
    )
    text = f"({style!r}, {matches}, {seed!r}, Rules({named}))"
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _play(style: Style, matches: int, rules: Rules, rng: np.random.Generator) -> Trial:
    wait_for_compiler()
    opponents, won = np.arange(matches) % len(PANEL), np.zeros(matches, np.float32)
    boards, dealers = dict.fromkeys(range(matches), starting_at(rules)), np.arange(matches) % 2
    moves, tallies = np.zeros(matches), np.zeros((matches, SIZE))
    while boards:
        going = np.array(list(boards))
        rounds, at_stake, doubled = _deal(list(boards.values()), dealers[going], rng)
        while len(rounds.unfinished):
            if len(tables := np.flatnonzero(rounds.turns == 0)):
                choices = Choices(rounds.movers(tables), at_stake[tables])
                rows = played_in(style, choices, rng)
                moves[going[tables]] += choices.known[:, k.PHASE] != k.FORCED_DRAW
                tallies[going[tables]] += tallied(choices, rows, np.array(doubled)[tables])
                rounds.play(tables, choices.moves[rows])
            _answer(rounds, _LEVELS[opponents[going]], at_stake, rng)
        for table, (ending, winner, margin) in enumerate(rounds.results.tolist()):
            match, kind = int(going[table]), t.KINDS[ending]
            points = points_for(rules, kind, margin, doubled[table])
            line = Line(None if ending == t.VOIDED else winner, points, kind)
            boards[match] = boards[match].after(line)
            dealers[match] = next_dealer(rules, int(dealers[match]), line.winner)
            if result := result_of(boards[match]):
                won[match] = 0.5 if result.winner is None else 1 - result.winner
                del boards[match]
    return Trial(opponents, won, moves, tallies)


def _deal(
    boards: list[Scoreboard], dealers: Ints, rng: np.random.Generator
) -> tuple[ParallelRounds, Floats, list[bool]]:
    """Return the rounds, seat 0's stakes, and whether each hand counts double."""
    order = rng.random((len(boards), len(DECK))).argsort(axis=1)
    seats, at_stake, doubled = [], [], []
    for board, upcard in zip(boards, (DECK[at] for at in order[:, 2 * HAND_SIZE]), strict=True):
        doubled.append(is_doubled(board.rules, upcard))
        seats.append(np.array([match_knowledge(board, doubled[-1], seat) for seat in (0, 1)]))
        seats[-1][:, k.LIMIT] = knock_limit_for(board.rules, upcard)
        at_stake.append(stakes(Wager(board, doubled[-1], 0)).values)
    rounds = ParallelRounds.dealt(np.array(seats), CARD_BITS[order], dealers)
    return rounds, np.array(at_stake), doubled


def _answer(
    rounds: ParallelRounds, levels: Ints, at_stake: Floats, rng: np.random.Generator
) -> None:
    """Play seat 1's turn at each table where it is due."""
    while len(tables := np.flatnonzero((rounds.turns == 1) & (levels != k.EXPERT))):
        rounds.play(tables, moves_by_rule(rounds.movers(tables), levels[tables], rng))
    while len(tables := np.flatnonzero(rounds.turns == 1)):
        theirs = -at_stake[tables][:, outcomes.FROM_OPPOSITE]
        rounds.play(tables, best_moves(shipped_brain(), rounds.movers(tables), theirs))
