"""Play by ear, and play by thumb."""

import re
from itertools import pairwise

from playwright.sync_api import expect

from tests.browser.screen import PHONE, ByTouch, Screen


def test_a_hand_is_played_from_the_announcements_alone(show):
    screen = show("gin.play('easy', seed=8)")
    screen.root.focus()

    def heard(pattern):
        last = screen.root.get_by_role("log").locator("p").last
        expect(last).to_have_text(re.compile(pattern))
        return last.text_content()

    while "Hand complete" not in (
        prompt := heard("pass|draw|iscard|throw|Done|Lay off|Hand complete")
    ):
        key = "p" if "on offer" in prompt else "f" if "knocked" in prompt else "d"
        if re.search("iscard|throw", prompt):
            leaves = []
            for _ in range(11):
                screen.keys("ArrowRight")
                leaves.append(int(re.search(r"\d+", heard("That leaves"))[0]))
            screen.keys(*["ArrowRight"] * (leaves.index(min(leaves)) + 1))
            key = "k" if min(leaves) <= 10 else "d"
        screen.changing(lambda key=key: screen.keys(key))
    assert screen.python("table.phase") == "over"


def test_a_hand_is_played_by_thumb_at_360_px(own_notebook):
    notebook = own_notebook(reduced_motion="reduce", has_touch=True, viewport=PHONE)
    screen = Screen.of(notebook, "gin.play(start=drawn('789h 2cds 345c Kd', 'Qs'))")
    assert screen.root.bounding_box()["width"] <= 360
    lefts = sorted(screen.card(card).bounding_box()["x"] for card in screen.cards())
    assert min(right - left for left, right in pairwise(lefts)) >= 24
    ByTouch(screen).finish_hand()
    expect(screen.part("result")).to_be_visible()
