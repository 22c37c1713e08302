"""Facts about ending the hand or playing on."""

from gin_widget.engine.cards.card import Card, cards_in
from gin_widget.engine.cards.melds import extensions, fillers, least_deadwood, single_cards
from gin_widget.engine.play.round_state import WALL
from gin_widget.engine.play.view import View
from gin_widget.explain.facts.fact import (
    Fact,
    Kind,
    Mark,
    Role,
    marked,
    marked_as_gone,
    marked_as_theirs,
    marked_outs,
)
from gin_widget.explain.options import Option, cards_of
from gin_widget.explain.wording.phrases import any_of, cards_in_the_stock, where_gone
from gin_widget.explain.wording.sentences import counted, each, either, roughly
from gin_widget.players.expert.candidates import Candidate, Ending, Plan
from gin_widget.players.expert.judgement import Judgement
from gin_widget.players.expert.trials import Aspect, Trial

_THEIR_WINS = (Ending.THEIR_KNOCK, Ending.THEIR_GIN)
_NEAR_THE_WALL = WALL + 7  # cards in the stock
WORTH_SAYING = 0.1  # a chance
_LATER = 14  # cards fewer in the stock
_FEW = 3  # cards that would give gin


def gin_cards(view: View, among: tuple[Card, ...]) -> list[Card]:
    """Those of these cards that would give gin on the next draw, whatever is thrown now."""
    held = view.hand.bits
    throws = [card.bit for card in view.hand if card is not view.just_taken]
    tens = [held ^ card for card in throws] if view.phase == "discard" else [held]
    return [
        card
        for card in sorted(among)
        if fillers(held) & card.bit
        and least_deadwood(held | card.bit) <= 20  # the most that two discards can shed
        and any(
            not least_deadwood(ten ^ other | card.bit)
            for ten in tens
            for other in single_cards(ten)
        )
    ]


def gin_is_near(wait: Option) -> Fact | None:
    if not wait.will_draw_again:
        return None
    if outs := wait.gin_outs:
        return Fact(
            Kind.GIN,
            f"{any_of(cards_of(outs))} would give me gin",
            marked_outs(outs, wait.kept),
            {"gin outs": cards_of(outs)},
            Trial(killed=cards_of(outs)),
        )
    least = min((out.leaves for out in wait.outs), default=wait.deadwood)
    if least >= wait.deadwood:
        return None
    best = [out for out in wait.outs if out.leaves == least]
    return Fact(
        Kind.OUTS,
        f"{any_of(cards_of(best))} would cut my deadwood to {least}, on the way to gin",
        marked_outs(best, wait.kept),
        {"leaves": dict.fromkeys(cards_of(best), least)},
        Trial(killed=cards_of(wait.outs)),
    )


def gin_is_far(view: View) -> Fact | None:
    outs = gin_cards(view, tuple(view.unseen))
    if len(outs) > _FEW or min((view.hand - card).deadwood for card in view.hand) == 0:
        return None
    clause = (
        f"only {either(outs)} would give me gin" if outs else "no single draw would give me gin"
    )
    marks, data = tuple(Mark(Role.OUT, card) for card in outs), {"gin outs": tuple(outs)}
    if lost := tuple(gin_cards(view, (*view.opponent_known, *view.dead))):
        clause += f", since {where_gone(view, lost)}"
        marks += marked_as_gone(view, lost)
        return Fact(Kind.DEAD, clause, marks, data | {"gone": lost}, Trial(revived=lost))
    return Fact(Kind.GIN, clause, marks, data)


def they_are_far(judgement: Judgement, knock: Candidate) -> Fact | None:
    view = judgement.view
    middle = judgement.their_deadwood()[1]
    if middle < knock.deadwood + 6 or view.stock_size < WALL + 8:
        return None
    return Fact(
        Kind.ESTIMATE,
        f"they probably still have about {middle} deadwood, and every turn lets them cut it",
        data={"their deadwood": middle},
        trial=Trial(stock=max(view.stock_size - _LATER, WALL + 5)),
    )


def they_may_go_out(wait: Candidate) -> Fact | None:
    chance = sum(wait.parts[ending].chance for ending in _THEIR_WINS)
    if chance < WORTH_SAYING / 5:
        return None
    return Fact(
        Kind.ESTIMATE,
        f"if I played on, they would go out first and win {roughly(chance)} of the time",
        marked(Role.TAKEN, sorted(wait.view.opponent_known)),
        {"chance": chance},
        Trial(unpaid=_THEIR_WINS),
    )


