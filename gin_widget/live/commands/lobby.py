"""The command of the page where anyone with its link opens a table."""

from gin_widget.live.commands.board import RuleChanges
from gin_widget.live.protocol import Command


class LobbyCommand(Command):
    """A command that live/lobby/lobby.py obeys."""


class OpenTable(LobbyCommand, action="claim"):
    """Open a table against a level or a "person", and sit down. `rules` are changes to Classic."""

    name: str
    key: str = ""
    opponent: str = "standard"
    rules: RuleChanges | None = None
