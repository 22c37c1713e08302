"""Reads the card sprite, which js/art draws with one definition a line."""

import re
from functools import cache
from importlib.resources import files

CARD_WIDTH, CARD_HEIGHT = 100, 140

_REFERENCE = re.compile(r'href="#([\w-]+)"')


@cache
def _definitions() -> dict[str, str]:
    sprite = files(__package__).joinpath("cards.svg").read_text(encoding="utf-8")
    return {found[1]: found[0] for found in re.finditer(r'^<\w+ id="([\w-]+)".*', sprite, re.M)}


def all_definitions() -> str:
    return "".join(_definitions().values())


def definitions_for(drawing: str) -> str:
    """The parts of the sprite that a drawing uses, directly or through one another."""
    needed: dict[str, str] = {}
    waiting = _REFERENCE.findall(drawing)
    while waiting:
        if (name := waiting.pop()) not in needed:
            needed[name] = _definitions()[name]
            waiting += _REFERENCE.findall(needed[name])
    return "".join(needed.values())
