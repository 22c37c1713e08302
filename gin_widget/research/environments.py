"""The ways in for other libraries' agents. Each loads its library only when it is called."""

from typing import TYPE_CHECKING

from gin_widget.engine.errors import whole_number
from gin_widget.engine.rules import Rules, as_rules
from gin_widget.extras import require
from gin_widget.players.opponent import as_opponent
from gin_widget.players.protocol import Bot

if TYPE_CHECKING:
    from gin_widget.research.openspiel_bot import OpenSpielBot
    from gin_widget.research.turn_env import TurnEnv
    from gin_widget.research.vector_env import VectorEnv


def env(
    rules: Rules | None = None,
    *,
    match: bool = False,
    opponent: str | None = None,
    render_mode: str | None = None,
) -> "TurnEnv":
    """Return one table as a PettingZoo AEC environment.

    An episode is one hand, and its reward is the hand's points. With `match=True` it is a whole
    match, and the reward is 1, -1 or 0. With an `opponent`, such as "expert",
    only player_0 is an agent.

    >>> table = env(opponent="easy")
    >>> table.reset(seed=0)
    >>> table.observe("player_0")["action_mask"].shape
    (108,)
    """
    require("pettingzoo", extra="rl")
    from gin_widget.research.turn_env import TurnEnv

    return TurnEnv(as_rules(rules), bool(match), opponent, render_mode)


def vector_env(
    tables: int,
    rules: Rules | None = None,
    *,
    match: bool = False,
    opponent: str | None = None,
    same_step: bool = True,
) -> "VectorEnv":
    """Return many tables in step, as a Gymnasium vector environment with `env`'s observations.

    A finished table starts again in the same step, and its last observation is in
    `info["final_obs"]`. With `same_step=False` it starts again in the next, as some wrappers need.

    >>> seen, info = vector_env(16, opponent="greedy").reset(seed=0)
    >>> seen["observation"].shape
    (16, 437)
    """
    require("gymnasium", extra="rl")
    from gin_widget.research.vector_env import VectorEnv

    return VectorEnv(
        whole_number(tables, "tables", 1, 10**6),
        as_rules(rules),
        bool(match),
        opponent,
        bool(same_step),
    )


def openspiel_bot(bot: str | Bot = "expert") -> "OpenSpielBot":
    """Return a level or any bot as a `pyspiel.Bot`, for either seat of OpenSpiel's gin_rummy.

    >>> import pyspiel
    >>> bots = [openspiel_bot("greedy"), openspiel_bot("easy")]
    >>> sum(pyspiel.evaluate_bots(pyspiel.load_game("gin_rummy").new_initial_state(), bots, 0))
    0.0
    """
    require("pyspiel", package="open_spiel")
    from gin_widget.research.openspiel_bot import OpenSpielBot

    return OpenSpielBot(as_opponent(bot, 0).bot)
