"""The places in which Python runs where a link cannot work, or reaches fewer people than usual."""

import os
import sys
from pathlib import Path

from gin_widget.engine.errors import GinError

_CONTAINER_FILES = (Path("/.dockerenv"), Path("/run/.containerenv"))
_ONE_SCREEN = 'To play at one screen, use gin.play("person").'


def check_can_be_reached(has_url: bool) -> None:
    """Refuse to invite from a kernel that no friend could reach."""
    if sys.platform == "emscripten":
        raise GinError(
            "This notebook runs inside your browser, so a friend cannot connect to it. "
            "To send a link, install gin-widget on a computer and invite from there. "
            f"You can still open a link that a friend sends you. {_ONE_SCREEN}"
        )
    if not has_url and (service := _closed_service()):
        raise GinError(
            f"{service} lets nobody connect to a notebook, so a link from here would not open. "
            "To send a link, install gin-widget on your own computer and invite from there. "
            f"If you run a tunnel here, give its address as url=. {_ONE_SCREEN}"
        )


def check_can_connect() -> None:
    """Refuse to join from a kernel that has no sockets."""
    if sys.platform == "emscripten":
        raise GinError(
            "This notebook runs inside your browser, where gin.join cannot connect to a table. "
            "Open the link in a new tab, and play there."
        )


def _closed_service() -> str | None:
    if "google.colab" in sys.modules or "COLAB_RELEASE_TAG" in os.environ:
        return "Colab"
    return "Kaggle" if "KAGGLE_KERNEL_RUN_TYPE" in os.environ else None


def enclosure() -> str | None:
    """Return what Python runs in, such as "container", unless it is the user's own computer."""
    if "JUPYTERHUB_USER" in os.environ:
        return "JupyterHub server"
    if "KUBERNETES_SERVICE_HOST" in os.environ or any(map(Path.exists, _CONTAINER_FILES)):
        return "container"
    return "WSL machine" if "WSL_DISTRO_NAME" in os.environ else None
