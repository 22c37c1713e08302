"""Turns one record into rows: one for each decision, and one for each player in each hand."""

from collections.abc import Iterator
from typing import NamedTuple

from gin_widget.coaching.bulk_verdicts import BulkJudge, Figures
from gin_widget.coaching.verdict import is_forced
from gin_widget.engine.cards.hand import Hand
from gin_widget.engine.play.view import View
from gin_widget.engine.scoring.scoreboard import mine_first
from gin_widget.engine.text.names import same_for_any_spelling
from gin_widget.explain.analysis import untrained_rules
from gin_widget.players.protocol import deadwood_by_discard
from gin_widget.records.record import Record
from gin_widget.records.rounds import Round
from gin_widget.records.tree import Node, SheetEntry


class DecisionRow(NamedTuple):
    """The columns that `DecisionTable.rows` describes, after `match` and `deals`."""

    round: int
    number: int
    seat: int
    player: str
    other_player: str
    score: int
    their_score: int
    phase: str
    hand: str
    upcard: str | None
    stock: int
    deadwood: int
    can_knock: bool
    topic: str
    move: str
    best: str
    loss: float
    strong_loss: float
    grade: str
    opponent: str
    points: float
    ending: str | None
    result: int | None
    code: str


class HandRow(NamedTuple):
    """The columns that `DecisionTable.hands` describes, after `match` and `deals`."""

    round: int
    seat: int
    player: str
    other_player: str
    score: int
    their_score: int
    is_dealer: bool
    hand: str | None
    deadwood: int | None
    upcard: str | None
    took_upcard: bool | None
    turns: int | None
    decisions: int | None
    loss: float | None
    ending: str | None
    result: int | None
    won_match: float | None


class RecordRows(NamedTuple):
    """All that a table keeps of one record."""

    first_deal: tuple[int, int] | None  # each seat's cards, to tell which matches share their deals
    decisions: list[DecisionRow]
    hands: list[HandRow]
    notes: list[str]


class _Turn(NamedTuple):
    round: int
    number: int
    node: Node
    view: View


def rows_of(record: Record, player: str | None, told: dict[int, str]) -> RecordRows:
    """Judge one player's moves, or both players'. `told` has any levels that are known, by seat."""
    seats = _seats_of(record, player)
    dealt = {
        (number, seat): _dealt_view(record, round_, seat, player)
        for number, round_ in enumerate(record.rounds, start=1)
        for seat in seats
    }
    turns = [turn for turn in _turns(record) if dealt.get((turn.round, turn.node.seat))]
    judge, figures = BulkJudge([turn.node for turn in turns]), dict[Node, Figures]()
    for seat in seats:
        figures |= judge.figures(record, seat, told)
    losses = {place: list[float]() for place in dealt}
    for turn in turns:
        losses[turn.round, turn.node.seat].append(figures[turn.node].loss)
    hands = {place: _hand_row(record, *place, dealt[place], losses[place]) for place in dealt}
    decisions = [
        _decision_row(turn, figures[turn.node], hands[turn.round, turn.node.seat]) for turn in turns
    ]
    notes = untrained_rules(turns[0].view) if turns else []
    return RecordRows(_first_deal(record), decisions, [*hands.values()], notes)


def _seats_of(record: Record, player: str | None) -> list[int]:
    names = [same_for_any_spelling(name) for name in record.names]
    return [at for at in (0, 1) if player is None or names[at] == same_for_any_spelling(player)]


def _dealt_view(record: Record, round_: SheetEntry, seat: int, player: str | None) -> View | None:
    """Return what a seat was dealt, or None if that is unknown or is still a secret."""
    is_secret = round_.result is None and all(round_.views) and seat != record.own_seat
    return None if is_secret and player is None else round_.views[seat]


def _turns(record: Record) -> Iterator[_Turn]:
    for round_number, round_ in enumerate(record.rounds, start=1):
        for number, node in enumerate(round_.mainline, start=1):
            if (view := node.view) and not node.is_invented and not is_forced(view):
                yield _Turn(round_number, number, node, view)


def _decision_row(turn: _Turn, figures: Figures, hand: HandRow) -> DecisionRow:
    view = turn.view
    deadwood = _least_deadwood(view)
    return DecisionRow(
        round=turn.round,
        number=turn.number,
        seat=hand.seat,
        player=hand.player,
        other_player=hand.other_player,
        score=hand.score,
        their_score=hand.their_score,
        phase=view.phase,
        hand=_in_order(view.hand),
        upcard=str(view.upcard) if view.phase in ("offer", "draw") else None,
        stock=view.stock_size,
        deadwood=deadwood,
        can_knock=view.phase == "discard" and deadwood <= view.knock_limit,
        topic=figures.topic,
        move=str(turn.node.move),
        best=str(figures.best),
        loss=figures.loss,
        strong_loss=figures.strong_loss,
        grade=figures.grade,
        opponent=figures.opponent,
        points=float(figures.points),
        ending=hand.ending,
        result=hand.result,
        code=view.code,
    )


def _hand_row(
    record: Record, number: int, seat: int, dealt: View | None, losses: list[float]
) -> HandRow:
    round_, result = record.rounds[number - 1], record.result
    line = round_.mainline
    # A score pad has no deal, and `gin.deal_from` makes one up.
    is_real = isinstance(round_, Round) and not any(node.is_invented for node in line)
    upcard = round_.board.deal.upcard if is_real else None
    held = dealt if is_real else None
    answer = next((node for node in line if node.move.kind != "pass"), None)
    took = answer is not None and (answer.seat, answer.move.kind) == (seat, "take")
    kinds = [node.move.kind for node in line if node.seat == seat]
    ending, points = _end(round_, seat)
    return HandRow(
        number,
        seat,
        record.names[seat],
        record.names[1 - seat],
        *mine_first(round_.scoreboard.score, seat),
        is_dealer=round_.dealer == seat,
        hand=_in_order(held.hand) if held else None,
        deadwood=held.hand.deadwood if held else None,
        upcard=str(upcard) if upcard else None,
        took_upcard=took if upcard and answer else None,
        turns=sum(kind in ("discard", "knock", "big gin") for kind in kinds) if is_real else None,
        decisions=len(losses) if dealt else None,
        loss=float(sum(losses)) if dealt else None,
        ending=ending,
        result=points,
        won_match={seat: 1.0, 1 - seat: 0.0, None: 0.5}[result.winner] if result else None,
    )


def _end(round_: SheetEntry, seat: int) -> tuple[str | None, int | None]:
    """Return how a hand ended, and its points from this seat's side."""
    if (line := round_.result) is None:
        return None, None
    kind = "void" if line.winner is None else line.kind
    return kind, line.points if line.winner == seat else -line.points


def _in_order(hand: Hand) -> str:
    """Return the cards by suit and rank, so that equal hands have equal text."""
    return str(Hand.from_bits(hand.bits))


def _least_deadwood(view: View) -> int:
    if view.phase == "discard":
        return min(deadwood_by_discard(view).values())
    return view.hand.deadwood


def _first_deal(record: Record) -> tuple[int, int] | None:
    south, north = record.rounds[0].views if record.rounds else (None, None)
    return (south.hand.bits, north.hand.bits) if south and north else None
