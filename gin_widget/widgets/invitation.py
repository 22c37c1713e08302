"""The host's say over who plays, from Python."""

from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.text.names import same_for_any_spelling
from gin_widget.live.commands.linked import AnswerClaim, NewLink, Withdraw
from gin_widget.widgets.hosting import Hosting


class Invitation:
    """An invitation lets the host of a match by link decide who has the other seat.

    Get it from `table.invitation`. It does from Python what the table's buttons do.

    >>> table = gin.invite(name="Ana")
    >>> table.invitation.withdraw()
    >>> table.link is None
    True
    >>> table.close()
    """

    def __init__(self, hosting: Hosting) -> None:
        self._hosting, self._hosted = hosting, hosting.hosted

    @property
    def reach(self) -> str:
        """A few sentences on who can open the link, and whether the connection is encrypted."""
        return self._hosted.entrance.site.reach

    @property
    def guest(self) -> str | None:
        """The name of the friend who has the other seat, or None while it is open."""
        state = self._hosted.table.state
        return state.names[1 - self._hosted.seat] if state.is_full else None

    @property
    def claims(self) -> list[str]:
        """The names of those who have asked for the seat since it was taken, oldest first."""
        return [claim.name for claim in list(self._hosted.entrance.claims.values())]

    def allow(self, name: str | None = None) -> None:
        """Give the seat to someone in `claims`. Its holder is told, and the hand is dealt again.

        The name may be left out if only one person is waiting.
        """
        self._hosting.send(AnswerClaim(self._claim_of(name), allow=True))

    def refuse(self, name: str | None = None) -> None:
        """Turn away someone in `claims`. The name may be left out if only one person is waiting."""
        self._hosting.send(AnswerClaim(self._claim_of(name), allow=False))

    def withdraw(self) -> None:
        """Make the link useless. A friend who has the seat keeps it."""
        self._hosting.send(Withdraw())

    def renew(self) -> None:
        """Withdraw the link and make another, which is then in `table.link`."""
        self._hosting.send(NewLink())

    def resume(self) -> None:
        """Go on with your last unfinished match by link, in place of this new one.

        The table gets that match's link again, and your friend's page finds its way back.
        """
        self._hosting.resume()

    def _claim_of(self, name: str | None) -> int:
        claims = dict(self._hosted.entrance.claims)
        wanted = None if name is None else same_for_any_spelling(str(name))
        found = [at for at in claims if wanted in (None, same_for_any_spelling(claims[at].name))]
        if len(found) == 1:
            return found[0]
        if not claims:
            raise GinError("Nobody is waiting for the seat.")
        waiting = ", ".join(quoted(claim.name) for claim in claims.values())
        if found and name is not None:
            raise GinError(f"Several people called {quoted(name)} are waiting. Renew the link.")
        raise GinError(f"Name one of those who are waiting: {waiting}.")

    def __repr__(self) -> str:
        seat = f"taken by {self.guest}" if self.guest else "open"
        link = "" if self._hosted.entrance.link else ", link withdrawn"
        waiting = f", {len(self.claims)} waiting" if self.claims else ""
        return f"<Invitation: seat {seat}{link}{waiting}>"
