"""Stands where a friend's page would, on a real socket, and keeps all that it is sent."""

import json
import time
from itertools import count

import websocket

import gin_widget as gin
from gin_widget.situations.code_reader import read_code

SHORT = gin.Rules(target=1)  # over with the first hand that scores
BOT = gin.bot("standard")


def until(is_so, seconds=10):
    deadline = time.monotonic() + seconds
    while not (found := is_so()):
        assert time.monotonic() < deadline, "It did not happen in time."
        time.sleep(0.002)
    return found


def port_of(link):
    return int(link.split(":")[2].partition("/")[0])


def socket_url(link):
    return link.partition("#")[0].replace("http", "ws", 1) + "socket"


class Guest:
    def __init__(self, link, token=None, *, hello=True, views=True, **options):
        self.link, self.frames, self.last, self._ids = link, [], {}, count(1)
        options = {"suppress_origin": True} | options
        self.socket = websocket.create_connection(
            socket_url(link), timeout=20, http_no_proxy=["*"], skip_utf8_validation=True, **options
        )
        if hello:
            self.ask("hello", token=token or link.partition("#")[2], views=views)

    @property
    def scene(self):
        return self.last["scene"]

    @property
    def linked(self):
        return self.scene["linked"]

    @property
    def view(self):
        return read_code(self.last["view"])

    def read(self):
        # The server's pings would keep a plain recv() waiting for ever.
        for _ in range(3):
            kind, data = self.socket.recv_data(control_frame=True)
            if kind != websocket.ABNF.OPCODE_PING:
                break
        assert kind == websocket.ABNF.OPCODE_TEXT, "The socket has closed, or nothing came."
        self.frames.append(frame := data.decode())
        self.last |= (message := json.loads(frame))
        return message

    def ask(self, action, **details):
        """Returns the reply."""
        moment = {"moment": self.linked["moment"]} if "scene" in self.last else {}
        number = next(self._ids)
        self.socket.send(json.dumps({"action": action, "serial": number, **moment, **details}))
        while (message := self.read()).get("answers") != number and "goodbye" not in message:
            pass
        return message

    def do(self, action, **details):
        reply = self.ask(action, **details)
        assert "refusal" not in reply, reply["refusal"]
        return self

    def look(self):
        """Fetches the scene as it is now."""
        return self.do("dismiss")

    def wait_for(self, is_so):
        while not is_so(self):
            self.read()
        return self

    def goodbye(self):
        return self.wait_for(lambda guest: "goodbye" in guest.last).last["goodbye"]

    def again(self):
        """The same person, after a reload."""
        guest = Guest(self.link, self.last["seat"])
        guest.last["seat"] = self.last["seat"]
        return guest

    def drop(self):
        self.socket.shutdown()


def drawn_now(table):
    """The host's scene follows a guest's move on another thread. This does not wait for that."""
    table._hosting.show(only_news=True)


def seated(table, name="Ben", **options):
    guest = Guest(table.link, **options).do("claim", name=name)
    drawn_now(table)
    return guest


def play_moves(table, guest, most=1000, bot=BOT):
    """Both players move as the bot would, to the end of the hand at the most."""
    for _ in range(most):
        if table.view.outcome:
            break
        if table.your_turn:
            table.play(bot(table.view))
        else:
            guest.look().do("play", move=str(bot(guest.view)))
    guest.look()
    drawn_now(table)


def play_match(table, guest):
    play_moves(table, guest)
    while not table.view.scoreboard.is_over:
        table.next_round()
        guest.do("next round")
        play_moves(table, guest)


def to_guests_turn(table, guest):
    while table.your_turn:
        table.play(BOT(table.view))
    return guest.look()
