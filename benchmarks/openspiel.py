"""Expert as a pyspiel.Bot against OpenSpiel's simple bot, with OpenSpiel as the referee."""

import random
import sys

import loky
import pyspiel

import gin_widget as gin
from benchmarks.measure import with_interval


def play_hand(deal: int, seat: int) -> float:
    game = pyspiel.load_game("gin_rummy")
    deck, state = random.Random(f"benchmark {deal}").sample(range(52), 52), game.new_initial_state()
    bots = {
        seat: gin.openspiel_bot("expert"),
        1 - seat: pyspiel.make_simple_gin_rummy_bot(game.get_parameters(), 1 - seat),
    }
    while not state.is_terminal():
        action = deck.pop() if state.is_chance_node() else bots[state.current_player()].step(state)
        state.apply_action_with_legality_check(action)
    return float(state.returns()[seat])


def play_pair(deal: int) -> float:
    gin.wait_for_compiler()
    return (play_hand(deal, 0) + play_hand(deal, 1)) / 2


def main() -> None:
    from benchmarks import openspiel  # by name, so that the workers can import it

    hands = int(sys.argv[1]) if len(sys.argv) > 1 else 20_000
    gin.wait_for_compiler()
    points = list(
        loky.get_reusable_executor().map(openspiel.play_pair, range(hands // 2), chunksize=50)
    )
    print(f"{with_interval(points, '+.2f')} points a hand, over {hands:,} mirrored hands")


if __name__ == "__main__":
    main()
