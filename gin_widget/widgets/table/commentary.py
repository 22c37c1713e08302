"""What the computer says at the table: hints, coaching, and the reasons for its own moves."""

from gin_widget.coaching import guide
from gin_widget.coaching.grading import judge_move
from gin_widget.engine.errors import GinError
from gin_widget.engine.position import Position, replayed
from gin_widget.engine.text.moves import read_move
from gin_widget.engine.view import View
from gin_widget.explain.analysis import analyse, analysis_of
from gin_widget.explain.steps import Layouts, Step
from gin_widget.players.expert.candidates import Plan
from gin_widget.players.expert.player import Expert
from gin_widget.players.opponent import Opponent
from gin_widget.players.protocol import RuleOfThumbPlayer
from gin_widget.widgets.scenes.callouts import Callout, callout, reply
from gin_widget.widgets.scenes.reasoning import ReasoningScene, reasoning_scene
from gin_widget.widgets.table.game import COMPUTER, Game


def hint(view: View) -> Callout:
    _check_my_turn(view)
    analysis = analyse(view)
    text = " ".join([analysis.reason, *analysis.notes])
    replies = reply("Steps", "explain hint"), reply("Close")
    is_gin = analysis.best.kind == "knock" and analysis.candidates[0].plan is Plan.GIN
    move = f"gin, throwing {analysis.best.card}" if is_gin else analysis.best
    return callout(f"Hint: {move}", text, *replies, cards=analysis.best.cards)


def warning(view: View, text: str) -> Callout | None:
    """The coach's word on a move that is about to be made, if it is costly."""
    if text not in view.legal_moves:
        return None
    move = read_move(text)
    verdict = judge_move(view, move)
    if verdict is None or not verdict.is_mistake:
        return None
    replies = reply("Take it back"), reply("Keep it", "insist", move=str(move))
    return callout(f"Coach: before you play “{move}”", verdict.reason, *replies)


def guidance(game: Game) -> Callout | None:
    if game.guided_part is None or game.position.turn == COMPUTER:
        return None
    title, text, card = guide.advice(game.view)
    if not game.position.outcome:
        return callout(title, text, cards=[card] if card else [])
    following = game.guided_part + 1
    onward = (
        reply("Now defend", "guide", part=following)
        if following < guide.PARTS
        else reply("Play a match", "end practice")
    )
    return callout(title, text, onward, reply("Once more", "guide", part=game.guided_part))


def hint_steps(view: View) -> ReasoningScene:
    _check_my_turn(view)
    analysis = analyse(view)
    return reasoning_scene("Expert, in your seat", analysis.steps, analysis.notes)


def _check_my_turn(view: View) -> None:
    if view.turn != view.seat:
        raise GinError("There is a hint only when it is your turn.")


def steps_of(opponent: Opponent, view: View) -> list[Step]:
    if isinstance(opponent.bot, Expert):
        return analysis_of(view, opponent.bot.weights).steps
    text = "This bot is not one of the levels, so it gives no reasons."
    if isinstance(opponent.bot, RuleOfThumbPlayer):
        text = opponent.bot.choose(view).reason
    return [Step("The choice", text, {}, Layouts(view.hand.layouts()[:1]))]


def reasons_for_event(opponent: Opponent, position: Position, number: int) -> ReasoningScene:
    """Why the computer made the move behind an event of this round, counted from 0."""
    if position.outcome is None:
        raise GinError(
            "The reasons would give its cards away, so they wait until the hand is over."
        )
    history = position.view(COMPUTER).history
    if not 0 <= number < len(history) or history[number].seat != COMPUTER:
        raise GinError("That was not one of the computer's moves.")
    before = [
        earlier for earlier in replayed(position) if len(earlier.view(COMPUTER).history) <= number
    ][-1]
    view = before.view(COMPUTER)
    move = position.moves[len(before.moves)]
    if opponent.level and opponent.bot(view) != move:
        raise GinError(f"That move was made before {opponent.name} sat down.")
    return reasoning_scene(f"Why {opponent.name} played “{move}”", steps_of(opponent, view))
