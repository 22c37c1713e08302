"""Plays through `LiveMatch` as two browsers would. It is run in a process that has no widgets."""

import json
import re
import sys

from gin_widget.engine.play.match import Match
from gin_widget.engine.rules import Rules
from gin_widget.library import saved_matches
from gin_widget.live.autosave import Autosave
from gin_widget.live.commands.board import MatchCommand
from gin_widget.live.live_match import LiveMatch
from gin_widget.live.match_series import MatchSeries
from gin_widget.live.protocol import Revisions
from gin_widget.live.seats import against
from gin_widget.players.levels import bot


class Viewer:
    """One seat's end of the wire. Only JSON text passes along it."""

    def __init__(self, series, seat):
        self.series, self.seat, self.revisions = series, seat, Revisions()

    def look(self):
        live = self.series.on_table
        text = json.dumps(self.revisions.numbered(live.scene_for(self.seat)))
        view = live.position.view(self.seat)
        assert set(re.findall(r"\b[2-9TJQKA][cdhs]\b", text)).isdisjoint(view.unseen)
        return json.loads(text)

    def send(self, action, **details):
        message = {"action": action, "revision": self.look()["revision"], **details}
        live = self.series.on_table
        self.revisions.carry_out(message, MatchCommand, lambda one: live.obey(self.seat, one))

    def take_turn(self):
        shown = self.look()["round"]
        if shown["ending"]:
            self.send("next round")
        elif shown["turn"] == 0:
            self.send("play", move=str(bot()(self.series.on_table.position.view(self.seat))))


def series_of(opponent, seed, **details):
    match = Match(Rules(target=60), seed)
    return MatchSeries(LiveMatch(match, against(opponent, seed, **details)))


def practise_and_undo(series):
    me, waiting = Viewer(series, 0), series.scored.match
    series.start_practice()
    series.on_table.move_bot()
    before = me.look()
    me.take_turn()
    series.on_table.move_bot()
    assert me.look()["canUndo"]
    assert me.look()["round"] != before["round"]
    me.send("undo")
    assert me.look() | {"revision": 0} == before | {"revision": 0}
    series.end_practice()
    assert series.on_table.match is waiting


def main():
    first = series_of("person", 3, names=("Ana", "Ben"))
    viewers = [Viewer(first, seat) for seat in (0, 1)]
    while first.scored.match.round_number < 2 or not first.scored.position.moves:
        viewers[first.scored.position.turn or 0].take_turn()
    assert Autosave(first, enabled=True).save(wanted=True) is None

    second = series_of("easy", 4)
    practise_and_undo(second)
    autosave = Autosave(second, enabled=True)
    autosave.resume(saved_matches.saved_matches()[0].name)
    assert second.scored.match == first.scored.match

    viewers = [Viewer(second, seat) for seat in (0, 1)]
    while not second.scored.match.result:
        for viewer in viewers:
            if not second.scored.match.result:
                viewer.take_turn()
    autosave.save(wanted=True)
    report = {
        "names": [viewer.look()["names"] for viewer in viewers],
        "totals": [viewer.look()["sheet"]["result"]["totals"] for viewer in viewers],
        "saved": [saved.totals for saved in saved_matches.saved_matches()],
        "loaded": list(sys.modules),
    }
    print(json.dumps(report))


if __name__ == "__main__":
    main()
