"""The entry points for other libraries' agents. Each imports its library only when it is called."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from gin_widget.coaching.rating.adaptive import seated
from gin_widget.engine.errors import GinError, quoted, whole_number
from gin_widget.engine.play.position import Position
from gin_widget.engine.rules import Rules, as_rules
from gin_widget.extras import require
from gin_widget.players.episodes import Episodes, OpponentSeat
from gin_widget.players.levels import Level
from gin_widget.players.opponent import as_opponent
from gin_widget.players.protocol import Bot
from gin_widget.players.simulated_seats import simulated_seat
from gin_widget.research.bot_seat import BotSeat
from gin_widget.research.starts import read_start
from gin_widget.situations.views import ViewLike

if TYPE_CHECKING:
    from gin_widget.research.gym_env import GymEnv
    from gin_widget.research.openspiel_bot import OpenSpielBot
    from gin_widget.research.turn_env import TurnEnv
    from gin_widget.research.vector_env import VectorEnv


def _seat_for(opponent: Level | Bot) -> OpponentSeat:
    found = seated(opponent, 0)
    return BotSeat(found.bot) if callable(opponent) else simulated_seat(found)


def _episodes(
    tables: int, rules: Rules | None, match: bool, opponent: Level | Bot | None, start: object
) -> Episodes:
    seat = None if opponent is None else _seat_for(opponent)
    rules = None if rules is None else as_rules(rules)
    usual_start, rules = (None, as_rules(rules)) if start is None else read_start(start, rules)
    return Episodes(tables, rules, bool(match), seat, usual_start)


def gym_env(
    rules: Rules | None = None,
    *,
    match: bool = False,
    opponent: Level | Bot = "standard",
    start: Position | ViewLike | None = None,
    render_mode: str | None = None,
) -> "GymEnv":
    """Return one seat against an opponent, as a Gymnasium environment with `action_masks()`.

    It needs the package's `rl` extra. Observations and actions are those of `gin.env`. An illegal
    action forfeits the episode, with a reward that is at least as bad as any loss.

    Args:
        rules: The rules, if they are not the default `gin.Rules()`.
        match: Whether an episode is a whole match, whose reward is 1, -1 or 0. By default it is one
            hand, whose reward is the points won or lost.
        opponent: A level like "expert", a rating like 1400, or any function from a view to a move.
        start: A position or a view that every episode starts from, as for `gin.env`.
        render_mode: "ansi" makes `render` return the cards as text, and "human" prints them after
            each step.

    >>> table = gym_env(opponent=1400)
    >>> seen, info = table.reset(seed=0)
    >>> seen, reward, terminated, truncated, info = table.step(table.action_masks().argmax())
    >>> info
    {'forfeit': False}
    """
    require("gymnasium", extra="rl")
    from gin_widget.research.gym_env import GymEnv

    if opponent is None:
        raise GinError("gin.gym_env needs an opponent. To play both seats yourself, use gin.env.")
    episodes = _episodes(1, rules, match, opponent, start)
    return GymEnv(episodes, render_mode, rules=rules, match=match, opponent=opponent, start=start)


def env(
    rules: Rules | None = None,
    *,
    match: bool = False,
    opponent: Level | Bot | None = None,
    start: Position | ViewLike | None = None,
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
        opponent: A level like "expert", a rating like 1400, or any function from a view to a move.
            It plays the other seat, which leaves "player_0" as the only agent.
        start: Where every episode starts: a position, or a view, its code or a record's node. The
            agent "player_0" has seat 0 of a position. It has the cards of a view, whose hidden
            cards are dealt anew for each episode.
        render_mode: "ansi" makes `render` return the cards as text, and "human" prints them after
            each step.

    >>> table = env(opponent="easy")
    >>> table.reset(seed=0)
    >>> table.observe("player_0")["action_mask"].shape
    (108,)
    """
    require("pettingzoo", extra="rl")
    from gin_widget.research.turn_env import TurnEnv

    return TurnEnv(_episodes(1, rules, match, opponent, start), render_mode)


def vector_env(
    tables: int,
    rules: Rules | None = None,
    *,
    match: bool = False,
    opponent: Level | Bot | None = None,
    start: Position | ViewLike | None = None,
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
        opponent: A level like "expert", a rating like 1400, or any function from a view to a move.
            It plays the other seat. Without one, you give the actions of both seats.
        start: A position or a view that every episode starts from, as for `gin.env`.
        same_step: Whether a finished table starts again in the same step, with its last observation
            in `info["final_obs"]`. With False it starts again in the next step, as some of
            Gymnasium's wrappers need.

    >>> seen, info = vector_env(16, opponent="greedy").reset(seed=0)
    >>> seen["observation"].shape
    (16, 437)
    """
    require("gymnasium", extra="rl")
    from gin_widget.research.vector_env import VectorEnv

    tables = whole_number(tables, "tables", 1, 10**6)
    return VectorEnv(_episodes(tables, rules, match, opponent, start), bool(same_step))


def openspiel_bot(bot: Level | Bot = "expert") -> "OpenSpielBot":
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


def from_openspiel_bot(make_bot: Callable[[Any, int], Any]) -> Bot:
    """Return one of OpenSpiel's bots as a bot for an arena, a league, a table or an environment.

    It needs the `open_spiel` package. The states that the bot is given are rebuilt from its own
    view, so the cards that it cannot see are made up. Its layoffs are made for it.

    Args:
        make_bot: A function that takes a `pyspiel.Game` and a player's number, and returns a
            `pyspiel.Bot`. The bot is player 0 when the other side deals, and otherwise player 1.

    >>> import pyspiel
    >>> def simple(game, player):
    ...     return pyspiel.make_simple_gin_rummy_bot(game.get_parameters(), player)
    >>> from_openspiel_bot(simple)(gin.situation("78h 2cds Kc Qd 4s 5c As", upcard="9h"))
    <Move take>
    """
    require("pyspiel", package="open_spiel")
    from gin_widget.research.openspiel_guest import OpenSpielGuest

    if not callable(make_bot):
        raise GinError(
            "An OpenSpiel bot is made for one player's number, and here that changes with the "
            "dealer. Give a function that makes the bot, like lambda game, player: "
            f"pyspiel.make_uniform_random_bot(player, 0), and not {quoted(make_bot)}."
        )
    return OpenSpielGuest(make_bot)
