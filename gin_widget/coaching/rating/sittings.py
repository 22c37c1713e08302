"""One player's part in a match, from wherever it is kept, and what its moves add to a rating."""

import warnings
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.play.match import Match
from gin_widget.engine.play.moves import Move
from gin_widget.engine.play.position import replayed
from gin_widget.engine.play.view import View
from gin_widget.engine.rules import Rules, stored_form
from gin_widget.engine.text.names import same_for_any_spelling, seat_named
from gin_widget.explain.wording.sentences import some_listed
from gin_widget.library.saved_matches import SavedMatch, replayed_match, saved_matches, stored_match
from gin_widget.players.expert.tallies import TALLY_VERSION, tallies_of
from gin_widget.players.expert.version import expert_version
from gin_widget.records import aided_moves
from gin_widget.records.aided_moves import Place
from gin_widget.records.partial_position import SEATS
from gin_widget.records.reader_name import READER
from gin_widget.records.record import Record
from gin_widget.records.tags import FORFEIT
from gin_widget.storage.rating_cache import JudgedHand, judged_once
from gin_widget.storage.store import key_for


class Sitting(NamedTuple):
    """One player's part in one match. Its hands are judged only when they are asked for."""

    date: str
    opponent: str
    rules: Rules
    hands: Callable[[], list[JudgedHand]]
    name: str | None = None  # if it is a saved match
    is_forfeited: bool = False  # by this player


class _Played(NamedTuple):
    place: Place
    view: View
    move: Move


def _judged(played: Iterable[_Played], aided: set[Place] | None) -> list[JudgedHand]:
    """Judge these moves, hand by hand, without forced moves and layoffs, which show no skill."""
    hands: dict[int, list[_Played]] = {}
    for one in played:
        if one.view.phase != "layoff" and len(one.view.legal_moves) > 1:
            hands.setdefault(one.place[0], []).append(one)
    unaided = [
        [(view, move) for place, view, move in hand if aided is not None and place not in aided]
        for hand in hands.values()
    ]
    return [
        JudgedHand(
            key_for(
                repr([(view.hand.bits, str(view.upcard), str(move)) for _, view, move in hand])
            ),
            len(counted),
            len(hand) - len(counted),
            tally,
        )
        for hand, counted, tally in zip(hands.values(), unaided, tallies_of(unaided), strict=True)
    ]


def judged_match(match: Match, seat: int, aided: set[Place] | None) -> list[JudgedHand]:
    """Judge a match's finished hands. To rate a hand in play would give away hints about it."""
    played = (
        _Played((hand, number), before.view(seat), move)
        for hand, position in enumerate(match.rounds, start=1)
        if position.outcome
        for number, (before, move) in enumerate(
            zip(replayed(position), position.moves, strict=False), start=1
        )
        if before.turn == seat and number > position.invented.moves
    )
    return _judged(played, aided)


def _judged_record(record: Record, seat: int) -> list[JudgedHand]:
    played = (
        _Played((hand, number), node.view, node.move)
        for hand, round_ in enumerate(record.rounds, start=1)
        if round_.result
        for number, node in enumerate(round_.mainline, start=1)
        if node.seat == seat and node.view and not node.is_invented
    )
    tags = {name.lower(): text for name, text in record.tags.items()}
    return _judged(played, aided_moves.places_in(tags.get(aided_moves.AIDED.lower(), "")))


def _judged_saved(saved: SavedMatch, seat: int) -> list[JudgedHand]:
    stored = stored_match(saved)
    aided = aided_moves.places_in(stored.aided_or_all)
    if aided is None:
        return [JudgedHand(stored.id, 0, stored.decisions, [])]
    deals = stored_form(stored.rules), stored.seed, stored.seat, stored.head_start
    source = repr((expert_version(), TALLY_VERSION, deals, stored.moves, stored.aided, seat))
    try:
        return judged_once(
            f"{stored.id}/{seat}",
            key_for(source),
            lambda: judged_match(replayed_match(saved), seat, aided),
        )
    except GinError as damage:
        warnings.warn(str(damage), stacklevel=1)
        return []


def saved_sittings(player: str | None = None) -> list[Sitting]:
    """Return your matches against the computer, or a named player's against other people."""
    found = []
    for saved in saved_matches():
        if player is None and not saved.player:
            seat, opponent = saved.seat, saved.opponent
        elif player is not None and saved.player:
            names = saved.player, saved.opponent
            if (at := seat_named(player, names)) is None:
                continue
            seat, opponent = saved.seat ^ at, names[1 - at]
        else:
            continue
        hands = partial(_judged_saved, saved, seat)
        found.append(Sitting(saved.date[:10], opponent, saved.rules, hands, saved.name))
    return found


def named_in_saved(player: str) -> list[Sitting]:
    """Like `saved_sittings`, but a name that no match has is refused."""
    if found := saved_sittings(player):
        return found
    if same_for_any_spelling(player) == same_for_any_spelling(READER):
        return saved_sittings()
    names = {name for one in saved_matches() if one.player for name in (one.player, one.opponent)}
    others = (
        f" The players in matches between two people are {some_listed(names)}." if names else ""
    )
    raise GinError(
        f"No saved match has a player called {quoted(player)}.{others} "
        "For your own rating give no name, and for anyone else's give their records."
    )


def sittings_in(records: list[Record], player: str | None) -> tuple[str, list[Sitting]]:
    """Return the player's name and their matches, by date."""
    everyone = {name for record in records for name in record.names}
    if player is None:
        own = {same_for_any_spelling(name := one.names[one.own_seat]): name for one in records}
        if len(own) > 1:
            raise GinError(
                f"Say whom to rate, with player=. The players are {some_listed(everyone)}."
            )
        (player,) = own.values()
    found, name = [], player
    for record in sorted(records, key=lambda record: record.tags.get("Date", "")):
        if (seat := seat_named(player, record.names)) is not None:
            name, date = record.names[seat], record.tags.get("Date", "")
            hands = partial(_judged_record, record, seat)
            is_forfeited = record.tags.get(FORFEIT, "").startswith(f"{SEATS[seat]}:")
            found.append(
                Sitting(date, record.names[1 - seat], record.rules, hands, None, is_forfeited)
            )
    if not found:
        raise GinError(f"{quoted(player)} did not play. The players are {some_listed(everyone)}.")
    return name, found
