"""The bridge to the browser: a scene goes down as one trait, and commands come up as messages."""

import json
import threading
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from importlib.resources import files
from typing import Any, Generic, TypeVar

import anywidget
import traitlets

from gin_widget.engine.errors import GinError
from gin_widget.live.link import Link
from gin_widget.live.protocol import Command, Revisions, as_plain, refusal_for
from gin_widget.storage import preferences
from gin_widget.storage.settings import load_settings, store_preferences
from gin_widget.widgets.containers import leave_containers
from gin_widget.widgets.reruns import close_on_rerun, note_shown

STILL = "This is a still picture; run the cell to use it."

# A page sends this once it has loaded a widget, in case it missed a change meanwhile.
_CATCH_UP = {"request": "catch up"}

C = TypeVar("C", bound=Command)


@cache
def bundled(name: str) -> str:
    # Text and not a path: anywidget watches a path, and the watcher keeps closed widgets alive.
    return files("gin_widget.widgets").joinpath("static", name).read_text(encoding="utf-8")


def _as_text(scene: dict[str, Any], _widget: object) -> str:
    """JupyterLite's kernel drops every key whose value is None, but leaves text alone."""
    return json.dumps(
        scene,
        ensure_ascii=False,
        separators=(",", ":"),
        default=lambda numpy_value: numpy_value.item(),
    )


def _received(command: object) -> dict[str, Any]:
    """In JupyterLite, null arrives as an object of Pyodide's own."""
    if not isinstance(command, dict):
        return {}
    return dict(json.loads(json.dumps(command, default=lambda _null: None)))


class SceneWidget(anywidget.AnyWidget, Generic[C]):
    """A widget that shows scenes. A subclass obeys its `_COMMANDS`, and calls `_show`.

    Attributes:
        error: The last exception that a click raised, or None. Its text is kept from the browser.
    """

    _scene: Any = traitlets.Dict().tag(sync=True, to_json=_as_text)
    _preferences = traitlets.Dict().tag(sync=True)

    _ipython_display_: Any = None  # ipywidgets 7's own would leave out the still picture

    _COMMANDS: type[C]

    def __init__(self, **own_preferences: object) -> None:
        # Message handlers can run on other threads than the notebook's cells.
        self._lock = threading.RLock()
        self.error: BaseException | None = None
        self._revisions = Revisions()
        self._asker: object = None  # the view that sent the latest command
        liked = load_settings().preferences | own_preferences
        super().__init__(_preferences=liked)
        self._own_layout = self.layout
        self.on_msg(self._on_command)
        close_on_rerun(self)

    @property
    def _link(self) -> Link:
        return Link(
            self._lock,
            self._show,
            prefers=lambda name: bool(self._preferences[name]),
            swap_order=self._swap_order,
            deliver=lambda delivery: self.send(
                as_plain({"sender": self._asker, "delivery": delivery})
            ),
            report=lambda error: setattr(self, "error", error),
        )

    def _swap_order(self, order: list[str]) -> list[str]:
        before: list[str] = self._preferences["order"]
        self._preferences = self._preferences | {"order": order}
        return before

    def _obey(self, command: C) -> None:
        raise NotImplementedError

    def _still_picture(self, remark: str) -> str:
        """Return HTML for wherever the live widget cannot be shown."""
        raise NotImplementedError

    def _show(self, scene: Mapping[str, object]) -> None:
        is_first = not self._scene
        self._scene = self._revisions.numbered(scene)
        if is_first:
            self.open()

    def open(self) -> None:
        """Connect to the browser, but not before there is a scene that a view can draw."""
        if self._scene:
            super().open()

    def _on_command(self, _widget: object, content: object, _buffers: object) -> None:
        message = _received(content)
        try:
            with self._lock:
                self._asker = message.get("sender")
                self._revisions.carry_out(message, self._COMMANDS, self._obey)
        except Exception as error:
            if not isinstance(error, GinError):
                self.error = error
            self.send(as_plain({"sender": message.get("sender"), "refusal": refusal_for(error)}))

    def _handle_custom_msg(self, content: object, buffers: object) -> None:
        if content == _CATCH_UP:
            self.send_state([name for name in self.keys if name not in ("_esm", "_css")])
        else:
            super()._handle_custom_msg(content, buffers)

    def get_state(self, key: Any = None, drop_defaults: bool = False) -> dict[str, Any]:
        """Return the synced traits, defaults included: the browser has no defaults of its own."""
        return dict(super().get_state(key))

    def send_state(self, key: Any = None) -> None:
        """Send synced traits to the browser, so that an older scene never follows a newer one."""
        with self._lock:
            super().send_state(key)

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Take the preferences, and answer any other write with the kernel's own value."""
        overruled = [name for name in sync_data if name in self.keys]
        with self._lock:
            if "_preferences" in sync_data:
                accepted = preferences.updated(self._preferences, sync_data["_preferences"])
                with suppress(OSError):  # they still hold here, and the next move gives a notice
                    store_preferences(self._preferences, accepted)
                super().set_state({"_preferences": accepted})
                if accepted == sync_data["_preferences"]:
                    overruled.remove("_preferences")
            self.send_state(overruled)

    def close(self) -> None:
        """Close the widget's views. What it holds can still be read from Python."""
        if self.comm is not None:
            leave_containers(self)
        super().close()
        # ipywidgets blanks this method, but a closed widget still has a picture to show.
        self.__dict__.pop("_repr_mimebundle_", None)
        if layout := self.__dict__.pop("_own_layout", None):
            layout.close()

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        if self.comm is None:
            closed = self._still_picture("This widget is closed; make a new one to go on.")
            return {"text/plain": repr(self), "text/html": str(closed)}, {}
        note_shown(self)
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        still = self._still_picture(STILL)
        return data | {"text/html": str(still)}, metadata
