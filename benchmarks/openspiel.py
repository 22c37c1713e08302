"""Expert as a pyspiel.Bot against OpenSpiel's simple bot, with OpenSpiel as the referee."""

import random
import sys
from dataclasses import replace

import loky
import pyspiel

import gin_widget as gin
from benchmarks.measure import with_interval
from gin_widget.engine.layoffs import best_defence
from gin_widget.engine.legality import shown_layout
from gin_widget.engine.moves import Event, Move
from gin_widget.engine.one_seat import first_view
from gin_widget.engine.standing import starting_at
from gin_widget.engine.view import View, after
from gin_widget.players.expert.jit import wait_for_compiler

DRAW_UPCARD, DRAW_STOCK, PASS, KNOCK, FIRST_MELD = range(52, 57)
UTILS = pyspiel.gin_rummy.GinRummyUtils(13, 4, 10)
MELDS = UTILS.int_to_meld
PHASE = pyspiel.gin_rummy.Phase
RULES = gin.Rules(target=250, big_gin=False)  # one hand is played for its points alone


def card_of(number: int) -> gin.Card:
    return gin.Card(UTILS.card_string(number))


def number_of(card: gin.Card) -> int:
    return int(UTILS.card_int(str(card)))


def meld_actions(layout: gin.Layout) -> list[int]:
    """OpenSpiel's melds have five cards at most, so a longer run goes down in pieces."""
    pieces = []
    for meld in layout.melds:
        cards = [number_of(card) for card in sorted(meld)]
        while len(cards) > 5:
            pieces.append(cards[:3])
            cards = cards[3:]
        pieces.append(cards)
    return [FIRST_MELD + UTILS.meld_to_int(piece) for piece in pieces]


class ExpertBot(pyspiel.Bot):
    """It reads its own cards, the open moves and the knocker's melds, and nothing else."""

    def __init__(self, seat: int) -> None:
        super().__init__()
        self.seat, self.expert = seat, gin.bot("expert")
        self.view: View | None = None
        self.plan: list[int] = []
        self.moves_seen = 0

    def step(self, state: pyspiel.State) -> int:
        if not self.plan:
            self.plan = self._decide(state)
        return self.plan.pop(0)

    def _decide(self, state: pyspiel.State) -> list[int]:
        hand = gin.Hand(map(card_of, state.hands()[self.seat]))
        if state.current_phase() == PHASE.LAYOFF:
            return self._defend(state, hand)
        view = self._catch_up(state)
        if state.current_phase() == PHASE.WALL:  # the upcard may be taken, but only to knock
            view = replace(view, public=view.public._replace(turn=self.seat, phase="draw"))
            view = after(view, Event(self.seat, "take", view.upcard))
            move = self.expert(view)
            return self._knock(view, move) if move.kind == "knock" else [PASS]
        move = self.expert(view)
        if move.kind == "knock":
            return self._knock(view, move)
        return [
            number_of(move.card)
            if move.card
            else {"take": DRAW_UPCARD, "draw": DRAW_STOCK, "pass": PASS}[move.kind]
        ]

    def _catch_up(self, state: pyspiel.State) -> View:
        history = state.full_history()
        if self.view is None:
            dealt = [card_of(entry.action) for entry in history[10 * self.seat :][:10]]
            self.view = first_view(
                self.seat, gin.Hand(dealt), card_of(history[20].action), 1, starting_at(RULES)
            )
            self.moves_seen = 21
        for at in range(self.moves_seen, len(history)):
            seat, action = history[at].player, history[at].action
            if seat < 0:
                continue
            if action == DRAW_STOCK:
                event = Event(
                    seat, "draw", card_of(history[at + 1].action) if seat == self.seat else None
                )
            elif action < DRAW_UPCARD:
                event = Event(seat, "discard", card_of(action))
            else:
                event = Event(seat, "take" if action == DRAW_UPCARD else "pass", self.view.upcard)
            self.view = after(self.view, event)
        self.moves_seen = len(history)
        return self.view

    def _knock(self, view: View, move: Move) -> list[int]:
        return [KNOCK, number_of(move.cards[0]), *meld_actions(shown_layout(view.hand, move)), PASS]

    def _defend(self, state: pyspiel.State, hand: gin.Hand) -> list[int]:
        shown = state.layed_melds()[1 - self.seat]
        melds = [gin.Hand(map(card_of, MELDS[meld])) for meld in shown]
        moves = [] if state.finished_layoffs() else best_defence(melds, hand)
        for card in (card for move in moves for card in move.cards):
            if number_of(card) in state.legal_actions():
                return [number_of(card)]
        return [*meld_actions(hand.layouts()[0]), PASS] if state.finished_layoffs() else [PASS]


def play_hand(deal: int, seat: int) -> float:
    game = pyspiel.load_game("gin_rummy")
    deck, state = random.Random(f"benchmark {deal}").sample(range(52), 52), game.new_initial_state()
    bots = {
        seat: ExpertBot(seat),
        1 - seat: pyspiel.make_simple_gin_rummy_bot(game.get_parameters(), 1 - seat),
    }
    while not state.is_terminal():
        action = deck.pop() if state.is_chance_node() else bots[state.current_player()].step(state)
        state.apply_action_with_legality_check(action)
    return float(state.returns()[seat])


def play_pair(deal: int) -> float:
    wait_for_compiler()
    return (play_hand(deal, 0) + play_hand(deal, 1)) / 2


def main() -> None:
    from benchmarks import openspiel  # by name, so that the workers can import it

    hands = int(sys.argv[1]) if len(sys.argv) > 1 else 20_000
    wait_for_compiler()
    points = list(
        loky.get_reusable_executor().map(openspiel.play_pair, range(hands // 2), chunksize=50)
    )
    print(f"{with_interval(points, '+.2f')} points a hand, over {hands:,} mirrored hands")


if __name__ == "__main__":
    main()
