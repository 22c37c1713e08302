"""Makes a guest's review and record, on a thread of their own so that no table waits."""

from collections.abc import Callable

from gin_widget.coaching.review import reviewed
from gin_widget.display.sharing.replay import replay_data
from gin_widget.live.linked.seat_screen import SeatScreen
from gin_widget.live.linked.worker import Worker
from gin_widget.live.protocol import as_plain
from gin_widget.live.scenes.socket import GuestReview
from gin_widget.live.study.exports import as_file

_REVIEWS = Worker("gin-widget reviews")
_RECORDS = Worker("gin-widget records")  # a download need not queue behind a class's reviews


def order_review(
    screen: SeatScreen,
    with_review: bool,
    deliver: Callable[[GuestReview | Exception], object],
    pause: Callable[[], object],
) -> None:
    """Have `deliver` called, on another thread, with the seat's review or with an error.

    A review takes about a second of computing, so `pause` is called after each move of it.
    """

    def make() -> None:
        if not screen.is_open:  # whoever asked has left
            return
        try:
            record, seat = screen.record(), screen.seat
            findings = reviewed(record, (seat,), lambda *_: pause()) if with_review else None
            replay = replay_data(record, seat, findings, pause) if with_review else None
            made = as_plain(GuestReview(replay=replay, record=as_file(record)))
        except Exception as error:
            made = error
        deliver(made)

    (_REVIEWS if with_review else _RECORDS).add(make)
