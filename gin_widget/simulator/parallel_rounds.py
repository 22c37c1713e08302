"""Many rounds played in step, so that one matrix product judges a move at every table."""

from typing import Self

import numpy as np

from gin_widget.engine.cards.card import DECK, cards_in
from gin_widget.engine.cards.hand import HAND_SIZE, Hand
from gin_widget.engine.play.position import Deal, Position
from gin_widget.engine.play.round_state import FULL_STOCK
from gin_widget.engine.scoring.hand_score import Outcome
from gin_widget.simulator.encoding import knowledge_of
from gin_widget.simulator.jit import kernel
from gin_widget.simulator.kernel import game as t
from gin_widget.simulator.kernel import knowledge as k
from gin_widget.simulator.kernel.arrays import Ints

CARD_BITS = np.array([card.bit for card in DECK])


class ParallelRounds:
    def __init__(self, seats: Ints, stocks: Ints, turns: Ints) -> None:
        self.seats = seats  # by table and seat, what is known there
        self.stocks = stocks
        self.turns = turns
        self.results = np.zeros((len(seats), t.RESULT_SIZE), np.int64)

    @classmethod
    def dealt(cls, seats: Ints, decks: Ints, dealers: Ints, eleven_cards: bool = False) -> Self:
        """Deal from these decks: two hands, the 21st card, and then the stock.

        The seats must already know the match score and the knock limit.
        """
        seats = seats.copy()
        seats[:, :, k.HAND] = decks[:, : 2 * HAND_SIZE].reshape(-1, 2, HAND_SIZE).sum(axis=2)
        seats[:, :, k.STOCK] = FULL_STOCK
        if eleven_cards:
            seats[np.arange(len(seats)), 1 - dealers, k.HAND] |= decks[:, 2 * HAND_SIZE]
            seats[:, :, k.PHASE] = k.DISCARDING
        else:
            seats[:, :, k.TOP] = seats[:, :, k.PILE] = decks[:, 2 * HAND_SIZE, None]
            seats[:, :, k.PHASE] = k.FIRST_OFFER
        return cls(seats, decks[:, : 2 * HAND_SIZE : -1].copy(), 1 - dealers)

    def deal_at(self, table: int) -> Deal:
        """Return the engine's deal for a table at which nobody has moved yet."""
        first, second = map(Hand.from_bits, self.seats[table, :, k.HAND].tolist())
        upcard = next(iter(cards_in(int(self.seats[table, 0, k.TOP]))), None)
        stock = tuple(cards_in(bit)[0] for bit in self.stocks[table, ::-1].tolist())
        return Deal(1 - int(self.turns[table]), (first, second), upcard, stock)

    def set_up(self, table: int, position: Position) -> None:
        """Put one of the engine's positions on a table. Nobody may have knocked in it."""
        assert position.turn is not None
        self.seats[table] = [knowledge_of(view) for view in position.views]
        self.seats[table, 1 - position.turn, k.JUST_TAKEN] = 0
        self.stocks[table] = [card.bit for card in reversed(position.deal.stock)]
        self.turns[table] = position.turn

    def settle(self, table: int, outcome: Outcome) -> None:
        """Take the engine's result for a finished round, whose layoffs need not be the best."""
        margin = abs(outcome.deadwood[0] - outcome.deadwood[1])
        self.results[table] = t.KINDS.index(outcome.kind), outcome.winner or 0, margin

    def stock_at(self, table: int) -> Ints:
        """Return the places in `DECK` of a stock's cards, with the next to be drawn first."""
        return CARD_BITS.searchsorted(self.stocks[table, : self.seats[table, 0, k.STOCK]][::-1])

    @property
    def unfinished(self) -> Ints:
        return np.flatnonzero(self.turns != t.OVER)

    def movers(self, tables: Ints) -> Ints:
        known: Ints = self.seats[tables, self.turns[tables]]
        return known

    def play(self, tables: Ints, moves: Ints) -> None:
        kernel().play(self.seats, self.stocks, self.turns, self.results, tables, moves)

    def play_keeping_step(self, tables: Ints, moves: Ints) -> None:
        """Play the moves so that lines that are being compared go on drawing the same cards."""
        kernel().pass_over_draws(self.seats, self.stocks, tables, moves)
        self.play(tables, moves)

    def copy_tables(self, sources: Ints, copies: Ints) -> None:
        for array in (self.seats, self.stocks, self.turns):
            array[copies] = array[sources]
