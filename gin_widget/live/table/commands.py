"""What each command from the browser means at a table."""

from contextlib import suppress
from typing import Any

from gin_widget.coaching import guide
from gin_widget.engine.errors import GinError
from gin_widget.engine.rules import differences, with_changes
from gin_widget.engine.text.cards import as_written
from gin_widget.library import saved_matches
from gin_widget.live.link import UNKNOWN_COMMAND
from gin_widget.live.study import controller
from gin_widget.live.table import commentary
from gin_widget.live.table.controller import TableController
from gin_widget.live.table.high_scores import habits_tab, high_scores
from gin_widget.players.levels import LEVELS
from gin_widget.players.protocol import best_layoffs
from gin_widget.storage.settings import store_options

TIMELESS = controller.TIMELESS | {
    "dismiss",
    "high scores",
    "habits",
    "new match",
    "cover",
    "rename",
}
TIMELESS |= {"watch on", "watch step", "watch steps", "pause"}
_NEED_THE_CARDS = ("play", "insist", "best layoffs", "hint", "why not", "explain hint")


def obey(table: TableController, command: dict[str, Any]) -> None:
    table.has_browser = True
    if table.study and command.get("action") != "leave study":
        asked = [table.study.advised_on(command)]
        table.study.obey(command)
        if table.game.view in (*asked, table.study.advised_on(command)):
            table.note_hint()
    elif table.study and not table.study.may_close(command):
        return
    elif table.game.is_covered and command.get("action") in _NEED_THE_CARDS:
        name = as_written(table.game.sitting[table.game.near].name)
        raise GinError(f"The cards are covered until {name} asks to see them.")
    elif table.game.sitting.kind == "bots" and _watch(table, command):
        return
    elif not _move_cards(table, command):
        _talk(table, command)


def _watch(table: TableController, command: dict[str, Any]) -> bool:
    """Returns whether it was such a command."""
    game = table.game
    match command:
        case {"action": "watch on", "at": at}:
            # Two views of one table both ask, and the later one is too late.
            if at == [game.deal_number, len(game.view.history)] and not table.paused:
                table.watch_on()
        case {"action": "watch step"}:
            table.paused = True
            table.watch_on()
        case {"action": "watch steps"}:
            table.pause(True, reasoning=table.on_watch(in_steps=True))
        case {"action": "pause", "paused": bool(paused)}:
            table.pause(paused)
        case {"action": "why" | "review"}:
            table.paused = True
            return False
        case _:
            return False
    return True


def _play(table: TableController, move: str) -> bool:
    """Returns whether the coach let it be made."""
    game = table.game
    coached = table.prefers("coach") and game.guided_part is None
    if warning := coached and commentary.warning(game.view, game.facing, move):
        game.note_aid("coach")
        table.publish(reasoning=warning)
    else:
        table.do(lambda: game.play(move))
    return not warning


def _move_cards(table: TableController, command: dict[str, Any]) -> bool:
    """Returns whether it was such a command."""
    game = table.game
    match command:
        case {"action": "play", "move": str(move)}:
            if _play(table, move) and command.get("thenDone"):
                _play(table, "done")
        case {"action": "cover" | "uncover" as action}:
            table.do(lambda: game.look(uncovered=action == "uncover"))
        case {"action": "insist", "move": str(move)}:
            table.do(lambda: game.play(move))
        case {"action": "best layoffs"}:
            table.do(lambda: game.play(*best_layoffs(game.view)))
        case {"action": "next round"}:
            table.do(game.next_round)
        case {"action": "new match", "level": str() | None as level, "rules": dict(changes)}:
            _new_match(table, level, changes, command.get("score"), command.get("names"))
        case {"action": "rename", "names": names}:
            table.do(lambda: game.rename(names))
        case {"action": "resume", "name": str(name)}:
            table.do(lambda: table.autosave.resume(name))
        case {"action": "start practice"}:
            table.do(game.start_practice)
        case {"action": "guide", "part": int(part)} if 0 <= part < guide.PARTS:
            table.do(lambda: game.start_practice(part))
        case {"action": "end practice"}:
            table.do(game.end_practice)
        case {"action": "undo"}:
            table.do(game.undo)
        case {"action": "step"}:
            table.step()
        case {"action": "finish turn"}:
            table.finish_turn()
        case _:
            return False
    return True


def _new_match(
    table: TableController, level: str | None, changes: dict[str, Any], score: object, names: object
) -> None:
    """Only what the person changed is stored. The rest may be from Python, or another table's."""
    game = table.game
    rules_before, level_before = game.match.rules, game.seating.level
    table.new_match(level, with_changes(rules_before, changes), score, names)
    if game.seating.kind == "bots":
        return
    level = game.seating.level
    changed_level = level if level in LEVELS and level != level_before else None
    with suppress(OSError):  # the first move will give a notice
        store_options(changed_level, differences(game.match.rules, rules_before))


def _talk(table: TableController, command: dict[str, Any]) -> None:
    game = table.game
    match command:
        case {"action": "hint"} | {"action": "why not", "move": str()}:
            table.publish(reasoning=commentary.hint(game.view, game.facing, command.get("move")))
            table.note_hint()
        case {"action": "explain hint"}:
            table.publish(reasoning=commentary.hint_steps(game.view, game.facing))
            table.note_hint()
        case {"action": "why", "event": int(event)}:
            in_steps = command.get("steps") is True
            table.publish(reasoning=commentary.reasons_for_event(game, event, in_steps))
        case {"action": "high scores", "page": int(page)}:
            table.publish(highScores=high_scores(page, table.autosave.can_resume))
        case {"action": "habits"}:
            table.publish(habits=habits_tab())
        case {"action": "example", "name": str(name), "round": int(hand), "number": int(number)}:
            record = saved_matches.named(name).record
            table.open_study(record).open_decision(hand, number)
        case {"action": "review"}:
            table.open_review()
        case {"action": "study saved", "name": str(name)}:
            table.open_study(saved_matches.named(name).record).redraw()
        case {"action": "dismiss" | "leave study"}:
            table.publish()
        case _:
            raise GinError(UNKNOWN_COMMAND)
