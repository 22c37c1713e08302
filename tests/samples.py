"""Cases, staged deals and random play that several test files use."""

import json
import random
import sys
from importlib import import_module
from itertools import product
from pathlib import Path

import gin_widget as gin
from gin_widget.engine.rules import RULES

ROOT = Path(__file__).parent.parent

EVERY_MIX_OF_OPTIONS = [
    gin.Rules(
        target=target,
        gin_bonus=bonuses[0],
        undercut_bonus=bonuses[1],
        line_bonus=bonuses[2],
        oklahoma=oklahoma,
        big_gin=big_gin,
    )
    for target, bonuses, oklahoma, big_gin in product(
        (100, 250), ((25, 25, 25), (20, 10, 20)), (False, True), (True, False)
    )
]

# Made from the engine's own list, so that a new rule is tested without being asked for.
EACH_RULE_CHANGED = [
    gin.Rules(**{name: value})
    for name, rule in RULES.items()
    for value in rule.words[1:]
    or [not rule.default if rule.is_switch else min(rule.default + 7, rule.most)]
]

CLUB = gin.Rules(hollywood=True, spades_double=True, gin_boxes=2, undercut_boxes=1)
FIFTIETH = gin.Rules(fiftieth_card=True)

# Seat 0 holds 14 deadwood, and 4 once it has drawn the ace and thrown the king.
KNOCKER = "7h 8h 9h 2c 2d 2s Js Qs Ks Kc"
DEFENDER = "6h 5h 4c 5c 6c 9c 9d 9s Ad Kd"


def cases(file, section):
    return json.loads((ROOT / "tests/cases" / file).read_text(encoding="utf-8"))[section]


def imported_or_skip(name):
    """OpenSpiel and PettingZoo have no wheel for Python 3.15. Before it, both must be there."""
    if sys.version_info >= (3, 15):
        import pytest

        return pytest.importorskip(name, reason=f"{name} has no wheel for this Python")
    return import_module(name)


def played(game, *moves):
    for move in moves:
        game = game.play(move)
    return game


def drawn(hand, card, other=None, seat=0, **options):
    """The position in which a seat has just drawn this card from the stock."""
    hands = (hand, other) if seat == 0 else (other, hand)
    dealt = gin.deal(hands=hands, stock=card, dealer=1 - seat, **{"seed": 1, **options})
    return played(dealt, "pass", "pass", "draw")


def random_round(seed, rules=None):
    """Each position of a round that mixes random moves with good ones, to reach every ending."""
    chance, sensible = random.Random(seed), gin.bot("standard", seed)
    care, waits_for_gin = chance.choice([0, 0.7, 0.95, 1]), chance.choice([None, 0, 1])
    position = gin.deal(rules=rules, seed=seed)
    yield position
    while position.turn is not None:
        if chance.random() < care:
            move = sensible(position.view(position.turn))
        else:
            move = chance.choice(position.legal_moves)
        is_plain_knock = move.kind == "knock" and position.play(move).phase == "layoff"
        if is_plain_knock and position.turn == waits_for_gin:
            move = f"discard {move.card}"
        position = position.play(move)
        yield position


def finished_round(match, bots):
    while (seat := match.position.turn) is not None:
        match = match.play(bots[seat](match.position.view(seat)))
    return match


def finished_match(match, bots):
    while (match := finished_round(match, bots)).result is None:
        match = match.next_round()
    return match


def knocking_at_once(view):
    """A staged opponent: it draws, and knocks if it can or else throws what it drew."""
    if view.phase in ("offer", "draw"):
        return "pass" if view.phase == "offer" else "draw"
    move = gin.bot("standard")(view)
    return f"discard {view.history[-1].card}" if move.kind == "discard" else move


def defending(hand=DEFENDER, knocker=KNOCKER, card="4d"):
    """Seat 1 has drawn the card, and is about to knock."""
    return drawn(knocker, card, hand, seat=1)


