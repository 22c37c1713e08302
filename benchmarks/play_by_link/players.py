"""The load: sockets that send what a browser sends, and choose their moves from the scene alone."""

import asyncio
import json
import random
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Coroutine
from contextlib import suppress
from itertools import count
from typing import Any

from tornado.websocket import websocket_connect

from gin_widget.server.pasted_links import PastedLink, read_link

Message = dict[str, Any]
PATIENCE = 120  # seconds, after which a run has failed


class Load:
    """Tables that play only while `run` lets them, and the times that they have taken."""

    def __init__(self) -> None:
        self.times = defaultdict[str, list[float]](list)  # milliseconds, by what was waited for
        self.counts = Counter[str]()
        self.luck = random.Random(0)
        self.tasks: list[asyncio.Task[None]] = []
        self._go, self._pause, self._resting = asyncio.Event(), 0.0, 0
        self._halt = asyncio.Event()

    def add(self, table: Coroutine[Any, Any, None]) -> None:
        self.tasks.append(asyncio.create_task(table))

    async def think(self) -> None:
        """The pauses are exponential, so moves arrive at random, and sometimes in bursts."""
        self._resting += 1
        while True:
            await self._go.wait()
            # A pause ends with its run, or it would thin out the start of the next one.
            with suppress(TimeoutError):
                async with asyncio.timeout(self._pause and self.luck.expovariate(1 / self._pause)):
                    await self._halt.wait()
            if self._go.is_set():
                self._resting -= 1
                return

    async def settle(self) -> None:
        """Wait for every reply that is due, so that the slowest are counted too."""
        await self._until(lambda: self._resting == len(self.tasks))

    async def run(self, pause: float, is_done: Callable[[], bool]) -> float:
        """Play with this mean pause before each move. Returns the seconds that it took."""
        await self.settle()
        self.times, self._pause, began = defaultdict(list), pause, time.perf_counter()
        self._halt.clear()
        self._go.set()
        await self._until(is_done)
        self._go.clear()
        self._halt.set()
        await asyncio.sleep(0.01)
        await self.settle()
        return time.perf_counter() - began

    async def run_for(self, pause: float, seconds: float) -> float:
        await self.settle()
        end = time.perf_counter() + seconds
        return await self.run(pause, lambda: time.perf_counter() >= end)

    async def _until(self, is_done: Callable[[], bool]) -> None:
        while not is_done():
            for task in self.tasks:
                if task.done():
                    task.result()  # a refusal or a dropped socket ends the benchmark
            await asyncio.sleep(0.02)

    async def stop(self) -> None:
        for task in self.tasks:
            task.cancel()
        await asyncio.gather(*self.tasks, return_exceptions=True)


class Player:
    def __init__(self, load: Load) -> None:
        self.load, self.scene, self._last = load, {}, {}
        self._news, self._serials = asyncio.Event(), count(1)
        self._is_dropped = False

    async def __aenter__(self) -> "Player":
        return self

    async def __aexit__(self, *_: object) -> None:
        self._socket.close()

    async def connect(self, link: PastedLink) -> None:
        self._socket = await websocket_connect(link.socket_url, on_message_callback=self._hear)
        self._socket.protocol.set_nodelay(True)

    async def sit(self, link: PastedLink, name: str, **choices: object) -> None:
        await self.connect(link)
        await self.ask({"action": "hello", "token": link.token})
        await self.ask({"action": "claim", "name": name, **choices})

    def _hear(self, text: str | bytes | None) -> None:
        if text is None:
            self._is_dropped = True
        else:
            message = json.loads(text)
            self.scene = message.get("scene", self.scene)
            self._last = message if "answers" in message else self._last
            self.load.counts.update(messages=1, bytes=len(text))
        self._news.set()

    async def until(self, holds: Callable[[], object]) -> None:
        async with asyncio.timeout(PATIENCE):
            while not holds():
                if self._is_dropped:
                    raise RuntimeError("The server dropped a socket.")
                self._news.clear()
                await self._news.wait()

    async def ask(self, command: Message, kind: str = "other") -> Message:
        serial, began = next(self._serials), time.perf_counter()
        # The echo sends "answers" back, and the real server takes no notice of it.
        numbers = {"serial": serial, "answers": serial, "moment": self.moment}
        self._socket.write_message(json.dumps(command | numbers))
        await self.until(lambda: self._last.get("answers") == serial)
        self.load.times[kind].append(1000 * (time.perf_counter() - began))
        if trouble := self._last.get("refusal") or self._last.get("goodbye"):
            raise RuntimeError(trouble)
        return self._last

    @property
    def moment(self) -> str | None:
        return self.scene["linked"]["moment"] if self.scene else None

    @property
    def turn(self) -> int | None:
        return self.scene["round"]["turn"]

    @property
    def is_match_over(self) -> bool:
        return self.turn is None and bool(self.scene["sheet"]["result"])

    async def move(self) -> None:
        """It throws whatever leaves the least deadwood, and knocks as soon as it can."""
        cards = self.scene["round"]
        if cards["phase"] == "discard":
            card, choice = min(cards["discards"].items(), key=lambda pair: pair[1]["deadwood"])
            move = f"{'knock' if choice['knocks'] else 'discard'} {card}"
        else:
            move = {"offer": "pass", "draw": "draw", "layoff": "done"}[cards["phase"]]
        await self.ask({"action": "play", "move": move}, "move")


