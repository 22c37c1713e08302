"""What the computer says at the table: hints, coaching, and the reasons for its own moves."""

from gin_widget.coaching.exercises.scoring import outcome_in_words
from gin_widget.coaching.tips import tip
from gin_widget.coaching.verdict import judge_move
from gin_widget.engine.cards.card import spell
from gin_widget.engine.errors import GinError
from gin_widget.engine.play.moves import Move
from gin_widget.engine.play.position import replayed
from gin_widget.engine.play.view import View
from gin_widget.engine.scoring.scoreboard import mine_first
from gin_widget.engine.text.cards import as_written
from gin_widget.engine.text.moves import read_move
from gin_widget.explain.analysis import analyse, analysis_of, reason_of
from gin_widget.explain.steps.step import Step, step
from gin_widget.explain.wording.reasons import Reason
from gin_widget.live.commands.board import Dismiss
from gin_widget.live.commands.table import ExplainHint, Hint, Insist, WatchSteps, Why
from gin_widget.live.live_match import BotFailure, LiveMatch
from gin_widget.live.scenes.callouts import reply
from gin_widget.live.scenes.reasoning import (
    ReasoningScene,
    advice_of,
    as_a_verb,
    asked_about,
    page,
    page_of,
    ranked_moves,
    reasoning_scene,
    switch,
)
from gin_widget.live.scenes.round import round_scene
from gin_widget.live.table.cover import near_seat
from gin_widget.players.expert.candidates import Plan
from gin_widget.players.expert.player import Expert
from gin_widget.players.opponent import Opponent

_LONGEST_ERROR = 300


def hint(view: View, opponent: str, about: str | None = None) -> ReasoningScene:
    """Returns the reason for the best move, or how another move compares with it."""
    _check_my_turn(view)
    analysis = analyse(view)
    asked = asked_about(analysis, about)
    verdict = judge_move(view, asked, opponent) if asked else None
    is_gin = analysis.best.kind == "knock" and analysis.candidates[0].plan is Plan.GIN
    best = f"gin, throwing {analysis.best.card}" if is_gin else str(analysis.best)
    if later := analysis.candidates[0].later_layoffs:
        best += f", then {spell(later)}"
    scene = reasoning_scene(
        f"Why not {asked}?" if asked else f"Hint: {best}",
        [page(verdict.why if verdict else analysis.why)],
        advice=advice_of(view, analysis.best),
        switch=switch(False, ExplainHint()),
        closable=True,
        notes=analysis.notes,
        tip=tip(view, opponent, asked),
        cards=() if about else analysis.best.cards,
    )
    scene["moves"] = ranked_moves(analysis, asked)
    return scene


def warning(view: View, opponent: str, text: str) -> ReasoningScene | None:
    """Returns the coach's warning about a move that is about to be made, if it is costly."""
    if text not in view.legal_moves:
        return None
    move = read_move(text)
    verdict = judge_move(view, move, opponent)
    if verdict is None or not verdict.is_mistake:
        return None
    deed = {"layoff": "Lay off", "done": "Finish"}.get(move.kind, move.kind.title())
    cards = "" if move.kind == "knock" else spell(move.cards)
    label = " ".join(filter(None, (deed, cards, "anyway")))
    replies = reply("Choose again"), reply(label, Insist(str(move)))
    heading, notes = f"Coach: before you play “{move}”", verdict.analysis.notes
    advice = advice_of(view, verdict.best.move)
    return reasoning_scene(
        heading, [page(verdict.why)], *replies, notes=notes, advice=advice, closable=True
    )


def hint_steps(view: View) -> ReasoningScene:
    _check_my_turn(view)
    analysis = analyse(view)
    return reasoning_scene(
        "Expert, in your seat",
        map(page, analysis.steps),
        notes=analysis.notes,
        advice=advice_of(view, analysis.best),
        switch=switch(True, Hint()),
        closable=True,
    )


def _check_my_turn(view: View) -> None:
    if view.turn != view.seat:
        raise GinError("There is a hint only when it is your turn.")


