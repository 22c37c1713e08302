"""What gin.join makes of a server that is not ours. The real one is made to alter its messages."""

import json
from contextlib import closing

import pytest

import gin_widget as gin
from gin_widget.live.protocol import as_plain
from gin_widget.server.sockets import SocketHandler
from tests.server.guests import until
from tests.widgets.wire import Wire


@pytest.fixture
def table():
    with closing(gin.invite(start=gin.deal(dealer=0, seed=7))) as table:
        yield table


@pytest.fixture
def alter(monkeypatch):
    """Takes a function that changes each message with a scene, or returns text to send instead."""

    def install(change):
        put = SocketHandler.put

        def altered(handler, message):
            message = json.loads(json.dumps(as_plain(message)))
            if "scene" in message and (text := change(message)):
                handler.write_message(text)
            else:
                put(handler, message)

        monkeypatch.setattr(SocketHandler, "put", altered)

    return install


@pytest.mark.parametrize(
    "change",
    [
        lambda message: "<h1>Welcome</h1>",
        lambda message: "[" * 100_000,
        lambda message: "[]",
        lambda message: message.update(view="gin1damaged"),
        lambda message: message.update(
            view=gin.situation("789h 2cds Kc Qd 4s 5c", upcard="3c").code
        ),
        lambda message: message["scene"].update(names=[{"a": 1}, "Ana"]),
        lambda message: message["scene"].update(linked=None),
        lambda message: message["scene"]["players"][1].update(face='"><script>'),
        lambda message: message["scene"]["round"].update(stock="url(x)"),
    ],
)
def test_nonsense_is_one_plain_error(table, alter, change):
    alter(change)
    with pytest.raises(gin.GinError, match="cannot read"):
        gin.join(table.link)


def test_only_plain_text_and_known_parts_reach_the_notebook(table, alter):
    def change(message):
        scene, name = message["scene"], "\x1b[2J<b>Ana</b>\u202e\ud83d"
        scene["names"][1] = scene["players"][1]["name"] = name
        scene.update(notice="x" * 9999, study={"picture": "SMUGGLED"}, extra="SMUGGLED")
        scene["round"]["extra"] = scene["linked"]["host"] = "SMUGGLED"
        message["delivery"] = {"kind": "file", "name": "run.exe", "text": "SMUGGLED"}

    alter(change)
    with closing(gin.join(table.link)) as seat:
        wire = Wire(seat)
        seat.play("pass")
        assert seat.names[1] == "[2J<b>Ana</b>"
        assert len(wire.scene["notice"]) <= 400
        assert wire.command("download")
        assert "SMUGGLED" not in json.dumps([wire.sent, wire.scene])
        assert "<b>Ana" not in seat._repr_mimebundle_()[0]["text/html"]


def test_a_goodbye_cannot_write_to_a_terminal_or_repeat_a_token(table, alter):
    text = f"\x1b]0;title\x07Go\naway {table.link}"
    alter(lambda _: json.dumps({"goodbye": {"reason": "new", "text": text, "retry": False}}))
    with pytest.raises(gin.GinError, match=r"^\]0;titleGo away http://127.0.0.1:\d+/#…$"):
        gin.join(table.link)


def test_a_claim_whose_answer_is_lost_is_not_a_second_claim(table, monkeypatch):
    put, lost = SocketHandler.put, []

    def lose_the_welcome(handler, message):
        if "seat" in message and not lost:
            lost.append(message)
            handler.ws_connection.stream.close()
        else:
            put(handler, message)

    monkeypatch.setattr(SocketHandler, "put", lose_the_welcome)
    with closing(gin.join(table.link, timeout=20)) as seat:
        assert lost
        assert until(lambda: seat.view.code == lost[0]["view"])
