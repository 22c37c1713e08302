"""What a learning agent is shown and what its actions mean, in the simulator or from a view."""

from functools import reduce
from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

from gin_widget.engine.cards.card import DECK
from gin_widget.engine.play.moves import Move
from gin_widget.engine.play.view import View, after, dealt_view
from gin_widget.engine.scoring.scoreboard import (
    HOLLYWOOD_GAMES,
    Scoreboard,
    mine_first,
    starting_at,
)
from gin_widget.simulator.encoding import first_move, knowledge_of
from gin_widget.simulator.jit import kernel
from gin_widget.simulator.kernel import actions
from gin_widget.simulator.kernel import move_list as c
from gin_widget.simulator.kernel.arrays import Floats, Ints, Masks

ACTION_NAMES = (
    *(f"{kind} {card}" for kind in ("discard", "knock") for card in DECK),
    *("take", "draw", "pass", "big gin"),
)
_NUMBERS = {name: number for number, name in enumerate(ACTION_NAMES)}
_OF_A_GAME = ("my score", "their score", "my boxes", "their boxes")
MATCH_NAMES = (
    "doubled",
    *(f"game {game + 1}: {name}" for game in range(HOLLYWOOD_GAMES) for name in _OF_A_GAME),
)
FEATURE_NAMES = (
    *(f"{plane}: {card}" for plane in actions.PLANES for card in DECK),
    *actions.NUMBERS,
    *MATCH_NAMES,
)
STATE_NAMES = (
    *(f"player_{seat}: {name}" for seat in (0, 1) for name in FEATURE_NAMES),
    *(f"stock: {card}" for card in DECK),
)
_MOST_BOXES = 20  # more are shown as this many


class Observation(TypedDict):
    """What an environment shows one player, as a dictionary of two NumPy arrays.

    Attributes:
        observation: 437 numbers from 0 to 1, which an environment's `feature_names` describes.
        action_mask: For each of the 108 actions, 1 if it is legal and otherwise 0.
    """

    observation: NDArray[np.float32]
    action_mask: NDArray[np.int8]


def match_features(scoreboard: Scoreboard, doubled: bool, seat: int) -> list[float]:
    features = [float(doubled)]
    for game in scoreboard.games:
        features += (min(one / scoreboard.rules.target, 1) for one in mine_first(game.score, seat))
        boxes = (game.hands_won[one] + game.boxes[one] for one in (seat, 1 - seat))
        features += (min(one / _MOST_BOXES, 1) for one in boxes)
    return features + [0] * (len(MATCH_NAMES) - len(features))


def observed(seats: Ints, matches: Floats, turns: Ints, viewers: Ints) -> tuple[Floats, Masks]:
    features = np.zeros((len(seats), len(FEATURE_NAMES)), np.float32)
    masks = np.zeros((len(seats), len(ACTION_NAMES)), np.int8)
    kernel().observe(seats, matches, turns, viewers, features, masks)
    return features, masks


def observation_of(view: View, with_score: bool) -> Observation:
    """Return what the simulator would show the seat whose view this is."""
    is_to_act = view.turn == view.seat and view.phase != "layoff"
    if view.phase in ("layoff", "over"):
        view = _before_the_ending(view)
    scoreboard = view.scoreboard if with_score else starting_at(view.rules)
    matches = np.array([[match_features(scoreboard, view.doubled, view.seat)]], np.float32)
    turns, viewers = np.array([[not is_to_act], [0]], np.int64)
    features, masks = observed(knowledge_of(view)[None, None], matches, turns, viewers)
    return {"observation": features[0], "action_mask": masks[0]}


def _before_the_ending(view: View) -> View:
    """The simulator scores the move that ends a round, and leaves the cards where they were."""
    *earlier, _ = (event for event in view.history if event.kind not in ("layoff", "done"))
    return reduce(after, earlier, dealt_view(view))


def action_of(move: Move) -> int:
    """Return the number of any move but a layoff. A knock's number does not give its layout."""
    return _NUMBERS[f"{move.kind} {move.card}" if move.card else move.kind]


def move_of_action(view: View, action: int) -> Move:
    moves = np.empty((1, c.SIZE), np.int64)
    actions.write_move(knowledge_of(view), action, moves, 0)
    return first_move(moves[0])
