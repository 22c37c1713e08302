"""A table by link as it is written to disk. The file holds seeds, so its store must be private."""

from dataclasses import dataclass
from typing import cast

from gin_widget.engine.cards.card import read_cards, spell
from gin_widget.engine.cards.hand import Hand
from gin_widget.engine.errors import GinError
from gin_widget.engine.play.match import Match
from gin_widget.engine.play.position import Deal, Position, first_position
from gin_widget.engine.play.view import Invented
from gin_widget.engine.rng import Seed
from gin_widget.engine.rules import Rules
from gin_widget.engine.scoring.hand_score import OutcomeKind
from gin_widget.engine.scoring.scoreboard import GameScore, Line, Pair, Scoreboard
from gin_widget.library.match_moves import Redeal, moves_of, played_through
from gin_widget.live.linked.state import Flags, TableState, Terms
from gin_widget.live.scenes.linked import Chosen
from gin_widget.live.seats import Person, Seats, Sitter
from gin_widget.players.opponent import Opponent, as_opponent


@dataclass(repr=False)
class _Start:
    """A position that no seed deals."""

    dealer: int
    hands: tuple[str, str]
    upcard: str
    stock: str
    games: list[tuple[Pair, Pair, Pair]]
    earlier: list[tuple[int | None, int, OutcomeKind | None]]
    invented: tuple[int, str]
    moves: list[str]


@dataclass(repr=False)
class _Terms:
    rules: Rules
    seed: list[Seed]  # empty for a fresh one
    start: _Start | None
    head_start: Pair
    chosen: Chosen | None


@dataclass
class _Sitter:
    name: str
    is_bot: bool
    level: str | None  # None for a person, or somebody's own bot


@dataclass(repr=False)
class StoredTable:
    """The fields are those of `TableState`, with the match as its moves."""

    terms: _Terms
    moves: list[str]
    sitters: tuple[_Sitter, _Sitter]
    is_open: Flags
    holders: tuple[str | None, str | None]
    former: tuple[str, ...]
    invitation: str | None
    deal: int
    redeals: tuple[Redeal, ...]
    ready: Flags
    rematch: Flags
    offer: _Terms | None
    match_id: str
    date: str
    began: float


def stored_table(state: TableState) -> StoredTable:
    return StoredTable(
        _stored_terms(state.terms),
        moves_of(state.match),
        (_stored_sitter(state.seats[0]), _stored_sitter(state.seats[1])),
        state.is_open,
        state.holders,
        state.former,
        state.invitation,
        state.deal,
        state.redeals,
        state.ready,
        state.rematch,
        _stored_terms(state.offer) if state.offer else None,
        state.match_id,
        state.date,
        state.began,
    )


def restored_state(stored: StoredTable, bot: Opponent | None = None) -> TableState:
    """Return the state that was stored. `bot` is needed if the computer was not at a level."""
    try:
        terms = _restored_terms(stored.terms)
        first = Match(seed=terms.seed, start=_as_dealt(terms.dealt().position))
        match = played_through(first, stored.moves, stored.redeals)
        offer = _restored_terms(stored.offer) if stored.offer else None
    except (GinError, LookupError):
        # The cause could name a hidden card.
        raise GinError("That match by link is damaged: its moves do not replay.") from None
    return TableState(
        terms,
        match,
        Seats(*(_restored_sitter(one, bot, stored.match_id) for one in stored.sitters)),
        stored.is_open,
        stored.holders,
        stored.former,
        stored.invitation,
        stored.deal,
        stored.redeals,
        stored.ready,
        stored.rematch,
        offer,
        stored.match_id,
        stored.date,
        stored.began,
    )


def _stored_sitter(sitter: Sitter) -> _Sitter:
    if isinstance(sitter, Opponent):
        return _Sitter(sitter.name, True, sitter.level)
    return _Sitter(sitter.name, False, None)


def _restored_sitter(stored: _Sitter, bot: Opponent | None, seed: Seed) -> Sitter:
    if not stored.is_bot:
        return Person(stored.name)
    return bot or as_opponent(stored.level or stored.name, seed)


def _stored_terms(terms: Terms) -> _Terms:
    start = _stored_start(terms.start) if terms.start else None
    seed = [] if terms.seed is None else [terms.seed]
    return _Terms(terms.rules, seed, start, terms.head_start, terms.chosen)


def _restored_terms(stored: _Terms) -> Terms:
    start = _restored_start(stored.start, stored.rules) if stored.start else None
    return Terms(
        stored.rules, next(iter(stored.seed), None), start, stored.head_start, stored.chosen
    )


def _stored_start(start: Position) -> _Start:
    dealer, (south, north), upcard, stock = start.deal
    return _Start(
        dealer,
        (spell(south), spell(north)),
        str(upcard or ""),
        spell(stock),
        [*start.brought_forward.games],
        [*start.earlier],
        (start.invented.moves, spell(start.invented.cards)),
        [*map(str, start.moves)],
    )


def _restored_start(stored: _Start, rules: Rules) -> Position:
    hands = cast(tuple[Hand, Hand], tuple(map(Hand, stored.hands)))
    upcard = next(iter(read_cards(stored.upcard)), None)
    position = first_position(
        Deal(stored.dealer, hands, upcard, read_cards(stored.stock)),
        Scoreboard(rules, tuple(GameScore(*game) for game in stored.games)),
        tuple(Line(*line) for line in stored.earlier),
        Invented(stored.invented[0], Hand(stored.invented[1])),
    )
    for move in stored.moves:
        position = position.play(move)
    return position


def _as_dealt(position: Position) -> Position:
    """The stored moves of the first hand include those that led to a given position."""
    return first_position(
        position.deal, position.brought_forward, position.earlier, position.invented
    )
