"""Whose cards one screen shows. Two people who share it take turns, with a cover between."""

from collections.abc import Callable

from gin_widget.live.live_match import LiveMatch, Onlooker


def near_seat(live: LiveMatch) -> int:
    """Returns the seat at the bottom of the screen. Of two people, it is whoever is to move."""
    if live.seats.kind != "people":
        return live.seats.home
    position = live.position
    return position.view(0).history[-1].seat if position.turn is None else position.turn


class Cover:
    """Keeps two people's cards face down until the one who is to move asks to see theirs.

    `swap_order` puts a person's own order of their cards into the browser, and returns the last.
    """

    def __init__(self, swap_order: Callable[[list[str]], list[str]]) -> None:
        self._swap_order = swap_order
        # Each of these goes by a deal's number and a seat.
        self._lifted_for: tuple[int, int | None] | None = None
        self._on_show: tuple[int, int] | None = None
        self._orders: dict[tuple[int, int] | None, list[str]] = {}

    def is_down(self, live: LiveMatch) -> bool:
        turn = live.position.turn
        has_passed = turn is not None and (live.deal_number, turn) != self._lifted_for
        return live.seats.kind == "people" and has_passed and not live.open_hands

    def lift(self, live: LiveMatch) -> None:
        self._lifted_for = live.deal_number, live.position.turn

    def lower(self) -> None:
        self._lifted_for = None

    def follow(self, live: LiveMatch) -> int | Onlooker:
        """Returns the viewer of the next scene, and comes down if the turn has passed."""
        near, is_down = near_seat(live), self.is_down(live)
        on_show = None if is_down else (live.deal_number, near)
        if live.seats.kind == "people" and on_show != self._on_show:
            # A person's order of their cards names them, so it leaves the browser with them.
            self._orders[self._on_show] = self._swap_order(self._orders.pop(on_show, []))
            self._orders.pop(None, None)
        self._on_show = on_show
        if is_down:
            self.lower()
        return Onlooker(near) if is_down else near
