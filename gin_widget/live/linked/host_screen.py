"""The screen of whoever has invited the other player."""

from gin_widget.engine.errors import GinError
from gin_widget.engine.rules import with_changes
from gin_widget.engine.scoring.scoreboard import mine_first, read_score
from gin_widget.live.commands import linked as commands
from gin_widget.live.commands.board import BoardCommand
from gin_widget.live.commands.table import NewMatch
from gin_widget.live.linked.names import host_name
from gin_widget.live.linked.seat_screen import SeatScreen
from gin_widget.live.linked.state import Terms
from gin_widget.live.linked.table_entrance import TableEntrance
from gin_widget.live.scenes.linked import LinkedScene
from gin_widget.live.seats import is_person


class HostScreen(SeatScreen):
    """The host's seat, which also looks after the invitation. It sees only its own cards."""

    ALLOWED = (*commands.FOR_A_SEAT, *commands.FOR_THE_HOST)

    def __init__(self, entrance: TableEntrance) -> None:
        super().__init__(entrance.table, entrance.host_seat)
        self.entrance = entrance

    def offer(self, terms: Terms) -> None:
        """Offer the guest a new match. With no guest yet, it begins at once."""
        with self.table.lock:
            self._check_rematch()
            self._play(lambda state: state.with_offer(self.seat, terms))
            self.entrance.show_doors()

    def rename(self, typed: object) -> None:
        with self.table.lock:
            name = host_name(typed, [self.table.state.names[1 - self.seat]])
            self.table.change(lambda state: state.with_name(self.seat, name))
            self.entrance.show_doors()

    def _carry_out(self, command: BoardCommand) -> None:
        match command:
            case commands.ShowLink():
                pass  # each carrier sends the card in its own way
            case commands.AnswerClaim(number, allow):
                self.entrance.answer(number, allow)
            case commands.Withdraw():
                self.entrance.withdraw()
            case commands.NewLink():
                self.entrance.renew()
            case commands.SetOwnName(name):
                self.rename(name)
            case NewMatch(level, changes, score):
                if not (level is None or is_person(level)):
                    raise GinError("This table is for a friend. Close it to play the computer.")
                terms = self.table.state.terms
                given = (
                    terms.head_start if score is None else mine_first(read_score(score), self.seat)
                )
                self.offer(Terms(with_changes(terms.rules, changes), head_start=given))
            case _:
                super()._carry_out(command)

    def _linked(self) -> LinkedScene:
        linked, entrance = super()._linked(), self.entrance
        linked["host"] = {
            "card": entrance.card_number if self.table.state.invitation else None,
            "reach": entrance.site.reach,
            "claims": [{"id": at, "name": claim.name} for at, claim in entrance.claims.items()],
        }
        return linked
