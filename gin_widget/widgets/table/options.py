"""What the Options panel offers, from the engine's descriptions. It is sent only once."""

import json

from gin_widget.engine.rules import MENUS, RULES
from gin_widget.players.levels import LEVELS

OPTIONS = json.dumps(
    {
        "levels": list(LEVELS),
        "menus": [menu._asdict() for menu in MENUS],
        "rules": [rule._asdict() for rule in RULES.values()],
    }
)
