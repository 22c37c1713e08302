"""One seat against an opponent, for Gymnasium and the libraries that train on it."""

from typing import Any, Self

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.envs.registration import EnvSpec
from numpy.typing import NDArray

from gin_widget.engine.errors import GinError
from gin_widget.players.episodes import Episodes
from gin_widget.research.spaces import (
    RENDER_MODES,
    observation_space,
    read_action,
    read_render_mode,
    read_seed,
    rendered,
)
from gin_widget.research.starts import start_in
from gin_widget.simulator.observations import ACTION_NAMES, FEATURE_NAMES, Observation


class _Arguments(dict[str, Any]):
    """Gymnasium copies a spec deeply at every turn, but a bot may be large, or refuse a copy."""

    def __deepcopy__(self, memo: object) -> Self:
        return type(self)(self)


class GymEnv(gymnasium.Env[Observation, Any]):
    """One seat against an opponent, as a Gymnasium environment. It is made by `gin.gym_env`.

    Attributes:
        action_names: The move that each action's number stands for.
        feature_names: The meaning of each number in an observation.
    """

    action_names, feature_names = ACTION_NAMES, FEATURE_NAMES

    def __init__(self, episodes: Episodes, render_mode: str | None, **arguments: Any) -> None:
        self._episodes, self._seat = episodes, np.zeros(1, np.int64)
        self._legal = np.zeros(len(ACTION_NAMES), bool)
        self.render_mode = read_render_mode(render_mode)
        # Gymnasium asks for a rate of frames even for text.
        self.metadata = {"render_modes": RENDER_MODES, "render_fps": 1}
        self.observation_space = observation_space()
        self.action_space = spaces.Discrete(len(ACTION_NAMES))
        kwargs = _Arguments(arguments, render_mode=render_mode)
        self.spec = EnvSpec("gin_widget/GinRummy-v0", "gin_widget:gym_env", kwargs=kwargs)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Deal a new episode, or with `options={"start": ...}` begin it at that position."""
        episodes = self._episodes
        start = start_in(options, episodes.rules)
        super().reset(seed=read_seed(seed))
        episodes.seed(self.np_random)
        episodes.start(episodes.tables, start)
        return self._shown(), {}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Play an action, and let the opponent answer. An illegal action forfeits the episode.

        `info["forfeit"]` says whether it did. If so, `info["reason"]` names the action.
        """
        episodes, number = self._episodes, read_action(action)
        if not episodes.is_ready or episodes.terminated[0] or episodes.truncated[0]:
            raise GinError("No episode is in play. Call reset().")
        info: dict[str, Any] = {"forfeit": not self._legal[number]}
        if info["forfeit"]:
            info["reason"] = f'Action {number}, "{ACTION_NAMES[number]}", was not legal.'
            episodes.forfeit(0)
        else:
            episodes.act(episodes.tables, np.array([number], np.int64))
        terminated, truncated = bool(episodes.terminated[0]), bool(episodes.truncated[0])
        return self._shown(), float(episodes.rewards[0]) + 0, terminated, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Return whether each action is legal now. sb3-contrib's MaskablePPO calls this."""
        self._check_dealt()
        return self._legal.copy()

    def render(self) -> Any:
        """Return the cards that the agent knows, as text. In "human" mode, print them."""
        self._check_dealt()
        return rendered("player_0", self._observed(), self.render_mode)

    def _check_dealt(self) -> None:
        if not self._episodes.is_ready:
            raise GinError("Call reset() first.")

    def _observed(self) -> Observation:
        features, masks = self._episodes.observe(self._seat)
        return {"observation": features[0], "action_mask": masks[0]}

    def _shown(self) -> Observation:
        seen = self._observed()
        self._legal = seen["action_mask"].astype(bool)
        if self.render_mode == "human":
            self.render()
        return seen
