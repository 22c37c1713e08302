"""Optional libraries, and how to install one that is missing."""

from importlib import metadata
from importlib.util import find_spec

from gin_widget.engine.errors import GinError


def require(module: str, *, extra: str = "", package: str = "") -> None:
    """Raise an error that says how to install `module`, unless it can be imported.

    Name the `extra` of gin-widget that has it, or else its own `package`. The message lists the
    extra's libraries, because gin-widget is not published and so pip cannot find it by name.
    """
    if find_spec(module) is None:
        # An editable install that is older than the extra does not list its libraries.
        wanted = " ".join(f'"{one}"' for one in _libraries_of(extra)) or package or module
        raise GinError(
            f"This needs {module}, which is not installed. "
            f"To install it, run: python -m pip install {wanted}"
        )


def _libraries_of(extra: str) -> list[str]:
    from packaging.requirements import Requirement  # slow to import

    return [
        f"{one.name}{one.specifier}"
        for one in map(Requirement, metadata.requires("gin-widget") or [])
        if one.marker and one.marker.evaluate({"extra": extra}) and not one.marker.evaluate()
    ]
