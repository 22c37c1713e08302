"""The exercises that rest on Expert's judgement: take or draw, which discard, knock or wait."""

from functools import cached_property

from gin_widget.coaching.exercises.question import (
    Form,
    Group,
    Marking,
    Question,
    Remark,
    Row,
    laid_out,
    read_choice,
)
from gin_widget.coaching.verdict import judge_move
from gin_widget.engine.cards.card import Card, spell
from gin_widget.engine.cards.outs import neighbours
from gin_widget.engine.errors import GinError
from gin_widget.engine.play.legality import knock_layouts, refusal
from gin_widget.engine.play.moves import BIG_GIN, Move
from gin_widget.engine.play.view import View
from gin_widget.engine.rules import Rules, has_boxes
from gin_widget.engine.scoring.scoreboard import games_in_words
from gin_widget.engine.text.moves import read_move
from gin_widget.explain.analysis import Analysis, analyse
from gin_widget.explain.facts.fact import Fact, Kind, Mark, Role, marked
from gin_widget.explain.facts.knock import gin_cards
from gin_widget.explain.facts.score import ONE_HAND
from gin_widget.explain.steps.outlook import as_the_stock_runs_down
from gin_widget.explain.steps.step import Bar, Bars, Figure
from gin_widget.explain.witnessed import knows_the_stock, refusals
from gin_widget.explain.wording.moves import named
from gin_widget.explain.wording.phrases import any_of
from gin_widget.explain.wording.reasons import move_marks
from gin_widget.explain.wording.sentences import (
    capitalised,
    counted,
    each,
    in_points,
    listed,
    signed,
)
from gin_widget.players.expert.candidates import NEAR_TIE, Candidate, Plan
from gin_widget.players.protocol import deadwood_by_discard

ACCEPTED_LOSS = 2 * NEAR_TIE  # better to pass a slightly worse move than to fail an equal one
_LEFT_IN_DOUBT = 3  # cards, after a hint

_THINK_OF = {
    Kind.OUTS: "which cards one draw could meld",
    Kind.GIN: "which cards one draw could meld",
    Kind.DEAD: "what is dead",
    Kind.TOOK: "what they took",
    Kind.REFUSED: "what they have thrown and passed",
    Kind.WAYS: "what could meld for them",
    Kind.SCORE: "the score",
}


class _Decision(Question):
    is_judged = True

    def __init__(self, view: View, opponent: str = "expert") -> None:
        self.view, self._opponent = view, opponent
        self.decision = view
        pile = [Group(view.dead, "Dead"), Group(view.public.pile[len(view.dead) :], "Upcard")]
        table = [*pile, Group(sorted(view.opponent_known), "They took")]
        self.rows = [
            Row("", [group for group in table if group.cards]),
            Row("Your hand", laid_out(view.hand.layouts()[0])),
        ]
        self.rows = [row for row in self.rows if row.groups]
        self.facts = _facts(view)
        if opponent != "expert":
            self.facts.append(f"They play like {opponent.title()}.")

    @cached_property
    def analysis(self) -> Analysis:
        return analyse(self.view)

    @property
    def _identity(self) -> object:
        return self.view.code if self._opponent == "expert" else (self.view.code, self._opponent)

    @cached_property
    def _right_cards(self) -> set[Card]:
        right = (one for one in self.analysis.candidates if self._loss(one) < ACCEPTED_LOSS)
        return {card for one in right for card in one.move.cards}

    def _loss(self, chosen: Candidate) -> float:
        verdict = judge_move(self.view, chosen.move, self._opponent)
        return verdict.loss if verdict else 0

    def _marked(self, chosen: Candidate, rival: Candidate | None) -> Marking:
        """Mark the chosen move against its rival, which is the best of the other moves."""
        analysis = self.analysis
        verdict, loss = judge_move(self.view, chosen.move, self._opponent), self._loss(chosen)
        if rival and loss >= ACCEPTED_LOSS:
            opening = f"{capitalised(self._called(chosen))} gives away about {in_points(loss)}."
            secret = self._right_cards - {*chosen.move.cards}
            facts = [] if self._is_gin else analysis.flaws(rival, chosen, secret)
            opening += "" if facts else f" {self._nudge}"
            return Marking(False, Remark(opening, facts, move_marks(self.view, None, chosen.move)))
        if verdict is None or chosen.move == analysis.best:
            return Marking(True, self.explanation)
        close = "That is close enough to the best." if loss >= NEAR_TIE else ""
        return Marking(True, Remark.of(verdict.why, close))

    def _called(self, chosen: Candidate) -> str:
        return named(chosen)

    @property
    def _is_gin(self) -> bool:
        return self.analysis.candidates[0].plan in (Plan.GIN, Plan.BIG_GIN)

    @property
    def _nudge(self) -> str:
        if self._is_gin:
            return "If every card that you keep is in a meld, you can end the hand for a bonus."
        topics = (
            _THINK_OF.get(fact.kind)
            for fact in self.analysis.why.facts[:1]
            if self.analysis.candidates[0].deadwood
        )
        return f"Think about {next(filter(None, topics), 'the deadwood that you would keep')}."

    @property
    def answer(self) -> str:
        return str(self.analysis.best)

    @property
    def explanation(self) -> Remark:
        return Remark.of(self.analysis.why, " ".join(self.analysis.notes))

    @property
    def figure(self) -> Figure:
        return self.analysis.choice.figures[0]


