"""Many tables in step, as NumPy arrays."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector.utils import batch_space

from gin_widget.engine.errors import GinError, whole_number
from gin_widget.engine.rules import Rules
from gin_widget.players.expert.episodes import Episodes
from gin_widget.players.expert.observations import ACTION_NAMES, FEATURE_NAMES, Observation


def observation_space() -> spaces.Dict:
    return spaces.Dict(
        observation=spaces.Box(0, 1, (len(FEATURE_NAMES),), np.float32),
        action_mask=spaces.Box(0, 1, (len(ACTION_NAMES),), np.int8),
    )


def read_seed(seed: object) -> int | None:
    return None if seed is None else whole_number(seed, "seed", 0, 2**128)


class VectorEnv(gymnasium.vector.VectorEnv[Observation, Any, Any]):
    """Made by `gin.vector_env`. Each table shows the seat that is to move, which is in
    `info["seat"]`, and a reward is for the seat that just moved. A finished table starts again.
    """

    action_names, feature_names = ACTION_NAMES, FEATURE_NAMES

    def __init__(self, tables: int, rules: Rules, match: bool, opponent: str | None) -> None:
        self._episodes = Episodes(tables, rules, match, opponent)
        self._is_dealt = False
        self.num_envs = tables
        self.metadata = {"autoreset_mode": gymnasium.vector.AutoresetMode.SAME_STEP}
        self.single_observation_space = observation_space()
        self.single_action_space = spaces.Discrete(len(ACTION_NAMES))
        self.observation_space = batch_space(self.single_observation_space, tables)
        self.action_space = batch_space(self.single_action_space, tables)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        self._episodes.start_all(read_seed(seed))
        self._is_dealt = True
        return self._observe()

    def step(self, actions: Any) -> tuple[Observation, Any, Any, Any, dict[str, Any]]:
        """If any action is refused, no table moves."""
        episodes, actions = self._episodes, np.asarray(actions)
        if not self._is_dealt:
            raise GinError("Call reset() before the first step.")
        if actions.shape != (self.num_envs,) or actions.dtype.kind not in "iu":
            raise GinError(
                f"Give a whole number for each of the {self.num_envs} tables, "
                f"not an array of {actions.dtype} with the shape {actions.shape}."
            )
        signs = (1 - 2 * episodes.turns).astype(np.float32)
        episodes.act(actions.astype(np.int64))
        rewards = episodes.rewards * signs + 0  # the sum makes -0.0 into 0.0
        terminated, truncated = episodes.terminated.copy(), episodes.truncated.copy()
        episodes.start(np.flatnonzero(terminated | truncated))
        seen, info = self._observe()
        return seen, rewards, terminated, truncated, info

    def _observe(self) -> tuple[Observation, dict[str, Any]]:
        seats = self._episodes.turns.copy()
        features, masks = self._episodes.observe(seats)
        return {"observation": features, "action_mask": masks}, {"seat": seats}
