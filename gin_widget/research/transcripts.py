"""A match's prompts and replies, packed small for a worker's answer or a checkpoint."""

import base64
import json
import zlib
from typing import TypeAlias

from gin_widget.engine.errors import GinError
from gin_widget.engine.play.match import Match
from gin_widget.records.exchanges import Exchange, exchanges_of

# By the number of moves that had been made in the match.
Transcript: TypeAlias = dict[int, tuple[Exchange, ...]]


def packed_transcript(match: Match, unanswered: tuple[Exchange, ...]) -> str:
    """Return a match's exchanges as one word, which is empty if there were none."""
    asked = [*(exchanges_of(move) for one in match.rounds for move in one.moves), unanswered]
    found = {at: exchanges for at, exchanges in enumerate(asked) if exchanges}
    return base64.b64encode(zlib.compress(json.dumps(found).encode())).decode() if found else ""


def unpacked_transcript(text: str) -> Transcript:
    try:
        found = json.loads(zlib.decompress(base64.b64decode(text))) if text else {}
        return {int(at): tuple(Exchange(*row) for row in rows) for at, rows in found.items()}
    except (ValueError, TypeError, zlib.error):
        raise GinError("The prompts and replies of this match are damaged.") from None
