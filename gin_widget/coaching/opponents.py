"""The other player's level in a record: the one it names, or the one most like their play."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from math import log
from typing import Literal, NamedTuple, TypeAlias

from gin_widget.coaching.verdict import is_forced
from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.play.moves import Move
from gin_widget.engine.play.view import View
from gin_widget.engine.text.names import same_for_any_spelling
from gin_widget.players.expert.appraisals import Appraisal, PlayedMove, appraised
from gin_widget.players.expert.player import OPPONENTS, read_opponent
from gin_widget.players.levels import bot, level_named
from gin_widget.players.protocol import RuleOfThumbPlayer, deadwood_by_discard
from gin_widget.records.partial_position import SEATS
from gin_widget.records.reader_name import READER
from gin_widget.records.record import Record
from gin_widget.records.tree import Node

# One level for whoever sat opposite, or a level for each of some players, by name or seat.
Told: TypeAlias = str | Mapping[str | int, str] | None

# The decisions that an estimate needs, and reads. Later ones would only make it waver.
_FEWEST, _MOST = 30, 80
_DECISIVE = 8  # a lead in the logarithm of the likelihood, at which it reads no further
_PLAYERS = {level: bot(level) for level in OPPONENTS}
_AT_A_TIME = 16  # decisions that Expert judges in one batch
_STRAYING = 0.08  # the share of a player's moves that are not expected to fit their level
_RATED = re.compile(r"(Rated|Adaptive) \d+( \(?\d+\)?)?")  # twins are numbered
_PATIENT = 3  # knocks declined, which are then no oversight


class Opposite(NamedTuple):
    level: str
    basis: Literal["named", "estimated", "unknown"] = "named"


def levels_told(record: Record, told: Told) -> dict[int, str]:
    """Return the levels that the caller gave, by the seat of the player that each describes."""
    if not isinstance(told, Mapping):
        return {} if told is None else dict.fromkeys((0, 1), read_opponent(told))
    seats = {
        same_for_any_spelling(str(name)): seat
        for names in ((0, 1), SEATS, record.names)
        for seat, name in enumerate(names)
    }
    for player in told:
        if same_for_any_spelling(str(player)) not in seats:
            raise GinError(
                f"{quoted(player)} did not play. The players are {' and '.join(record.names)}."
            )
    return {seats[same_for_any_spelling(str(one))]: read_opponent(told[one]) for one in told}


def opposite(
    record: Record,
    seat: int,
    told: Mapping[int, str] | None = None,
    done: Mapping[Node, Appraisal] | None = None,
) -> Opposite:
    """Return the level of this seat's opponent. If it cannot be worked out, assume Expert.

    `done` has any moves that were appraised already, to save doing so again.
    """
    if told and 1 - seat in told:
        return Opposite(told[1 - seat])
    if level := level_named(record.names[1 - seat]):
        return Opposite(level)
    if _RATED.fullmatch(record.names[1 - seat]):  # as the coach takes it to be, at the table
        return Opposite("expert")
    theirs = {
        node: (view, node.move)
        for node in record.mainline
        if node.seat != seat and (view := node.view) and _is_telling(view)
    }
    if len(theirs) < _FEWEST:
        return Opposite("expert", "unknown")
    # The level matters most at a knock, and only Expert ever declines one.
    when_able = [move.kind for view, move in theirs.values() if _can_knock(view)]
    if when_able.count("discard") >= max(_PATIENT, len(when_able) / 3):
        return Opposite("expert", "estimated")
    fits = dict.fromkeys(OPPONENTS, 0.0)
    for (view, move), appraisal in _in_turn(theirs, done or {}):
        of_move = _fits(view, move, appraisal.chance)
        fits = {level: fits[level] + fit for level, fit in of_move.items()}
        *_, runner_up, best = sorted(fits, key=fits.__getitem__)
        if fits[best] - fits[runner_up] > _DECISIVE:
            break
    return Opposite(best, "estimated")


def _is_telling(view: View) -> bool:
    return view.phase != "layoff" and not is_forced(view)


def _can_knock(view: View) -> bool:
    return view.phase == "discard" and min(deadwood_by_discard(view).values()) <= view.knock_limit


def _in_turn(
    played: Mapping[Node, PlayedMove], done: Mapping[Node, Appraisal]
) -> Iterator[tuple[PlayedMove, Appraisal]]:
    """Yield the first moves with their appraisals, making few more of those than are read."""
    nodes = [*played][:_MOST]
    for at in range(0, len(nodes), _AT_A_TIME):
        some = nodes[at : at + _AT_A_TIME]
        new = iter(_appraised(tuple(played[node] for node in some if node not in done)))
        yield from ((played[node], done.get(node) or next(new)) for node in some)


_appraised = lru_cache(maxsize=256)(appraised)


def _number_of_moves(view: View) -> int:
    """Return `len(view.legal_moves)`, which is slow where there are eleven cards."""
    if view.phase == "discard" and not _can_knock(view):
        return len(view.hand) - (view.just_taken is not None)
    return 2 if view.phase == "draw" and not is_forced(view) else len(view.legal_moves)


@lru_cache(maxsize=2048)
def _fits(view: View, move: Move, experts_chance: float) -> dict[str, float]:
    """The logarithm of the chance that each level makes this move."""
    move = Move(move.kind, move.cards)  # whatever layout it shows
    chances = {
        level: one.chance_of(view, move) if isinstance(one, RuleOfThumbPlayer) else experts_chance
        for level, one in _PLAYERS.items()
    }
    stray = _STRAYING / _number_of_moves(view)
    return {level: log((1 - _STRAYING) * chance + stray) for level, chance in chances.items()}


def judged_against(record: Record, opposites: Mapping[int, Opposite]) -> list[str]:
    """Return sentences on how each seat's moves were judged. What holds for both is said once."""
    if len({_yardstick(one) for one in opposites.values()}) == 1:
        return [f"Moves are judged {_yardstick(next(iter(opposites.values())))}"]
    return [
        f"{_whose(record.names[seat])} moves are judged {_yardstick(one)}"
        for seat, one in opposites.items()
    ]


def _whose(name: str) -> str:
    return "Your" if name == READER else f"{name}'s"


def _yardstick(opposite: Opposite) -> str:
    if opposite.level == "expert":
        return "against a strong player."
    whom = opposite.level.title()
    if opposite.basis == "estimated":
        whom += ", the level that the other player is most like"
    return f"against a strong player and against {whom}. The smaller loss counts."
