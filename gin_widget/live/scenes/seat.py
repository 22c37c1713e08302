"""The type of a seat in a scene."""

from typing import Annotated, TypeAlias


class _ZeroOrOne:
    def __get_pydantic_json_schema__(self, *_: object) -> dict[str, object]:
        return {"enum": [0, 1]}


# To Python it is any int, as in the engine. The generated TypeScript has `0 | 1`.
Seat: TypeAlias = Annotated[int, _ZeroOrOne()]
