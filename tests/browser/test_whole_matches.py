"""The main job: sit down at a table, and play to the final score."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.screen import (
    ByKeyboard,
    ByMouse,
    ByTouch,
)


# Each seed gives a short match of several hands, with most kinds of move in it.
@pytest.mark.parametrize(
    ("player", "code"),
    [
        (ByMouse, "gin.play('easy', rules=gin.Rules(target=25), seed=16)"),
        (ByKeyboard, "gin.play(rules=gin.Rules(target=25), seed=162)"),
        (ByTouch, "gin.play(rules=gin.Rules(target=25, oklahoma=True), seed=319)"),
    ],
)
def test_a_match_is_played_to_its_final_score_and_another_begins(show, player, code):
    screen = show(code)
    screen.root.focus()
    player(screen).finish_match()

    totals = json.loads(screen.python("list(table.match.result.totals)"))
    expect(screen.part("total").locator("td")).to_have_text(list(map(str, totals)))
    expect(screen.part("verdict")).to_contain_text(f"the match, {max(totals)} to {min(totals)}.")
    lines = screen.part("sheet").locator("tbody th").all_inner_texts()
    assert lines[-5:] == ["Hand points", "Shutout", "Line bonuses", "Game bonus", "Total"]
    assert len(lines) - 5 == int(screen.python("len(table.match.sheet)")) > 1
    screen.photograph(f"final-score-{player.__name__}")

    screen.changing(lambda: player(screen).command("New match"))
    assert screen.python("table.score, table.match.round_number") == "(0, 0) 1"
    assert screen.notebook.panel("content.widgets.length") == 3


def test_the_kernel_sends_no_hidden_card_and_no_seed(show, notebook):
    notebook.frames.clear()
    seed = 918273645546
    screen = show(f"gin.play('easy', seed={seed})")
    hidden = "*table.position.stock, *(table.position.hands[1] - table.view.opponent_known)"
    for _ in range(8):
        sent = b"".join(frame for frame in notebook.frames if b"execute_input" not in frame)
        assert b'"_scene"' in sent
        assert str(seed).encode() not in sent
        # The bundle draws all 52 faces, and is the same for every deal.
        sent = re.sub(rb'"_(esm|css)": ?"(\\.|[^"\\])*+"|base64,[\w+/=]+', b"", sent)
        named = set(re.findall(r"(?<![\w-])[2-9TJQKA][cdhs](?![\w-])", sent.decode("latin-1")))
        secrets, move = screen.python(hidden).split(), screen.python("gin.bot()(table.view)")
        assert set(screen.cards()) <= named
        assert named.isdisjoint(secrets)
        assert set(screen.cards("opponent")) == {None}
        notebook.frames.clear()
        ByMouse(screen).make(move)
