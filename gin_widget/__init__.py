"""Two-player Gin Rummy in JupyterLab: a table to play at, and a library to study the game with.

Only the names in `__all__` are public, along with the documented members of what they return. The
modules under `gin_widget` may change.

- Wherever cards or a move are expected, you can give their text, such as "7h 8h 9h" or "discard
  Kd".
- Wherever a view is expected, you can give its code, or a node of a record.
- Wherever records are expected, you can give their file or their folder.
- A *round* is one deal, played until it is scored. Players call it a hand. A *position* is
  everything about a round at one moment, and a *view* is what one player may know of it.
- The two players sit in seats 0 and 1. A pair of values is indexed by seat, unless its description
  says otherwise.
- Hands, layouts, views, outcomes, reasons, steps, records and reviews are drawn as pictures when
  they end a notebook's cell.
"""

from importlib.util import find_spec

import lazy_loader

__version__ = "0.3.0"

# __init__.pyi lists the names. Each loads on first use, so counting a hand needs no ipywidgets.
__getattr__, _, _names = lazy_loader.attach_stub(__name__, __file__)

# Without its library such a type cannot be loaded, and would make `import *` and help() fail.
_NEEDS = {
    "GymEnv": "gymnasium",
    "OpenSpielBot": "pyspiel",
    "TurnEnv": "pettingzoo",
    "VectorEnv": "gymnasium",
}
__all__ = [name for name in _names if name not in _NEEDS or find_spec(_NEEDS[name])]


def __dir__() -> list[str]:
    return list(__all__)
