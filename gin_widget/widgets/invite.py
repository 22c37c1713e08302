"""`gin.invite`: a table with a seat open for a friend."""

from collections.abc import Sequence
from typing import NamedTuple

from gin_widget.engine.errors import GinError
from gin_widget.engine.play.match import Match
from gin_widget.engine.play.position import Position
from gin_widget.engine.play.view import View
from gin_widget.engine.rng import Seed, as_seed
from gin_widget.engine.rules import Rules
from gin_widget.engine.scoring.scoreboard import Pair, mine_first, read_score
from gin_widget.live.linked.host_screen import HostScreen
from gin_widget.live.linked.state import Terms
from gin_widget.live.live_match import LiveMatch
from gin_widget.live.match_series import MatchSeries
from gin_widget.live.scenes.linked import Chosen
from gin_widget.live.seats import against
from gin_widget.players.levels import ADAPTIVE
from gin_widget.server.addresses import Address, choose_address
from gin_widget.server.hosted_table import HostedTable
from gin_widget.situations.views import ViewLike, as_view
from gin_widget.storage.settings import load_settings
from gin_widget.widgets.play import dealt_from
from gin_widget.widgets.table import Table, left_open


class _Asked(NamedTuple):
    """The arguments that say what is played."""

    rules: Rules | None = None
    seed: Seed | None = None
    start: Position | View | None = None
    score: Pair | None = None


def invite(
    rules: Rules | None = None,
    *,
    name: str | None = None,
    host: str | None = None,
    port: int | None = None,
    url: str | None = None,
    seed: Seed | None = None,
    start: Position | ViewLike | None = None,
    score: Sequence[int] | None = None,
    save: bool = True,
) -> Table:
    """Return a table with a seat open for a friend, who joins by opening `table.link`.

    This starts a small web server in your Python process, which stops when its last table is
    closed. Running the same cell again keeps your friend at the table. If you have changed the
    rules, seed, start or score, they are offered as a new match. After a restart, the table offers
    to resume your unfinished match by link.

    Args:
        rules: The rules of the match. With no rules, seed or start, those that you last chose.
        name: Your name, as your friend sees it. It is "Host" if you give none.
        host: The IP address to listen on. By default it is this computer's address on its private
            network, or else "127.0.0.1", which only this computer can reach.
        port: The port to listen on. By default it is any that is free.
        url: The public address of a proxy or tunnel that you run. The link then starts with it, and
            the server listens on "127.0.0.1".
        seed: A number or some text that fixes the deals. Your friend is told that you chose it.
        start: A position to play on from, as for `gin.play`. Your friend is told that too.
        score: A head start, with your points first.
        save: Whether the match is saved after each move, so that it can be resumed.

    >>> table = invite(gin.Rules(target=50), name="Ana")
    >>> table
    <Table of Ana, with a seat open for a friend>
    >>> table.close()
    """
    address, settings = choose_address(host, port, url), load_settings()
    if not (start is None or isinstance(start, Position)):
        start = as_view(start)
    head_start = None if score is None else read_score(score)
    asked = _Asked(rules, None if seed is None else as_seed(seed), start, head_start)
    if found := left_open():
        hosted, close_its_widget = found
        _bring_up_to_date(hosted, asked, name, address)
        hosted.can_save = bool(save)
        hosted.offer_unfinished()
        close_its_widget()
    else:
        seat = start.seat if isinstance(start, View) else 0
        hosted = HostedTable(_terms(asked, seat), name, address, bool(save), seat)
    hosted.asked = asked, name
    # This is what the table goes back to, if the match by link is closed from its menu.
    own = Match(hosted.table.state.terms.rules)
    series = MatchSeries(LiveMatch(own, against(_fixed(settings.level), own.seed)))
    return Table(series, bool(save), hosted=hosted)


def _bring_up_to_date(hosted: HostedTable, asked: _Asked, name: object, address: Address) -> None:
    """Change only what the cell has changed, since the host may have changed the rest on screen."""
    last_asked, last_name = hosted.asked or (_Asked(), None)
    terms = None if asked == last_asked else _terms(asked, hosted.seat)
    screen = HostScreen(hosted.entrance)
    if name != last_name:
        screen.rename(name)
    hosted.move_to(address)
    if terms:
        screen.offer(terms)


def _fixed(level: str) -> str:
    """Adaptive would read the saved matches for a match that may never be played."""
    return "standard" if level == ADAPTIVE else level


def _chosen(asked: _Asked) -> Chosen | None:
    if asked.start is None:
        return None if asked.seed is None else "seed"
    return "cards" if asked.seed is None else "both"


def _terms(asked: _Asked, seat: int) -> Terms:
    rules, seed, start, score = asked
    if rules is None and seed is None and start is None:
        rules = load_settings().rules
    chosen, seed = _chosen(asked), as_seed(seed)
    if isinstance(start, View):
        if start.seat != seat:
            raise GinError("That position is from your friend's seat. Close this table first.")
        start, rules = dealt_from(start, rules, seed), None
    head_start = None if score is None else mine_first(score, seat)
    match = Match(rules, seed, start=start, score=head_start)  # refuses what does not go together
    return Terms(match.rules, seed, start, head_start or (0, 0), chosen)
