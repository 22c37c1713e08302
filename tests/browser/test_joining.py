"""gin.join as a widget. The host is in the same kernel, and is played from Python."""

from playwright.sync_api import expect

from tests.browser.screen import ByMouse, Screen

HOST = """
from tests.server.relay import Relay
relay = Relay()
start = gin.deal(
    hands=("2468TQs 24h JQd", "A23c 456d 789h Kc"), upcard="Th", dealer=0,
    rules=gin.Rules(target=25), seed=1,
)
url = f"127.0.0.1:{relay.port}/club"
host = gin.invite(name="<i>Ana</i>", start=start, url=url, port=relay.target)
"""
JOIN = 'table = gin.join(host.link, name="Ben")\ntable._preferences |= {"pace": "instant"}\ntable'


def test_a_guest_plays_in_a_notebook_through_a_rerun_and_a_drop(notebook):
    notebook.python(HOST)
    screen = Screen.after_running(notebook, JOIN)
    expect(screen.root).to_contain_text("<i>Ana</i>")
    screen.wait_for("offer")
    ByMouse(screen).make("take")
    cards = sorted(screen.cards())

    notebook.python("first = table")
    screen = Screen.after_running(notebook, JOIN)
    screen.wait_for("discard")
    assert sorted(screen.cards()) == cards
    assert screen.python("first.comm, host.invitation.claims") in ("None []", "None ()")

    notebook.python("relay.is_down = True; relay.cut()")
    expect(screen.part("note")).to_contain_text("The connection to the table is lost.")
    screen.photograph("join-lost")
    notebook.python("relay.is_down = False")
    expect(screen.part("note")).not_to_contain_text("is lost")
    ByMouse(screen).make("knock Kc")
    screen.wait_for("over")
    assert screen.python("table.result == host.match.result, table.result.winner") == "True 1"
    screen.photograph("join-won")

    notebook.python("host.close()")
    expect(screen.root).to_contain_text("has closed the table")
    expect(screen.part("note")).not_to_contain_text("seat is kept")
    screen.photograph("join-closed")
    screen.changing(lambda: screen.press("Review"))
    expect(screen.button("Review")).to_have_attribute("aria-pressed", "true")
    screen.photograph("join-review")
    backwards = notebook.python(
        "from gin_widget.storage.joined_seats import JOINED_SEATS\n"
        "print(*(one.token[::-1] for one in JOINED_SEATS.all())); table.close(); relay.close()"
    )
    assert not any(backwards[::-1].encode() in frame for frame in notebook.frames)
