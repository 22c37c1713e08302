"""What each command from the browser does at a table."""

from contextlib import suppress

from gin_widget.engine.errors import GinError
from gin_widget.engine.rules import differences, with_changes
from gin_widget.engine.text.cards import as_written
from gin_widget.library import saved_matches
from gin_widget.live.commands import table as commands
from gin_widget.live.commands.board import (
    BestLayoffs,
    BoardCommand,
    Dismiss,
    MatchCommand,
    NextRound,
    Play,
    StudyCommand,
    StudySaved,
    TableCommand,
    WhyNot,
)
from gin_widget.live.practice import Guide
from gin_widget.live.protocol import unknown_command
from gin_widget.live.scenes.board import Remarks
from gin_widget.live.table import commentary
from gin_widget.live.table.controller import TableController
from gin_widget.live.table.high_scores import habits_tab, high_scores
from gin_widget.live.table.ratings import match_report, rating_history
from gin_widget.players.levels import offered_level
from gin_widget.storage.settings import store_options


def obey(table: TableController, command: BoardCommand) -> None:
    """Carries out a command at the table, or in the study that is open in its place."""
    table.has_browser = True
    study = table.study
    if study and isinstance(command, StudyCommand):
        before = study.advised_on(command)
        study.obey(command)
        if table.view in (before, study.advised_on(command)):
            table.note_hint()
    elif study and isinstance(command, commands.LeaveStudy):
        if study.may_close(command):
            table.publish()
    elif not study and isinstance(command, TableCommand):
        _obey_at_table(table, command)
    else:
        raise unknown_command(command.action)


def _obey_at_table(table: TableController, command: TableCommand) -> None:
    series, live = table.series, table.live
    facing = live.seats.facing(table.near)
    match command:
        case Play(move, then_done):
            if _play_if_coach_agrees(table, move) and then_done:
                _play_if_coach_agrees(table, "done")
        case commands.Insist(move):
            _send_to_match(table, Play(move))
        case NextRound() if live.seats.kind == "bots":
            with table.changing():
                live.next_round()
        case MatchCommand():
            _send_to_match(table, command)

        case commands.NewMatch():
            _new_match(table, command)
        case commands.Resume(name):
            with table.changing():
                table.autosave.resume(name)
        case commands.Rename(names):
            with table.changing():
                series.rename(names)
        case commands.StartPractice():
            with table.changing():
                series.start_practice()
        case commands.StartGuide(part):
            with table.changing():
                series.start_guide(part)
        case commands.EndPractice():
            with table.changing():
                series.end_practice()
        case commands.CoverCards():
            table.cover.lower()
            table.publish()
        case commands.UncoverCards():
            table.cover.lift(live)
            table.publish()

        case commands.Hint() | WhyNot():
            _check_uncovered(table)
            about = command.move if isinstance(command, WhyNot) else None
            table.publish(Remarks(reasoning=commentary.hint(table.view, facing, about)))
            table.note_hint()
        case commands.ExplainHint():
            _check_uncovered(table)
            table.publish(Remarks(reasoning=commentary.hint_steps(table.view)))
            table.note_hint()
        case commands.Why(event, in_steps):
            table.paused |= live.seats.kind == "bots"
            table.publish(Remarks(reasoning=commentary.reasons_for_event(live, event, in_steps)))
        case commands.NextStep():
            table.step()
        case commands.FinishTurn():
            table.finish_turn()

        case commands.WatchOn(at):
            _check_watched(table)
            # Two views of one table both ask, and the later one is too late.
            if at == (live.deal_number, len(table.view.history)) and not table.paused:
                table.watch_on()
        case commands.WatchStep():
            _check_watched(table)
            table.paused = True
            table.watch_on()
        case commands.WatchSteps():
            _check_watched(table)
            table.paused = True
            table.publish(Remarks(reasoning=table.on_watch(in_steps=True)))
        case commands.Pause(paused):
            _check_watched(table)
            table.paused = paused
            table.publish()

        case commands.ShowHighScores(page):
            table.publish(Remarks(high_scores=high_scores(page, table.autosave.can_resume)))
        case commands.ShowHabits():
            table.publish(Remarks(habits=habits_tab()))
        case commands.ShowRating("history"):
            table.add_rating(rating_history())
        case commands.ShowRating():
            scored = series.scored
            table.add_rating(match_report(scored, table.record_of(scored), table.autosave.saved_as))
        case commands.ShowExample(name, hand, number):
            table.open_study(saved_matches.named(name).record).open_decision(hand, number)
        case StudySaved(name):
            table.open_study(saved_matches.named(name).record).redraw()
        case commands.OpenReview():
            if not live.position.outcome:
                raise GinError("A hand is reviewed once it is over.")
            table.paused |= live.seats.kind == "bots"
            table.open_study(table.record_of(live)).open_review(whole=bool(live.match.result))
        case Dismiss() | commands.LeaveStudy():
            table.publish()
        case _:
            raise NotImplementedError(command.action)


def _check_uncovered(table: TableController) -> None:
    if table.cover.is_down(table.live):
        name = as_written(table.live.seats[table.near].name)
        raise GinError(f"The cards are covered until {name} asks to see them.")


def _check_watched(table: TableController) -> None:
    if table.live.seats.kind != "bots":
        raise GinError("That is for watching two bots, as with gin.watch().")


def _send_to_match(table: TableController, command: MatchCommand) -> None:
    if isinstance(command, Play | BestLayoffs):
        _check_uncovered(table)
    with table.changing():
        table.live.obey(table.near, command)


def _play_if_coach_agrees(table: TableController, move: str) -> bool:
    """Returns whether the move was made."""
    live = table.live
    _check_uncovered(table)
    is_coached = table.link.prefers("coach") and not isinstance(live, Guide)
    if is_coached:
        live.note_help("coach")  # its silence is advice too
    if is_coached and (
        warning := commentary.warning(table.view, live.seats.facing(table.near), move)
    ):
        table.publish(Remarks(reasoning=warning))
        return False
    _send_to_match(table, Play(move))
    return True


def _new_match(table: TableController, command: commands.NewMatch) -> None:
    """Only what the person changed is stored. The rest may be from Python, or another table's."""
    last = table.series.scored
    rules = with_changes(last.match.rules, command.rules)
    table.new_match(command.level, rules, command.score, command.names)
    seats = table.series.scored.seats
    if seats.kind != "bots":
        is_changed = offered_level(seats.level) and seats.level != last.seats.level
        with suppress(OSError):  # the first move will give a notice
            store_options(seats.level if is_changed else None, differences(rules, last.match.rules))
