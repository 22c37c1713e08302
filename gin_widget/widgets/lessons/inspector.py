"""The inspector: a place to play with a hand."""

from dataclasses import asdict, replace
from typing import Any

import traitlets

from gin_widget.coaching import hand_report
from gin_widget.coaching.exercises.melds import meld_verdict
from gin_widget.coaching.exercises.question import Group, Row, laid_out, sum_of
from gin_widget.coaching.exercises.scoring import outcome_in_words
from gin_widget.display.pictures import layout_picture, outcome_picture
from gin_widget.engine.cards.card import DECK, Card, Cards, spell
from gin_widget.engine.cards.hand import HAND_SIZE, Hand, Layout, as_hand
from gin_widget.engine.cards.melds import is_meld
from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.rng import Rng, as_seed
from gin_widget.engine.rules import Rules, as_rules, with_changes
from gin_widget.engine.scoring.hand_score import melds_with_layoffs, showdown
from gin_widget.explain.facts.fact import Role, marked
from gin_widget.widgets.base import SceneWidget, bundled
from gin_widget.widgets.lessons.scene import rows_scene
from gin_widget.widgets.link import UNKNOWN_COMMAND
from gin_widget.widgets.scenes.reasoning import marks_scene
from gin_widget.widgets.table.widget import Table


