"""What Expert says in a study: of the move that is due, of a "what if", and of a mistake."""

from dataclasses import dataclass

from gin_widget.coaching.opponents import opposite
from gin_widget.coaching.review import Decision
from gin_widget.coaching.tips import tip
from gin_widget.coaching.verdict import judge_move
from gin_widget.engine.cards.card import spell
from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.play.view import View
from gin_widget.engine.text.cards import as_written
from gin_widget.explain.analysis import analyse
from gin_widget.explain.steps.outlook import as_the_stock_runs_down
from gin_widget.live.commands.board import Play
from gin_widget.live.commands.study import Explain, PlayOut, Supposition
from gin_widget.live.scenes.callouts import Reply, reply
from gin_widget.live.scenes.reasoning import (
    ReasoningScene,
    advice_of,
    as_a_verb,
    asked_about,
    page,
    ranked_moves,
    reasoning_scene,
    switch,
)
from gin_widget.live.scenes.round import round_scene
from gin_widget.live.study.cursor import Cursor
from gin_widget.live.study.move_list import deed
from gin_widget.situations.views import what_if_of
from gin_widget.situations.what_if import suppose


@dataclass
class Inquiry:
    """What has been asked about one decision. It is forgotten when the study moves on."""

    real: View
    view: View
    about: str | None = None
    in_steps: bool = False

    def suppose(self, form: Supposition) -> None:
        """Changes the view to fit the "what if" form. A number that is left out stays as it is."""
        real, said = self.real, {name: str(text).strip() for name, text in form.items()}
        mine = _number(said.get("mine"), "A score", real.score[real.seat])
        theirs = _number(said.get("theirs"), "A score", real.score[1 - real.seat])
        stock = _number(said.get("stock"), "The stock", real.stock_size)
        self.view = suppose(
            real,
            score=(mine, theirs),
            discards=said.get("dead"),
            opponent_took=said.get("took"),
            stock_size=None if stock == real.stock_size else stock,
        )
        self.about, self.in_steps = None, False

    def form(self) -> Supposition:
        view = self.view
        return {
            "mine": str(view.score[view.seat]),
            "theirs": str(view.score[1 - view.seat]),
            "stock": str(view.stock_size),
            "dead": spell(sorted(view.dead)),
            "took": spell(sorted(view.opponent_known)),
        }


def _number(text: str | None, name: str, otherwise: int) -> int:
    if text and not (text.isdecimal() and len(text) < 9):
        raise GinError(f"{name} must be a whole number from 0 up, not {quoted(text)}.")
    return int(text) if text else otherwise


def advice(cursor: Cursor, inquiry: Inquiry) -> ReasoningScene:
    view, point = inquiry.view, cursor.here
    what_if = what_if_of(view)
    level, basis = opposite(cursor.record, view.seat)
    analysis = analyse(view)
    asked = asked_about(analysis, inquiry.about)
    move = asked or analysis.best
    heading = (
        f"Why not {as_a_verb(view, move)}?" if asked else f"Expert would {as_a_verb(view, move)}"
    )
    notes = [*analysis.notes]
    if basis == "estimated" and level != "expert":
        notes.append(f"The other player's moves are most like {level.title()}'s.")
    if what_if:
        notes.insert(0, f"What if: {'; '.join(what_if.clauses)}.")
    replies = [reply("Play it out", PlayOut())]
    if not what_if:
        replies.append(reply("Add this move", Play(str(move), how="variation")))
    if inquiry.in_steps:
        scene = reasoning_scene(heading, map(page, analysis.steps), *replies, notes=notes)
    else:
        judgement = analysis.judgement
        curves = as_the_stock_runs_down(judgement, analysis.candidates) if judgement else None
        verdict = judge_move(view, asked, level) if asked else None
        scene = reasoning_scene(
            heading,
            [page(verdict.why if verdict else analysis.why, *filter(None, [curves]))],
            *replies,
            tip=tip(view, level),
            notes=notes,
        )
        played = point.children[0].move if point.children else None
        scene["moves"] = ranked_moves(analysis, asked, played)
    scene["seat"] = view.seat ^ cursor.view.seat
    scene["switch"] = switch(inquiry.in_steps, Explain(steps=not inquiry.in_steps))
    scene["advice"] = advice_of(view, analysis.best)
    if not (what_if or inquiry.about or scene["seat"]):
        scene["cards"] = spell(analysis.best.cards)
    if what_if:
        scene["round"] = round_scene(view)
        scene["score"] = view.score[view.seat], view.score[1 - view.seat]
    return scene


def mistake_reasoning(mistake: Decision, names: tuple[str, str], *replies: Reply) -> ReasoningScene:
    name = names[mistake.seat]
    grade = f", a {mistake.grade}" if mistake.verdict.is_mistake else ""
    heading = f"Hand {mistake.round}: {as_written(name)} {deed(mistake.node, name, ())}{grade}"
    return reasoning_scene(heading, [page(mistake.verdict.why)], *replies)
