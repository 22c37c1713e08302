"""One table, at which agents take turns, for PettingZoo."""

import operator
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from gin_widget.engine.errors import GinError, one_of, quoted
from gin_widget.engine.rules import Rules
from gin_widget.players.expert.episodes import Episodes
from gin_widget.research.vector_env import observation_space, read_seed
from gin_widget.simulator.observations import ACTION_NAMES, FEATURE_NAMES, Observation

_AGENTS = ("player_0", "player_1")


class TurnEnv(AECEnv):  # type: ignore[misc]
    """One table, as a PettingZoo AEC environment. It is made by `gin.env`.

    Attributes:
        action_names: The move that each action's number stands for.
        feature_names: The meaning of each number in an observation.
    """

    metadata: ClassVar = {
        "name": "gin_widget_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }
    action_names, feature_names = ACTION_NAMES, FEATURE_NAMES

    def __init__(
        self, rules: Rules, match: bool, opponent: str | None, render_mode: str | None
    ) -> None:
        super().__init__()
        self._episodes = Episodes(1, rules, match, opponent)
        self._action = np.zeros(1, np.int64)
        self.render_mode = render_mode and one_of(render_mode, "render_mode", ("ansi", "human"))
        self.possible_agents = list(_AGENTS[: 1 if self._episodes.opponent else 2])
        self._viewers = {
            one: np.array([_AGENTS.index(one)], np.int64) for one in self.possible_agents
        }
        self.observation_spaces = {one: observation_space() for one in self.possible_agents}
        self.action_spaces = {
            one: spaces.Discrete(len(ACTION_NAMES)) for one in self.possible_agents
        }
        self.agents: list[str] = []
        self._is_dealt = False

    def observation_space(self, agent: str) -> spaces.Dict:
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
        if not self._is_dealt:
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
        """Deal a new episode. With no seed, the deals go on from the last one."""
        self._episodes.seed(read_seed(seed))
        self._episodes.start(self._episodes.tables)
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = self.terminations.copy()
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection: str = _AGENTS[self._episodes.turns[0]]
        self._is_dealt = True

    def observe(self, agent: str) -> Observation:
        """Return what an agent sees. Its `action_mask` is all zeros unless it is to move."""
        self._check_dealt()
        features, masks = self._episodes.observe(self._viewers[self._checked(agent)])
        return {"observation": features[0], "action_mask": masks[0]}

    def step(self, action: Any) -> None:
        """Play an action for the agent to move. An illegal action changes nothing."""
        if not self.agents:
            raise GinError("No episode is in play. Call reset().")
        agent, episodes = self.agent_selection, self._episodes
        if self.terminations[agent] or self.truncations[agent]:
            if action is not None:
                raise GinError("The episode is over, so the only action is None.")
            self._was_dead_step(None)
            return
        try:
            self._action[0] = operator.index(action)
        except (TypeError, OverflowError):
            raise GinError(
                f"An action is a number from 0 to {len(ACTION_NAMES) - 1}, not {quoted(action)}. "
                "action_names has the move for each."
            ) from None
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
        features = self.observe(self.agent_selection)["observation"]
        cards: dict[str, list[str]] = {"hand": [], "upcard": [], "pile": [], "they took": []}
        for at in np.flatnonzero(features):
            plane, _, card = FEATURE_NAMES[at].partition(": ")
            cards.get(plane, []).append(card)
        lines = (f"  {plane}: {' '.join(named)}" for plane, named in cards.items() if named)
        text = "\n".join([self.agent_selection, *lines])
        if self.render_mode != "human":
            return text
        print(text)
        return None

    def close(self) -> None:
        """Do nothing, as there is nothing to release. PettingZoo requires this method."""