def at_the_wall():
    """Seat 0 has made the last draw, each player having thrown every card drawn."""
    position = played(gin.deal(dealer=1, seed=3), "pass", "pass", "draw")
    while position.view(0).stock_size > 2:
        position = played(
            position, f"discard {position.view(position.turn).history[-1].card}", "draw"
        )
    return position


def before_the_last_discard(card, other=KNOCKER, rules=FIFTIETH):
    """Seat 0 has drawn this card last, each player having thrown every card drawn."""
    dealt = gin.deal(hands=(card, other), dealer=1, seed=3)
    hand, stock = dealt.hands[0] - card + dealt.stock[28], [*dealt.stock[:28], card]
    position = gin.deal(hands=(hand, other), stock=stock, dealer=1, seed=3, rules=rules)
    position = played(position, "pass", "pass", "draw")
    for drawn_card in stock[:-1]:
        position = played(position, f"discard {drawn_card}", "draw")
    return position


def on_offer():
    """The upcard would give seat 0 a run."""
    hands = ("78h 2cds Kc Qd 4s 5c Ad", None)
    return gin.deal(hands=hands, upcard="9h", stock="Jc", dealer=1, seed=1)


def decisions(*seeds, rules=None):
    """The mover's view at each move of these random rounds."""
    positions = (position for seed in seeds for position in random_round(seed, rules))
    return [position.view(position.turn) for position in positions if position.turn is not None]


# For each kind: the exercise, a wrong answer and a right one.
EXERCISES = {
    "meld": ("gin.Exercise('Qs Ks As')", "Yes", "No"),
    "deadwood": ("gin.Exercise('7h 7d 7c 8c 9c As 2s 3s Kd Qh')", "37", "34"),
    "layout": ("gin.Exercise('6789h 9cd Kc', 'layout')", "6h 7h 8h 9h", "6h 7h 8h, 9c 9d 9h"),
    "draw": ("gin.Exercise(gin.situation('78h 2cds Kc Qd 4s 5c Ad', upcard='9h'))", "Draw", "Take"),
    "discard": (
        "gin.Exercise(gin.situation('789h 2cds Kc A3s 4d 5c'))",
        "Discard 8h",
        "Discard Kc",
    ),
    "knock": (
        "gin.Exercise(gin.situation('789Th 2cds JQKs 4d', stock_size=6), 'knock')",
        "Wait",
        "Knock",
    ),
    "layoff": (
        f"gin.Exercise(gin.showdown('789h 2cds JQKs 4d', '{DEFENDER}'), 'layoff')",
        "6h",
        "6h 5h",
    ),
    "score": (f"gin.Exercise(gin.showdown('789h 2cds JQKs 4d', '{DEFENDER}'))", "18", "7"),
    "match": ("gin.Exercise([(0, 60), (None, 0), (0, 45)])", "255", "360"),
}


def play_on(table, moves):
    """So many moves or deals by the person's seat, or until the match is over."""
    for _ in range(moves):
        if not table.match.result:
            table.next_round() if table.phase == "over" else table.play(gin.bot()(table.view))
    return table


def finish_hand(table):
    while table.phase != "over":
        play_on(table, 1)
    return table


def short_record():
    return gin.Record(played(on_offer(), "pass", "pass", "draw", "discard Kc"))


def full_disk(*_):
    raise OSError(28, "No space left on device")


def with_a_habit():
    """A table after two saved matches in which the person never took an upcard."""
    for seed in (1, 2):
        table = gin.play("standard", seed=seed)
        while not table.match.result:
            if table.phase == "over":
                table.next_round()
            else:
                move = gin.bot()(table.view)
                table.play(table.view.legal_moves[-1] if move == "take" else move)
    return table


def club_hand():
    """The sample hand as a club would annotate it, with names, comments and Expert's notes."""
    record = gin.loads((ROOT / "notebooks/sample.gin").read_text(encoding="utf-8"))
    record.tags.update(South="Ana", North="Ben", Annotator="Ana", Event="Club night")
    record.rounds[0].comment = ""
    record.mainline[5].comment = "I kept Qs, hoping for Js."
    record.mainline[13].mark = "!"
    return gin.review(record).annotate()
