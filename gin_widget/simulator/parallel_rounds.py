"""Many rounds played in step, so that one matrix product judges a move at every table."""

from typing import Self

import numpy as np

from gin_widget.engine.cards.card import DECK
from gin_widget.engine.cards.hand import HAND_SIZE
from gin_widget.engine.play.round_state import FULL_STOCK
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
