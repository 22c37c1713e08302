"""What the environments have in common: their spaces, their checks of input, and their text."""

import operator
from typing import Any

import numpy as np
from gymnasium import spaces

from gin_widget.engine.errors import GinError, one_of, quoted, whole_number
from gin_widget.simulator.observations import ACTION_NAMES, FEATURE_NAMES, Observation

RENDER_MODES = ["ansi", "human"]


def observation_space() -> "spaces.Space[Any]":
    """Return the space of one seat's observation."""
    return spaces.Dict(
        observation=spaces.Box(0, 1, (len(FEATURE_NAMES),), np.float32),
        action_mask=spaces.Box(0, 1, (len(ACTION_NAMES),), np.int8),
    )


def read_seed(seed: object) -> int | None:
    return None if seed is None else whole_number(seed, "seed", 0, 2**128)


def read_action(action: Any) -> int:
    """Return the number of an action, which need not be legal now."""
    is_batch_of_one = isinstance(action, np.ndarray) and action.size == 1
    try:
        number = operator.index(action.item() if is_batch_of_one else action)
        if 0 <= number < len(ACTION_NAMES):
            return number
    except TypeError:
        pass
    raise GinError(
        f"An action is a whole number from 0 to {len(ACTION_NAMES) - 1}, not {quoted(action)}. "
        "action_names has the move for each."
    )


def read_render_mode(mode: str | None) -> str | None:
    return mode and one_of(mode, "render_mode", RENDER_MODES)


def rendered(heading: str, seen: Observation, mode: str | None) -> str | None:
    """Return the cards of an observation as text, or in "human" mode print them."""
    cards: dict[str, list[str]] = {"hand": [], "upcard": [], "pile": [], "they took": []}
    for at in np.flatnonzero(seen["observation"]):
        plane, _, card = FEATURE_NAMES[at].partition(": ")
        cards.get(plane, []).append(card)
    lines = (f"  {plane}: {' '.join(named)}" for plane, named in cards.items() if named)
    text = "\n".join([heading, *lines])
    if mode != "human":
        return text
    print(text)
    return None
