"""`gin.play` and `gin.watch`, which set up a table."""

from collections.abc import Sequence

from gin_widget.engine.play.match import Match
from gin_widget.engine.play.position import Position
from gin_widget.engine.rng import Seed, as_seed
from gin_widget.engine.rules import Rules
from gin_widget.engine.scoring.scoreboard import mine_first, read_score
from gin_widget.explain.deal_from import deal_from
from gin_widget.live.live_match import LiveMatch
from gin_widget.live.match_series import MatchSeries
from gin_widget.live.seats import against, two_bots
from gin_widget.players.levels import Level
from gin_widget.players.protocol import Bot
from gin_widget.situations.views import ViewLike, as_view
from gin_widget.situations.what_if import suppose
from gin_widget.storage.settings import load_settings
from gin_widget.widgets.table import Table


def dealt_from(start: ViewLike, rules: Rules | None, seed: Seed) -> Position:
    return deal_from(suppose(as_view(start), rules=rules), seed)


def play(
    opponent: Level | Bot | None = None,
    *,
    rules: Rules | None = None,
    seed: Seed | None = None,
    start: Position | ViewLike | None = None,
    open_hands: bool = False,
    coach: bool | None = None,
    guided: bool = False,
    save: bool = True,
    score: Sequence[int] | None = None,
    seat: int | None = None,
    names: Sequence[str] | None = None,
) -> Table:
    """Return a table at which you play a match.

    With no opponent, rules, seed or start, the table has the options that you last chose. If your
    own bot fails, Standard plays for it. The table then names only the kind of error, since its
    text might give cards away, and the exception is in `table.error`.

    Args:
        opponent: A level ("easy", "standard" or "expert"), a rating like 1400, "adaptive" for
            your own rating, a bot of your own, or "person" for two people at one screen.
        rules: The rules of the match.
        seed: A number or some text. The same seed gives the same deals.
        start: A position to play on from. A view, its code or a record's node will do too, and
            the cards that it does not show are then dealt as Expert thinks likely.
        open_hands: Whether both hands are face up. The computer then moves only as you `step()`
            through its reasoning.
        coach: Whether to stop you before a costly move.
        guided: Whether to begin with the guided practice.
        save: Whether matches at this table are saved.
        score: A head start, with your points first.
        seat: Your seat. It is 0, unless `start` is a view from seat 1.
        names: The names of two people.

    >>> table = play("easy", seed=7)
    >>> table.play("pass")
    >>> table.phase, table.score
    ('draw', (0, 0))
    """
    if opponent is None and rules is None and seed is None and start is None:
        opponent, rules, *_ = load_settings()
    seed = as_seed(seed)
    if start is not None and not isinstance(start, Position):
        seat = as_view(start).seat if seat is None else seat
        start, rules = dealt_from(start, rules, seed), None
    seats = against(
        "standard" if opponent is None else opponent, seed, 0 if seat is None else seat, names
    )
    head_start = None if score is None else mine_first(read_score(score), seats.home)
    match = Match(rules, seed, start=start, score=head_start)
    live = LiveMatch(match, seats, open_hands=bool(open_hands), is_dealt_by_seed=start is None)
    series = MatchSeries(live)
    if guided:
        series.start_guide(0)
    own_preferences = {} if coach is None else {"coach": bool(coach)}
    return Table(series, bool(save), paused=False, hosted=None, **own_preferences)


def watch(
    first: Level | Bot = "expert",
    second: Level | Bot = "standard",
    *,
    rules: Rules | None = None,
    seed: Seed | None = None,
    start: Position | ViewLike | None = None,
    score: Sequence[int] | None = None,
    paused: bool = False,
) -> Table:
    """Return a table at which two bots play, with both hands open and a reason for each move.

    They play on while the table is on screen. The match is not saved.

    Args:
        first: The bot in seat 0: a level, a rating, "adaptive" or a bot of your own.
        second: The bot in seat 1.
        rules: The rules of the match.
        seed: A number or some text. The same seed gives the same deals.
        start: A position, a view, a code or a node to play on from, as for `gin.play`.
        score: A head start, with the first bot's points first.
        paused: Whether the bots wait for you to press Play on, or to call `step()`.

    >>> table = watch("expert", "easy", start=gin.deal(hands=("78h", None), upcard="9h", dealer=1))
    >>> table.step()
    <Move take>
    """
    seed = as_seed(seed)
    if start is not None and not isinstance(start, Position):
        start, rules = dealt_from(start, rules, seed), None
    match = Match(rules, seed, start=start, score=score)
    seats = two_bots(first, second, match.seed)
    live = LiveMatch(match, seats, open_hands=True, is_dealt_by_seed=start is None)
    return Table(MatchSeries(live), save=False, paused=bool(paused))
