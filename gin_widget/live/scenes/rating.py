"""The rating, as the end of a match and High scores show it."""

from typing_extensions import TypedDict


class RatingLine(TypedDict):
    headline: str
    detail: str


class RatingChart(TypedDict):
    points: list[tuple[int, int, int]]  # the rating after each match, and its interval
    levels: list[tuple[str, int]]
    span: tuple[str, str]  # the first date and the last


class RatingScene(TypedDict):
    lines: list[RatingLine]  # one for each person
    chart: RatingChart | None
    complete: bool  # if not, the browser asks again
