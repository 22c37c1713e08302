"""The rating at the table. Each answer judges only a few matches, and says if more is to come."""

from functools import partial

from gin_widget.coaching.rating.history import (
    FEWEST_MOVES,
    MEMORY,
    Counted,
    Rating,
    added_up,
    estimate,
    in_words,
    interval_in_words,
    read_latest,
)
from gin_widget.coaching.rating.sittings import Sitting, judged_match, saved_sittings
from gin_widget.coaching.review import reviewed
from gin_widget.engine.errors import GinError
from gin_widget.explain.wording.sentences import counted
from gin_widget.live.live_match import LiveMatch
from gin_widget.live.scenes.rating import RatingChart, RatingLine, RatingScene
from gin_widget.players.rating_scale import shipped_scale
from gin_widget.records.record import Record

_SECONDS_OF_READING = 0.4
_MOVES_CHARTED = 10_000  # about 100 matches
_MOVES_IN_A_MATCH = 1000  # at the very most
_STILL_READING: RatingScene = {"lines": [], "chart": None, "complete": False}


def rating_history() -> RatingScene:
    matches, is_complete = read_latest(
        saved_sittings(), _MOVES_CHARTED + MEMORY, _SECONDS_OF_READING
    )
    if not is_complete:
        return _STILL_READING
    rating = Rating(None, matches)
    rows, room = [], _MOVES_CHARTED
    for row in reversed(rating.rows()):
        if room > 0 and row["rating"]:
            rows.append(row)
        room -= row["moves"]
    rows.reverse()
    if (now := estimate(matches)) is None or not rows:
        line: RatingLine = {"headline": "No rating yet", "detail": rating.summary}
        return {"lines": [line], "chart": None, "complete": True}
    chart: RatingChart = {
        "points": [(row["rating"], row["low"], row["high"]) for row in rows],
        "levels": [(name.title(), value) for name, value in shipped_scale().levels.items()],
        "span": (rows[0]["date"], rows[-1]["date"]),
    }
    detail = (
        f"Very likely {interval_in_words(now)}. It goes by the moves that you made "
        "without help, on a scale that was fitted on programs."
    )
    line = {"headline": f"Your rating: {in_words(now.value)}", "detail": detail}
    return {"lines": [line], "chart": chart, "complete": True}


def match_report(live: LiveMatch, record: Record, saved_as: str | None) -> RatingScene:
    """Returns how each person played the match, and what that did to their rating."""
    if live.match.result is None:
        raise GinError("A match is rated once it is over.")
    lines = list[RatingLine]()
    for seat in live.seats.people:
        name = live.seats.names[seat] if live.seats.kind == "people" else None
        sittings = saved_sittings(name)
        matches, is_complete = read_latest(
            sittings, MEMORY + _MOVES_IN_A_MATCH, _SECONDS_OF_READING
        )
        if not is_complete:
            return _STILL_READING
        unsaved = Sitting(
            "", "", live.match.rules, partial(judged_match, live.match, seat, live.aided)
        )
        this = next((one for one in sittings if one.name == saved_as), unsaved)
        alone = added_up(this, this.hands())
        headline, caveat = _change(name, matches, saved_as, alone)
        detail = " ".join([*_how_played(name, record, seat, alone), *caveat])
        lines.append({"headline": headline, "detail": detail})
    return {"lines": lines, "chart": None, "complete": True}


def _change(
    name: str | None, matches: list[Counted], saved_as: str | None, alone: Counted
) -> tuple[str, list[str]]:
    """Returns the headline, and any sentence on why the match does not count."""
    others = [one for one in matches if one.sitting.name != saved_as]
    before, now = estimate(others), estimate(matches)
    counts = any(one.moves for one in matches if one.sitting.name == saved_as)
    caveat = []
    if alone.moves and saved_as is None:
        caveat = ["This match is not saved, so it does not count."]
    elif alone.moves and not counts and len(others) < len(matches):
        caveat = ["It repeats an earlier match, so it does not count again."]
    elif now is None:
        caveat = [f"A rating needs {FEWEST_MOVES} moves made without help."]
    if now is None:
        return f"{name} has no rating yet" if name else "No rating yet", caveat
    whose = f"{name}'s" if name else "Your"
    if before is None:
        rough = f"So far it is rough: very likely {interval_in_words(now)}."
        return f"{whose} first rating: {in_words(now.value)}", [rough]
    change = now.value - before.value
    moved = f"{'up' if change > 0 else 'down'} {abs(change)}" if change else "unchanged"
    return f"{whose} rating: {in_words(now.value)}, {moved}", caveat


def _how_played(name: str | None, record: Record, seat: int, alone: Counted) -> list[str]:
    summary, who = reviewed(record, (seat,)).summaries[seat], name or "You"
    made = f"{counted(summary.mistakes, 'mistake')} in {counted(summary.decisions, 'decision')}"
    played = estimate([alone])
    said = [
        f"{who} played this match at about {in_words(round(played.value, -1))}, with {made}."
        if played
        else f"{who} made {made}."
    ]
    if alone.aided and not alone.moves:
        said.append("Every move had help, so this match does not count.")
    elif alone.aided:
        verb = "does" if alone.aided == 1 else "do"
        said.append(f"{counted(alone.aided, 'move')} had help, and {verb} not count.")
    return said
