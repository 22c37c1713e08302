"""The entry points for other libraries' agents. Each imports its library only when it is called."""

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
    """Return one table as a PettingZoo AEC environment, for training an agent.

    It needs the package's `rl` extra. The agents are "player_0" and "player_1". An observation is a
    dictionary of `observation` and `action_mask`, whose entries the environment's `feature_names`
    and `action_names` describe.

    Args:
        rules: The rules, if they are not the default `gin.Rules()`.
        match: Whether an episode is a whole match, whose reward is 1, -1 or 0. By default it is one
            hand, whose reward is the points won or lost.
        opponent: "easy", "standard", "expert", "greedy" or "random" to play the other seat, which
            leaves "player_0" as the only agent.
        render_mode: "ansi" makes `render` return the cards as text, and "human" prints them after
            each step.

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
    """Return many tables that step together, as a Gymnasium vector environment.

    It needs the package's `rl` extra. Observations and actions are those of `gin.env`, with a row
    for each table.

    Args:
        tables: How many tables to play at once.
        rules: The rules, if they are not the default `gin.Rules()`.
        match: Whether an episode is a whole match, whose reward is 1, -1 or 0. By default it is one
            hand, whose reward is the points won or lost.
        opponent: "easy", "standard", "expert", "greedy" or "random" to play the other seat. Without
            one, you give the actions of both seats.
        same_step: Whether a finished table starts again in the same step, with its last observation
            in `info["final_obs"]`. With False it starts again in the next step, as some of
            Gymnasium's wrappers need.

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
    """Return a bot as a `pyspiel.Bot`, which can play either seat of OpenSpiel's gin_rummy.

    It needs the `open_spiel` package.

    Args:
        bot: A level like "expert", a rating like 1400, or any function from a view to a move.

    >>> import pyspiel
    >>> bots = [openspiel_bot("greedy"), openspiel_bot("easy")]
    >>> sum(pyspiel.evaluate_bots(pyspiel.load_game("gin_rummy").new_initial_state(), bots, 0))
    0.0
    """
    require("pyspiel", package="open_spiel")
    from gin_widget.research.openspiel_bot import OpenSpielBot

    return OpenSpielBot(as_opponent(bot, 0).bot)
