"""Claims about the move itself: what is done, how it compares, the plan, the score and layoffs."""

import re
from typing import Any

from benchmarks.sentences.grammar import (
    are_among,
    cards,
    claim,
    group,
    holds,
    is_chance,
    is_points,
)
from benchmarks.sentences.slow_count import (
    Names,
    deadwood,
    is_meld,
    layoffs,
    names,
    points,
    ways,
)
from benchmarks.sentences.table import Table

_TIE, _CLEAR = 0.5, 2.0


def _does(t: Table, kind: str, card: str | None = None) -> bool:
    """Whether this is the move explained. The rest of the text is read as following it."""
    move = t.better.move
    t.has_taken = kind == "take"
    t.thrown = str(move.card) if kind in ("discard", "knock") else None
    t.it = t.thrown or next(iter(t.offered), "")
    return bool(move.kind == kind and card in (None, t.it))


def _left(t: Table, candidate: Any) -> int:
    """The deadwood of a knock. Its layout may be a poor one, if the move spells it out."""
    move = candidate.move
    kept = t.hand - names(move.cards)
    return (
        deadwood(kept)
        if move.melds is None
        else points(kept - cards(" ".join(map(str, move.melds))))
    )


@claim(r"<WE>(pass|draw)")
def _declines(t: Table, kind: str) -> bool:
    return _does(t, kind)


@claim(r"drawing is our only move")
def _must_draw(t: Table) -> bool:
    return len(t.view.legal_moves) == 1 and _does(t, "draw")


@claim(r"<WE>take <CARD>")
def _takes(t: Table, card: str) -> bool:
    return _does(t, "take", card)


def _voids(t: Table) -> bool:
    return bool(t.can_void() or t.chance(t.better, "void") == 1)


@claim(r"<WE>throw <CARD>( and play on| without knocking| and let the hand end with no score)?")
def _throws(t: Table, card: str, then: str | None) -> bool:
    if then == " without knocking":
        return _does(t, "discard", card) and t.is_at_last_card
    is_so = not then or (_voids(t) == ("no score" in then) and not t.is_at_last_card)
    return _does(t, "discard", card) and is_so


@claim(r"<WE>knock with <N> deadwood, throwing <CARD>")
def _knocks(t: Table, left: str, card: str) -> bool:
    return _does(t, "knock", card) and int(left) == _left(t, t.better) <= t.view.knock_limit


@claim(r"<WE>go gin")
def _goes_gin(t: Table) -> bool:
    return _does(t, "knock") and not _left(t, t.better)


@claim(r"<WE>declare Big Gin")
def _declares(t: Table) -> bool:
    return _does(t, "big gin") and not deadwood(t.hand)


@claim(r"we could (?:knock with <N> deadwood|go gin), but (.+)")
def _could_end_it(t: Table, left: str | None, deed: str) -> bool:
    could = int(left or 0) in {deadwood(ten) for ten in t.every_ten()} or int(left or 0) == _left(
        t, t.worse
    )
    return could and int(left or 0) <= t.view.knock_limit and holds(t, deed)


def is_called(t: Table, name: str, candidate: Any) -> bool:
    """Whether a name like "throwing Kd" fits this candidate."""
    move, said = candidate.move, cards(name)
    forms = {
        "pass": "passing",
        "draw": "drawing",
        "take": f"taking {t.view.upcard}",
        "discard": f"throwing {move.card}( and playing on| for no score| without knocking)?"
        "|playing on|waiting",
        "big gin": "[bB]ig Gin",
        "done": "stopping here",
        "layoff": f"laying off {move.card}( and then .+)?",
    }
    if move.kind != "knock":
        is_void = t.chance(candidate, "void") == 1
        fits = "playing on" not in name or not (is_void or t.is_at_last_card)
        return (
            bool(re.fullmatch(forms[move.kind], name))
            and fits
            and (is_void or "no score" not in name)
        )
    left = _left(t, candidate)
    if name.startswith("showing "):
        return points(t.hand - {str(move.card)} - said) == left
    ways_to_say = (
        rf"(throwing {move.card} and )?knocking with {left}|knocking"
        rf"|a knock that throws {move.card}( and shows .+)?"
        if left
        else rf"(throwing {move.card} and )?going gin( without {move.card})?|knocking"
    )
    return bool(re.fullmatch(ways_to_say, name))


