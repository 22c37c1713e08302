"""A match by link as it is drawn: each viewer has a screen of their own, and is "you" on it."""

from functools import lru_cache

from gin_widget.engine.play.view import View
from gin_widget.engine.scoring.scoreboard import mine_first
from gin_widget.live.live_match import LiveMatch, Onlooker
from gin_widget.live.scenes.board import NO_REMARKS, Remarks, Scene
from gin_widget.live.scenes.round import RoundScene, round_scene
from gin_widget.live.scenes.sheet import sheet_scene

# A sheet changes once a hand, and is sent with every move. There is room for two at each table.
_sheet_scene = lru_cache(maxsize=1024)(sheet_scene)


class LinkedMatch(LiveMatch):
    def scene_for(self, viewer: int | Onlooker, remarks: Remarks = NO_REMARKS) -> Scene:
        scene = super().scene_for(viewer, remarks)
        near, start = scene["near"], self.position.brought_forward
        scene["you"], scene["headStart"] = 0, mine_first(self.head_start, near)
        scene["sheet"] = _sheet_scene(self.seats.names, near, start, self.match.sheet)
        if self.seats.kind == "people":
            scene["seating"] = "link"
        return scene

    def add_score_sheet(self, scene: Scene) -> None:
        """The sheet itself depends on the viewer, so `scene_for` adds that."""
        scene["level"], scene["untouched"] = self.seats.level, self.is_untouched

    def _round_scene(self, view: View) -> RoundScene:
        return round_scene(view, paced=True)
