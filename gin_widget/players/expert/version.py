"""The name of this Expert, which reviews give and stored judgements are kept under."""

import hashlib
from functools import cache
from importlib.resources import files

from gin_widget.players.expert import narrowing
from gin_widget.players.expert.network import FEATURES_VERSION


@cache
def expert_version() -> str:
    """Return a name that changes with anything that was fitted, and so with Expert's values."""
    digest = hashlib.sha256(files(__package__).joinpath("weights.npz").read_bytes())
    digest.update(repr((narrowing.MOST, narrowing.REACH)).encode())
    return f"{FEATURES_VERSION}.{digest.hexdigest()[:8]}"
