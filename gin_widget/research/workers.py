"""Spreads an arena's jobs over processes, or over any executor."""

import pickle
import sys
import sysconfig
from collections.abc import Generator, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager, suppress
from types import ModuleType

from gin_widget.engine.errors import GinError
from gin_widget.players.protocol import Player
from gin_widget.research.arena_matches import Duel, Fault, Played, play_matches


def answers_to(
    duel: Duel, jobs: list[range], workers: int | None, executor: Executor | None
) -> Generator[list[Played] | Fault, None, None]:
    """In the order of the jobs, however they are spread."""
    here = executor is None and (workers == 1 or len(jobs) == 1 or sys.platform == "emscripten")
    packed = None if here else _packed(duel, required=executor is not None)
    if packed is None:
        yield from (play_matches(duel, job) for job in jobs)
    elif executor is not None:
        yield from _results(executor, packed, jobs)
    else:
        with _processes(workers, reusable=all(map(_is_ours, duel.bots))) as processes:
            yield from _results(processes, packed, jobs)


def _results(
    executor: Executor, packed: bytes, jobs: list[range]
) -> Iterator[list[Played] | Fault]:
    futures: list[Future[list[Played] | Fault]] = []
    try:
        futures += (executor.submit(_play_packed, packed, job) for job in jobs)
        yield from (future.result() for future in futures)
    except BrokenExecutor as error:
        raise GinError(
            "A worker stopped dead: a bot may have crashed it, or used up the memory. "
            "Run with workers=1 to see where."
        ) from error
    finally:
        for future in futures:
            future.cancel()


def _play_packed(packed: bytes, numbers: range) -> list[Played] | Fault:
    return play_matches(pickle.loads(packed), numbers)


def _is_ours(bot: object) -> bool:
    return isinstance(bot, Player) and type(bot).__module__.startswith("gin_widget.")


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


def _packed(duel: Duel, required: bool) -> bytes | None:
    """By value, so that workers play a bot as it is here, and not as its file is by now."""
    import cloudpickle

    registered = cloudpickle.list_registry_pickle_by_value()
    own = [module for module in _users_modules() if module.__name__ not in registered]
    try:
        for module in own:
            cloudpickle.register_pickle_by_value(module)
        with suppress(pickle.PicklingError, TypeError):
            return bytes(cloudpickle.dumps(duel))
    finally:
        for module in own:
            cloudpickle.unregister_pickle_by_value(module)
    try:
        # Its module holds something like a lock. Workers can still import that for themselves.
        return bytes(cloudpickle.dumps(duel))
    except (pickle.PicklingError, TypeError) as error:
        if required:
            raise GinError(f"The bots cannot be sent to the executor: {error}") from error
        return None


def _users_modules() -> list[ModuleType]:
    """Single files that are not installed. A package is left for workers to import."""
    library = sysconfig.get_path("stdlib")
    found = []
    for name, module in sys.modules.copy().items():
        details = vars(module) if type(module) is ModuleType else {}
        path = str(details.get("__file__"))
        is_installed = path.startswith(library) or "-packages" in path
        is_single = details.get("__name__") == name and not details.get("__package__")
        if is_single and path.endswith(".py") and not is_installed:
            found.append(module)
    return found
