"""How to exploit a weak level. A tip stands apart from the advice, and ignoring it is no fault."""

from gin_widget.engine.play.view import View
from gin_widget.explain.analysis import analyse
from gin_widget.explain.wording.moves import named
from gin_widget.explain.wording.sentences import in_points

_LEAST_GAIN = 1.0  # points; twice the judge's own error


def tip(view: View, opponent: str) -> str:
    """Return the move that beats the hinted one against that level, or "" if none clearly does."""
    if opponent == "expert":
        return ""
    against = analyse(view, opponent=opponent)
    exploit, sound = against.candidates[0], against.candidate(analyse(view).best)
    if (gain := exploit.value - sound.value) < _LEAST_GAIN:
        return ""
    return (
        f"Against {opponent.title()}, {named(exploit, sound)} would gain about "
        f"{in_points(gain)} more. Neither move is a mistake."
    )
