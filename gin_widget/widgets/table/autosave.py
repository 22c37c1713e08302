"""Saves the match at a table as it goes."""

from dataclasses import replace

from gin_widget.coaching.grading import judge_move
from gin_widget.engine.errors import GinError
from gin_widget.players.levels import LEVELS
from gin_widget.storage import saved_matches
from gin_widget.storage.saved_matches import SavedMatch
from gin_widget.widgets.scenes.callouts import Callout, as_written, callout, not_saved, reply
from gin_widget.widgets.table.game import Game


class Autosave:
    def __init__(self, game: Game, enabled: bool) -> None:
        self._game, self._enabled = game, enabled
        self._saved: SavedMatch | None = None
        self._on_disk: SavedMatch | None = None
        self._failing = False

    def save(self, wanted: bool) -> str | None:
        """Returns a notice when saving starts to fail."""
        game = self._game
        decisions = self._game.take_decisions()
        if not (self._enabled and game.is_dealt_by_seed) or game.untouched:
            return None
        if self._saved is None:
            self._saved = SavedMatch(
                game.opponent.name, game.opponent.level, game.match.rules, game.match.seed
            )
        losses = [
            verdict.loss for decision in decisions if wanted and (verdict := judge_move(*decision))
        ]
        self._saved = replace(
            self._saved.at(game.match),
            aids=tuple(sorted({*self._saved.aids, *game.aids})),
            decisions=self._saved.decisions + len(losses),
            loss=self._saved.loss + sum(losses),
        )
        return self._write(self._saved) if wanted else None

    def _write(self, match: SavedMatch) -> str | None:
        was_failing, self._failing = self._failing, False
        try:
            if match != self._on_disk:
                saved_matches.write(match)
        except OSError as error:
            self._failing = True
            return None if was_failing else f"{not_saved('The match', error)} Play goes on."
        self._on_disk = match
        return None

    def abandon(self) -> None:
        """The person has chosen another match, so this one is not offered again."""
        if self._on_disk and self._on_disk.status == "unfinished":
            self._write(replace(self._on_disk, abandoned=True))
        self._saved = self._on_disk = None

    def can_resume(self, match: SavedMatch) -> bool:
        """Somebody's own bot cannot be saved, so it has to be at this table already."""
        is_here = match.level in LEVELS or match.opponent == self._game.opponent.name
        return self._enabled and is_here and match.totals is None and not self.is_playing(match)

    def is_playing(self, match: SavedMatch) -> bool:
        return self._saved is not None and match.name == self._saved.name

    def resume(self, name: str) -> None:
        match = saved_matches.named(name)
        if not self.can_resume(match):
            raise GinError("That match cannot be resumed at this table.")
        self._game.resume(saved_matches.replayed_match(match), match.level)
        self._saved, self._on_disk = saved_matches.claimed(match), None

    def greeting(self) -> tuple[Callout | None, str | None]:
        """An offer to resume the last match, and a notice if its file is damaged."""
        if not (self._enabled and self._game.is_dealt_by_seed):
            return None, None
        last, unreadable = saved_matches.last_played()
        notice = f"The saved match {unreadable.name} cannot be read." if unreadable else None
        if last is None or last.abandoned or not self.can_resume(last):
            return None, notice
        text = "It stands at {} to {} against {}. You can also just play this new one.".format(
            *last.score, as_written(last.opponent)
        )
        replies = reply("Resume", "resume", name=last.name), reply("Not now")
        return callout("Your last match is unfinished", text, *replies), notice