async def _open_table(host: Player, guest: Player, lobby: PastedLink, rules: Message) -> None:
    await host.sit(lobby, "Ana", opponent="person", rules=rules)
    card = (await host.ask({"action": "show link"}))["card"]
    await guest.sit(read_link(card["link"]), "Ben")
    await host.until(lambda: host.scene["linked"]["other"] == "here")


async def _play_match(pair: tuple[Player, Player], think: Callable[[], Any]) -> None:
    host, guest = pair
    while not host.is_match_over:
        if host.turn is None:
            await _agree(pair, "next round", think)
        else:
            await think()
            mover, other = (guest, host) if host.turn else (host, guest)
            await mover.move()
            await _in_step(mover, other)
            host.load.counts["hands"] += host.turn is None


async def _agree(pair: tuple[Player, Player], action: str, think: Callable[[], Any]) -> None:
    for player in pair:
        await think()
        await player.ask({"action": action}, "move")
    await _in_step(*pair[::-1])


async def _in_step(mover: Player, other: Player) -> None:
    await other.until(lambda: other.moment == mover.moment)


async def friends(load: Load, lobby: PastedLink, rules: Message) -> None:
    """Two friends play a match and a rematch. They leave, and two more open a table."""
    while True:
        async with Player(load) as host, Player(load) as guest:
            await _open_table(host, guest, lobby, rules)
            await _play_match((host, guest), load.think)
            await _agree((host, guest), "rematch", load.think)
            await _play_match((host, guest), load.think)


async def reviewers(load: Load, lobby: PastedLink) -> None:
    """Matches are played flat out and reviewed, one after another."""
    while True:
        async with Player(load) as host, Player(load) as guest:
            await _open_table(host, guest, lobby, {})
            await _play_match((host, guest), lambda: asyncio.sleep(0))
            for player in (host, guest):
                await load.think()
                await player.ask({"action": "review"}, "review")


async def pupil(load: Load, room: PastedLink, name: str) -> None:
    """Plays the computer. A pupil who has finished stays connected."""
    async with Player(load) as player:
        await player.sit(room, name)
        while True:
            await player.until(lambda: player.turn != 1)
            await load.think()
            began = time.perf_counter()
            if player.turn == 0:
                await player.move()
            elif not player.is_match_over:
                await player.ask({"action": "next round"}, "move")
            if player.turn == 1:
                await player.until(lambda: player.turn != 1)
                load.times["computer"].append(1000 * (time.perf_counter() - began))


async def echoing(load: Load, link: PastedLink, size: int) -> None:
    """Two sockets take turns to send a message as long as a scene."""
    async with Player(load) as first, Player(load) as second:
        for player in (first, second):
            await player.connect(link)
        while True:
            for player in (first, second):
                await load.think()
                await player.ask({"padding": "x" * size}, "move")
