"""One table, at which agents take turns, for PettingZoo."""

from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from gin_widget.engine.errors import GinError, quoted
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
from gin_widget.simulator.observations import ACTION_NAMES, FEATURE_NAMES, STATE_NAMES, Observation

_AGENTS = ("player_0", "player_1")


class TurnEnv(AECEnv):  # type: ignore[misc]
    """One table, as a PettingZoo AEC environment. It is made by `gin.env`.

    Attributes:
        action_names: The move that each action's number stands for.
        feature_names: The meaning of each number in an observation.
        state_names: The meaning of each number in `state()`.
        state_space: The space of `state()`.
    """

    metadata: ClassVar = {
        "name": "gin_widget_v0",
        "render_modes": RENDER_MODES,
        "is_parallelizable": False,
    }
    action_names, feature_names, state_names = ACTION_NAMES, FEATURE_NAMES, STATE_NAMES

    def __init__(self, episodes: Episodes, render_mode: str | None) -> None:
        super().__init__()
        self._episodes = episodes
        self._action = np.zeros(1, np.int64)
        self.render_mode = read_render_mode(render_mode)
        self.possible_agents = list(_AGENTS[: 1 if self._episodes.opponent else 2])
        self._viewers = {
            one: np.array([_AGENTS.index(one)], np.int64) for one in self.possible_agents
        }
        self.observation_spaces = {one: observation_space() for one in self.possible_agents}
        self.action_spaces = {
            one: spaces.Discrete(len(ACTION_NAMES)) for one in self.possible_agents
        }
        self.state_space = spaces.Box(0, 1, (len(STATE_NAMES),), np.float32)
        self.agents: list[str] = []

    def observation_space(self, agent: str) -> "spaces.Space[Any]":
        """Return the space of an agent's `observation` and `action_mask`."""
        return self.observation_spaces[self._checked(agent)]

    def action_space(self, agent: str) -> "spaces.Space[Any]":
        """Return the space of an agent's actions, which are numbered as in `action_names`."""
        return self.action_spaces[self._checked(agent)]

    def _checked(self, agent: str) -> str:
        if agent not in self.possible_agents:
            raise GinError(f"The agents are {self.possible_agents}, not {quoted(agent)}.")
        return agent

    def _check_dealt(self) -> None:
        if not self._episodes.is_ready:
            raise GinError("Call reset() first.")

    def agent_iter(self, max_iter: int = 2**63) -> Any:
        """Return an iterator over the agent to move, which ends with the episode."""
        self._check_dealt()
        return super().agent_iter(max_iter)

    def last(self, observe: bool = True) -> Any:
        """Return the observation, reward, termination, truncation and info of the mover."""
        self._check_dealt()
        return super().last(observe)

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal a new episode, or with `options={"start": ...}` begin it at that position.

        With no seed, the deals go on from the last one.
        """
        start = start_in(options, self._episodes.rules)
        self._episodes.seed(read_seed(seed))
        self._episodes.start(self._episodes.tables, start)
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = self.terminations.copy()
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection: str = _AGENTS[self._episodes.turns[0]]

    def observe(self, agent: str) -> Observation:
        """Return what an agent sees. Its `action_mask` is all zeros unless it is to move."""
        self._check_dealt()
        features, masks = self._episodes.observe(self._viewers[self._checked(agent)])
        return {"observation": features[0], "action_mask": masks[0]}

    def state(self) -> NDArray[np.float32]:
        """Return both players' observations and the order of the stock, for a central critic.

        It has every hidden card, so a policy must not be given it.
        """
        self._check_dealt()
        return self._episodes.state(0)

    def step(self, action: Any) -> None:
        """Play an action for the agent to move. An illegal action changes nothing."""
        if not (self.agents and self._episodes.is_ready):
            raise GinError("No episode is in play. Call reset().")
        agent, episodes = self.agent_selection, self._episodes
        if self.terminations[agent] or self.truncations[agent]:
            if action is not None:
                raise GinError("The episode is over, so the only action is None.")
            self._was_dead_step(None)
            return
        self._action[0] = read_action(action)
        if episodes.act(episodes.tables, self._action) and (
            episodes.terminated[0] or episodes.truncated[0]
        ):
            self._finish()
        else:
            self.agent_selection = _AGENTS[episodes.turns[0]]
        if self.render_mode == "human":
            self.render()

    def _finish(self) -> None:
        episodes = self._episodes
        reward = float(episodes.rewards[0])
        self.rewards = dict(zip(self.agents, (reward, 0 - reward), strict=False))
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, bool(episodes.terminated[0]))
        self.truncations = dict.fromkeys(self.agents, bool(episodes.truncated[0]))

    def render(self) -> str | None:
        """Return the cards that the agent to move knows, as text. In "human" mode, print them."""
        return rendered(self.agent_selection, self.observe(self.agent_selection), self.render_mode)

    def close(self) -> None:
        """Do nothing, as there is nothing to release. PettingZoo requires this method."""
