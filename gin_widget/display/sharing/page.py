"""Puts the page together: the replay, which needs scripts, above the article, which does not."""

from importlib.resources import files

from gin_widget.coaching.review import Findings
from gin_widget.coaching.summaries import summary_rows
from gin_widget.display.html_templates import filled
from gin_widget.display.saved_page import save_page
from gin_widget.display.sharing.article import Article
from gin_widget.display.sharing.replay import replay_data
from gin_widget.display.sharing.visible import visible_copy
from gin_widget.display.sprite import all_definitions
from gin_widget.engine.errors import GinError, seat_number
from gin_widget.files import PathName, as_path
from gin_widget.live.scenes.sheet import match_verdict
from gin_widget.players.expert.version import expert_version
from gin_widget.records.aided_moves import AIDED
from gin_widget.records.partial_position import SEATS
from gin_widget.records.record import Record
from gin_widget.records.tags import ANNOTATOR, OWN_SEAT


def shared_page(
    record: Record, seat: int | None, review: Findings | None, path: PathName | None = None
) -> str:
    seat = None if seat is None else seat_number(seat)
    if not record.rounds:
        raise GinError("This record has no hand to share.")
    copy, review = visible_copy(record, seat, review)
    hands = Article(copy, seat, review).hands
    static = files("gin_widget") / "widgets" / "static"
    page = str(
        filled(
            "shared_page",
            record=copy,
            tags={
                name: value
                for name, value in copy.tags.items()
                if name not in (*SEATS, "Expert", OWN_SEAT, ANNOTATOR, AIDED)
            },
            seen_by=None if seat is None else copy.names[seat],
            verdict=copy.result and match_verdict(copy.result, copy.names, None),
            hands=hands,
            review=review,
            figures=summary_rows(review) if review else None,
            version=expert_version(),
            card_faces=all_definitions(),
            data=replay_data(copy, seat, review),
            style=(static / "table.css").read_text(encoding="utf-8"),
            script=(static / "page.js").read_text(encoding="utf-8"),
        )
    )
    if path is not None:
        target = as_path(path)
        if (target.suffix.lower() == ".gin" and target.exists()) or record.document.knows(target):
            raise GinError(
                f"The page would be written over the record {target.name}. Name another file."
            )
        return save_page(page, target)
    return page
