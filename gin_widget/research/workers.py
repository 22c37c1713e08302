"""Spreads an arena's or a league's jobs over processes, or over any executor."""

import pickle
import sys
from collections.abc import Generator, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import closing, contextmanager
from typing import NamedTuple, Self

from gin_widget.engine.errors import GinError, quoted, whole_number
from gin_widget.engine.play.position import Position
from gin_widget.research.arena_matches import Duel, Fault, Job, Played, play_matches
from gin_widget.research.bot_copies import is_ours, packed, unpacked
from gin_widget.simulator.jit import wait_for_compiler

MATCHES_PER_JOB = 10  # fixed, so that even a bot with a memory meets the same matches in a row


class BotError(GinError):
    """`gin.Match(rules, seed)` has that match's deals, and `position` is where the bot failed."""

    seed: str
    position: Position


def in_jobs(duel: Duel, numbers: range) -> list[Job]:
    starts = range(0, len(numbers), MATCHES_PER_JOB)
    return [Job(duel, numbers[at : at + MATCHES_PER_JOB]) for at in starts]


class Workers(NamedTuple):
    processes: int | None  # None for every core
    executor: Executor | None

    @classmethod
    def checked(cls, workers: int | None, executor: Executor | None) -> Self:
        if executor is not None and (isinstance(executor, type) or not hasattr(executor, "submit")):
            raise GinError(
                f"executor is one like ThreadPoolExecutor(), not {quoted(executor)}. "
                "For a number of processes, give workers."
            )
        return cls(
            None if workers is None else whole_number(workers, "workers", 1, 10**4), executor
        )

    def answers_to(self, jobs: list[Job]) -> Generator[list[Played], None, None]:
        """In the order of the jobs, however they are spread."""
        with closing(self._answers_and_faults(jobs)) as answers:
            for answer in answers:
                if isinstance(answer, Fault):
                    raise as_error(answer)
                yield answer

    def _answers_and_faults(self, jobs: list[Job]) -> Generator[list[Played] | Fault, None, None]:
        duels, executor = {id(job.duel): job.duel for job in jobs}, self.executor
        if any(duel.needs_compiler for duel in duels.values()):
            wait_for_compiler()  # once, here, and the workers find it in the cache
        is_small = self.processes == 1 or len(jobs) < 2 or sys.platform == "emscripten"
        try:
            pickles = {} if is_small and not executor else {at: packed(duels[at]) for at in duels}
        except (pickle.PicklingError, TypeError) as error:
            if executor is not None:
                raise GinError(f"The bots cannot be sent to the executor: {error}") from error
            pickles = {}
        if not pickles:
            yield from (play_matches(*job) for job in jobs)
            return
        work = [(pickles[id(job.duel)], job.numbers) for job in jobs]
        if executor is not None:
            yield from _results(executor, work)
            return
        are_ours = all(is_ours(bot) for duel in duels.values() for bot in duel.bots)
        with _processes(self.processes, reusable=are_ours) as processes:
            yield from _results(processes, work)


def as_error(fault: Fault) -> BotError:
    position = fault.position
    view = position.view(fault.seat)
    remedy = "To repeat it, call the bot on" if view.turn == view.seat else "It had been shown"
    error = BotError(
        f"{fault.name} {fault.deed} in round {len(position.earlier) + 1} "
        f'of the match with seed "{fault.seed}". {remedy} gin.situation("{view.code}").'
    )
    error.seed, error.position = fault.seed, position
    if fault.trace:
        error.add_note(fault.trace)
    return error


def _results(executor: Executor, work: list[tuple[bytes, range]]) -> Iterator[list[Played] | Fault]:
    futures: list[Future[list[Played] | Fault]] = []
    try:
        futures += (executor.submit(_play_packed, *one) for one in work)
        yield from (future.result() for future in futures)
    except BrokenExecutor as error:
        raise GinError(
            "A worker stopped dead: a bot may have crashed it, or used up the memory. "
            "Run with workers=1 to see where."
        ) from error
    finally:
        for future in futures:
            future.cancel()


def _play_packed(duel: bytes, numbers: range) -> list[Played] | Fault:
    return play_matches(unpacked(duel), numbers)


@contextmanager
def _processes(workers: int | None, reusable: bool) -> Iterator[Executor]:
    """Somebody's own bot gets new ones, which have imported nothing and are stuck in nothing."""
    import loky  # JupyterLite has no processes

    if reusable:
        yield loky.get_reusable_executor(workers)
        return
    executor = loky.ProcessPoolExecutor(workers)
    try:
        yield executor
    finally:
        executor.shutdown(kill_workers=True)
