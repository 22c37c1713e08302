"""Many tables in step, as NumPy arrays."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from gin_widget.engine.errors import GinError
from gin_widget.players.episodes import Episodes
from gin_widget.research.spaces import observation_space, read_seed
from gin_widget.research.starts import start_in
from gin_widget.research.tensors import as_array
from gin_widget.simulator.observations import ACTION_NAMES, FEATURE_NAMES, Observation


class VectorEnv(gymnasium.vector.VectorEnv[Observation, Any, Any]):
    """Many tables in step, as a Gymnasium vector environment. It is made by `gin.vector_env`.

    Each table shows the seat that is to move, which is in `info["seat"]`. A reward is for the seat
    that just moved. A finished table starts again by itself.

    Attributes:
        action_names: The move that each action's number stands for.
        feature_names: The meaning of each number in an observation.
    """

    action_names, feature_names = ACTION_NAMES, FEATURE_NAMES

    def __init__(self, episodes: Episodes, same_step: bool) -> None:
        self._episodes, self._same_step, tables = episodes, same_step, len(episodes.tables)
        self._movers = np.zeros(tables, np.int64)  # a finished table still shows its last
        self.num_envs = tables
        self.metadata = {
            "autoreset_mode": AutoresetMode.SAME_STEP if same_step else AutoresetMode.NEXT_STEP
        }
        self.single_observation_space = observation_space()
        self.single_action_space = spaces.Discrete(len(ACTION_NAMES))
        self.observation_space = batch_space(self.single_observation_space, tables)
        self.action_space = batch_space(self.single_action_space, tables)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Deal at every table, or with `options={"reset_mask": ...}` at only those tables.

        With `options={"start": ...}`, those tables begin at that position.
        """
        episodes = self._episodes
        start = start_in(options, episodes.rules)
        mask = np.asarray((options or {}).get("reset_mask", True))
        if mask.dtype != bool or mask.shape not in ((), (self.num_envs,)):
            raise GinError(
                f"reset_mask must be True or False for each of the {self.num_envs} tables."
            )
        super().reset(seed=read_seed(seed))
        episodes.seed(self.np_random)
        mask = np.broadcast_to(mask | (not episodes.is_ready), self.num_envs)
        episodes.start(episodes.tables[mask], start)
        return self._observe()

    def step(self, actions: Any) -> tuple[Observation, Any, Any, Any, dict[str, Any]]:
        """Play one action at each table. If any action is illegal, no table moves."""
        episodes, actions = self._episodes, as_array(actions)
        if not episodes.is_ready:
            raise GinError("No episodes are in play. Call reset().")
        if actions.shape != (self.num_envs,) or actions.dtype.kind not in "iu":
            raise GinError(
                f"Give a whole number for each of the {self.num_envs} tables, "
                f"not an array of {actions.dtype} with the shape {actions.shape}."
            )
        signs = (1 - 2 * episodes.turns).astype(np.float32)
        if self._same_step:  # no table is waiting for its deal
            episodes.act(episodes.tables, actions.astype(np.int64))
        else:
            were_over = episodes.terminated | episodes.truncated
            episodes.act(episodes.tables[~were_over], actions[~were_over].astype(np.int64))
            episodes.start(episodes.tables[were_over])
        rewards = episodes.rewards * signs + 0  # the sum makes -0.0 into 0.0
        terminated, truncated = episodes.terminated.copy(), episodes.truncated.copy()
        endings = {}
        if self._same_step and (are_over := terminated | truncated).any():
            endings = self._endings(are_over)
            episodes.start(episodes.tables[are_over])
        seen, info = self._observe()
        return seen, rewards, terminated, truncated, info | endings

    def _endings(self, are_over: NDArray[np.bool_]) -> dict[str, Any]:
        """Return Gymnasium's info for the tables that are about to be dealt again."""
        tables, last = np.flatnonzero(are_over), np.empty(self.num_envs, object)
        features, masks = self._episodes.observe(self._movers[tables], tables)
        for table, seen, mask in zip(tables.tolist(), features, masks, strict=True):
            last[table] = {"observation": seen, "action_mask": mask}
        return {
            "final_obs": last,
            "_final_obs": are_over,
            "final_info": {"seat": self._movers * are_over, "_seat": are_over.copy()},
            "_final_info": are_over.copy(),
        }

    def _observe(self) -> tuple[Observation, dict[str, Any]]:
        episodes = self._episodes
        in_play = self._same_step or ~(episodes.terminated | episodes.truncated)
        np.copyto(self._movers, episodes.turns, where=in_play)
        features, masks = episodes.observe(self._movers)
        info = {"seat": self._movers.copy(), "_seat": np.ones(self.num_envs, bool)}
        return {"observation": features, "action_mask": masks}, info
