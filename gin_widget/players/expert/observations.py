"""Moved to gin_widget.simulator.observations. This goes once nothing imports it."""

from gin_widget.simulator.observations import (
    ACTION_NAMES,
    FEATURE_NAMES,
    Observation,
    move_of_action,
    observation_of,
)

__all__ = ["ACTION_NAMES", "FEATURE_NAMES", "Observation", "move_of_action", "observation_of"]
