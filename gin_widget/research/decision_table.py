"""What `gin.decisions` found."""

from collections.abc import Iterator, Sequence
from typing import Any

from gin_widget.engine.text.names import same_for_any_spelling
from gin_widget.research.record_rows import DecisionRow, RecordRows

_MOST_PLAYERS_SHOWN = 6


class DecisionTable:
    """Every decision and every hand of some records, as rows. `gin.decisions` makes one.

    Printing it gives a summary, which names no card.
    """

    def __init__(self, judged: Sequence[RecordRows], wanted: int) -> None:
        """`wanted` is the number of records, which is more than were judged if the work stopped."""
        self._judged, self._wanted = judged, wanted

    @property
    def matches(self) -> int:
        """The number of records that were read. It is too few if you interrupted the work."""
        return len(self._judged)

    def rows(self) -> list[dict[str, Any]]:
        """Return a dictionary for each move that was not forced, ready for `pandas.DataFrame`.

        Each row is from the side of the player who moved. Variations are left out.

        - `match`: the record's place among those that you gave, counted from 0.
        - `deals`: the first `match` that began with the same cards. An arena's mirrored matches
          share it, and share their luck, so group by it when you work out an interval.
        - `round` and `number`: the hand, and the move's place in it, both counted from 1.
        - `seat`, `player` and `other_player`: who moved, and against whom.
        - `score` and `their_score`: the points toward the target. In Hollywood they are those of
          the game in play.
        - `phase`: "offer", "draw", "discard" or "layoff", as in `View`.
        - `hand` and `stock`: the player's cards, and how many are left in the stock.
        - `upcard`: the card that the player could take, or None if none was on offer.
        - `deadwood`: the hand's deadwood. With eleven cards, it is the least that a discard leaves.
        - `can_knock`: whether a knock was one of the legal moves.
        - `topic`, `move`, `best`, `loss`, `grade`, `opponent` and `points`: as in `Review.rows`.
        - `strong_loss`: the loss against a strong player, as `gin.analyse` gives it. `loss` is less
          where the move did better against the level in `opponent`.
        - `ending`: "knock", "undercut", "gin", "big gin" or "void", whoever won the hand. It is
          None if the record does not say.
        - `result`: the points that the hand scored, which are negative if the other player won it.
          It is None if the hand is unfinished.
        - `code`: the player's view before the move, for `gin.analyse` or `gin.situation`.
        """
        return [ids | row._asdict() for ids, one in self._numbered() for row in one.decisions]

    def hands(self) -> list[dict[str, Any]]:
        """Return a dictionary for each player in each hand, ready for `pandas.DataFrame`.

        A hand has two rows, unless you named a player. A value is None if the record lacks it.

        - `match`, `deals`, `round`, `seat`, `player`, `other_player`, `score`, `their_score`,
          `ending` and `result`: as in `rows`. The scores are those before the hand.
        - `is_dealer`: whether this player dealt.
        - `hand` and `deadwood`: the cards that the player was dealt, and their deadwood.
        - `upcard` and `took_upcard`: the first upcard, and whether this player took it when it was
          first offered.
        - `turns`: how many turns the player finished.
        - `decisions` and `loss`: how many of the player's moves were judged, and their total loss.
        - `won_match`: 1 if the player won the match, 0 if they lost it, and 0.5 for a shared win.
          It is None unless the match was played to its end.
        """
        return [ids | row._asdict() for ids, one in self._numbered() for row in one.hands]

    def _numbered(self) -> Iterator[tuple[dict[str, Any], RecordRows]]:
        firsts: dict[object, int] = {}
        for match, one in enumerate(self._judged):
            yield {"match": match, "deals": firsts.setdefault(one.first_deal or match, match)}, one

    def __repr__(self) -> str:
        by_player: dict[str, list[DecisionRow]] = {}
        for row in (row for one in self._judged for row in one.decisions):
            by_player.setdefault(same_for_any_spelling(row.player), []).append(row)
        busiest = sorted(by_player.values(), key=len, reverse=True)
        lines = [self._heading(sum(map(len, busiest)))]
        lines += map(_summary, busiest[:_MOST_PLAYERS_SHOWN])
        if others := busiest[_MOST_PLAYERS_SHOWN:]:
            lines.append(f"And {_many(len(others), 'more player')}.")
        gaps = ({row.round for row in one.hands if row.decisions is None} for one in self._judged)
        if unjudged := sum(map(len, gaps)):
            lines.append(
                f"In {_many(unjudged, 'hand')}, a player was not judged, because their cards are "
                "unknown or still hidden."
            )
        lines += [*dict.fromkeys(note for one in self._judged for note in one.notes)][:1]
        return "\n".join([*lines, "Use .rows() for the decisions, and .hands() for the hands."])

    def _heading(self, decisions: int) -> str:
        played = [len({row.round for row in one.hands}) for one in self._judged]
        heading = (
            f"Expert judged {_many(decisions, 'decision')}, in {_many(sum(played), 'hand')} "
            f"from {_many(sum(map(bool, played)), 'record')}."
        )
        if self.matches < self._wanted:
            return f"Stopped after {self.matches:,} of {self._wanted:,} records. {heading}"
        return heading


def _summary(rows: list[DecisionRow]) -> str:
    mistakes = sum(row.grade in ("mistake", "blunder") for row in rows)
    loss = sum(row.loss for row in rows) / len(rows)
    return (
        f"{rows[0].player}: {_many(mistakes, 'mistake')} in {_many(len(rows), 'decision')}, "
        f"{loss:.2f} points lost per decision"
    )


def _many(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
