"""Carries one seat's scenes down a socket, and its commands up."""

from collections.abc import Callable
from itertools import count
from typing import Any, Protocol, TypeAlias

from gin_widget.engine.errors import GinError
from gin_widget.live.commands.linked import ShowLink
from gin_widget.live.commands.study import Download
from gin_widget.live.commands.table import OpenReview
from gin_widget.live.linked.host_screen import HostScreen
from gin_widget.live.linked.seat_screen import SeatScreen, StaleError
from gin_widget.live.linked.seating import REPLACED
from gin_widget.live.protocol import as_plain
from gin_widget.live.scenes.callouts import not_saved
from gin_widget.live.scenes.socket import GoodbyeReason, GuestReview
from gin_widget.server.guest_reviews import order_review
from gin_widget.server.promptness import give_way

Reply: TypeAlias = dict[str, Any]

MOVED = "This table is no longer at this address."


class Line(Protocol):
    """The visit that is seated."""

    @property
    def is_backed_up(self) -> bool: ...

    def put(self, message: Reply) -> None: ...

    def take_reply(self) -> Reply: ...

    def dismiss(self, reason: GoodbyeReason, text: str) -> None: ...

    def later(self, job: Callable[[], object]) -> None: ...


def refusal_of(error: Exception) -> Reply:
    """Only a GinError is sure to name no hidden card, and a file's error would name its folder."""
    if isinstance(error, OSError):
        words = not_saved("That", error)
    elif isinstance(error, GinError):
        words = str(error)
    else:
        words = f"Something went wrong at the host's end ({type(error).__name__})."
    return {"refusal": as_plain(words)} | ({"stale": True} if isinstance(error, StaleError) else {})


class Seated:
    """It runs on the server's thread. With `for_a_program`, each scene has its view's code."""

    def __init__(self, screen: SeatScreen, line: Line, for_a_program: bool) -> None:
        self.screen, self._line, self._for_a_program = screen, line, for_a_program
        self._revisions = count()
        self._last_scene: object = None
        self._reviewed: tuple[str, GuestReview] | None = None  # and the moment of it
        self._is_behind = self._has_order = self._is_leaving = False
        screen.open(self._on_change)

    def is_at(self, screen: SeatScreen) -> bool:
        return self.screen.table is screen.table and self.screen.seat == screen.seat

    def obey(self, message: dict[str, Any]) -> bool:
        """Carry out a command, and reply to it. Returns whether it moved the game on."""
        screen = self.screen
        command, before = screen.read(message), screen.table.state
        screen.obey(command, message.get("moment"))
        after = screen.table.state
        if isinstance(command, OpenReview | Download):
            self._send_review(with_review=isinstance(command, OpenReview))
        elif isinstance(command, ShowLink) and isinstance(screen, HostScreen):
            self.show({"card": screen.entrance.card()})
        else:
            self.show({})
        return after.match is not before.match or after.ready != before.ready

    def show(self, more: Reply, only_news: bool = False) -> None:
        self._is_behind = False
        try:
            shown = self.screen.shown()
        except GinError:
            self._line.dismiss("replaced", REPLACED)
            return
        scene = shown.scene
        if only_news and scene == self._last_scene:
            return
        self._last_scene = scene
        view = {"view": shown.view.code} if self._for_a_program and shown.view else {}
        self._line.put({"scene": {**scene, "revision": next(self._revisions)}} | view | more)

    def _on_change(self) -> None:
        if not self._is_behind or self.screen.table.closed or self.screen.is_replaced:
            self._is_behind = True
            self._line.later(self.catch_up)

    def catch_up(self) -> None:
        """Send the latest scene. A slow socket skips those in between, and holds nothing up."""
        if self.screen.table.closed or self.screen.is_replaced or self._is_leaving:
            self.see_off()
        elif self._is_behind and self.screen.is_open and not self._line.is_backed_up:
            self.show({}, only_news=True)

    def see_off(self) -> None:
        """Say goodbye. A review that is due is sent first, since it cannot be asked for later."""
        table, self._is_leaving = self.screen.table, True
        if self._has_order or not self.screen.is_open:
            return
        self.show({}, only_news=True)
        words = table.closed or MOVED
        if table.why_no_review or self._review_of_now() or self.screen.is_replaced:
            self._line.dismiss("closed", words)
            return

        def deliver(made: GuestReview | Exception) -> None:
            if not isinstance(made, Exception):
                self._line.put({"review": made})
            self._line.dismiss("closed", words)

        self._order(not self._for_a_program, deliver)

    def _review_of_now(self) -> GuestReview | None:
        moment, review = self._reviewed or ("", None)
        return review if moment == self.screen.table.state.moment else None

    def _send_review(self, with_review: bool) -> None:
        """The reply waits until that is made, and other commands are answered meanwhile."""
        if self._has_order:
            raise GinError("That is being prepared. Wait a moment.")
        reply, moment = self._line.take_reply(), self.screen.table.state.moment

        def deliver(made: GuestReview | Exception) -> None:
            if moment != self.screen.table.state.moment:
                self.show(reply)  # a page would take it for the review of the new match
            elif isinstance(made, Exception):
                self._line.put(reply | refusal_of(made))
                if not isinstance(made, GinError):
                    self.screen.table.fail(made)
            elif with_review:
                self._reviewed = moment, made
                self.show(reply | {"review": made})
            else:
                self.show(reply | {"delivery": made["record"]})
            self.catch_up()

        if known := self._review_of_now():
            deliver(known)
        else:
            self._order(with_review, deliver)

    def _order(self, with_review: bool, deliver: Callable[[GuestReview | Exception], None]) -> None:
        def on_this_thread(made: GuestReview | Exception) -> None:
            self._has_order = False
            deliver(made)

        self._has_order = True
        later = self._line.later
        order_review(
            self.screen,
            with_review,
            lambda made: later(lambda: on_this_thread(made)),
            lambda: give_way(later),
        )
