"""Converts the engine's views to the kernel's rows of ints, and its candidate moves back."""

import numpy as np

from gin_widget.engine.cards.card import Card, bits_of, cards_in
from gin_widget.engine.cards.hand import Hand, Layout
from gin_widget.engine.cards.melds import separate_runs, single_cards
from gin_widget.engine.play.moves import BIG_GIN, DRAW, PASS, TAKE, Move
from gin_widget.engine.play.view import View
from gin_widget.engine.rules import Rules, has_boxes
from gin_widget.engine.scoring.scoreboard import Scoreboard
from gin_widget.simulator.kernel import knowledge as k
from gin_widget.simulator.kernel import move_list as c
from gin_widget.simulator.kernel.arrays import Ints
from gin_widget.simulator.kernel.bits import ranks_of, same_rank, unmatched


def plays_for_totals(rules: Rules) -> bool:
    """Whether the size of the final lead counts. If not, only winning the match does."""
    return rules.hollywood or has_boxes(rules)


def match_knowledge(
    scoreboard: Scoreboard, doubled: bool, seat: int, opponent: str = "expert"
) -> Ints:
    """Return what a seat knows of the match. A doubled hand halves the points that are needed."""
    rules = scoreboard.rules
    mine = scoreboard.score[seat]
    theirs = scoreboard.score[1 - seat]
    known = np.zeros(k.SIZE, np.int64)
    known[k.OPPONENT] = k.OPPONENTS.index(opponent)
    known[k.GIN_BONUS] = rules.gin_bonus + rules.gin_boxes * rules.line_bonus
    known[k.UNDERCUT_BONUS] = rules.undercut_bonus + rules.undercut_boxes * rules.line_bonus
    known[k.FOR_TOTALS] = plays_for_totals(rules)
    known[k.BIG_GIN_ON] = rules.big_gin
    known[k.FIFTIETH_CARD_ON] = rules.fiftieth_card
    known[k.MY_NEED] = (rules.target - mine + doubled) // (1 + doubled)
    known[k.THEIR_NEED] = (rules.target - theirs + doubled) // (1 + doubled)
    known[k.THEIR_WINS] = scoreboard.hands_won[1 - seat]
    known[k.THEIR_SCORE] = theirs
    return known


def knowledge_of(view: View, opponent: str = "expert") -> Ints:
    known = match_knowledge(view.scoreboard, view.doubled, view.seat, opponent)
    _recall_play(known, view, view.seat)
    known[k.HAND] = view.hand.bits
    known[k.THEY_TOOK] = view.opponent_known.bits
    known[k.JUST_TAKEN] = _bit(view.just_taken)
    known[k.PHASE] = _phase(view)
    return known


def opponents_knowledge(view: View) -> Ints:
    """Return what the other seat knows, apart from its own cards."""
    known = match_knowledge(view.scoreboard, view.doubled, 1 - view.seat)
    _recall_play(known, view, 1 - view.seat)
    return known


def _recall_play(known: Ints, view: View, seat: int) -> None:
    on_offer = 0
    for event in view.history:
        card = _bit(event.card)
        if event.seat == seat:
            if event.kind == "take":
                known[k.I_TOOK] |= card
            elif event.kind == "discard":
                known[k.I_TOOK] &= ~card
                known[k.I_THREW] |= card
        elif event.kind == "take":
            k.see_take(known, card)
        elif event.kind == "discard":
            k.see_throw(known, card)
        elif event.kind == "pass":
            k.see_pass(known, card)
        elif event.kind == "draw" and on_offer:
            k.see_pass(known, on_offer)
        on_offer = card if event.kind == "discard" else 0
    public = view.public
    known[k.LIMIT] = public.knock_limit
    known[k.STOCK] = public.stock_size
    known[k.PILE] = bits_of(public.pile)
    known[k.TAKES_IN_A_ROW] = public.takes_in_a_row
    known[k.TOP] = 0 if view.phase == "discard" else _bit(view.upcard)


def _bit(card: Card | None) -> int:
    return card.bit if card else 0


def _phase(view: View) -> int:
    if view.phase == "offer":
        is_second = view.seat == view.dealer or view.public.is_last_offer
        return k.SECOND_OFFER if is_second else k.FIRST_OFFER
    if view.phase == "draw":
        return k.FORCED_DRAW if view.public.both_passed else k.DRAWING
    return k.DISCARDING


def first_move(candidate: Ints) -> Move:
    return TAKE if candidate[c.TAKEN] else last_move(candidate)


def last_move(candidate: Ints) -> Move:
    """The move that ends the candidate: after a take, the discard or knock that would follow."""
    kind = candidate[c.KIND]
    thrown = cards_in(int(candidate[c.THROWN]))
    if kind < c.DISCARD or (kind == c.VOID and not thrown):
        return DRAW if kind == c.DRAW else PASS
    if kind == c.BIG_GIN:
        return BIG_GIN
    if kind in (c.DISCARD, c.VOID):
        return Move("discard", thrown)
    shown = layout_of(candidate)
    is_usual = kind == c.GIN or shown == shown.hand.layouts()[0]
    return Move("knock", thrown, melds=None if is_usual else shown.melds)


def layout_of(candidate: Ints) -> Layout:
    kept = int(candidate[c.KEPT])
    sets = int(candidate[c.SETS])
    loose = unmatched(kept, sets)
    melds = [sets & same_rank(rank) for rank in single_cards(ranks_of(sets))]
    melds += separate_runs(kept ^ sets ^ loose)
    return Layout(map(Hand.from_bits, melds), Hand.from_bits(loose))
