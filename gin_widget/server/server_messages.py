"""Reads what a server sends to `gin.join`. The server may be a stranger's, so all of it is checked.

A scene is drawn in a page that can run code in the guest's kernel, and a refusal may be printed to
a terminal. So only known keys of known types are kept, and text is cut down to plain text.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import cattrs
from cattrs.gen.typeddicts import make_dict_structure_fn
from typing_extensions import is_typeddict

from gin_widget.engine.errors import GinError
from gin_widget.engine.play.view import View
from gin_widget.engine.rules import Rules
from gin_widget.live.linked.names import showable
from gin_widget.live.scenes.board import Scene
from gin_widget.live.scenes.linked import LinkedScene
from gin_widget.situations.code_reader import read_code
from gin_widget.situations.views import is_real

NOT_UNDERSTOOD = (
    "The host sent something that this version of gin-widget cannot read. "
    "Open the link in a browser, or install the same version as the host."
)

_LONGEST_TEXT = 400
# A guest is never shown these, and they could hold pictures, links or buttons.
_NOT_FOR_A_GUEST = dict.fromkeys(
    ("study", "callout", "reasoning", "highScores", "habits", "rating")
)


class Snapshot(NamedTuple):
    """The table at one moment. It has no view while the other seat is open."""

    scene: Scene
    linked: LinkedScene
    view: View | None


@dataclass
class Door:
    kind: str
    waiting: bool = False


@dataclass
class Goodbye:
    reason: str
    text: str
    retry: bool


@dataclass(repr=False)
class Message:
    """The parts of a `SocketMessage` that a program uses."""

    answers: int | None = None
    door: Door | None = None
    seat: str | None = None
    refusal: str | None = None
    goodbye: Goodbye | None = None
    snapshot: Snapshot | None = field(default=None, init=False)
    record: str | None = field(default=None, init=False)  # the text of a .gin file


def plain_text(text: object) -> str:
    """Return text with nothing in it that a terminal would obey, or that could turn words round."""
    if not isinstance(text, str):
        raise TypeError
    if not text.isprintable():
        text = showable(" ".join(text.split()))
    return text if len(text) <= _LONGEST_TEXT else text[: _LONGEST_TEXT - 1] + "…"


def _known_keys_only(kind: Any) -> Callable[[Any, Any], Any]:
    """cattrs would pass on any key that it does not know, as from a newer server, unchecked."""
    checked = make_dict_structure_fn(kind, _converter)
    return lambda sent, _: checked(
        {at: sent[at] for at in kind.__annotations__ if at in sent}, kind
    )


_converter = cattrs.Converter(detailed_validation=False)
_converter.register_structure_hook_factory(is_typeddict, _known_keys_only)
_converter.register_structure_hook(str, lambda text, _: plain_text(text))
_converter.register_structure_hook(Rules, lambda values, _: Rules(**values))


def read_message(text: str | bytes, last: Snapshot | None = None) -> Message:
    """Return a server's message. Its view is the last one again if no card has moved."""
    try:
        sent: dict[str, Any] = json.loads(text)
        message = _converter.structure({**sent}, Message)
        if "scene" in sent:
            message.snapshot = _snapshot(sent["scene"], sent.get("view"), last)
        if file := sent.get("delivery") or sent.get("review", {}).get("record"):
            message.record = str(file["text"])
    except Exception:  # its text could be the server's own
        raise GinError(NOT_UNDERSTOOD) from None
    return message


def _snapshot(sent: dict[str, Any], code: Any, last: Snapshot | None) -> Snapshot:
    as_guest = {**sent, **_NOT_FOR_A_GUEST, "linked": {**sent["linked"], "host": None}}
    scene = _converter.structure(as_guest, Scene)
    linked = scene["linked"]
    assert linked
    if linked["other"] == "open":
        return Snapshot(scene, linked, None)
    view = last.view if last and last.view and last.view.code == code else read_code(code)
    if not is_real(view):
        raise TypeError
    return Snapshot(scene, linked, view)
