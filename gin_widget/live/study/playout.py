"""Playing a study's position out against the computer. The record is left as it is."""

import re
from contextlib import suppress
from itertools import count

from gin_widget.coaching.opponents import opposite
from gin_widget.engine.errors import GinError
from gin_widget.engine.play.match import Match
from gin_widget.engine.play.view import View
from gin_widget.engine.rng import as_seed
from gin_widget.explain.deal_from import deal_from
from gin_widget.live.commands.board import Dismiss, MatchCommand, StudyCommand, WhyNot
from gin_widget.live.commands.table import ExplainHint, Hint, StartPractice, Why
from gin_widget.live.live_match import LiveMatch
from gin_widget.live.practice import Practice
from gin_widget.live.protocol import unknown_command
from gin_widget.live.scenes.board import NO_REMARKS, Remarks, Scene
from gin_widget.live.seats import against
from gin_widget.live.table import commentary
from gin_widget.players.rated import read_rating
from gin_widget.records.record import Record

_DEAL_NUMBERS = count(10**6)  # far past any table's own
_DEALT = Remarks(notice="The cards that you cannot see were dealt afresh.")


def level_opposite(record: Record, seat: int) -> str:
    """Return the level or the rating at which the computer takes the other player's place."""
    if rated := re.fullmatch(r"(?:Rated|Adaptive) (\d+)", record.names[1 - seat]):
        with suppress(GinError):  # a rating that the computer cannot play at
            return str(read_rating(int(rated[1])))
    return opposite(record, seat).level


class Playout:
    """A practice hand that starts from one seat's view, and so shows no real hidden card."""

    def __init__(self, start: View, level: str) -> None:
        self._start, self._level = start, level
        self._deal()

    @property
    def scene(self) -> Scene:
        scene = self._hand.scene_for(self._start.seat, self._remarks)
        scene["playout"] = True
        return scene

    def obey(self, command: StudyCommand) -> None:
        hand, seat = self._hand, self._start.seat
        view, facing = hand.position.view(seat), hand.seats.facing(seat)
        match command:
            case StartPractice():
                self._deal()
            case MatchCommand():
                hand.obey(seat, command)
                hand.move_bot()
                self._remarks = NO_REMARKS
            case Hint() | WhyNot():
                about = command.move if isinstance(command, WhyNot) else None
                self._remarks = Remarks(reasoning=commentary.hint(view, facing, about))
            case ExplainHint():
                self._remarks = Remarks(reasoning=commentary.hint_steps(view))
            case Why(event, steps):
                self._remarks = Remarks(reasoning=commentary.reasons_for_event(hand, event, steps))
            case Dismiss():
                self._remarks = NO_REMARKS
            case _:
                raise unknown_command(command.action)

    def _deal(self) -> None:
        seed = as_seed(None)
        match = Match(seed=seed, start=deal_from(self._start, seed))
        seats = against(self._level, seed, self._start.seat)
        unplayed = LiveMatch(match, seats, is_dealt_by_seed=False, deal_numbers=_DEAL_NUMBERS)
        self._hand, self._remarks = Practice(match, seats, unplayed), _DEALT
        self._hand.move_bot()
