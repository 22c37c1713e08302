"""What Options and the score pad offer, from the engine's descriptions. It is sent only once."""

import json

from gin_widget.engine.rules import NAMED_SETS, RULES
from gin_widget.players.levels import LEVELS

OPTIONS = json.dumps(
    {
        "levels": list(LEVELS),
        "sets": [named._asdict() for named in NAMED_SETS.values()],
        "rules": [rule._asdict() for rule in RULES.values()],
    }
)
