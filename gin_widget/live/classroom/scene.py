"""The parts of the teacher's scene: the pupils, their requests and the standings."""

from gin_widget.coaching.classroom.standings import Entry
from gin_widget.engine.rules import in_brief
from gin_widget.engine.scoring.scoreboard import mine_first
from gin_widget.live.classroom.results import Results, groups_of, is_cut_short, merit
from gin_widget.live.classroom.room import Room
from gin_widget.live.classroom.roster import Pupil
from gin_widget.live.classroom.stored import StoredRoom
from gin_widget.live.scenes.classroom import PupilRow, RequestRow, StandingGroup, StandingRow


def terms_of(room: StoredRoom) -> str:
    who = f"Against {room.opponent}" if room.opponent else "Pupils play each other"
    seed = " Pupils are told that you chose the seed." if room.is_seed_chosen else ""
    return f"{who}, {in_brief(room.rules)}.{seed}"


def pupil_row(pupil: Pupil) -> PupilRow:
    state, seat = pupil.table.state, pupil.seat
    result = state.match.result if state.is_over else None
    row: PupilRow = {
        "id": pupil.id,
        "name": pupil.name,
        "isHere": pupil.is_here,
        "status": "playing" if state.is_full else "waiting",
        "opponent": state.names[1 - seat] if state.is_full else None,
        "hand": state.match.round_number,
        "score": mine_first(result.totals if result else state.match.score, seat),
    }
    if result:
        is_winner = result.winner == seat
        row["status"] = "shared" if result.winner is None else "won" if is_winner else "lost"
    return row


def request_rows(room: Room) -> list[RequestRow]:
    with room.lock:
        return [
            {"id": number, "name": name, "pupils": [one.id for one in room.called(name)]}
            for number, (name, _) in room.requests.items()
        ]


def standing_groups(results: Results) -> list[StandingGroup]:
    pupils = {one.name: one for one in results.compared}
    return [
        {
            "seat": pupils[group[0].player].seat,
            "caption": _caption(group),
            "rows": [_row(one, group, pupils[one.player].id) for one in group],
        }
        for group in (groups_of(results.found) if results.found else ())
    ]


def _caption(group: list[Entry]) -> str:
    count = group[0].shared_hands
    hands = "the first hand" if count == 1 else f"the first {count} hands"
    if is_cut_short(group):
        return f"Some matches were not finished, so places go by the points won in {hands}."
    return f"Places go by the final score. The last two columns are for {hands}."


def _row(entry: Entry, group: list[Entry], pupil: str) -> StandingRow:
    own, merits = merit(entry, group), [merit(one, group) for one in group]
    if entry.total is None:
        result = f"Stopped after {entry.hands} hand{'' if entry.hands == 1 else 's'}"
    else:
        result = f"{entry.result.title()}, {entry.total} to {entry.their_total}"
    return {
        "pupil": pupil,
        "place": None if own is None else 1 + sum(one is not None and one > own for one in merits),
        "name": entry.player,
        "opponent": entry.opponent,
        "result": result,
        "points": entry.points,
        "givenAway": round(entry.given_away, 1),
    }
