"""The inspector: a place to play with a hand."""

from dataclasses import replace
from typing import Any

import traitlets

from gin_widget.coaching.exercises.subjects import view_in
from gin_widget.display.pictures import layout_picture, outcome_picture
from gin_widget.engine.cards.card import DECK, Card, Cards
from gin_widget.engine.cards.hand import HAND_SIZE, Hand, as_hand
from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.play.view import View
from gin_widget.engine.rng import Rng, as_seed
from gin_widget.engine.rules import Rules, as_rules, with_changes
from gin_widget.engine.scoring.hand_score import showdown
from gin_widget.live.commands import lessons as commands
from gin_widget.live.scenes.inspector import inspector_scene
from gin_widget.situations.views import ViewLike
from gin_widget.widgets.base import SceneWidget, bundled
from gin_widget.widgets.table import Table


def _rules_of(view: View) -> Rules:
    # Oklahoma's limit comes from the deal's first upcard, and an inspector has no upcard.
    return replace(view.rules, oklahoma=False, knock_limit=view.knock_limit)


class Inspector(SceneWidget[commands.InspectorCommand]):
    """An inspector is a widget that shows a hand's layouts, its useful draws and its discards.

    Give it some cards, or type, pick or deal them on screen. Given a view (or its code, or a
    record's node), it shows that player's hand under that game's rules. Given a table, it follows
    your hand there.

    Args:
        hand: Up to eleven cards, a view or a table.
        defender: A second hand, against which a knock is scored.
        rules: The rules by which a knock is allowed and scored.

    Attributes:
        hand: The cards on show, eleven at most. You can set it, to cards or to their text.
        defender: A second hand, against which a knock is scored. You can set it.
        rules: The rules by which a knock is allowed and scored. You can set it.
        deadwood: The least deadwood of the hand.

    >>> inspector = Inspector("7h 7d 7c 8c 9c")
    >>> inspector.hand += "7s"
    >>> inspector.deadwood
    0
    """

    _esm = bundled("lessons.js")
    _css = bundled("lessons.css")
    _COMMANDS = commands.InspectorCommand

    # Not traitlets.Any, which would let None past the validator.
    hand: Any = traitlets.TraitType(Hand(), help="Up to eleven cards. Their text will do.")
    defender: Any = traitlets.TraitType(Hand(), help="A second hand, to score a knock against.")
    rules: Any = traitlets.TraitType(Rules(), help="The rules by which a knock is scored.")
    deadwood = traitlets.Int(read_only=True, help="The least deadwood of the hand.")

    def __init__(
        self,
        hand: "Cards | ViewLike | Table" = (),
        defender: Cards = (),
        *,
        rules: Rules | None = None,
    ) -> None:
        self._page, self._groups = 0, list[Hand]()
        self._table: Table | None = None
        shown = view_in(hand)
        if rules is None and isinstance(shown, View):
            rules = _rules_of(shown)
        self.hand, self.defender, self.rules = shown, defender, rules
        if isinstance(hand, Table):
            self.follow(hand)
        self.set_trait("deadwood", self.hand.deadwood)
        super().__init__()
        self._draw()
        self.observe(self._on_change, ["hand", "defender", "rules"])

    def follow(self, table: Table | None) -> None:
        """Show your hand at this table as it changes. `follow(None)` stops following."""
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
        self.rules, self.hand = _rules_of(view), view.hand

    def close(self) -> None:
        """Close the widget, and stop following any table."""
        if self.__dict__.get("_table"):
            self.follow(None)
        super().close()

    @staticmethod
    def _checked(cards: Any) -> Hand:
        if isinstance(cards := view_in(cards), View):
            return cards.hand
        hand = as_hand(() if cards is None else cards)
        if len(hand) > HAND_SIZE + 1:
            raise GinError(f"A hand has eleven cards at most, not {len(hand)}.")
        return hand

    @traitlets.validate("hand", "defender", "rules")
    def _validate(self, proposal: Any) -> Hand | Rules:
        check = as_rules if proposal.trait.name == "rules" else self._checked
        return check(proposal.value)

    def _on_change(self, change: Any) -> None:
        with self._lock:
            if change.name == "hand":
                self._page = 0
                self._groups = [group for group in self._groups if group in self.hand]
                self.set_trait("deadwood", self.hand.deadwood)
            self._draw()

    def _obey(self, command: commands.InspectorCommand) -> None:
        match command:
            case commands.TypeHand(which, text):
                setattr(self, which, text)
            case commands.PickCard(which, card):
                held = getattr(self, which)
                setattr(self, which, held - card if Card(card) in held else held + card)
            case commands.DealHand(which):
                other = self.defender if which == "hand" else self.hand
                free = [card for card in Rng(as_seed(None)).shuffled(DECK) if card not in other]
                setattr(self, which, sorted(free[:HAND_SIZE]))
            case commands.TurnPage(step):
                self._page = (self._page + step) % len(self.hand.layouts())
            case commands.GroupCards(groups):
                self.hand - groups  # refuses a card that is not held, or is in two groups
                self._groups = [Hand(group) for group in groups]
            case commands.ChangeRules(changes):
                self.rules = with_changes(self.rules, changes)
            case _:
                raise NotImplementedError(command.action)
        self._draw()

    def _draw(self) -> None:
        self._show(inspector_scene(self.hand, self.defender, self.rules, self._page, self._groups))

    def _still_picture(self, remark: str) -> str:
        try:
            return outcome_picture(showdown(self.hand, self.defender, self.rules), remark)
        except GinError:
            return layout_picture(self.hand.layouts()[0], remark)

    def __repr__(self) -> str:
        return f"Inspector({str(self.hand)!r})"
