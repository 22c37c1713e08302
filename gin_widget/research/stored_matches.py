"""Decides which of a checkpoint's matches count for the bots of today's league."""

import warnings

from gin_widget.engine.errors import GinError
from gin_widget.research.arena_matches import Duel, Played, play_matches
from gin_widget.research.forfeits import FAILED_CALL, TIMEOUT
from gin_widget.research.league_file import MATCHES_CHECKED, Pairing, begins_with


def check_is_not_paid_twice(name: str, fingerprint: str, stored: list[Pairing]) -> None:
    """Refuse a text bot that has no version, if its stored matches are under another fingerprint.

    A mere count of the calls changes the fingerprint, so only the user can say if the model is new.
    """
    paid = [
        one.fingerprints[one.names.index(name)]
        for one in stored
        if one.fingerprints and name in one.names
        if any(match.transcript for match in _before_the_outage(one.played))
    ]
    if paid and fingerprint not in paid:
        raise GinError(
            f"The checkpoint has matches of {name}, but cannot tell if this is the same model, so "
            f"nothing was played. If it is, give gin.text_bot version={paid[-1]!r} to go on from "
            "them. If not, give it any other version, and its matches start again."
        )


def on_the_deals_of(played: list[Played], duel: Duel) -> Duel:
    """Return the duel that goes on from these matches, which are mirrored or not as they were."""
    seed = played[0].seed.rpartition("/")[0]
    if seed != str(duel.seed):
        return duel._replace(seed=seed, is_mirrored=False)
    # A text bot's version may stay the same while its `ask` gains a memory.
    return duel if duel.is_mirrored else duel.unmirrored()


def vouched_for(duel: Duel, today: Pairing, stored: list[Pairing]) -> list[Played]:
    """Return the stored matches that these very bots played, and warn if there are only others'.

    The fingerprints must agree. So must the first matches when they are played again, since a bot
    may depend on something that no fingerprint sees. A model is never asked for such a check, which
    would cost money and prove nothing.
    """
    same = [one.played for one in stored if one.fingerprints == today.fingerprints]
    unsigned = [one.played for one in stored if one.fingerprints is None]
    if same and (duel.asks_a_model or any(match.transcript for one in same for match in one)):
        return max(map(_before_the_outage, same), key=len)
    if same or (unsigned and duel.is_mirrored and not duel.asks_a_model):
        if not duel.is_mirrored:
            duel = on_the_deals_of(same[-1], duel)
        if any(match.forfeit for one in same for match in one):  # it must not stop the check
            duel = duel._replace(is_forfeiting=True)
        opening, fault = play_matches(duel, range(MATCHES_CHECKED))
        if fault:  # the league meets it again, and reports it with the other results
            return []
        if alike := [one for one in same if _went_alike(opening, one)]:
            return max(alike, key=len)
        if same and not _went_alike(play_matches(duel, range(MATCHES_CHECKED))[0], opening):
            return max(same, key=len)  # one of the bots never repeats itself
        if any(_went_alike(opening, one) for one in unsigned):
            return opening  # only playing the rest again can show that they are the same bots
    if stored:
        known = {
            pair for one in stored for pair in zip(one.names, one.fingerprints or (), strict=False)
        }
        new = [
            name
            for name, own in zip(duel.names, today.fingerprints or (), strict=False)
            if (name, own) not in known
        ]
        warnings.warn(
            f"{' or '.join(new or duel.names)} has changed, cannot be checked, or no longer "
            f"plays as in the checkpoint, so {' and '.join(duel.names)} start again. "
            "Their earlier matches stay in the file.",
            stacklevel=3,
        )
    return []


def _went_alike(opening: list[Played], stored: list[Played]) -> bool:
    """Whether the first matches went as before. A timeout may be chance, so it is skipped."""

    def is_late(match: Played) -> bool:
        return match.forfeit is not None and match.forfeit.cause == TIMEOUT

    pairs = list(zip(opening, stored, strict=False))
    timely = [(now, then) for now, then in pairs if not (is_late(now) or is_late(then))]
    is_whole = len(pairs) == min(len(stored), MATCHES_CHECKED)
    return is_whole and all(begins_with([now], [then]) for now, then in timely or pairs)


def _before_the_outage(played: list[Played]) -> list[Played]:
    """Return the matches, without the failed calls at their end that a wrong key would leave."""
    kept = list(played)
    while kept and (forfeit := kept[-1].forfeit) and forfeit.cause == FAILED_CALL:
        kept.pop()
    return kept
