"""A shared table with no socket: against a bot, stopped early, and with its review withheld."""

import random
import threading
from dataclasses import replace

import pytest

import gin_widget as gin
from gin_widget.live.commands.board import NextRound, Play
from gin_widget.live.commands.linked import Rematch, Say
from gin_widget.live.linked.seat_screen import SeatScreen
from gin_widget.live.linked.shared_table import SharedTable
from gin_widget.live.linked.state import Terms, opening_state
from gin_widget.live.linked.stored import StoredTable, restored_state, stored_table
from gin_widget.live.seats import Person
from gin_widget.players.opponent import as_opponent
from gin_widget.storage.store import Store
from tests.samples import CLUB, DEFENDER, KNOCKER, drawn
from tests.server.guests import BOT, SHORT, until


def against(bot, rules=None, **options):
    start = drawn(KNOCKER, "4d", DEFENDER, rules=rules)
    state = opening_state(Terms(start.rules, 1, start), (Person("Ana"), as_opponent(bot, 0)))
    return SeatScreen(SharedTable(state, **options), 0)


def send(screen, command):
    screen.obey(command, screen.table.state.moment)


def test_a_move_is_answered_while_the_bot_still_thinks():
    may_move, saved = threading.Event(), []
    screen = against(lambda view: may_move.wait(20) and BOT(view), save=saved.append)
    send(screen, Play("discard Kc"))
    scene = screen.shown().scene
    assert (scene["seating"], scene["linked"]["other"]) == ("computer", "computer")
    assert (scene["round"]["turn"], len(saved)) == (1, 1)
    may_move.set()
    until(lambda: screen.shown().view.turn != 1)
    assert saved[-1] is screen.table.state
    with pytest.raises(gin.GinError, match="no phrases"):
        send(screen, Say("Hello"))


def test_a_bot_that_does_not_answer_holds_up_only_its_own_tables():
    def stuck(view):
        asked.append(view)
        may_move.wait(20)
        return BOT(view)

    may_move, asked = threading.Event(), []
    screens = [against(bot) for bot in (stuck, stuck, "standard", lambda view: BOT(view))]
    for screen in screens:
        send(screen, Play("discard Kc"))
    until(lambda: asked and all(one.shown().view.turn != 1 for one in screens[2:]))
    assert len(asked) == 1  # it is not asked two things at once
    may_move.set()
    until(lambda: all(one.shown().view.turn != 1 for one in screens))


def test_a_bot_hears_how_a_hand_ended_and_is_always_ready():
    class Remembering:
        def __init__(self):
            self.endings = []

        def __call__(self, view):
            return BOT(view)

        def on_hand_end(self, view):
            self.endings.append(view.outcome.kind)

    screen = against(bot := Remembering())
    send(screen, Play("knock Kc"))
    outcome = until(lambda: screen.shown().view.outcome)
    send(screen, NextRound())
    until(lambda: screen.shown().view.turn == 0)
    assert (bot.endings, screen.table.state.deal) == ([outcome.kind], 2)


def test_a_bots_error_is_not_shown_to_the_player():
    def broken(view):
        raise KeyError(str(view.hand))

    screen = against(broken)
    send(screen, Play("discard Kc"))
    notice = until(lambda: screen.shown().scene["notice"])
    assert notice == "broken failed (KeyError), so Standard stood in."
    assert isinstance(screen.table.error, KeyError)


def test_nothing_that_is_withheld_can_be_had_until_it_is_released():
    screen = against("standard", SHORT, withheld="Wait for the teacher.")
    send(screen, Play("knock Kc"))
    until(lambda: screen.table.state.is_over)
    with pytest.raises(gin.GinError, match="Wait for the teacher"):
        screen.record()
    with pytest.raises(gin.GinError, match="no rematch"):
        send(screen, Rematch())
    screen.table.release()
    assert screen.record().result == screen.table.state.match.result


def test_a_table_that_has_ended_takes_no_move_and_shows_no_hand_in_play():
    screen = against("standard")
    screen.table.end("The bell has rung.")
    with pytest.raises(gin.GinError, match="The bell has rung"):
        send(screen, Play("discard Kc"))
    with pytest.raises(gin.GinError, match="No hand was finished"):
        screen.record()


@pytest.mark.parametrize("seed", range(6))
def test_whatever_happens_at_a_table_what_was_stored_is_the_same_match(seed):
    chance = random.Random(seed)
    rules = replace([gin.Rules(), CLUB, gin.Rules(eleven_card_deal=True)][seed % 3], target=20)
    start = gin.deal(rules=rules, seed=seed, score=(5, 0)) if seed > 2 else None
    state = opening_state(Terms(rules, seed, start), (Person("Ana"), None))
    state, store = state.with_holder(1, "Ben", "first", True), Store(StoredTable, "tables")
    for number in range(150):
        seat, luck, position = chance.randrange(2), chance.random(), state.match.position
        if luck < 0.03 or (position.outcome and luck < 0.3):
            state = state.with_holder(1, "Cy", str(number), redeal=True)
        elif luck < 0.04:
            state = state.with_offer(0, Terms(rules, start=start))
        elif state.is_over or (any(state.rematch) and luck < 0.1):
            state = state.with_rematch(seat)
        elif position.outcome:
            state = state.with_ready(seat)
        else:
            state = state.after_move(position.turn, Play(str(BOT(position.view(position.turn)))))
        if number % 3 == 0:
            store.put("key", stored_table(state))
            assert vars(restored_state(store.read("key"))) | {"seats": state.seats} == vars(state)
