"""gin.join with the links that seat many people: a classroom's, and that of `gin-widget serve`."""

from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

import gin_widget as gin
from gin_widget.widgets import join
from tests.server.guests import Guest, until
from tests.server.serving import Served
from tests.server.test_join import BOT, SHORT, turns_of


def test_namesakes_get_a_table_each_and_their_records_when_the_room_closes(opened):
    room = opened(gin.classroom(SHORT, opponent="easy", seed=7))
    first, second = (opened(gin.join(room.link, "Ana")) for _ in range(2))
    assert (first.names, second.names) == (("Ana", "Easy"), ("Ana (2)", "Easy"))
    assert first.view == second.view
    while not first.result:  # the computer has always answered by the time that a call returns
        first.next_round() if first.phase == "over" else first.play(BOT(first.view))
    with pytest.raises(gin.GinError, match="room"):
        first.record  # noqa: B018
    room.close()
    assert first.record.result == first.result == room.records[0].result
    with pytest.raises(gin.GinError, match="closed the room"):
        until(lambda: second.wait() is None)


def test_a_cell_that_is_run_again_has_the_same_pupils(opened, monkeypatch):
    room, shell = opened(gin.classroom(seed=7)), SimpleNamespace(execution_count=0)
    monkeypatch.setattr(join, "get_ipython", lambda: shell)
    for shell.execution_count in (1, 2):
        names = [opened(gin.join(room.link, "Ana")).names[0] for _ in range(2)]
        assert names == ["Ana", "Ana (2)"]
    assert len(room.rows()) == 2


def test_a_pupil_has_no_cards_until_a_partner_comes(opened):
    room = opened(gin.classroom(SHORT, opponent="person", seed=7))
    ana = opened(gin.join(room.link, "Ana"))
    assert (ana.score, ana.result, ana.your_turn) == ((0, 0), None, False)
    assert "waiting for an opponent" in repr(ana)
    assert "No cards are dealt" in ana._repr_mimebundle_()[0]["text/html"]
    with pytest.raises(gin.GinError, match="No cards are dealt"):
        ana.view  # noqa: B018
    ben = opened(gin.join(room.link, "Ben"))
    assert {ana.view.seat, ben.view.seat} == {0, 1}
    with ThreadPoolExecutor(2) as threads:
        hers, his = threads.map(turns_of, (ana, ben))
    assert hers == his
    assert ana.score == ben.score[::-1] != (0, 0)


@pytest.mark.slow
def test_serve_gives_a_table_against_standard_or_a_friends_seat(opened, home, monkeypatch):
    monkeypatch.setenv("GIN_WIDGET_NO_NUMBA", "1")
    with Served(home) as served:
        seat = opened(gin.join(served.link, "Ben"))
        assert seat.names == ("Ben", "Standard")
        seat.play(BOT(seat.view))
        seat.close()
        again = opened(gin.join(served.link, "Ben"))
        assert again.view == seat.view
        assert turns_of(again) == again.record.result
        again.close()
        assert opened(gin.join(served.link, "Ben")).score == (0, 0)

        host = Guest(served.link)
        host.ask("claim", name="Ana", opponent="person")
        friend = opened(gin.join(host.ask("show link")["card"]["link"], "Cy"))
        assert (friend.names, friend.view.seat) == (("Cy", "Ana"), 1)


def test_a_pupil_with_no_finished_hand_is_told_why_there_is_no_review(opened):
    room = opened(gin.classroom(host="127.0.0.1"))
    seat = opened(gin.join(room.link, name="Ana"))
    pupil = Guest(room.link).do("claim", name="Ben")
    room.close()
    assert pupil.goodbye()["text"].endswith("You did not finish a hand, so there is no review.")
    until(lambda: repr(seat) == "<JoinedTable of Ana, closed at 0 to 0>")
