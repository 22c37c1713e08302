"""Facts about ending the hand or playing on."""

from gin_widget.engine.cards.card import Card, cards_in, spell
from gin_widget.engine.cards.melds import extensions
from gin_widget.engine.play.round_state import FULL_STOCK, WALL
from gin_widget.explain.facts.fact import Fact, Kind, Role, marked, marked_as_theirs, marked_outs
from gin_widget.explain.facts.hand import any_of, gone
from gin_widget.explain.options import Option, cards_of
from gin_widget.explain.wording.sentences import counted, each, either, in_words, percent
from gin_widget.players.expert.candidates import Candidate, Ending, Plan
from gin_widget.players.expert.judgement import Judgement
from gin_widget.players.expert.trials import Aspect, Trial

_THEIR_WINS = (Ending.THEIR_KNOCK, Ending.THEIR_GIN)
_NEAR_THE_WALL = 3  # draws
_WORTH_SAYING = 0.1  # a chance
_LATER = 14  # cards fewer in the stock


def draws_left(option: Option) -> int:
    """Of mine after this turn, if nobody takes from the pile."""
    return (option.view.stock_size - WALL) // 2


def gin_is_near(wait: Option) -> Fact | None:
    outs, stock = wait.gin_outs, wait.view.stock_size
    if outs:
        return Fact(
            Kind.GIN,
            f"{any_of(outs)} would give gin, with {stock} cards left in the stock",
            marked_outs(outs, wait.kept),
            {"gin outs": {wait.kept: cards_of(outs)}, "stock": stock},
            Trial(killed=cards_of(outs)),
        )
    if not wait.outs:
        return None
    least = min(out.leaves for out in wait.outs)
    best = [out for out in wait.outs if out.leaves == least]
    if least >= wait.deadwood:
        return None
    return Fact(
        Kind.OUTS,
        f"{any_of(best)} would cut the deadwood to {least}, on the way to gin",
        marked_outs(best, wait.kept),
        {"leaves": {(wait.kept, out.card): least for out in best}},
        Trial(killed=cards_of(wait.outs)),
    )


def gin_is_far(wait: Option) -> Fact | None:
    view, outs = wait.view, wait.gin_outs
    lost = cards_of([out for out in wait.lost_outs if out.leaves == 0])
    if len(outs) > 3:
        return None
    loose = sorted(wait.layout.unmatched)
    clause = (
        f"only {either(cards_of(outs))} would give gin" if outs else "no one card would give gin"
    )
    marks, data = marked_outs(outs, wait.kept), {"gin outs": {wait.kept: cards_of(outs)}}
    if lost:
        where, dead = gone(view, lost)
        return Fact(
            Kind.DEAD,
            f"{clause}: {where}",
            marks + dead,
            data | {"gone": lost},
            Trial(revived=lost),
        )
    if not outs and len(loose) > 1:
        clause += (
            f", with {each(loose)} all unmatched"
            if len(loose) > 2
            else f", with {each(loose)} both unmatched"
        )
        marks += marked(Role.PARTNER, loose)
    return Fact(Kind.GIN, clause, marks, data)


def they_are_far(judgement: Judgement, knock: Candidate) -> Fact | None:
    view = judgement.view
    middle = judgement.their_deadwood()[1]
    if middle < knock.deadwood + 6 or view.stock_size < WALL + 8:
        return None
    drawn = FULL_STOCK - view.stock_size
    early = f"with only {in_words(drawn, 'card')} drawn, " if 0 < drawn <= 10 else ""
    return Fact(
        Kind.ESTIMATE,
        f"{early}they probably still hold about {middle} deadwood, and "
        "it would fall with every turn",
        data={"stock": view.stock_size},
        trial=Trial(stock=max(view.stock_size - _LATER, WALL + 5)),
    )


def they_may_go_out(wait: Candidate, is_preferred: bool) -> Fact | None:
    """A small chance may decide for a knock, but is no cost worth naming of playing on."""
    chance = sum(wait.parts[ending].chance for ending in _THEIR_WINS)
    if chance < (_WORTH_SAYING if is_preferred else _WORTH_SAYING / 5):
        return None
    took = sorted(wait.view.opponent_known)
    sign = f"they have taken {each(took)}, and " if took else "they "
    return Fact(
        Kind.ESTIMATE,
        f"{sign}would win about {percent(chance)} of the time if the hand went on",
        marked(Role.TAKEN, took),
        {"took": tuple(took)},
        Trial(unpaid=_THEIR_WINS),
    )