def _compares(t: Table, first: str, second: str) -> bool:
    _does(t, t.better.move.kind)
    return is_called(t, first, t.better) and is_called(t, second, t.worse)


def _gap(t: Table) -> float:
    return float(t.better.value - t.worse.value)


@claim(r"(.+) beats (.+) by <POINTS> points")
def _beats(t: Table, first: str, second: str, gap: str) -> bool:
    return _compares(t, first, second) and is_points(gap, _gap(t))


@claim(r"it is a near tie between (.+)")
def _ties(t: Table, both: str) -> bool:
    splits = [(both[: at.start()], both[at.end() :]) for at in re.finditer(" and ", both)]
    return any(_compares(t, *pair) for pair in splits) and _gap(t) < _TIE


def _others(t: Table, name: str) -> list[list[Any]]:
    each = [f"throwing {card}" for card in cards(name)] if " or " in name else [name]
    rest = [one for one in t.candidates if one.move != t.better.move]
    return [[one for one in rest if is_called(t, called, one)] for called in each]


@claim(r"(.+) is (about as good, in a near tie|only a little worse)")
def _is_close(t: Table, name: str, how: str) -> bool:
    most = _TIE if "tie" in how else _CLEAR
    return all(any(t.better.value - one.value < most for one in fit) for fit in _others(t, name))


@claim(r"no one thing decides it, but small differences add up")
def _no_cause(t: Table) -> bool:
    return (t.after_a_take() if t.offered else t.least()) > 0


@claim(r"(.+) gives away about <POINTS> points")
def _gives_away(t: Table, name: str, gap: str) -> bool:
    # The better move is a secret, so what follows may be true of any way to play.
    t.has_taken, t.it = t.better.move.kind == "take", str(t.worse.move.card)
    return is_called(t, name, t.worse) and is_points(gap, _gap(t))


@claim(r"it is (?:<POINTS> points better than|a near tie with) (waiting|knocking)")
def _by_how_much(t: Table, gap: str | None, other: str) -> bool:
    _does(t, t.better.move.kind)
    fits = (other == "waiting") == (t.worse.move.kind == "discard")
    return fits and (is_points(gap, _gap(t)) if gap else _gap(t) < _TIE)


@claim(r"(knock|wait)")
def _answers(t: Table, answer: str) -> bool:
    return (answer == "wait") == (t.candidates[0].move.kind == "discard")


@claim(r"that is close enough to the best")
def _close_enough(t: Table) -> bool:
    return _gap(t) < 1


@claim(
    r"think about (?:what|which|the) [a-z ]+|keep the marked cards|here is what to weigh"
    r"|count our deadwood again, as it would be after each discard"
    r"|would it cut our deadwood by much\?|does that make a meld, and what would it save\?"
    r"|we always knock as soon as we can|we take (?:only a card that melds|any card that can meld)"
)
def _says_nothing_of_the_cards(t: Table) -> bool:
    return True


@claim(r"we picked it at random from our loose cards")
def _at_random(t: Table) -> bool:
    return t.thrown in t.loose


# The plan.


@claim(r"(?:after that|to build towards (?:gin|a knock)), (.+)")
def _then(t: Table, rest: str) -> bool:
    return holds(t, rest)


@claim(r"we are building towards (?:gin|a knock), and (.+)")
def _builds(t: Table, rest: str) -> bool:
    return holds(t, f"we are {rest}")


@claim(r"after throwing <CARD>, (.+)")
def _after_a_throw(t: Table, thrown: str, rest: str) -> bool:
    t.thrown = thrown
    return thrown in t.hand and holds(t, rest)


@claim(r"we can knock after it, and we always knock as soon as we can")
def _takes_to_knock(t: Table) -> bool:
    return t.after_a_take() <= t.view.knock_limit


