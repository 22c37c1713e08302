"""JSON to checked objects and back."""

import json
from collections.abc import Sequence
from functools import cache
from typing import Any, TypeVar

import cattrs

from gin_widget.engine.errors import GinError
from gin_widget.engine.rng import Seed
from gin_widget.engine.rules import Rules, stored_form, with_changes
from gin_widget.storage.migrations.upgrades import Upgrade

T = TypeVar("T")

_converter = cattrs.Converter(detailed_validation=False)


def _take_only(kind: Any, *accepted: type) -> None:
    """Accept only these types for a field. By itself, cattrs would turn "no" into True."""

    def checked(value: object, _kind: object) -> object:
        if type(value) not in accepted:
            raise TypeError(value)
        return value

    _converter.register_structure_hook(kind, checked)


@cache
def _rules(*items: tuple[str, Any]) -> Rules:
    return with_changes(Rules(), dict(items))


for _kind in (int, str, bool):
    _take_only(_kind, _kind)
_take_only(float, float, int)
_take_only(Seed, int, str)
_converter.register_structure_hook(Rules, lambda named, _: _rules(*named.items()))
_converter.register_unstructure_hook(Rules, stored_form)


def from_json(
    data: bytes | str, kind: type[T], version: int, upgrades: Sequence[Upgrade] = ()
) -> T:
    """Read JSON of any version up to `version`. Errors quote no data, which may hold a seed."""
    try:
        stored = json.loads(data)
        if stored["format"] in range(1, version + 1):
            for upgrade in upgrades[stored["format"] - 1 :]:
                stored = upgrade(stored)
            return _converter.structure(stored, kind)
        cause = "from a newer gin-widget" if stored["format"] > version else "damaged"
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        cause = "damaged"
    raise GinError(f"It is {cause}.")


def to_json(value: object, version: int) -> str:
    return json.dumps({"format": version, **_converter.unstructure(value)})
