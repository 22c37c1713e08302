"""The candidates among layoffs, which are exact and need no network."""

from gin_widget.engine.cards.layoffs import best_defence
from gin_widget.engine.play.moves import DONE, Event, Move
from gin_widget.engine.play.view import View, after
from gin_widget.engine.scoring.hand_score import score_knock
from gin_widget.players.expert.candidates import Candidate, Ending, Part, Plan
from gin_widget.players.expert.match_equity import exact_worth
from gin_widget.players.protocol import defend


def layoff_candidate(view: View, move: Move) -> Candidate:
    """Return the exact value of a layoff, assuming that the best layoffs follow it."""
    before = view
    for card in move.cards:
        view = after(view, Event(view.seat, "layoff", card, move.on))
    rest = [] if move == DONE else best_defence(view.public.open_melds, view.hand)
    kept = view.hand - [later.cards for later in rest]
    assert view.shown is not None
    outcome = score_knock(view.rules, view.doubled, 1 - view.seat, view.shown, kept, ())
    won = outcome.winner == view.seat
    points = outcome.points if won else -outcome.points
    ending = Ending.MY_UNDERCUT if won else Ending.THEIR_KNOCK
    parts = dict.fromkeys(Ending, Part(0, 0)) | {ending: Part(1, points)}
    left = outcome.layouts[view.seat]
    value = exact_worth(view, outcome, won)
    return Candidate(move, points, value, left.deadwood, Plan.DEFEND, left, before, parts=parts)


def layoff_candidates(view: View) -> list[Candidate]:
    moves = dict.fromkeys([defend(view), *view.legal_moves])
    return sorted((layoff_candidate(view, move) for move in moves), key=lambda one: -one.points)
