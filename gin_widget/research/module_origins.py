"""Where a bot's code comes from: the user's own files, or an installed library."""

import dis
import sys
from collections.abc import Iterator
from importlib.util import find_spec, resolve_name
from pathlib import Path
from types import CodeType, FunctionType

# Libraries that calculate with what they are given, and keep nothing of it for themselves.
_CALCULATORS = {
    *("gin_widget", "cloudpickle", "numpy", "scipy", "pandas", "numba", "sklearn", "joblib"),
    *("torch", "jax", "jaxlib", "flax", "tensorflow", "keras", "xgboost", "lightgbm"),
    *("gymnasium", "attr", "pydantic", "typing_extensions", "tqdm", "IPython", "_pytest"),
    *("stable_baselines3", "sb3_contrib", "pyspiel", "open_spiel"),
}
# The parts of the standard library through which a bot can reach a memory outside itself.
_DOORS = {
    *("importlib", "ctypes", "subprocess", "multiprocessing", "sqlite3", "shelve", "dbm"),
    *("socket", "http", "urllib", "xmlrpc"),
}
_LOOKUPS = {"globals", "eval", "exec", "__import__"}


def package_of(module: object) -> str:
    """Return the first part of a module's name."""
    return str(module).partition(".")[0]


def keeps_nothing(module: str) -> bool:
    """Return whether a bot can use this module and leave no memory of a deal in it."""
    package = package_of(module)
    return package in _CALCULATORS or (package in sys.stdlib_module_names and package not in _DOORS)


def location_of(module: str) -> Path | None:
    """Return the folder of a module's package, or its file if it is in no package."""
    try:
        spec = find_spec(package_of(module))
    except (ImportError, ValueError):  # a notebook's or a script's own code
        return None
    place = spec and next(iter(spec.submodule_search_locations or ()), spec.origin)
    return Path(place) if place else None


def is_own(module: str) -> bool:
    """Return whether a module is the user's own work, and not an installed library."""
    package = package_of(module)
    if package == "__main__":
        return True
    if package in _CALCULATORS or package in sys.stdlib_module_names:
        return False
    place = location_of(package)
    return place is None or {"site-packages", "dist-packages"}.isdisjoint(place.parts)


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from (one for one in dis.get_instructions(code) if one.opname != "EXTENDED_ARG")
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _instructions(inner)


def globals_used(function: FunctionType) -> list[str]:
    """Return the global names that a function reads, in alphabetical order."""
    loads = ("LOAD_GLOBAL", "LOAD_NAME")
    return sorted({one.argval for one in _instructions(function.__code__) if one.opname in loads})


def looks_up_names(function: FunctionType) -> bool:
    """Return whether a function finds names as it runs, so that its code does not list them."""
    return not _LOOKUPS.isdisjoint(globals_used(function))


def modules_imported(function: FunctionType) -> list[str]:
    """Return the modules that a function's body imports, leaving out any that do not exist."""
    steps, found = list(_instructions(function.__code__)), []
    for level, names, step in zip(steps, steps[1:], steps[2:], strict=False):
        if step.opname == "IMPORT_NAME":
            package = function.__globals__.get("__package__") or "__main__"
            module = resolve_name("." * level.argval + step.argval, package)
            # In `from package import name`, the name may be a module too.
            found += [module, *(f"{module}.{name}" for name in names.argval or ())]
    return [name for name in found if package_of(name) in sys.modules or location_of(name)]