@claim(r"after taking <CARD> and throwing <CARD>, (.+)")
def _after_a_take(t: Table, taken: str, thrown: str, rest: str) -> bool:
    takes = _does(t, "take", taken)
    t.thrown = thrown
    return takes and thrown in t.hand and holds(t, rest)


@claim(
    r"the plan is to (?:take <CARD> and )?end the hand now, by throwing <CARD> and (?:going "
    r"gin|knocking with <N> deadwood)"
)
def _plans_to_end(t: Table, taken: str | None, card: str, left: str | None) -> bool:
    kept = (t.hand | cards(taken)) - {card}
    shown = deadwood(kept) if taken else _left(t, t.better)
    return len(kept) == 10 and shown == int(left or 0) <= t.view.knock_limit


@claim(r"the plan is to (?:take <CARD> and )?end the hand now, with all eleven cards melded")
def _plans_big_gin(t: Table, taken: str | None) -> bool:
    held = t.hand | cards(taken)
    return len(held) == 11 and not deadwood(held)


@claim(r"the plan is to let the hand end with no score")
def _plans_no_score(t: Table) -> bool:
    return _voids(t)


@claim(r"the plan is to finish with <N> deadwood(, which undercuts them)?")
def _plans_layoffs(t: Table, left: str, undercuts: str | None) -> bool:
    theirs = points(names(t.view.shown.unmatched))
    return int(left) == t.least_after_layoffs() and bool(undercuts) == (int(left) <= theirs)


def _can_become(t: Table, text: str, kind: str, ten: Names) -> bool:
    pair = group(text, t.hand | ten)
    is_set = len({card[0] for card in pair}) == 1
    can_fill = any(is_meld(pair | {card}) for card in t.unseen)
    return len(pair) == 2 and pair <= ten and can_fill and is_set == (kind == "set")


def _all_can_become(t: Table, *aims: tuple[str, str]) -> bool:
    could = any(all(_can_become(t, *aim, ten) for aim in aims) for ten in t.tens())
    return could and t.has_another_draw()


@claim(r"<WE>keep <GROUPS>, which can become (?:a )?(set|run)s?")
def _keeps_pairs(t: Table, groups: str, kind: str) -> bool:
    return _all_can_become(t, *((one, kind) for one in groups.split(" and ")))


@claim(r"<WE>keep <GROUP> for a (set|run), and <GROUP> for a (set|run)")
def _keeps_both_kinds(t: Table, first: str, one: str, second: str, other: str) -> bool:
    return _all_can_become(t, (first, one), (second, other))


@claim(r"we are hoping to make a (set|run) from <GROUP> or (?:a (set|run) from )?<GROUP>")
def _hopes(t: Table, one: str, first: str, other: str | None, second: str) -> bool:
    return _all_can_become(t, (first, one), (second, other or one))


@claim(r"we are waiting for a third <WORD>")
def _waits_for_a_third(t: Table, word: str) -> bool:
    return _all_can_become(t, (f"the {word}s", "set"))


def _melding(t: Table, wanted: Names, ten: Names) -> Names:
    """The draws that would put all of these cards in one meld."""
    first = min(wanted)
    return frozenset(
        u
        for u in t.unseen
        if any(wanted | {u} <= pair | {first} for pair in ways(first, ten | {u}))
    )


@claim(r"we are waiting for <ANY>, to meld <GROUP>")
def _waits(t: Table, needs: str, what: str) -> bool:
    return are_among(t, needs, _melding(t, group(what, t.hand), t.hand))


@claim(r"<WE>keep <GROUPS>, since <ANY> would (let we knock|meld it)")
def _keeps_since(t: Table, groups: str, needs: str, aim: str) -> bool:
    for ten in t.tens():
        kept = [group(one, t.hand | ten) for one in groups.split(" and ")]
        useful = frozenset().union(*(_melding(t, one, ten) for one in kept))
        if "knock" in aim:
            useful = t.draws_leaving(t.view.knock_limit, [ten], useful)
        if all(one <= ten for one in kept) and are_among(t, needs, useful):
            return t.has_another_draw()
    return False


