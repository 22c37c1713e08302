"""The rules in force, in words. The table's Rules panel and a text bot's prompt both show them."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import NamedTuple

from gin_widget.engine.rules import RULES, Rules, differences, has_boxes


class RuleSentence(NamedTuple):
    """One sentence under a heading.

    `text` and `when` name the rules, and also `limit`, `doubled` and `boxes`. The sentence is shown
    if each name in `when` is true. A name after "!" must be false, and one before "=" must have
    that value.
    """

    term: str
    text: str
    when: tuple[str, ...] = ()


_REACH = "The first to reach {target} ends"
RULE_SENTENCES = (
    RuleSentence(
        "Melds",
        "A set is three or four of a rank. A run is three or more in a row in one suit, aces low.",
    ),
    RuleSentence(
        "Deadwood",
        "The sum of your cards in no meld: an ace counts 1, a face card 10, and the rest their "
        "number. The lower, the better.",
    ),
    RuleSentence(
        "A turn",
        "Take the upcard or draw from the stock, then discard. An upcard cannot go back in the "
        "same turn.",
    ),
    RuleSentence(
        "Knock",
        "When a discard leaves {limit} deadwood or less, you may show your hand to end it.",
        ("limit",),
    ),
    RuleSentence("Knock", "Only gin ends this hand.", ("!limit",)),
    RuleSentence(
        "Knock",
        "Oklahoma: the first upcard sets this limit, and an ace allows gin only.",
        ("oklahoma",),
    ),
    RuleSentence(
        "Lay off",
        "The other player, the defender, may add cards to the knocker's melds. The knocker scores "
        "the difference in deadwood.",
    ),
    RuleSentence(
        "Undercut",
        "A defender who has no more deadwood than the knocker scores the difference plus "
        "{undercut_bonus}.",
    ),
    RuleSentence(
        "Gin",
        "A knock with no deadwood scores the other hand's deadwood plus {gin_bonus}, and nothing "
        "can be laid off.",
    ),
    RuleSentence(
        "Gin",
        "Melding all eleven cards is Big Gin, with a bonus of {big_gin_bonus} instead.",
        ("big_gin",),
    ),
    RuleSentence("Gin", "Big Gin is off.", ("!big_gin",)),
    RuleSentence(
        "Fiftieth card",
        "With two cards left in the stock, the last discard may be taken, but only to knock. A "
        "pass ends the hand with no score.",
        ("fiftieth_card",),
    ),
    RuleSentence(
        "Void",
        "With two cards left in the stock, a plain discard ends the hand with no score.",
        ("!fiftieth_card",),
    ),
    *(
        RuleSentence("The match", f"{_REACH} {what}{bonus}.", (kind, is_paid))
        for what, kind in (("the match", "!hollywood"), ("a game", "hollywood"))
        for bonus, is_paid in (
            (", and gets a bonus of {game_bonus}", "game_bonus"),
            ("", "!game_bonus"),
        )
    ),
    RuleSentence(
        "The match",
        "If the other player has no points, the winner's hand points are doubled.",
        ("shutout",),
    ),
    RuleSentence("The match", "Each hand won adds {line_bonus} at the end.", ("line_bonus",)),
    RuleSentence("The match", "The higher total wins."),
    RuleSentence("The deal", "The loser of a hand deals the next.", ("next_dealer=loser",)),
    RuleSentence("The deal", "The winner of a hand deals the next.", ("next_dealer=winner",)),
    RuleSentence("The deal", "The players deal in turn.", ("next_dealer=alternate",)),
    RuleSentence("The deal", "A void hand is dealt again."),
    RuleSentence(
        "Eleven-card deal",
        "No card is turned up. The non-dealer is dealt eleven, and starts by discarding or "
        "knocking.",
        ("eleven_card_deal",),
    ),
    RuleSentence(
        "Spades",
        "If the first upcard is a spade, the hand's points are doubled.",
        ("spades_double",),
    ),
    RuleSentence("Spades", "This one is.", ("spades_double", "doubled")),
    RuleSentence("Spades", "This one is not.", ("spades_double", "!doubled")),
    RuleSentence(
        "Boxes",
        "An extra box is worth {line_bonus} at the end. Gin wins {gin_boxes}, and an undercut "
        "{undercut_boxes}.",
        ("boxes",),
    ),
    RuleSentence(
        "Hollywood",
        "Three games are scored at once. With each win you join one more game, and the win counts "
        "in every open game that you have joined. The three totals are added up.",
        ("hollywood",),
    ),
)
# A rule that has no sentence yet is shown by its label and its value.
UNDESCRIBED = tuple(
    name
    for name, rule in RULES.items()
    if rule.since > 2 and not any(name in f"{one.text} {one.when}" for one in RULE_SENTENCES)
)


def rules_in_force(
    sentences: Iterable[RuleSentence], rules: Rules, limit: int, doubled: bool
) -> dict[str, str]:
    """Return the sentences that hold for one hand, joined up under their headings."""
    facts = asdict(rules) | {"limit": limit, "doubled": doubled, "boxes": has_boxes(rules)}

    def holds(condition: str) -> bool:
        name, _, value = condition.removeprefix("!").partition("=")
        return bool(facts[name] == value if value else facts[name]) != condition.startswith("!")

    found: dict[str, str] = {}
    for term, text, when in sentences:
        if all(map(holds, when)):
            found[term] = f"{found.get(term, '')} {text.format(**facts)}".strip()
    return found | {
        RULES[name].label: RULES[name].written(value)
        for name, value in differences(rules).items()
        if name in UNDESCRIBED
    }