def _facts(view: View) -> list[str]:
    """Return all that Expert goes by besides the cards, so that the pupil knows as much."""
    deeds = {
        deed: [card for card, how in refusals(view).items() if how == way]
        for deed, way in (("threw", "threw"), ("passed up", "passed"))
    }
    story = [f"{deed} {spell(cards)}" for deed, cards in deeds.items() if cards]
    opening = "The" if knows_the_stock(view) else "Suppose that the"
    state = f"{opening} stock has {counted(view.stock_size, 'card')}."
    if view.rules.oklahoma:
        state += f" It is Oklahoma, and the first upcard set the knock limit at {view.knock_limit}."
    elif view.knock_limit != Rules().knock_limit or "knock" in {m.kind for m in view.legal_moves}:
        state += f" The knock limit is {view.knock_limit}."
    if view.rules.hollywood:
        games = games_in_words(view.scoreboard, view.seat)
        state += (
            f" With your points first, the three games to {view.rules.target} stand at {games}."
        )
    elif any(view.score):
        mine, theirs = view.score[view.seat], view.score[1 - view.seat]
        state += f" You have {mine} and they have {theirs}, of {view.rules.target}."
    if view.public.is_last_discard:
        state += " They may take your discard, but only to knock."
    elif view.public.is_last_offer or view.public.must_knock:
        state += " The last discard may be taken only to knock."
    if view.doubled:
        state += " This hand is doubled."
    if has_boxes(view.rules):
        state += f" Extra boxes: gin {view.rules.gin_boxes}, undercut {view.rules.undercut_boxes}."
    facts = [f"They {listed(story)}.", state] if story else [state]
    return [*facts, f"You just took {view.just_taken}."] if view.just_taken else facts


class TakeOrDraw(_Decision):
    kind = "draw"

    def __init__(self, view: View, opponent: str = "expert") -> None:
        super().__init__(view, opponent)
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

    @property
    def clue(self) -> Remark:
        upcard = self.view.upcard
        near = [card for card in self.view.hand if upcard and card in neighbours(upcard)]
        if not near:
            return Remark(
                "None of your cards goes with the upcard. Would it cut your deadwood by much?"
            )
        text = (
            f"The upcard goes with your {each(near)}. Does that make a "
            "meld, and what would it save?"
        )
        return Remark(text, moves=marked(Role.PARTNER, near))