def _has(t: Table, left: str) -> bool:
    return int(left) in map(deadwood, t.tens())


@claim(r"with <N> deadwood, we are already low enough to knock")
def _is_low_enough(t: Table, left: str) -> bool:
    return _has(t, left) and int(left) <= t.view.knock_limit


@claim(r"we are staying low, at <N> deadwood, and hoping for gin or an undercut")
def _stays_low(t: Table, left: str) -> bool:
    return _is_low_enough(t, left) and t.has_another_draw()


@claim(
    r"we have <N> deadwood(?: left)? and (?:need <N> or less to knock|only gin can end the hand), "
    r"so we are looking for (?:lower cards and )?new pairs"
)
def _looks_for_better(t: Table, left: str, limit: str | None) -> bool:
    is_over = int(left) > int(limit or 0) == t.view.knock_limit
    return _has(t, left) and is_over and t.has_another_draw()


@claim(r"we are keeping ten melded cards, ready to go gin")
def _keeps_gin(t: Table) -> bool:
    return _has(t, "0")


@claim(r"we are hoping for Big Gin, and <ANY> would bring it")
def _hopes_for_big_gin(t: Table, needs: str) -> bool:
    true = frozenset(u for u in t.unseen for ten in t.tens() if not deadwood(ten | {u}))
    return t.view.rules.big_gin and are_among(t, needs, true)


@claim(r"the stock is about to run out, so we are just trying not to lose the hand")
def _runs_out(t: Table) -> bool:
    return not t.has_another_draw()


@claim(r"this hand will probably end with no score, so we are playing safe")
def _plays_safe(t: Table) -> bool:
    return t.chance(t.better, "void") > 0.5


@claim(r"they will probably go out first, so we are trying to lose as little as we can")
def _is_losing(t: Table) -> bool:
    return t.chance(t.better, "they knock and win", "they go gin") > 0.5


_ENDINGS = {
    "we would reach gin more": "I go gin",
    "we would win with a knock more": "I knock and win",
    "we would undercut them more": "I undercut",
    "they would go gin less": "they go gin",
    "they would win with a knock less": "they knock and win",
    "they would undercut we less": "they undercut",
}


@claim(rf"this way ({'|'.join(_ENDINGS)}) often, <CHANCE> of the time against <CHANCE>")
def _ends_better(t: Table, what: str, first: str, second: str) -> bool:
    mine, other = (t.chance(one, _ENDINGS[what]) for one in (t.better, t.worse))
    return (
        is_chance(first, mine) and is_chance(second, other) and (mine > other) == ("more" in what)
    )


# The score.


def _needs(t: Table) -> list[int]:
    return [t.view.rules.target - t.view.score[t.view.seat ^ n] for n in (0, 1)]


@claim(r"(?:the score matters, since )?we need <N> more,? and they need <N>")
def _both_need(t: Table, mine: str, theirs: str) -> bool:
    return [int(mine), int(theirs)] == _needs(t)


@claim(r"at <N> to <N>, (.+)")
def _at_the_score(t: Table, mine: str, theirs: str, rest: str) -> bool:
    seat, score = t.view.seat, t.view.score
    return (int(mine), int(theirs)) == (score[seat], score[1 - seat]) and holds(t, rest)


@claim(r"(we|they) need <N> points? to win (the match|game \d), (?:so|which|and) (.+)")
def _needs_to_win(t: Table, who: str, need: str, prize: str, so: str) -> bool:
    knocks, other_knocks = (one.ending_move.kind != "discard" for one in (t.better, t.worse))
    lowest = max(deadwood(names(one.kept.hand)) for one in t.candidates)
    fits = {
        "there is no need for gin": knocks and int(need) <= 5,
        "there is less need for gin": knocks,
        "gin would bring more surely than a knock": other_knocks,
        "getting low for a quick knock counts for more": t.view.knock_limit > 0,
        "losing this hand would cost more than usual": knocks,
        "a small win would not be enough to catch them": _needs(t)[0] - _needs(t)[1] > 20,
        "it is no time to be caught with deadwood": t.better.deadwood < lowest,
        "the size of a loss hardly matters": int(need) <= 10,
    }
    is_prize = (prize == "the match") != t.view.rules.hollywood
    return int(need) == _needs(t)[who == "they"] and is_prize and fits.get(so, False)


