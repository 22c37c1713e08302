"""Spreads matches, to be played or to be judged, over processes or over any executor."""

import sys
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from math import inf
from typing import Any, NamedTuple, Self, TypeAlias, TypeVar

import cloudpickle

from gin_widget.engine.errors import GinError, quoted, whole_number
from gin_widget.progress_bar import progress_bar
from gin_widget.research.arena_matches import Duel, Fault, Job, Played, Results, play_matches
from gin_widget.research.bot_copies import is_ours, packed, unpacked
from gin_widget.research.stops import StoppedError, as_error
from gin_widget.simulator.jit import wait_for_compiler

MATCHES_PER_JOB = 10
_SECONDS_BETWEEN_SAVES = 2

_Job = TypeVar("_Job")
_Done = TypeVar("_Done")
_Answer: TypeAlias = tuple[list[Played], Fault | None]
_Pickles: TypeAlias = dict[tuple[str, str], bytes]


class Workers(NamedTuple):
    """Where matches are played or judged."""

    processes: int | None  # None for every core
    executor: Executor | None

    @classmethod
    def checked(cls, workers: int | None, executor: Executor | None) -> Self:
        """Return the workers that a caller asked for, or refuse what makes no sense."""
        if executor is not None and (isinstance(executor, type) or not hasattr(executor, "submit")):
            raise GinError(
                f"executor must be an object like ThreadPoolExecutor(), not {quoted(executor)}. "
                "To set the number of processes, use workers=."
            )
        return cls(
            None if workers is None else whole_number(workers, "workers", 1, 10**4), executor
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return Workers, (self.processes, None)  # an executor belongs to its own process

    def map(
        self, work: Callable[[_Job], _Done], jobs: Sequence[_Job]
    ) -> Generator[_Done, None, None]:
        """Yield the result of each job in order. The work must run none of a user's code."""
        if self.stays_here(len(jobs)):
            yield from map(work, jobs)
            return
        with ExitStack() as stack, _naming_failed_workers("The memory may have run out."):
            executor = self.executor
            if executor is None:
                executor = stack.enter_context(_processes(self.processes, reusable=True))
            futures = []
            for job in jobs:
                futures.append(executor.submit(work, job))
                stack.callback(futures[-1].cancel)
            for future in futures:
                yield future.result()

    def stays_here(self, jobs: int) -> bool:
        """Return whether so many jobs are done in this process."""
        is_small = self.processes == 1 or jobs < 2 or sys.platform == "emscripten"
        return is_small and self.executor is None

    def play(
        self,
        duels: list[Duel],
        matches: int,
        results: Results,
        progress: bool,
        save: Callable[[], None] | None = None,
    ) -> None:
        """Add to each duel's results until it has so many matches. The duels take turns."""
        jobs = [
            Job(duel, range(start, min(start + size, matches)))
            for duel in duels
            for size in [1 if duel.asks_a_model else MATCHES_PER_JOB]
            for start in range(len(results[duel.names]), matches, size)
        ]
        jobs.sort(key=lambda job: job.numbers.start)
        saved_at = -inf
        try:
            with (
                progress_bar(sum(len(job.numbers) for job in jobs), "matches", progress) as bar,
                closing(self._played(jobs, results)) as counts,
            ):
                for count in counts:
                    bar.update(count)
                    if save and time.monotonic() > saved_at + _SECONDS_BETWEEN_SAVES:
                        save()
                        saved_at = time.monotonic()
        finally:
            if save:
                save()

    def _played(self, jobs: list[Job], results: Results) -> Generator[int, None, None]:
        """Add the matches in the order of the jobs, and yield how many each time."""
        duels = list({job.duel.names: job.duel for job in jobs}.values())
        if any(duel.needs_compiler for duel in duels):
            wait_for_compiler()  # once, here, and the workers find it in the cache
        pickles = {} if self.stays_here(len(jobs)) else self._pickles(duels)
        futures: dict[int, Future[_Answer]] = {}
        with ExitStack() as stack:
            executor = self.executor
            if pickles and executor is None:
                are_ours = all(is_ours(bot) for duel in duels for bot in duel.bots)
                executor = stack.enter_context(_processes(self.processes, reusable=are_ours))
            stack.callback(_gather, jobs, futures, results)
            for at, (duel, numbers) in enumerate(jobs):
                if isinstance(executor, ThreadPoolExecutor) and duel.suits_threads:
                    futures[at] = executor.submit(play_matches, duel, numbers)
                elif executor is not None and duel.names in pickles:
                    with _naming_failed_workers():
                        futures[at] = executor.submit(_play_packed, pickles[duel.names], numbers)
            for at, job in enumerate(jobs):
                for played, fault in _answers(job, futures.get(at)):
                    results[job.duel.names].extend(played)
                    if fault:
                        raise as_error(fault)
                    yield len(played)

    def _pickles(self, duels: list[Duel]) -> _Pickles:
        """Return the duels that can be sent away. The others are played in this process."""
        # If workers were asked for, they may import what cannot be copied, such as a client.
        is_asked = self.executor is not None or self.processes is not None
        pickles: _Pickles = {}
        for duel in duels:
            if isinstance(self.executor, ThreadPoolExecutor) and duel.suits_threads:
                continue
            for pack in (packed, cloudpickle.dumps) if is_asked else (packed,):
                with suppress(Exception):  # each library has its own error for this
                    data = pack(duel)
                    if not is_asked:
                        unpacked(data)
                    pickles[duel.names] = data
                    break
        return pickles


def _answers(job: Job, future: Future[_Answer] | None) -> Iterator[_Answer]:
    if future is None:  # one by one, so that an interruption loses no finished match
        yield from (play_matches(job.duel, range(number, number + 1)) for number in job.numbers)
        return
    with _naming_failed_workers():
        answer = future.result()
    yield answer


def _gather(jobs: list[Job], futures: dict[int, Future[_Answer]], results: Results) -> None:
    """Keep what other workers had finished when play stopped, and call off the rest."""
    for at, future in futures.items():
        duel, numbers = jobs[at]
        with suppress(Exception):  # that job failed too
            if future.done() and numbers.start == len(results[duel.names]):
                results[duel.names].extend(future.result()[0])
            future.cancel()


@contextmanager
def _naming_failed_workers(
    cause: str = "A bot may have crashed it, or used up the memory.",
) -> Iterator[None]:
    """Report any error as a failed worker, since a bot's own errors come back as faults."""
    try:
        yield
    except GinError:
        raise
    except Exception as error:
        raise StoppedError(
            f"A worker process died, or could not start ({type(error).__name__}). {cause} "
            "Run with workers=1 and no executor to see where."
        ) from error


def _play_packed(duel: bytes, numbers: range) -> _Answer:
    return play_matches(unpacked(duel), numbers)


@contextmanager
def _processes(workers: int | None, reusable: bool) -> Iterator[Executor]:
    """Start processes. A user's bot gets new ones, which have imported nothing of the user's."""
    import loky  # JupyterLite has no processes

    if reusable:
        yield loky.get_reusable_executor(workers)
        return
    executor = loky.ProcessPoolExecutor(workers)
    try:
        yield executor
    finally:
        executor.shutdown(kill_workers=True)
