"""The gin-widget command, and the builder of the JupyterLite site."""

from gin_widget.cli.commands import main

__all__ = ["main"]
