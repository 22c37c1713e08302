"""A score sheet as the browser is told it, for the table and the score pad. Pairs are by seat."""

from collections.abc import Iterable

from typing_extensions import TypedDict

from gin_widget.engine.scoring.hand_score import OutcomeKind, boxes_for
from gin_widget.engine.scoring.match_score import MatchResult, additions, game_result, result_of
from gin_widget.engine.scoring.scoreboard import Line, Pair, Scoreboard, mine_first
from gin_widget.live.scenes.seat import Seat


class Total(TypedDict):
    totals: Pair
    winner: Seat | None


class FinalResult(Total):
    verdict: str


class ClosedGame(Total):
    hands: int  # the lines of the sheet that it took
    additions: list[tuple[str, Pair]]


class Sheet(TypedDict):
    names: tuple[str, str]
    target: int
    start: list[Pair]  # for each game
    # The winner, points, kind and extra boxes; and the winner's new score in each game, if it rose.
    lines: list[tuple[Seat | None, int, OutcomeKind | None, int, list[int | None]]]
    closed: list[ClosedGame | None]
    result: FinalResult | None


class Tally(TypedDict):
    """The score beside each hand."""

    score: Pair  # the near player's first
    game: int | None  # in Hollywood, counted from 1


def tally(scoreboard: Scoreboard, near: int) -> Tally:
    game = scoreboard.current + 1 if scoreboard.rules.hollywood else None
    return {"score": mine_first(scoreboard.score, near), "game": game}


def match_verdict(result: MatchResult, names: tuple[str, str], reader: int | None) -> str:
    """Returns who won the match, in a sentence. `reader` is the seat that is called "you"."""
    if result.winner is None:
        return f"The win is shared, at {result.totals[0]} each."
    wins = "You win" if result.winner == reader else f"{names[result.winner]} wins"
    return f"{wins} the match, {max(result.totals)} to {min(result.totals)}."


def sheet_scene(
    names: tuple[str, str], reader: int | None, scoreboard: Scoreboard, lines: Iterable[Line]
) -> Sheet:
    rules = scoreboard.rules
    sheet: Sheet = {
        "names": names,
        "target": rules.target,
        "start": [game.score for game in scoreboard.games],
        "lines": [],
        "closed": [_closed(game_result(game, rules), 0) for game in scoreboard.games],
        "result": None,
    }
    for number, line in enumerate(lines, start=1):
        scored_in, scoreboard = scoreboard.games_for(line.winner), scoreboard.after(line)
        scores: list[int | None] = [None] * len(scoreboard.games)
        for at in scored_in:
            scores[at] = scoreboard.games[at].score[line.winner or 0]
            sheet["closed"][at] = _closed(game_result(scoreboard.games[at], rules), number)
        sheet["lines"].append((*line, boxes_for(rules, line.kind), scores))
    if result := result_of(scoreboard):
        verdict = match_verdict(result, names, reader)
        sheet["result"] = {"totals": result.totals, "winner": result.winner, "verdict": verdict}
    return sheet


def _closed(result: MatchResult | None, hands: int) -> ClosedGame | None:
    if result is None:
        return None
    return {
        "totals": result.totals,
        "winner": result.winner,
        "hands": hands,
        "additions": additions(result),
    }
