"""What the computer says at the table: hints, coaching, and the reasons for its own moves."""

from gin_widget.coaching import guide
from gin_widget.coaching.grading import judge_move
from gin_widget.engine.cards import spell
from gin_widget.engine.errors import GinError
from gin_widget.engine.position import Position, replayed
from gin_widget.engine.text.moves import read_move
from gin_widget.engine.view import View
from gin_widget.explain.analysis import analyse, analysis_of, reason_of
from gin_widget.explain.reasons import Reason
from gin_widget.explain.steps import Step, step
from gin_widget.players.expert.candidates import Plan
from gin_widget.players.expert.player import Expert
from gin_widget.players.opponent import Opponent
from gin_widget.widgets.scenes.callouts import Callout, callout, reply
from gin_widget.widgets.scenes.reasoning import (
    ReasoningScene,
    asked_about,
    page,
    ranked_moves,
    reasoning_scene,
)
from gin_widget.widgets.scenes.round import round_scene
from gin_widget.widgets.table.game import COMPUTER, PERSON, Game


def hint(view: View, about: str | None = None) -> ReasoningScene:
    """The best move's reason, or another move beside it."""
    _check_my_turn(view)
    analysis = analyse(view)
    asked = asked_about(analysis, about)
    is_gin = analysis.best.kind == "knock" and analysis.candidates[0].plan is Plan.GIN
    best = f"gin, throwing {analysis.best.card}" if is_gin else analysis.best
    scene = reasoning_scene(
        f"Why not {asked}?" if asked else f"Hint: {best}",
        [page(analysis.compare(asked) if asked else analysis.why)],
        reply("Steps", "explain hint"),
        reply("Close"),
        notes=analysis.notes,
        cards=() if about else analysis.best.cards,
    )
    scene["moves"] = ranked_moves(analysis, asked)
    return scene


def warning(view: View, text: str) -> ReasoningScene | None:
    """The coach's word on a move that is about to be made, if it is costly."""
    if text not in view.legal_moves:
        return None
    move = read_move(text)
    verdict = judge_move(view, move)
    if verdict is None or not verdict.is_mistake:
        return None
    deed = {"layoff": "Lay off", "done": "Finish"}.get(move.kind, move.kind.title())
    label = " ".join(filter(None, (deed, spell(move.cards) * (move.kind != "knock"), "anyway")))
    replies = reply("Choose again"), reply(label, "insist", move=str(move))
    return reasoning_scene(f"Coach: before you play “{move}”", [page(verdict.why)], *replies)


def guidance(game: Game) -> Callout | None:
    if game.guided_part is None or game.position.turn == COMPUTER:
        return None
    title, text, card, if_another = guide.advice(game.view)
    if not game.position.outcome:
        advice = callout(title, text, cards=[card] if card else [])
        advice["ifAnother"] = if_another or text
        return advice
    following = game.guided_part + 1
    onward = (
        reply("Now defend", "guide", part=following)
        if following < guide.PARTS
        else reply("Play a match", "end practice")
    )
    onward["primary"] = True
    return callout(title, text, onward, reply("Once more", "guide", part=game.guided_part))


def hint_steps(view: View) -> ReasoningScene:
    _check_my_turn(view)
    analysis = analyse(view)
    return reasoning_scene(
        "Expert, in your seat", map(page, analysis.steps), reply("Close"), notes=analysis.notes
    )


def _check_my_turn(view: View) -> None:
    if view.turn != view.seat:
        raise GinError("There is a hint only when it is your turn.")


def steps_of(opponent: Opponent, view: View) -> list[Step]:
    if isinstance(opponent.bot, Expert):
        return analysis_of(view, opponent.bot.weights).steps
    reason = _reason(opponent, view)
    return [step("The choice", view, reason.opening, reason.facts, {}, moves=reason.moves)]


def _reason(opponent: Opponent, view: View) -> Reason:
    silence = Reason(view, "This bot is not one of the levels, so it gives no reasons.", [], ())
    return reason_of(opponent.bot, view) or silence


def reasons_for_event(
    opponent: Opponent, position: Position, number: int, in_steps: bool
) -> ReasoningScene:
    """Why the computer made the move behind an event of this round, counted from 0.

    It comes with the table as it then stood, since that is where its marks belong.
    """
    if position.outcome is None:
        raise GinError(
            "The reasons would give its cards away, so they wait until the hand is over."
        )
    history = position.view(COMPUTER).history
    if not 0 <= number < len(history) or history[number].seat != COMPUTER:
        raise GinError("That was not one of the computer's moves.")
    turns = {
        len(earlier.view(COMPUTER).history): earlier
        for earlier in replayed(position)
        if earlier.turn == COMPUTER
    }
    start = max(first for first in turns if first <= number)
    before = turns[start]
    view, move = before.view(COMPUTER), position.moves[len(before.moves)]
    if opponent.level and opponent.bot(view) != move:
        raise GinError(f"That move was made before {opponent.name} sat down.")
    replies = [
        *(reply("Earlier", "why", event=first) for first in [*filter(start.__gt__, turns)][-1:]),
        *(reply("Later", "why", event=first) for first in [*filter(start.__lt__, turns)][:1]),
        *[reply("Steps", "why", event=start, steps=True)] * isinstance(opponent.bot, Expert),
    ]
    scene = reasoning_scene(
        f"Why {opponent.name} played “{move}”",
        map(page, steps_of(opponent, view) if in_steps else [_reason(opponent, view)]),
        *([reply("The reason", "why", event=start)] if in_steps else replies),
        reply("Close"),
        seat=COMPUTER,
    )
    scene["round"] = round_scene(before.view(PERSON), view.hand)
    scene["score"] = view.score
    return scene
