"""The exercises that rest on Expert's judgement: take or draw, which discard, knock or wait."""

from functools import cached_property

from gin_widget.coaching.exercises.question import (
    Form,
    Group,
    Marking,
    Question,
    Row,
    laid_out,
    read_choice,
)
from gin_widget.coaching.grading import judge_move
from gin_widget.engine.cards import Card, spell
from gin_widget.engine.errors import GinError
from gin_widget.engine.legality import refusal
from gin_widget.engine.moves import BIG_GIN, Move
from gin_widget.engine.text.moves import read_move
from gin_widget.engine.view import View
from gin_widget.explain.analysis import Analysis, analyse
from gin_widget.explain.outlook_steps import knock_or_wait
from gin_widget.explain.sentences import capitalised, doing, listed
from gin_widget.explain.steps import Figure
from gin_widget.players.expert.candidates import NEAR_TIE, Candidate

ACCEPTED_LOSS = 2 * NEAR_TIE  # better to pass a slightly worse move than to fail an equal one


class _Decision(Question):
    def __init__(self, view: View) -> None:
        self.view = view
        can_take = "take" in view.legal_moves
        pile = [
            Group(view.discards if can_take else view.public.pile, "Dead"),
            Group(view.public.pile[-1:] * can_take, "Upcard"),
        ]
        self.rows = [
            Row("The pile", [group for group in pile if group.cards]),
            Row("Your hand", laid_out(view.hand.layouts()[0])),
        ]
        self.rows = [row for row in self.rows if row.groups]
        self.facts = _facts(view)

    @cached_property
    def analysis(self) -> Analysis:
        return analyse(self.view)

    def _marked(self, chosen: Candidate, rival: Candidate | None) -> Marking:
        """`rival` is the best of what was not chosen."""
        if rival is None:
            return Marking(True, self.analysis.reason)
        loss = rival.value - chosen.value
        remark = self.analysis.compare(chosen.move, rival.move).text
        close = "That is close enough to the best. " * (NEAR_TIE <= loss < ACCEPTED_LOSS)
        return Marking(loss < ACCEPTED_LOSS, close + remark)

    @property
    def answer(self) -> str:
        return str(self.analysis.best)

    @property
    def solution(self) -> str:
        return " ".join([self.analysis.reason, *self.analysis.notes])

    @property
    def figure(self) -> Figure:
        return self.analysis.choice.figures[0]


def _facts(view: View) -> list[str]:
    """All that Expert goes by, so that the person has as much."""
    thrown, declined = (
        [card for card, how in view.refused.items() if how == way] for way in ("threw", "passed")
    )
    deeds = {"took": list(view.opponent_known), "threw": thrown, "let go": declined}
    story = [f"{deed} {spell(cards)}" for deed, cards in deeds.items() if cards]
    state = f"{view.stock_size} cards are in the stock, and the knock limit is {view.knock_limit}."
    if any(view.score):
        mine, theirs = view.score[view.seat], view.score[1 - view.seat]
        state += f" You have {mine} and they have {theirs}, of {view.rules.target}."
    facts = [f"They {listed(story)}.", state] if story else [state]
    return [*facts, f"You just took {view.just_taken}."] if view.just_taken else facts


class TakeOrDraw(_Decision):
    kind = "draw"
    hint = "Does the upcard go straight into a meld? If not, it costs a draw, and they see it."

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.form = Form("choice", [move.kind.title() for move in view.legal_moves])
        other = "pass" if view.phase == "offer" else "draw from the stock"
        self.prompt = (
            f"Take {view.upcard}, or {other}?"
            if len(view.legal_moves) > 1
            else "What is your move?"
        )

    def understood(self, answer: str) -> str:
        return read_choice(answer, self.form.buttons).lower()

    def mark(self, answer: str) -> Marking:
        chosen, *others = sorted(
            self.analysis.candidates, key=lambda one: one.move != self.understood(answer)
        )
        return self._marked(chosen, next(iter(others), None))


class ChooseTheDiscard(_Decision):
    kind = "discard"
    hint = (
        "Weigh three things: the deadwood that you keep, your live draws, and what they may want."
    )

    def __init__(self, view: View) -> None:
        super().__init__(view)
        kinds = dict.fromkeys(move.kind for move in view.legal_moves)
        self.form = Form("card", [kind.title() for kind in kinds])
        self.prompt = (
            "Which card do you throw?"
            if len(kinds) == 1
            else "Select a card, and then discard or knock."
        )

    def understood(self, answer: str) -> Move:
        words = answer.lower().split()
        if words[:1] == ["big"]:
            move = BIG_GIN
        else:
            move = (
                read_move(answer)
                if words[:1] in (["discard"], ["knock"])
                else Move("discard", (Card(answer),))
            )
        if reason := refusal(self.view.public, self.view.hand, move):
            raise GinError(reason)
        return move

    def mark(self, answer: str) -> Marking:
        move = self.understood(answer)
        candidates = self.analysis.candidates
        if move.melds is not None and (verdict := judge_move(self.view, move)):
            return Marking(verdict.loss < ACCEPTED_LOSS, verdict.reason)
        same = [
            one for one in candidates if (one.move.kind, one.move.cards) == (move.kind, move.cards)
        ]
        return self._marked(same[0], next((one for one in candidates if one not in same), None))


class KnockOrWait(_Decision):
    kind = "knock"
    prompt = "You can knock. Do you?"
    form = Form("choice", ("Knock", "Wait"))
    hint = "How many cards would give you gin, and how long have they had to cut their deadwood?"

    def understood(self, answer: str) -> str:
        return read_choice(answer, self.form.buttons)

    @cached_property
    def options(self) -> dict[str, Candidate]:
        worst_first = self.analysis.candidates[::-1]
        return {"Wait" if one.move.kind == "discard" else "Knock": one for one in worst_first}

    def mark(self, answer: str) -> Marking:
        choice = self.understood(answer)
        marking = self._marked(
            self.options[choice], self.options["Wait" if choice == "Knock" else "Knock"]
        )
        return marking._replace(remark=f"{self._figures} {marking.remark}")

    @property
    def _figures(self) -> str:
        judgement = self.analysis.judgement
        step = judgement and knock_or_wait(judgement, self.analysis.candidates)
        return step.text if step else ""

    @property
    def answer(self) -> str:
        return "Wait" if self.analysis.best.kind == "discard" else "Knock"

    @property
    def solution(self) -> str:
        return f"{capitalised(doing(self.analysis.best))} is best. {self._figures}"
