"""Kills a server at random moments of play, and starts it again. Nothing that it showed is lost.

A reply shows the move that it acknowledges. So it is enough that each view which a guest is sent
follows from the one before. The moves are random, so a lost one would not simply be made again.
GIN_STRESS=1 makes it 50 kills of each kind of server.
"""

import os
import random
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, closing, contextmanager
from itertools import pairwise

import pytest

import gin_widget as gin
from gin_widget.server import client, client_socket
from tests.server.guests import until
from tests.server.relay import free_port

KILLS = 50 if os.environ.get("GIN_STRESS") else 2

# The host plays too, and reports each of its own moves once `play` has returned.
INVITE = """
import random, sys, time, gin_widget as gin
table = gin.invite(gin.Rules(target=9999, knock_limit=40), host="127.0.0.1", port=int(sys.argv[1]))
if sys.argv[2] != "0":
    table.invitation.resume()
moment = lambda: table._scene["linked"]["moment"]
print(table.link, moment(), flush=True)
while True:
    if table.your_turn:
        table.play(random.choice(table.view.legal_moves))
    elif not table._scene["linked"]["ready"][0] and table.phase == "over":
        table.next_round()
    else:
        time.sleep(0.001)
        continue
    print(moment(), flush=True)
"""
SERVE = """
import sys; from gin_widget.cli import main
main(["serve", "--host", "127.0.0.1", "--port", sys.argv[1], "--print-link"])
"""


def as_numbers(moment):
    return tuple(map(int, moment.split(".")))


@contextmanager
def started(script, port, life):
    command = [sys.executable, "-c", script, str(port), str(life)]
    plain = os.environ | {"GIN_WIDGET_NO_NUMBA": "1"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=plain) as server:
        try:
            yield server, next(line for line in server.stdout if line.startswith("http")).split()
        finally:
            server.kill()


class Guest:
    """Plays flat out on a thread of its own, and keeps every view that it is sent."""

    def __init__(self, link, number):
        self.seat, self.luck = gin.join(link, f"Guest {number}"), random.Random(number)
        self.made, self.error = 0, None
        self.thread = threading.Thread(target=self._play, daemon=True)
        self.thread.start()

    def _play(self):
        try:
            while True:
                for view in self.seat.turns():
                    self.seat.play(self.luck.choice(view.legal_moves))
                    self.made += 1
                self.seat.rematch()
        except gin.GinError as error:
            self.error = str(error)

    def close(self):
        self.seat.close()
        self.thread.join()


@pytest.fixture
def shown(monkeypatch):
    """The deal and the history of each view that has arrived, by client."""
    views, sit = {}, client.Client._sit

    def noting(self, snapshot):
        views.setdefault(self, []).append((snapshot.scene["deal"], snapshot.view.history))
        sit(self, snapshot)

    monkeypatch.setattr(client.Client, "_sit", noting)
    monkeypatch.setattr(client_socket, "_LONGEST_PAUSE", 0.2)
    return views


@pytest.mark.slow
@pytest.mark.parametrize(("script", "count"), [(INVITE, 1), (SERVE, 3)], ids=["invite", "serve"])
def test_no_acknowledged_move_is_lost_when_the_server_is_killed(script, count, shown, home):
    luck, port, guests, hosts_last = random.Random(count), free_port(), [], "0.0"
    with ExitStack() as stack:
        for life in range(KILLS + 1):
            with started(script, port, life) as (server, (link, *resumed_at)):
                assert all(as_numbers(one) >= as_numbers(hosts_last) for one in resumed_at)
                guests = guests or [
                    stack.enter_context(closing(Guest(link, number))) for number in range(count)
                ]
                for guest, made in [(guest, guest.made) for guest in guests]:
                    until(lambda guest=guest, made=made: guest.error or guest.made > made + 1, 60)
                    assert guest.error is None
                time.sleep(luck.uniform(0, 0.3))
                server.kill()
                hosts_last = [hosts_last, *server.stdout.read().split()][-1]
    assert len(shown) == count
    for views in shown.values():
        for (deal, history), (next_deal, later) in pairwise(views):
            assert next_deal > deal or (next_deal, later[: len(history)]) == (deal, history)
    assert not list(home.rglob("*.damaged*"))
    print(f"{KILLS} kills, {sum(guest.made for guest in guests):,} acknowledged moves by guests")