def the_wall_is_near(wait: Option, plan: Plan) -> Fact | None:
    stock, draws = wait.view.stock_size, draws_left(wait)
    if plan is Plan.VOID:
        clause = "a plain discard now would make the hand void"
        return Fact(Kind.WALL, clause, data={"stock": stock}, trial=Trial(unpaid=tuple(Ending)))
    if draws > _NEAR_THE_WALL:
        return None
    return Fact(
        Kind.WALL,
        f"with {stock} cards in the stock, there {'is' if draws == 1 else 'are'} "
        f"{'only ' if draws else ''}{in_words(draws, 'more draw')} before the hand is void",
        data={"stock": stock, "draws": draws},
        trial=Trial(stock=stock + 8),
    )


def may_be_undercut(judgement: Judgement, knock: Candidate) -> Fact | None:
    chance = knock.parts[Ending.THEIR_UNDERCUT].chance
    if chance < _WORTH_SAYING:
        return None
    view = judgement.view
    took, middle = sorted(view.opponent_known), judgement.their_deadwood()[1]
    sign = f"having taken {each(took)}, " if 0 < len(took) <= 3 else ""
    sign += f"they are probably down to about {middle}, and after layoffs would"
    return Fact(
        Kind.ESTIMATE,
        f"{sign if middle <= knock.deadwood + 10 else 'after layoffs they might'} "
        f"undercut {knock.deadwood} about {percent(chance)} of the time",
        marked(Role.TAKEN, took),
        {"took": tuple(took)},
        Trial(unpaid=(Ending.THEIR_UNDERCUT,)),
    )


def is_over_the_limit(wait: Option) -> Fact:
    clause = f"that leaves {wait.deadwood} deadwood, which is too much to knock with"
    marks = marked(Role.PARTNER, wait.layout.unmatched)
    return Fact(Kind.COUNT, clause, marks, {"deadwood": {wait.kept: wait.deadwood}})


def may_undercut_them(wait: Candidate) -> Fact | None:
    chance = wait.parts[Ending.MY_UNDERCUT].chance
    if chance < _WORTH_SAYING:
        return None
    return Fact(
        Kind.ESTIMATE,
        f"with {wait.deadwood} deadwood kept, the chance that they knock and are undercut "
        f"is about {percent(chance)}",
        marked(Role.PARTNER, wait.kept.unmatched),
        {"deadwood": {wait.kept.hand: wait.deadwood}},
        Trial(unpaid=(Ending.MY_UNDERCUT,)),
    )


def is_gin(gin: Candidate) -> Fact:
    rules = gin.view.rules
    if gin.plan is Plan.BIG_GIN:
        clause = (
            f"all eleven cards meld, for a bonus of {rules.big_gin_bonus}, not {rules.gin_bonus}"
        )
    else:
        clause = (
            f"without {gin.ending_move.card} all ten cards meld: that scores their deadwood "
            f"and a bonus of {rules.gin_bonus}, and they have no defence"
        )
    marks = marked(Role.PARTNER, gin.kept.hand)
    return Fact(
        Kind.GIN, clause, marks, {"deadwood": {gin.kept.hand: 0}}, Trial(unpaid=(Ending.MY_GIN,))
    )


def big_gin_is_near(wait: Option) -> Fact | None:
    rules = wait.view.rules
    if wait.deadwood or not wait.outs or not rules.big_gin:
        return None
    more = rules.big_gin_bonus - rules.gin_bonus
    return Fact(
        Kind.GIN,
        f"{any_of(wait.outs)} would give Big Gin, for {counted(more, 'more point')}",
        marked_outs(wait.outs, wait.kept),
        {"some outs": {wait.kept: cards_of(wait.outs)}},
        Trial(killed=cards_of(wait.outs)),
    )


def knocks_lower(knock: Option, rival: Option) -> Fact | None:
    if knock.deadwood >= rival.deadwood:
        return None
    return Fact(
        Kind.COUNT,
        f"that leaves {knock.deadwood} deadwood ({spell(knock.layout.unmatched) or 'gin'}), "
        f"not {rival.deadwood} ({spell(rival.layout.unmatched)})",
        marked(Role.PARTNER, knock.layout.unmatched),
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
