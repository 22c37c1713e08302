"""How the score and the deal pass from each hand of a record to the next."""

from functools import partial

from gin_widget.engine.errors import GinError
from gin_widget.engine.scoring.scoreboard import Scoreboard, next_dealer, starting_at
from gin_widget.records.aided_moves import tags_for
from gin_widget.records.tree import Owner, SheetEntry


def sequel(previous: SheetEntry) -> tuple[Scoreboard, int | None] | None:
    """Return the scoreboard and the dealer that follow a hand, or None if it is unfinished."""
    if (result := previous.result) is None:
        return None
    dealer = next_dealer(previous.rules, previous.dealer, result.winner)
    return previous.scoreboard.after(result), dealer


def start_after(previous: SheetEntry) -> tuple[Scoreboard, int | None] | None:
    """Return a hand's `sequel`, or the start of a new match if that hand ended one."""
    following = sequel(previous)
    return (starting_at(previous.rules), None) if following and following[0].is_over else following


def carry_score_on(previous: SheetEntry, entry: SheetEntry) -> None:
    """Give a hand the score after the one before, and the dealer too unless it has moves."""
    if not entry.follows or (following := start_after(previous)) is None:
        return
    scoreboard, dealer = following
    if dealer is not None and dealer != entry.due_to_deal and not entry.children:
        entry.change_dealer(dealer)
    entry.change("due_to_deal", dealer)
    entry.change("scoreboard", scoreboard)


def set_rounds(owner: Owner, rounds: list[SheetEntry]) -> None:
    """Set a record's hands within an edit, and note whether each new one follows the one before."""
    for previous, entry in zip([None, *rounds], rounds, strict=False):
        if entry.owner is not owner and previous:
            if following := start_after(previous):
                entry.follows, entry.due_to_deal = following[0] == entry.scoreboard, following[1]
            else:  # that hand is unfinished, but this one may count a win for it
                wins = sum(previous.scoreboard.hands_won)
                entry.follows = sum(entry.scoreboard.hands_won) == wins + 1
        entry.owner = owner
    owner.history.change(partial(setattr, owner, "rounds"), owner.rounds, rounds)


def remove_round(entry: SheetEntry) -> None:
    """Take a hand out of its record. The next hand then starts from the score that it had."""
    owner = entry.owner
    if owner is None or entry not in owner.rounds:
        raise GinError("This round is no longer in its record.")
    rounds = owner.rounds
    at = rounds.index(entry)
    with entry.editing(f"the deletion of hand {at + 1}"):
        for later in [one for one in rounds[at + 1 : at + 2] if one.follows]:
            later.change("scoreboard", entry.scoreboard)
            if not later.children:
                later.change_dealer(entry.dealer)
            later.change("follows", entry.follows)
        set_rounds(owner, [*rounds[:at], *rounds[at + 1 :]])
        owner.tags.become(tags_for(owner.rounds, rounds, owner.tags))