def the_wall_is_near(view: View, plan: Plan) -> Fact | None:
    stock = view.stock_size
    if plan in (Plan.VOID, Plan.OFFER):
        clause = "without a knock, the hand would end now with no score"
        if plan is Plan.OFFER:
            clause = "this is my last turn, and so my last chance to knock"
        return Fact(Kind.WALL, clause, data={"stock": stock}, trial=Trial(unpaid=tuple(Ending)))
    if stock > _NEAR_THE_WALL:
        return None
    return Fact(
        Kind.WALL,
        f"with {cards_in_the_stock(view)}, the hand may soon end with no score",
        data={"stock": stock},
        trial=Trial(stock=stock + 8),
    )


def may_be_undercut(knock: Candidate, least: float = WORTH_SAYING) -> Fact | None:
    chance = knock.parts[Ending.THEIR_UNDERCUT].chance
    if chance < least:
        return None
    return Fact(
        Kind.ESTIMATE,
        f"a knock now would be undercut {roughly(chance)} of the time",
        marked(Role.TAKEN, sorted(knock.view.opponent_known)),
        {"chance": chance},
        Trial(unpaid=(Ending.THEIR_UNDERCUT,)),
    )


def may_undercut_them(wait: Candidate) -> Fact | None:
    chance = wait.parts[Ending.MY_UNDERCUT].chance
    if chance < WORTH_SAYING:
        return None
    return Fact(
        Kind.ESTIMATE,
        f"if I play on, they will knock and be undercut {roughly(chance)} of the time",
        marked(Role.PARTNER, wait.kept.unmatched),
        {"chance": chance},
        Trial(unpaid=(Ending.MY_UNDERCUT,)),
    )


def may_go_gin(wait: Candidate) -> Fact | None:
    """Gin may be likely enough even when no single draw would bring it."""
    chance = wait.parts[Ending.MY_GIN].chance
    if chance < WORTH_SAYING:
        return None
    return Fact(
        Kind.ESTIMATE,
        f"if I play on, I will reach gin {roughly(chance)} of the time",
        data={"chance": chance},
        trial=Trial(unpaid=(Ending.MY_GIN,)),
    )


def is_gin(gin: Candidate) -> Fact:
    rules, is_big = gin.view.rules, gin.plan is Plan.BIG_GIN
    cards = "all eleven of my cards" if is_big else f"without {gin.ending_move.card} all my cards"
    bonus = rules.big_gin_bonus if is_big else rules.gin_bonus
    clause = f"{cards} meld, so I score their deadwood" + f" and a bonus of {bonus}" * bool(bonus)
    return Fact(
        Kind.GIN,
        clause + ", all doubled" * gin.view.doubled,
        marked(Role.PARTNER, gin.kept.hand),
        {"bonus": bonus},
        Trial(unpaid=(Ending.MY_GIN,)),
        is_plain=True,
    )


def big_gin_is_near(wait: Option) -> Fact | None:
    rules = wait.view.rules
    more = (rules.big_gin_bonus - rules.gin_bonus) * (1 + wait.view.doubled)
    if wait.deadwood or not wait.outs or not rules.big_gin or more <= 0:
        return None
    return Fact(
        Kind.GIN,
        f"{any_of(cards_of(wait.outs))} would give me Big Gin, for {counted(more, 'more point')}",
        marked_outs(wait.outs, wait.kept),
        {"outs": cards_of(wait.outs)},
        Trial(killed=cards_of(wait.outs)),
    )


def knocks_lower(knock: Option, rival: Option) -> Fact | None:
    if knock.deadwood >= rival.deadwood:
        return None
    loose = knock.layout.unmatched
    return Fact(
        Kind.COUNT,
        f"that leaves {f'just {each(loose)}' if loose else 'nothing'} loose, "
        f"for {knock.deadwood} deadwood instead of {rival.deadwood}",
        marked(Role.PARTNER, loose),
        {"points": {one.layout.unmatched: one.deadwood for one in (knock, rival)}},
        Trial(levelled=Aspect.COUNT),
    )


def allows_fewer_layoffs(knock: Option, rival: Option) -> Fact | None:
    view = knock.view

    def open_to(option: Option) -> set[Card]:
        ends = {card for meld in option.layout.melds for card in cards_in(extensions(meld.bits))}
        return ends & {*view.unseen, *view.opponent_known}

    more = sorted(open_to(rival) - open_to(knock))
    if not more:
        return None
    return Fact(
        Kind.LAYOFFS,
        f"the other knock would let them lay off {either(more)}",
        marked_as_theirs(view, more),
        {"fits": dict.fromkeys(more, rival.layout.melds)},
        Trial(levelled=Aspect.LAYOFFS),
    )
