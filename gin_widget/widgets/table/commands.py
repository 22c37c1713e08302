"""What each command from the browser means at a table."""

from contextlib import suppress
from typing import Any

from gin_widget.coaching import guide
from gin_widget.engine.errors import GinError
from gin_widget.players.player import best_layoffs
from gin_widget.records import saved
from gin_widget.widgets.base import UNKNOWN_COMMAND, with_changes
from gin_widget.widgets.settings import store_options
from gin_widget.widgets.study import desk
from gin_widget.widgets.table import commentary
from gin_widget.widgets.table.high_scores import high_scores
from gin_widget.widgets.table.host import Host

TIMELESS = desk.TIMELESS | {"dismiss", "high scores"}


def obey(host: Host, command: dict[str, Any]) -> None:
    host.is_watched = True
    if host.desk and command.get("action") != "leave study":
        host.desk.obey(command)
    elif not _move_cards(host, command):
        _talk(host, command)


def _move_cards(host: Host, command: dict[str, Any]) -> bool:
    """Returns whether it was such a command."""
    game = host.game
    match command:
        case {"action": "play", "move": str(move)}:
            coached = host.prefers("coach") and game.guided_part is None
            if warning := coached and commentary.warning(game.view, move):
                game.note_aid("coach")
                host.publish(callout=warning)
            else:
                host.do(lambda: game.play(move))
        case {"action": "insist", "move": str(move)}:
            host.do(lambda: game.play(move))
        case {"action": "best layoffs"}:
            host.do(lambda: game.play(*best_layoffs(game.view)))
        case {"action": "next round"}:
            host.do(game.next_round)
        case {"action": "new match", "level": str() | None as level, "rules": dict(changes)}:
            host.new_match(level, with_changes(game.match.rules, changes))
            with suppress(OSError):  # the first move will give a notice
                store_options(level, game.match.rules)
        case {"action": "resume", "name": str(name)}:
            host.do(lambda: host.keeper.resume(name))
        case {"action": "start practice"}:
            host.do(game.start_practice)
        case {"action": "guide", "part": int(part)} if 0 <= part < guide.PARTS:
            host.do(lambda: game.start_practice(part))
        case {"action": "end practice"}:
            host.do(game.end_practice)
        case {"action": "undo"}:
            host.do(game.undo)
        case {"action": "step"}:
            host.step()
        case {"action": "finish turn"}:
            host.finish_turn()
        case _:
            return False
    return True


def _talk(host: Host, command: dict[str, Any]) -> None:
    game = host.game
    match command:
        case {"action": "hint"}:
            host.publish(callout=commentary.hint(game.view))
            host.note_hint()
        case {"action": "explain hint"}:
            host.publish(reasoning=commentary.hint_steps(game.view))
            host.note_hint()
        case {"action": "why", "event": int(event)}:
            host.publish(reasoning=commentary.reasons_for_event(game.mover, game.position, event))
        case {"action": "high scores", "page": int(page)}:
            host.publish(highScores=high_scores(page, host.keeper.can_resume))
        case {"action": "review"}:
            host.open_review()
        case {"action": "study saved", "name": str(name)}:
            match = saved.named(name)
            if host.keeper.is_playing(match) and not game.match.position.outcome:
                host.note_hint()  # the study can ask Expert about the move that is due
            host.open_study(match.record).redraw()
        case {"action": "dismiss" | "leave study"}:
            host.publish()
        case _:
            raise GinError(UNKNOWN_COMMAND)
