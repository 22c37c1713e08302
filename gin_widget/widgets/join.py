"""`gin.join`: takes the seat that a link offers."""

import sys
import threading
from itertools import count
from typing import TYPE_CHECKING, Any

from IPython.core.getipython import get_ipython

from gin_widget.engine.errors import GinError
from gin_widget.engine.text.names import same_for_any_spelling
from gin_widget.live.linked.names import guest_name
from gin_widget.server.pasted_links import PastedLink, read_link
from gin_widget.server.platforms import check_can_connect
from gin_widget.storage.joined_seats import JoinedSeat, recall
from gin_widget.storage.store import key_for
from gin_widget.widgets.joined_table import JoinedTable, read_seconds

if TYPE_CHECKING:
    from gin_widget.server.client import Client

_SECONDS_BEFORE_A_WORD = 1.0

_lock = threading.Lock()
# Who holds each seat in this process, and which run of a cell took it. A script is one run.
_holders: dict[str, tuple["Client", object]] = {}


def join(link: str, name: str = "Guest", *, timeout: float | None = 120) -> JoinedTable:
    """Take a seat at a table that somebody else hosts, and return it once you are seated.

    The link may come from `gin.invite`, from `gin.classroom`, or from `gin-widget serve`, where you
    get a table against Standard. Joining again with the same link and name gives you the same
    seat, even after a restart. In a classroom or at `serve`, two joins in one cell or one script
    are two players, even if they have the same name.

    Args:
        link: The link that you were sent. Text around it, as from a chat message, is ignored.
        name: Your name, as the other player sees it.
        timeout: The most seconds to wait for the host to let you in, and later for a lost
            connection to come back while your program waits. None means no limit.

    Raises:
        GinError: If the table cannot be reached, the link no longer works, or the host does not
            let you in.

    >>> table = gin.invite(name="Ana", start=gin.deal(dealer=0, seed=7))
    >>> seat = join(table.link, name="Ben")
    >>> seat.play("pass")
    >>> table.your_turn
    True
    >>> table.close()
    """
    check_can_connect()
    pasted, patience = read_link(link), read_seconds(timeout)
    if isinstance(name, str) and not name.strip():
        raise GinError('Give your name, as in name="Ben".')
    guest_name(name)  # refuses a bad name before anyone is contacted
    client = _seated(pasted, name, patience)
    try:
        return JoinedTable(client, patience)
    except BaseException:
        client.close("Joining was stopped.")
        raise


def _seated(link: PastedLink, name: str, patience: float, afresh: bool = False) -> "Client":
    from gin_widget.server.client import Client  # JupyterLite has no Tornado

    shell: Any = get_ipython()
    run = shell and shell.execution_count
    with _lock:
        key, seat = _own_seat(link, name, run)
        client = Client(link, name, key, JoinedSeat() if afresh else seat)
        _holders[key] = client, run
    try:
        _wait_for_seat(client, patience)
    except BaseException:
        client.close("Joining was stopped.")  # which takes back a claim that is waiting
        raise
    view = client.snapshot and client.snapshot.view
    if seat.door == "lobby" and not afresh and view and view.scoreboard.is_over:
        client.close("That match is over.")
        return _seated(link, name, patience, afresh=True)
    return client


def _own_seat(link: PastedLink, name: str, run: object) -> tuple[str, JoinedSeat]:
    """The key has the address in it, so a seat's token goes to no server but its own."""
    for key in [key for key, (client, _) in _holders.items() if client.ended]:
        del _holders[key]
    person = f"{link.address} {link.token} {same_for_any_spelling(name)}"
    keys = (key_for(f"{number} {person}") for number in count(1))
    while True:
        seat = recall(key := next(keys))
        if seat.door == "invitation" or key not in _holders or _holders[key][1] != run:
            return key, seat


def _wait_for_seat(client: "Client", patience: float) -> None:
    first = min(_SECONDS_BEFORE_A_WORD, patience)
    if client.wait_until(lambda: client.snapshot, first):
        return
    if client.is_kept_waiting and first < patience:
        print(f"{client.trouble} Waiting…", file=sys.stderr, flush=True)
    if not client.wait_until(lambda: client.snapshot, patience - first):
        raise GinError(f"{client.trouble} Gave up after {patience:g} seconds.")
