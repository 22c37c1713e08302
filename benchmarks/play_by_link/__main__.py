"""python -m benchmarks.play_by_link [PART ...] [--scale 0.1]

The parts are tables, memory and class. It needs Linux, and two cores: one is for the server, and
the rest are for the players.
"""

import argparse
import asyncio
import gc
from collections.abc import Sequence

import numpy as np
import psutil

from benchmarks.measure import ratio, with_interval
from benchmarks.play_by_link import servers
from benchmarks.play_by_link.players import Load, echoing, friends, pupil, reviewers
from benchmarks.play_by_link.servers import Server, running
from gin_widget import wait_for_compiler
from gin_widget.engine.rules import HIGHEST_LIMIT

TABLES, PUPILS, HANDS = 200, 300, 10_000
PAUSE = 1.0  # the mean seconds before each move at a table. A draw and a discard are two moves
PUPILS_PAUSE = 2.0
ROUNDS = 6


def percentiles(rounds: Sequence[Sequence[float]]) -> str:
    """The 95% interval resamples whole rounds, since slow replies come together."""
    times, rng = np.concatenate(rounds), np.random.default_rng(0)
    picks = rng.integers(len(rounds), size=(1000, len(rounds)))
    tails = [np.percentile(np.concatenate([rounds[at] for at in pick]), 99) for pick in picks]
    (low, high), (median, tail) = np.percentile(tails, [2.5, 97.5]), np.percentile(times, [50, 99])
    return (
        f"median {median:.1f} ms, 99th percentile {tail:.1f} ms ({low:.1f} to {high:.1f}), "
        f"slowest {times.max():.0f} ms; n = {len(times):,}"
    )


class Rounds:
    """What one load has taken, over several spells of play."""

    def __init__(self, load: Load, server: Server) -> None:
        self.load, self.server = load, server
        self.times: list[dict[str, list[float]]] = []
        self.rates: list[float] = []
        self.cpu_seconds = 0.0

    async def play(self, pause: float, seconds: float) -> None:
        await self.load.settle()
        before = self.server.cpu_seconds
        took = await self.load.run_for(pause, seconds)
        self.cpu_seconds += self.server.cpu_seconds - before
        self.times.append(self.load.times)
        self.rates.append(len(self.load.times["move"]) / took)

    def of(self, kind: str) -> list[list[float]]:
        return [times[kind] for times in self.times]

    @property
    def tails(self) -> list[float]:
        return [np.percentile(times, 99) for times in self.of("move")]

    @property
    def pace(self) -> str:
        each = 1000 * self.cpu_seconds / sum(map(len, self.of("move")))
        return f"{with_interval(self.rates, '.0f')} moves a second, {each:.2f} ms of CPU each"


async def tables(scale: float) -> None:
    with running(servers.SERVE) as server, running(servers.ECHO) as echo:
        ours, peers, reviews = Load(), Load(), Load()
        for _ in range(TABLES):
            ours.add(friends(ours, server.link, {}))
        await ours.run_for(0, 8 * scale)  # so that the tables are not all at their first move
        size = ours.counts["bytes"] // ours.counts["messages"]
        for _ in range(TABLES):
            peers.add(echoing(peers, echo.link, size))
        print(f"{TABLES} tables of two people at `serve`; a message down is {size:,} bytes")
        for title, pause, seconds in [("flat out", 0, 1.5), (f"a move in {PAUSE:g} s", PAUSE, 6)]:
            gin, bare = Rounds(ours, server), Rounds(peers, echo)
            for _ in range(ROUNDS):
                await gin.play(pause, seconds * scale)
                await bare.play(pause, seconds * scale / 2)
            for name, rounds in (("gin", gin), ("echo", bare)):
                print(f"  {title}, {name}: {rounds.pace}\n    {percentiles(rounds.of('move'))}")
            if pause:
                print(f"    ratio of the 99th percentiles: {ratio(gin.tails, bare.tails)}")
            else:
                print(f"    ratio of the rates: {ratio(bare.rates, gin.rates)}")
        await peers.stop()

        reviews.add(reviewers(reviews, server.link))
        await reviews.run(0, lambda: bool(reviews.times["review"]))  # the first loads Expert
        gin = Rounds(ours, server)
        reviewing = asyncio.create_task(reviews.run(0, lambda: len(gin.times) == ROUNDS))
        for _ in range(ROUNDS):
            await gin.play(PAUSE, 3 * scale)
        await reviewing
        made = reviews.times["review"]
        print(
            f"  the same, while {len(made)} reviews are made, in a median {np.median(made):.0f} ms"
        )
        print(f"    {percentiles(gin.of('move'))}")
        await ours.stop()
        await reviews.stop()


async def memory(scale: float) -> None:
    """Any hand may knock, so that ten thousand are played in minutes."""
    with running(servers.SERVE) as server:
        load, step = Load(), round(HANDS * scale / 10)
        for _ in range(TABLES):
            load.add(friends(load, server.link, {"knock_limit": HIGHEST_LIMIT}))
        await load.settle()
        print(f"Memory, with {TABLES} tables that come and go: {server.megabytes:.1f} MB at first")
        sizes = []
        for goal in range(step, 11 * step, step):
            await load.run(0, lambda goal=goal: load.counts["hands"] >= goal)
            sizes.append(server.megabytes)
            print(f"  {load.counts['hands']:,} hands: {sizes[-1]:.1f} MB")
        growth = np.diff(sizes[4:]) * 1000 / step
        print(f"  in the second half, {with_interval(growth, '+.2f')} MB a thousand hands")
        await load.stop()


async def classes(scale: float) -> None:
    for opponent in ("standard", "expert"):
        with running(servers.CLASSROOM.format(opponent=opponent)) as server:
            load = Load()
            for number in range(PUPILS):
                load.add(pupil(load, server.link, f"Pupil {number}"))
            await load.run_for(0, 3 * scale)
            gin = Rounds(load, server)
            for _ in range(ROUNDS):
                await gin.play(PUPILS_PAUSE, 4 * scale)
            print(f"{PUPILS} pupils against {opponent}, a move in {PUPILS_PAUSE:g} s: {gin.pace}")
            print(f"  to the reply: {percentiles(gin.of('move'))}")
            print(f"  to the end of the computer's turn: {percentiles(gin.of('computer'))}")
            await load.stop()


PARTS = {"tables": tables, "memory": memory, "class": classes}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(PARTS))
    parser.add_argument("--scale", type=float, default=1.0, help="the share of the full length")
    options = parser.parse_args()
    wait_for_compiler()  # or each server would start it, on the core that is measured
    psutil.Process().cpu_affinity(servers.OTHER_CORES or [servers.SERVERS_CORE])
    print(f"Load average at the start: {psutil.getloadavg()[0]:.1f}")
    gc.freeze()  # a pause of the players' collector would be counted against the server
    for part in options.parts:
        asyncio.run(PARTS[part](options.scale))


if __name__ == "__main__":
    main()
