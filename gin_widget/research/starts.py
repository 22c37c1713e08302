"""The position that an environment's episodes start from, with any hidden cards dealt by seed."""

from collections.abc import Mapping
from difflib import get_close_matches
from functools import partial, reduce
from typing import Any, TypeGuard

from gin_widget.engine.cards.card import Card
from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.play.position import Deal, Position, first_position
from gin_widget.engine.play.view import View
from gin_widget.engine.rules import Rules, in_brief
from gin_widget.engine.scoring.scoreboard import GameScore, mine_first
from gin_widget.explain.deal_from import live_cards
from gin_widget.players.episodes import Start
from gin_widget.players.expert.dealing import dealt_behind
from gin_widget.situations.code_reader import is_code
from gin_widget.situations.views import HasView, ViewLike, as_view
from gin_widget.situations.what_if import suppose

_OPTIONS = ("start", "reset_mask")


def read_start(given: object, rules: Rules | None) -> tuple[Start, Rules]:
    """Return the start that a caller gave, and its rules, which must agree with any given here."""
    source = given if isinstance(given, Position) else _view(given, rules)
    if source.phase in ("layoff", "over"):
        raise GinError(
            "An episode cannot start there, because nobody has a draw or a discard left to make. "
            "Start from an earlier move of that hand."
        )
    if rules not in (None, source.rules):
        raise GinError(
            f"start has other rules ({in_brief(source.rules)}) than the environment "
            f"({in_brief(rules or Rules())}). Give both the same rules."
        )
    if isinstance(source, Position):
        return partial(_as_it_is, source), source.rules
    start = partial(_dealt_behind, source, live_cards(source))
    start(0)  # a situation that no deal fits is refused now, before it can spoil an episode
    return start, source.rules


def start_in(options: Mapping[str, Any] | None, rules: Rules) -> Start | None:
    """Return the start that the options of a `reset` ask for, if they ask for one."""
    if options is not None:
        _check_options(options)
    given = options.get("start") if options else None
    return None if given is None else read_start(given, rules)[0]


def _check_options(options: object) -> None:
    """Refuse only what was meant for us, since wrappers and PettingZoo's tests add their own."""
    if not isinstance(options, Mapping):
        raise GinError(
            f'options must be a dictionary, like {{"start": view}}, not {quoted(options)}.'
        )
    for name, value in options.items():
        is_a_start = isinstance(value, Position) or _is_view(value)
        meant = ["start"] if is_a_start else get_close_matches(str(name), ["reset_mask"], 1, 0.8)
        if meant and name not in _OPTIONS:
            raise GinError(f'reset has no option {quoted(name)}. Did you mean "{meant[0]}"?')


def _is_view(given: object) -> TypeGuard[ViewLike]:
    return isinstance(given, View | HasView) or (isinstance(given, str) and is_code(given))


def _view(given: object, rules: Rules | None) -> View:
    if not _is_view(given):
        raise GinError(
            "start must be a position from gin.deal, or a view such as one from gin.situation, "
            f"or a view's code, or a record's node, not {quoted(given)}."
        )
    view = as_view(given)
    # A view that names no rules of its own takes the environment's.
    takes_rules = view.rules == Rules() != rules and view.phase != "over"
    return suppose(view, rules=rules) if takes_rules else view


def _as_it_is(position: Position, _seed: int) -> Position:
    return position


def _dealt_behind(view: View, live: list[Card], seed: int) -> Position:
    position = dealt_behind(view, seed, live)
    return _seats_swapped(position) if view.seat else position


def _seats_swapped(position: Position) -> Position:
    (dealer, (first, second), upcard, stock), score = position.deal, position.views[0].scoreboard
    games = tuple(GameScore(*(mine_first(pair, 1) for pair in game)) for game in score.games)
    deal = Deal(1 - dealer, (second, first), upcard, stock)
    dealt = first_position(deal, score._replace(games=games), invented=position.invented)
    return reduce(Position.play, position.moves, dealt)