@claim(
    r"(a small win|they) could (?:end the match without winning it|reach the target and still "
    r"not win), once line bonuses are counted"
)
def _line_bonuses(t: Table, who: str) -> bool:
    view, seat = t.view, t.view.seat ^ (who == "they")
    game = view.scoreboard.games[view.scoreboard.current]
    lines = [game.hands_won[n] + game.boxes[n] for n in (seat, 1 - seat)]
    mine = view.rules.target + view.rules.game_bonus + (lines[0] + 1) * view.rules.line_bonus
    return bool(
        view.rules.hollywood or mine <= view.score[1 - seat] + lines[1] * view.rules.line_bonus
    )


@claim(r"the score tips the choice, since at 0 to 0 (.+) would be better")
def _score_matters(t: Table, name: str) -> bool:
    level, best = {one.move: one.value for one in t.at_level_score()}, t.better.move
    others = [one for one in t.candidates if level[one.move] > level[best]]
    return any(is_called(t, name.replace("the upcard", str(t.view.upcard)), one) for one in others)


# Layoffs.


@claim(r"<WE>lay off (?:<CARDS>|nothing|nothing more)")
def _lays_off(t: Table, laid: str | None) -> bool:
    is_legal = cards(laid) in layoffs(t.their_melds(), t.hand)
    return is_legal and deadwood(t.hand - cards(laid)) == t.least_after_layoffs()


def _leaves(t: Table, name: str, left: str) -> bool:
    laid = cards(name)
    is_read = name == "stopping here" or (name.startswith("laying off") and laid)
    is_legal = laid in layoffs(t.their_melds(), t.hand)
    return bool(is_read) and is_legal and deadwood(t.hand - laid) == int(left)


@claim(r"either (.+) or (.+) leaves <N> deadwood")
def _both_leave(t: Table, first: str, second: str, left: str) -> bool:
    return _leaves(t, first, left) and _leaves(t, second, left)


@claim(r"((?:laying|stopping) .+) leaves <N> deadwood, and (.+) leaves <N>")
def _each_leaves(t: Table, first: str, less: str, second: str, more: str) -> bool:
    return _leaves(t, first, less) and _leaves(t, second, more)


@claim(r"(.+ go(?:es)? on .+), which (cuts|takes) the deadwood from <N> to <N>")
def _go_on(t: Table, text: str, verb: str, before: str, after: str) -> bool:
    card = r"[2-9TJQKA][cdhs]"
    parts = re.findall(rf"((?:{card}(?:,| and)? )+)go(?:es)? on ({card}(?: {card})+)", text)
    laid = frozenset().union(*(cards(some) for some, _ in parts))
    fit = all(cards(on) in t.their_melds() and is_meld(cards(f"{some} {on}")) for some, on in parts)
    counts = deadwood(t.hand), deadwood(t.hand - laid)
    falls = verb == "takes" or counts[1] < counts[0]
    return bool(parts) and fit and laid <= t.hand and counts == (int(before), int(after)) and falls


@claim(r"no layoff would bring the deadwood under <N>")
def _no_layoff(t: Table, left: str) -> bool:
    return int(left) == deadwood(t.hand) == t.least_after_layoffs()


@claim(r"there is no deadwood left")
def _none_left(t: Table) -> bool:
    return not deadwood(t.hand)


@claim(r"<CARDS> would fit(?: too| after <CARDS>)?, but (?:is|are) needed for (.+)")
def _needed_at_home(t: Table, fitting: str, first: str | None, homes: str) -> bool:
    plans = [*layoffs(t.their_melds(), t.hand)]
    melds = [*map(cards, re.split(", | and ", homes))]
    fit = all(any({card} | cards(first) <= plan for plan in plans) for card in cards(fitting))
    are_mine = all(is_meld(meld) and meld <= t.hand for meld in melds)
    return fit and are_mine and cards(fitting) <= cards(homes)