class Inspector(SceneWidget):
    """Type, pick or deal a hand, and see its layouts, its draws and its discards.

    `hand`, `defender` and `rules` are traits to set or observe, and `deadwood` follows the hand.
    Given a table in place of cards, it follows your hand there.

    >>> inspector = Inspector("7h 7d 7c 8c 9c")
    >>> inspector.hand += "7s"
    >>> inspector.deadwood
    0
    """

    _esm = bundled("lessons.js")
    _css = bundled("lessons.css")
    _TIMELESS = frozenset({"type", "pick", "deal", "page", "groups", "rules"})

    hand = traitlets.Any(Hand(), help="Up to eleven cards. Their text will do.")
    defender = traitlets.Any(Hand(), help="A second hand, to see the showdown against.")
    rules = traitlets.Any(Rules())
    deadwood = traitlets.Int(read_only=True, help="The least deadwood of the hand.")

    def __init__(
        self, hand: "Cards | Table" = (), defender: Cards = (), *, rules: Rules | None = None
    ) -> None:
        self._page, self._groups = 0, list[Hand]()
        self._table: Table | None = None
        cards = (
            self._checked(hand.hand if isinstance(hand, Table) else hand),
            self._checked(defender),
            as_rules(rules),
        )
        super().__init__({})
        self.hand, self.defender, self.rules = cards
        self._draw()
        if isinstance(hand, Table):
            self.follow(hand)

    def follow(self, table: Table | None) -> None:
        """Show your hand at this table as it changes. None stops that."""
        if not isinstance(table, Table | None):
            raise GinError(f"An inspector follows a table from gin.play(), not {quoted(table)}.")
        if self._table:
            self._table.unobserve(self._copy_table, "hand")
        self._table = table
        if table:
            table.observe(self._copy_table, "hand")
            self._copy_table()

    def _copy_table(self, _change: object = None) -> None:
        assert self._table is not None
        view = self._table.view
        # Oklahoma's limit comes from that deal's upcard, which only the table knows.
        self.rules = replace(view.rules, oklahoma=False, knock_limit=view.knock_limit)
        self.hand = view.hand

    def close(self) -> None:
        if self.__dict__.get("_table"):
            self.follow(None)
        super().close()

    @staticmethod
    def _checked(cards: Any) -> Hand:
        hand = as_hand(() if cards is None else cards)
        if len(hand) > HAND_SIZE + 1:
            raise GinError(f"A hand has eleven cards at most, not {len(hand)}.")
        return hand

    @traitlets.validate("hand", "defender", "rules")
    def _validate(self, proposal: Any) -> Hand | Rules:
        check = as_rules if proposal.trait.name == "rules" else self._checked
        return check(proposal.value)

    @traitlets.observe("hand", "defender", "rules")
    def _on_change(self, change: Any) -> None:
        with self._lock:
            if change.name == "hand":
                self._page = 0
                self._groups = [group for group in self._groups if group in self.hand]
                self.set_trait("deadwood", self.hand.deadwood)
            self._draw()

    def _obey(self, command: dict[str, Any]) -> None:
        match command:
            case {"action": "type", "which": "hand" | "defender" as which, "text": str(text)}:
                setattr(self, which, text)
            case {"action": "pick", "which": "hand" | "defender" as which, "card": str(card)}:
                held = getattr(self, which)
                setattr(self, which, held - card if Card(card) in held else held + card)
            case {"action": "deal", "which": "hand" | "defender" as which}:
                other = self.defender if which == "hand" else self.hand
                free = [card for card in Rng(as_seed(None)).shuffled(DECK) if card not in other]
                setattr(self, which, sorted(free[:HAND_SIZE]))
            case {"action": "page", "step": -1 | 1 as step}:
                self._page = (self._page + int(step)) % len(self.hand.layouts())
            case {"action": "groups", "groups": list(groups)}:
                self.hand - groups  # refuses a card that is not held, or is in two groups
                self._groups = [Hand(group) for group in groups]
            case {"action": "rules", "rules": dict(changes)}:
                self.rules = with_changes(self.rules, changes)
            case _:
                raise GinError(UNKNOWN_COMMAND)
        self._draw()

    def _draw(self) -> None:
        hand, layouts = self.hand, self.hand.layouts()
        layout = layouts[self._page]
        draws = hand_report.helpful_draws(hand, self.defender) if len(hand) == HAND_SIZE else None
        discards = hand_report.discards(hand, self.rules) if len(hand) > HAND_SIZE else []
        self._show(
            {
                "widget": "inspector",
                "hand": str(hand),
                "defender": str(self.defender),
                "rules": asdict(self.rules),
                "deadwood": self.deadwood,
                "layout": rows_scene([Row("", laid_out(layout))])[0],
                "page": self._page,
                "pages": len(layouts),
                "dilemmas": [(str(card), *costs) for card, *costs in hand_report.dilemmas(hand)],
                "discards": [(str(card), *rest) for card, *rest in discards],
                "bigGin": bool(discards) and self.rules.big_gin and not hand.deadwood,
                "draws": draws and [(spell(cards), left) for cards, left in draws],
                "own": self._own_layout_scene(),
                "showdown": self._showdown_scene(layout),
            }
        )

    def _own_layout_scene(self) -> dict[str, Any]:
        loose = self.hand - [group for group in self._groups if is_meld(group.bits)]
        extra = loose.points - self.deadwood
        verdict = f"That is {extra} more than the best." if extra else "No layout leaves less."
        return {
            "groups": [str(group) for group in self._groups],
            "remarks": [
                *(f"{group}. {meld_verdict(group)}" for group in self._groups),
                f"Your count is {sum_of(sorted(loose))}. {verdict}",
            ],
        }

    def _showdown_scene(self, layout: Layout) -> dict[str, Any]:
        """With the layout on show, so that paging through them shows what each would risk."""
        if not self.defender:
            return {
                "text": "Give the defender ten cards, to see what a knock would score.",
                "rows": [],
                "marks": [],
            }
        try:
            outcome = showdown(layout, self.defender, self.rules)
        except GinError as error:
            return {
                "text": str(error),
                "rows": rows_scene([Row("The defender", [Group(list(self.defender))])]),
                "marks": [],
            }
        knocker = Layout(melds_with_layoffs(outcome, 0), layout.unmatched)
        rows = [
            Row(
                "The knocker" + ", with the layoffs marked" * bool(outcome.layoffs),
                laid_out(knocker),
            ),
            Row("The defender", laid_out(outcome.layouts[1])),
        ]
        marks = marked(Role.CHOSEN, (card for move in outcome.layoffs for card in move.cards))
        return {
            "text": outcome_in_words(outcome),
            "rows": rows_scene(rows),
            "marks": marks_scene(marks),
        }

    def _still_picture(self, remark: str) -> str:
        try:
            return outcome_picture(showdown(self.hand, self.defender, self.rules), remark)
        except GinError:
            return layout_picture(self.hand.layouts()[0], remark)

    def __repr__(self) -> str:
        return f"Inspector({str(self.hand)!r})"
