"""A practice hand, and the guided hands. Each interrupts a match, which waits as it is."""

from gin_widget.coaching import guide
from gin_widget.engine.errors import GinError, whole_number
from gin_widget.engine.play.match import Match
from gin_widget.engine.play.moves import Move
from gin_widget.engine.play.view import View
from gin_widget.live.commands.table import EndPractice, StartGuide
from gin_widget.live.live_match import LiveMatch, Onlooker
from gin_widget.live.scenes.board import NO_REMARKS, Remarks, Scene
from gin_widget.live.scenes.callouts import Callout, callout, reply
from gin_widget.live.seats import Seats, against


class Practice(LiveMatch):
    """One hand against the computer that is not scored, and whose moves can be taken back."""

    def __init__(self, hand: Match, seats: Seats, interrupted: LiveMatch) -> None:
        if interrupted.seats.kind != "computer":
            raise GinError("Practice is for one person against the computer.")
        super().__init__(
            hand, seats, open_hands=interrupted.open_hands, deal_numbers=interrupted.deal_numbers
        )
        self._interrupted = interrupted
        self._earlier: list[Match] = []  # as it stood before each move by the person

    def play(self, seat: int, *moves: Move | str) -> None:
        """Makes the person's moves, which one undo takes back together."""
        if self.position.outcome:
            raise GinError("The practice hand is over.")
        before = self.match
        super().play(seat, *moves)
        self._earlier.append(before)

    def next_round(self) -> None:
        raise GinError("A practice hand has no next round; go back to the match first.")

    def undo(self) -> None:
        if not self._earlier:
            raise GinError("You have made no move to take back.")
        self.match = self._earlier.pop()

    def add_score_sheet(self, scene: Scene) -> None:
        self._interrupted.add_score_sheet(scene)
        scene["practice"], scene["canUndo"] = True, bool(self._earlier)


class Guide(Practice):
    """A practice hand that is staged against Standard, with advice at every move."""

    def __init__(self, part: int, interrupted: LiveMatch) -> None:
        self._part = whole_number(part, "The guide's part", 0, guide.PARTS - 1)
        super().__init__(Match(start=guide.staged_deal(part)), against("standard", 0), interrupted)

    def scene_for(self, viewer: int | Onlooker, remarks: Remarks = NO_REMARKS) -> Scene:
        is_free = not (remarks.callout or remarks.reasoning or self.bot_to_move)
        if is_free and viewer == self.seats.home:
            remarks = remarks._replace(callout=self._advice(self.position.view(self.seats.home)))
        return super().scene_for(viewer, remarks)

    def _advice(self, view: View) -> Callout:
        title, text, card, if_another = guide.advice(view)
        if not view.outcome:
            advice = callout(title, text, cards=[card] if card else [])
            advice["ifAnother"] = if_another or text
            return advice
        onward = (
            reply("Now defend", StartGuide(self._part + 1))
            if self._part + 1 < guide.PARTS
            else reply("Play a match", EndPractice())
        )
        onward["primary"] = True
        return callout(title, text, onward, reply("Once more", StartGuide(self._part)))
