"""`gin-widget serve`: a page where anyone with its link opens a table, with no Jupyter."""

import gc
import signal
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from gin_widget.engine.errors import GinError
from gin_widget.files import write_safely
from gin_widget.live.linked.tokens import new_token
from gin_widget.live.lobby.lobby import Lobby
from gin_widget.live.lobby.served_tables import ServedTables
from gin_widget.server import limits
from gin_widget.server.addresses import Address, choose_address
from gin_widget.server.listener import Listener, listen
from gin_widget.server.qr_code import qr_text
from gin_widget.storage.store import Store

_SECONDS_BETWEEN_TIDYING = 10


@dataclass(repr=False)
class StoredLobby:
    """What makes the link the same after a restart."""

    token: str
    base: str
    port: int


LOBBIES, _KEY = Store(StoredLobby, "lobby", private=True), "lobby"


class _SiteForPlayers:
    """Whoever opens a table does not run the server, so its advice on addresses is not for them."""

    def __init__(self, listener: Listener) -> None:
        self.link, self.card = listener.link, listener.card
        self.reach = "Anyone who can reach this page can open this link."
        if not listener.address.base.startswith("https:"):
            self.reach += " The connection is not encrypted."


def serve(
    host: str | None, port: str | None, url: str | None, new_link: bool, print_link: bool
) -> None:
    """Serve until Ctrl+C or SIGTERM. Every move is on disk already, so stopping loses nothing."""
    try:
        wanted = choose_address(host, port, url)
        if not (reservation := LOBBIES.reserve(_KEY)):
            raise GinError(
                "gin-widget serve is running already with this data folder. Stop that one, "
                "or give this one another folder in GIN_WIDGET_HOME."
            )
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, signal.default_int_handler)
        with reservation, suppress(KeyboardInterrupt):
            _run(wanted, new_link, print_link)
    except GinError as error:
        raise GinError(_with_flags(str(error))) from None
    print("\nStopped. The matches are saved, and go on when you run this again.")


def _run(wanted: Address, new_link: bool, print_link: bool) -> None:
    # A full collection holds up every table, so it is made shorter and rarer.
    gc.freeze()
    gc.set_threshold(10_000)
    last = LOBBIES.get(_KEY, _warn)
    token = last.token if last and not new_link else new_token()
    listener = listen(wanted, last.port if last else 0)
    tables = ServedTables(_SiteForPlayers(listener), limits.MOST_TABLES, _warn)
    lobby, address = Lobby(token, tables), listener.address
    try:
        listener.add(lobby)
        LOBBIES.put(_KEY, StoredLobby(token, address.base, address.port))
        link, file = listener.link(token), LOBBIES.folder / "link.txt"
        write_safely(file, f"{link}\n".encode())
        lines = _link_lines(link, file, print_link)
        if last and last.base != address.base:
            lines.append(f"The address was {last.base} last time, so send this new link round.")
        kept = f"{len(tables)} table{' is' if len(tables) == 1 else 's are'} kept from before. "
        lines += [_with_flags(address.reach), f"{kept if tables else ''}Press Ctrl+C to stop."]
        print(*lines, sep="\n", flush=True)
        while True:
            tables.tidy()
            time.sleep(_SECONDS_BETWEEN_TIDYING)
    finally:
        lobby.pause()
        listener.remove(lobby)
        listener.wait_for_goodbyes()


def _link_lines(link: str, file: Path, print_link: bool) -> list[str]:
    """Output that is not going to a terminal is likely to be a log, which must have no token."""
    invitation = "Gin Rummy is being served. Open this link to play, or send it to others:"
    if sys.stdout.isatty():
        return [invitation, "", link, "", qr_text(link), ""]
    if print_link:
        return [invitation, link]
    return [
        f"Gin Rummy is being served at {link.partition('#')[0]}",
        "The link has a secret part, which is not printed here, since this may be a log.",
        f"Read the whole link from {file}",
        "To have it printed here instead, add --print-link.",
    ]


def _with_flags(text: str) -> str:
    """The words about addresses are written for Python's arguments."""
    for name in ("host", "port", "url"):
        text = text.replace(f'{name}="', f'--{name} "').replace(f"{name}=", f"--{name} ")
    return text.replace(" .", ".").replace(" ,", ",")


def _warn(trouble: str) -> None:
    print(f"gin-widget: {trouble}", file=sys.stderr, flush=True)