class ChooseTheDiscard(_Decision):
    kind = "discard"

    def __init__(self, view: View, opponent: str = "expert") -> None:
        super().__init__(view, opponent)
        kinds = dict.fromkeys(move.kind for move in view.legal_moves)
        knocks = (move.cards[0] for move in view.legal_moves if move.kind == "knock")
        layouts = {card: knock_layouts(view.public, view.hand, card) for card in knocks}
        several = {card: shown for card, shown in layouts.items() if len(shown) > 1}
        self.form = Form("card", [kind.title() for kind in kinds], several, list(kinds))
        self.prompt = (
            "Which card do you throw?"
            if len(kinds) == 1
            else "Which card do you throw, and do you knock?"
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
        chosen = self.analysis.candidate(self.understood(answer))
        others = (one for one in self.analysis.candidates if one.move != chosen.move)
        return self._marked(chosen, next(others, None))

    def _called(self, chosen: Candidate) -> str:
        if chosen.move.kind == "knock":
            return f"throwing {chosen.move.card} and {named(chosen)}"
        # By any knock, and not by the best move, which would tell whether that is one.
        return named(
            chosen, next((one for one in self.analysis.candidates if one.plan.knocks), None)
        )

    @property
    def clue(self) -> Remark:
        """A hint that rules out all but a few cards, and leaves the best wrong one in."""
        ranked = dict.fromkeys(card for one in self.analysis.candidates for card in one.move.cards)
        in_doubt = [*ranked][: max(_LEFT_IN_DOUBT, len(self._right_cards) + 1)]
        kept = [card for card in ranked if card not in in_doubt]
        text = f"Keep the marked cards. {self._nudge}" if kept else self._nudge
        return Remark(text, moves=marked(Role.PARTNER, sorted(kept)))


class KnockOrWait(_Decision):
    kind = "knock"
    prompt = "You can knock. Do you?"
    form = Form("choice", ("Knock", "Wait"))

    def __init__(self, view: View, opponent: str = "expert") -> None:
        super().__init__(view, opponent)
        # The count under the cards is of all eleven, and so is often over the limit.
        if least := min(deadwood_by_discard(view).values()):
            self.facts = [*self.facts, f"A discard can leave you with {least} deadwood."]

    def understood(self, answer: str) -> str:
        return read_choice(answer, self.form.buttons)

    def _label(self, *, knocks: bool) -> str:
        return self.form.buttons[0 if knocks else 1]

    @cached_property
    def best_of(self) -> dict[bool, Candidate]:
        """The best knock and the best plain discard, by whether the move knocks."""
        worst_first = self.analysis.candidates[::-1]
        return {one.move.kind != "discard": one for one in worst_first}

    @property
    def _should_knock(self) -> bool:
        return self.analysis.best.kind != "discard"

    def mark(self, answer: str) -> Marking:
        knocks = self.understood(answer) == self._label(knocks=True)
        return self._marked(self.best_of[knocks], self.best_of[not knocks])

    def _called(self, chosen: Candidate) -> str:
        return "waiting" if chosen.move.kind == "discard" else named(chosen)

    @property
    def clue(self) -> Remark:
        judgement = self.analysis.judgement
        assert judgement is not None
        outs = gin_cards(self.view, tuple(self.view.unseen))
        draws = f"one way or another, {any_of(outs)}" if outs else "no single draw"
        gin = f"{draws} would give you gin"
        facts = [
            Fact(Kind.GIN, gin, tuple(Mark(Role.OUT, card) for card in outs))
            if self.best_of[True].deadwood
            else Fact(Kind.GIN, "ten of your cards can meld"),
            Fact(
                Kind.ESTIMATE, f"their deadwood is probably about {judgement.their_deadwood()[1]}"
            ),
        ]
        mine, theirs = (
            self.view.rules.target - self.view.score[self.view.seat ^ n] for n in (0, 1)
        )
        if min(mine, theirs) <= ONE_HAND:
            facts.insert(0, Fact(Kind.SCORE, f"you need {mine} more, and they need {theirs}"))
        return Remark("Here is what to weigh.", facts)

    @property
    def answer(self) -> str:
        return self._label(knocks=self._should_knock)

    @property
    def explanation(self) -> Remark:
        both = self.analysis.compare(*(one.move for one in self.best_of.values()))
        other = "waiting" if self._should_knock else "knocking"
        by = (
            "it is a near tie with"
            if both.is_near_tie
            else f"it is {in_points(both.gap)} better than"
        )
        return Remark(f"{self.answer}: {by} {other}.", both.facts, both.moves, both.principle)

    @property
    def figure(self) -> Figure:
        judgement = self.analysis.judgement
        curves = judgement and as_the_stock_runs_down(judgement, self.analysis.candidates)
        values = {knocks: self.best_of[knocks].value for knocks in (True, False)}
        bars = [
            Bar(self._label(knocks=knocks), value, signed(value), knocks == self._should_knock)
            for knocks, value in values.items()
        ]
        return curves or Bars(bars)
