"""How to exploit a weak level. A tip stands apart from the advice, and ignoring it is no fault."""

from gin_widget.engine.play.moves import Move
from gin_widget.engine.play.view import View
from gin_widget.explain.analysis import analyse
from gin_widget.explain.facts.knock import may_undercut_them
from gin_widget.explain.wording.moves import named
from gin_widget.explain.wording.sentences import in_points, roughly

_LEAST_GAIN = 1.0  # points; twice the judge's own error


def tip(view: View, opponent: str, asked: Move | None = None) -> str:
    """Return the move that beats the hinted one against that level, or "" if none clearly does.

    There is no tip while a third move is asked about, since it would seem to excuse that move.
    """
    if opponent == "expert":
        return ""
    against = analyse(view, opponent=opponent)
    exploit, sound = against.candidates[0], against.candidate(analyse(view).best)
    if (gain := exploit.value - sound.value) < _LEAST_GAIN:
        return ""
    if asked not in (None, exploit.move, sound.move):
        return ""
    level, why = opponent.title(), ""
    if sound.plan.knocks and not exploit.plan.knocks and (fact := may_undercut_them(exploit)):
        often = roughly(fact.data["chance"])
        why = f" If you play on, {level} will knock and be undercut {often} of the time."
    return (
        f"Against {level}, {named(exploit, sound)} would gain about {in_points(gain)} more than "
        f"{named(sound, exploit)}.{why} Neither move is a mistake."
    )
