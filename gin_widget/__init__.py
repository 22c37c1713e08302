"""Two-player Gin Rummy in JupyterLab. Only the names in `__all__` are public."""

from importlib.util import find_spec

import lazy_loader

__version__ = "0.3.0"

# __init__.pyi lists the names. Each loads on first use, so counting a hand needs no ipywidgets.
__getattr__, _, _names = lazy_loader.attach_stub(__name__, __file__)

# Without its library such a type cannot be loaded, and would make `import *` and help() fail.
_NEEDS = {"OpenSpielBot": "pyspiel", "TurnEnv": "pettingzoo", "VectorEnv": "gymnasium"}
__all__ = [name for name in _names if name not in _NEEDS or find_spec(_NEEDS[name])]


def __dir__() -> list[str]:
    return list(__all__)
