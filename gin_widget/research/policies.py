"""Takes a policy that was trained in an environment to the arena and the table."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gin_widget.engine.errors import GinError, quoted, whole_number
from gin_widget.engine.play.moves import Move
from gin_widget.engine.play.view import View
from gin_widget.players.protocol import Bot, check_turn, defend
from gin_widget.research.tensors import as_array
from gin_widget.simulator.observations import (
    ACTION_NAMES,
    Observation,
    move_of_action,
    observation_of,
)
from gin_widget.situations.views import ViewLike, as_view


def observe(view: ViewLike, *, with_score: bool = True) -> Observation:
    """Return the observation that the environments give to the player whose view this is.

    It is a dictionary of `observation` and `action_mask`, and needs no optional library. The mask
    is all zeros unless the player has to take, draw, pass, discard or knock. Once a hand is knocked
    or over, the cards are shown as they were before the move that ended it.

    Args:
        view: A view, or its code, or a record's node.
        with_score: Whether to show the match's score. With False it is shown as 0 to 0, which is
            all that a policy has seen if it was trained on single hands.

    >>> seen = observe(gin.deal(dealer=1, seed=7).view(0))
    >>> seen["observation"].shape, seen["action_mask"].nonzero()[0].tolist()
    ((437,), [104, 106])
    """
    return observation_of(as_view(view), bool(with_score))


def _numbers(answer: object) -> NDArray[Any]:
    try:
        return as_array(answer).ravel()
    except ValueError:
        raise GinError(
            "A policy returns an action's number or the actions' scores, and nothing else. This "
            f"one gave a {type(answer).__name__} with parts of different shapes. Return only the "
            "action or the scores."
        ) from None


class PolicyBot:
    """A bot that plays the actions of a policy. It is made by `gin.policy_bot`."""

    def __init__(self, policy: Callable[[Observation], Any], match: bool) -> None:
        self.__wrapped__, self._match = policy, match
        self.__name__ = getattr(policy, "__name__", type(policy).__name__)

    def __call__(self, view: View) -> Move:
        view = check_turn(view)
        if view.phase == "layoff":
            return defend(view)
        seen = observation_of(view, self._match)
        legal = np.flatnonzero(seen["action_mask"])
        answer = _numbers(given := self.__wrapped__(seen))
        if len(answer) == len(ACTION_NAMES) and answer.dtype.kind in "biuf":
            if np.isnan(answer[legal]).any():
                raise GinError("The policy gave NaN as the score of a legal action.")
            return move_of_action(view, int(legal[answer[legal].argmax()]))
        if len(answer) != 1 or answer.dtype.kind not in "iu":
            are_scores = len(answer) != 1 and answer.dtype.kind in "biuf"
            raise GinError(
                "A policy returns an action's number, or a score for each of the "
                f"{len(ACTION_NAMES)} actions. This one gave "
                f"{f'{len(answer):,} numbers' if are_scores else quoted(given)}."
            )
        number = whole_number(answer.item(), "A policy's action", 0, len(ACTION_NAMES) - 1)
        if number not in legal:
            raise GinError(
                f'The policy chose action {number}, "{ACTION_NAMES[number]}", which is not legal '
                "here: its action_mask is 0."
            )
        return move_of_action(view, number)


def policy_bot(policy: Callable[[Observation], Any], *, match: bool = False) -> Bot:
    """Turn a policy that was trained in an environment into a bot, for the arena or the table.

    Args:
        policy: A function of one observation, as `gin.observe` gives it. It returns an action's
            number, or a score for each action as a list, an array or a tensor. Given scores, the
            bot plays the best legal action.
        match: Whether the policy was trained on whole matches. If not, it is always shown a score
            of 0 to 0, as it was in training.

    >>> bot = policy_bot(lambda seen: seen["action_mask"].argmax())
    >>> bot(gin.deal(dealer=1, seed=7).view(0))
    <Move take>
    """
    if isinstance(policy, type) or not callable(policy):
        raise GinError(f"A policy is a function of an observation, not {quoted(policy)}.")
    return PolicyBot(policy, bool(match))