def steps_of(opponent: Opponent, view: View) -> list[Step]:
    if isinstance(opponent.bot, Expert):
        return analysis_of(view, opponent.bot).steps
    reason = _reason(opponent, view)
    return [step("The choice", view, reason.opening, reason.facts, {}, moves=reason.moves)]


def _reason(opponent: Opponent, view: View) -> Reason:
    silence = Reason(view, "This bot is not one of the levels, so it gives no reasons.", [], ())
    return reason_of(opponent.bot, view) or silence


def on_watch(live: LiveMatch, move: Move | None, in_steps: bool = False) -> ReasoningScene:
    """Returns the reason for a bot's next move. After the move its marks would not fit."""
    position, mover = live.position, live.bot_to_move
    if position.outcome or not mover:
        text = outcome_in_words(position.outcome) if position.outcome else ""
        return reasoning_scene("The hand is over", [page_of(text, (), ())])
    view = position.view(position.turn or 0)
    other_way = switch(in_steps, Dismiss() if in_steps else WatchSteps())
    return reasoning_scene(
        f"{as_written(mover.name)} will {as_a_verb(view, move) if move else 'move'}",
        map(page, steps_of(mover, view) if in_steps else [_reason(mover, view)]),
        switch=other_way if isinstance(mover.bot, Expert) else None,
        seat=view.seat ^ near_seat(live),
    )


def on_failure(failure: BotFailure, move: Move | None) -> ReasoningScene:
    """Returns a watched bot's error in full. Both hands are open, so it gives nothing away."""
    name, error = failure
    told = as_written(f"{type(error).__name__}: {error}"[:_LONGEST_ERROR])
    text = f"{told}. It is in table.error. Standard will play “{move}” for it."
    return reasoning_scene(f"{as_written(name)} failed", [page_of(text, (), ())])


def reasons_for_event(live: LiveMatch, number: int, in_steps: bool) -> ReasoningScene:
    """Returns why a bot made the move behind an event of this round, counted from 0.

    It comes with the table as it then stood, since that is where its marks belong.
    """
    position, near = live.position, near_seat(live)
    if position.outcome is None:
        raise GinError(
            "The reasons would give its cards away, so they wait until the hand is over."
        )
    history = position.view(near).history
    seat = history[number].seat if 0 <= number < len(history) else None
    if seat is None or (opponent := live.seats.bot_at(seat)) is None:
        raise GinError("That was not one of the computer's moves.")
    if number < position.invented.moves:
        raise GinError("That move was invented to fit the position, so it had no reason.")
    turns = {
        len(earlier.view(seat).history): earlier
        for earlier in replayed(position)
        if earlier.turn == seat and len(earlier.moves) >= position.invented.moves
    }
    start = max(first for first in turns if first <= number)
    before = turns[start]
    view, move = before.view(seat), position.moves[len(before.moves)]
    is_its_own = not opponent.level or opponent.bot(view) == move
    has_steps = is_its_own and isinstance(opponent.bot, Expert)
    if not is_its_own:  # it still has a page, so that Earlier and Later can pass it
        pages = [page_of(f"That move was made before {opponent.name} sat down.", (), ())]
    elif in_steps and has_steps:
        pages = [*map(page, steps_of(opponent, view))]
    else:
        pages = [page(_reason(opponent, view))]
    scene = reasoning_scene(
        f"Why {opponent.name} played “{move}”" if is_its_own else f"The move was “{move}”",
        pages,
        switch=switch(in_steps, Why(start, steps=not in_steps)) if has_steps else None,
        closable=True,
        seat=seat ^ near,
    )
    starts = [*turns]
    at = starts.index(start)
    scene["walk"] = {
        "event": start,
        "place": f"{at + 1} of {len(starts)}",
        "earlier": Why(starts[at - 1], in_steps) if at else None,
        "later": Why(starts[at + 1], in_steps) if start != starts[-1] else None,
    }
    scene["round"] = round_scene(before.view(near), before.hands[1 - near], can_move=False)
    scene["score"] = mine_first(view.score, near)
    return scene
