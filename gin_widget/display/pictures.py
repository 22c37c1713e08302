"""How each of the engine's values is drawn when it ends a cell."""

from collections.abc import Iterable, Sequence
from functools import singledispatch

from gin_widget.display.felt import Fan, Felt
from gin_widget.engine.cards.card import Card
from gin_widget.engine.cards.hand import MOST_COUNTED, Hand, Layout
from gin_widget.engine.cards.melds import is_run
from gin_widget.engine.play.view import View, summary
from gin_widget.engine.scoring.hand_score import Outcome, melds_with_layoffs
from gin_widget.engine.scoring.match_score import MatchResult, additions
from gin_widget.engine.scoring.scoreboard import games_in_words
from gin_widget.engine.text.cards import as_written, in_symbols
from gin_widget.live.scenes.portraits import Portrait, person
from gin_widget.records.reader_name import READER

Players = Sequence[Portrait]  # by seat
# A value that is drawn by itself has no names, so its players go by their parts.
_KNOCKER, _DEFENDER, _OPPONENT = "The knocker", "The defender", "Your opponent"
_FIRST, _SECOND = "The first player", "The second player"


@singledispatch
def picture(value: object) -> str:
    """The value as HTML."""
    raise TypeError(f"There is no picture of a {type(value).__name__}.")


@picture.register
def _hand(hand: Hand) -> str:
    felt = Felt()
    felt.row(Fan(list(hand)))
    count = f"{len(hand)} card{'' if len(hand) == 1 else 's'}"
    deadwood = f", deadwood {hand.deadwood}" if len(hand) <= MOST_COUNTED else ""
    return felt.html(_named(hand), f"{count}{deadwood}.")


@picture.register
def layout_picture(layout: Layout, remark: str = "") -> str:
    felt = Felt()
    felt.row(*fans(layout.melds, layout.unmatched))
    total = " + ".join(str(card.points) for card in layout.unmatched)
    working = f"{total} = " if len(layout.unmatched) > 1 else ""
    return felt.html(_described(layout), f"Deadwood: {working}{layout.deadwood}. {remark}".strip())


@picture.register
def view_picture(view: View, remark: str = "", players: Players = ()) -> str:
    players = players or _by_role(view.seat, READER, _OPPONENT)
    if view.outcome:
        return outcome_picture(view.outcome, remark, players, view.seat)
    felt = Felt()
    layout = view.hand.layouts()[0]
    other = 1 - view.seat
    laid_off = [card for move in view.layoffs for card in move.cards]
    rows = {
        other: [Fan([None] * view.opponent_size)],
        view.seat: fans(layout.melds, layout.unmatched),
    }
    if view.shown and view.public.knocker is not None:
        rows[view.public.knocker] = fans(view.public.open_melds, view.shown.unmatched, laid_off)
    felt.player(players[other], f"{view.scoreboard.score[other]} / {view.rules.target}")
    felt.row(*rows[other])
    felt.row(
        Fan([None], f"Stock {view.stock_size}"),
        Fan(view.discards[-8:], "Discards" if len(view.discards) <= 8 else "Last 8 discards"),
        Fan(view.public.pile[-1:], "Upcard"),
    )
    felt.row(*rows[view.seat])
    felt.player(players[view.seat], f"{view.scoreboard.score[view.seat]} / {view.rules.target}")
    mover = players[view.turn or 0]["name"]
    subject = "your turn" if mover == READER else as_written(mover)
    state = summary(view.public).replace(f"seat {view.turn}", subject)
    first = view.seat if players[view.seat]["name"] == READER else 0
    doubled = "doubled; " if view.doubled else ""
    if view.assumed:
        remark = f"Assumed: {'; '.join(view.assumed)}. {remark}"
    return felt.html(
        f"{players[view.seat]['name']}, holding {_described(layout)}",
        in_symbols(
            f"{state[0].upper()}{state[1:]}. Knock limit {view.knock_limit}; "
            f"{doubled}score {games_in_words(view.scoreboard, first)}. {remark}".strip()
        ),
    )


def covered_picture(view: View, remark: str) -> str:
    """Return the table with both hands hidden, for two people who will both see the picture."""
    felt = Felt()
    felt.row(Fan([None], f"Stock {view.stock_size}"), Fan(view.public.pile[-1:], "Upcard"))
    score = games_in_words(view.scoreboard)
    return felt.html(
        "The stock and the pile", f"Both hands are covered. The score is {score}. {remark}"
    )


@picture.register
def outcome_picture(
    outcome: Outcome, remark: str = "", players: Players = (), near: int = 0
) -> str:
    felt, knocker = Felt(), outcome.knocker
    detail = _KNOCKER if players else ""
    if not players:
        players = (
            _by_role(0, _FIRST, _SECOND)
            if knocker is None
            else _by_role(knocker, _KNOCKER, _DEFENDER)
        )
    laid_off = [card for move in outcome.layoffs for card in move.cards]
    for seat in (1 - near, near):
        felt.player(players[seat], detail if seat == knocker else "")
        unmatched = outcome.layouts[seat].unmatched
        felt.row(*fans(melds_with_layoffs(outcome, seat), unmatched, laid_off))
    if outcome.winner is None:
        sentence = f"Void. {outcome.explanation}"
    else:
        name = players[outcome.winner]["name"]
        if name in (_KNOCKER, _DEFENDER, _OPPONENT):
            name = name.lower()
        scores = "you score" if name == READER else f"{name} scores"
        sentence = f"{outcome.kind.title()}: {scores} {outcome.explanation}."
    if outcome.boxes:
        sentence += f" Extra boxes: {outcome.boxes}."
    if laid_off:
        sentence += f" Laid off: {_named(laid_off)}."
    alt = " ".join(
        f"{players[seat]['name']}: {_described(outcome.layouts[seat])}" for seat in (0, 1)
    )
    return felt.html(alt, f"{sentence} {remark}".strip())


@picture.register
def _match_result(result: MatchResult) -> str:
    felt, lines = Felt(), additions(result)
    felt.line("Player", "First", "Second", bold=True)
    if len(result.games) > 1:
        lines = [(f"Game {number}", one.totals) for number, one in enumerate(result.games, start=1)]
    for name, amounts in lines:
        felt.line(name, *amounts)
    felt.line("Total", *result.totals, bold=True)
    verdict = (
        "The win is shared" if result.winner is None else f"{(_FIRST, _SECOND)[result.winner]} wins"
    )
    return felt.html(
        "; ".join(f"{name}: {first} to {second}" for name, (first, second) in lines),
        f"{verdict}, {max(result.totals)} to {min(result.totals)}.",
    )


def fans(melds: Iterable[Hand], unmatched: Hand, laid_off: Sequence[Card] = ()) -> list[Fan]:
    melded = [Fan(sorted(meld), "Run" if is_run(meld.bits) else "Set", laid_off) for meld in melds]
    return [*melded, Fan(list(unmatched), f"Deadwood {unmatched.points}")]


def _by_role(seat: int, name: str, other: str) -> Players:
    return [person(name if each == seat else other, each) for each in (0, 1)]


def _named(cards: Iterable[Card]) -> str:
    return ", ".join(card.name for card in cards) or "no cards"


def _described(layout: Layout) -> str:
    melds = "".join(f"a meld of {_named(meld)}; " for meld in layout.melds)
    return f"{melds}unmatched: {_named(layout.unmatched)}."
