"""axe-core on every screen, play by ear, and play by thumb."""

import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.browser.screen import NEW_HOME, ByTouch, Screen
from tests.samples import EXERCISES, ROOT

AXE = ROOT / "js/node_modules/axe-core/axe.min.js"
SERIOUS = """async (root) => (await axe.run(root)).violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((one) => `${id}: ${one.html} ${one.failureSummary}`))"""
PHONE = {"width": 796, "height": 1100}  # leaves the widget 360 px, with Lab's sidebar open

PLAYED = "gin.Record(finished_round(gin.Match(seed=2), [gin.bot('easy'), gin.bot()]))"
# The widget, and the buttons that lead from each of its screens to the next.
TOURS = {
    "table": (
        "gin.play(start=drawn(KNOCKER, '4d'))",
        [
            "Hint",
            "Steps",
            "Next step",
            "Close",
            "Rules",
            "Close",
            "Options",
            "Close",
            "All keys",
            "Close",
            "Practice",
        ],
    ),
    "defence": (
        "gin.play(start=defending())",
        ["Best layoffs", "Done", r"Why\?", "Close", "Score", "Close", "High scores"],
    ),
    "study": (
        f"gin.Study({PLAYED})",
        ["To the end", "Review", "Worst mistake", "Expert", "Enter", "File"],
    ),
    "inspector": (
        "gin.Inspector('7hdc 89c A23s Kd Qh', '456h 456d 9TJs Ks')",
        ["Layouts", "Pick", "Group it"],
    ),
    "exercise": (EXERCISES["draw"][0], ["Hint", "Draw", "Show answer"]),
}


@pytest.mark.parametrize(("theme", "narrow"), [("Light", False), ("Dark", True)])
def test_no_screen_has_a_serious_fault_or_spills_out(own_notebook, theme, narrow):
    notebook = own_notebook(
        reduced_motion="reduce", viewport=PHONE if narrow else {"width": 1280, "height": 1100}
    )
    notebook.use_theme(theme)
    notebook.page.add_script_tag(path=AXE)
    faults = []
    for name, (code, buttons) in TOURS.items():
        screen = Screen.after_running(notebook, f"{NEW_HOME}\nwidget = {code}\nwidget")
        for number, button in enumerate([None, *buttons]):
            if button:
                dialog = screen.part("dialog")
                (Screen(notebook, dialog) if dialog.is_visible() else screen).press(button)
            notebook.page.wait_for_timeout(150)
            screen.in_step("widget")
            if button != "Close":
                faults += [
                    (name, button, fault)
                    for fault in (*screen.root.evaluate(SERIOUS), *screen.overflowing())
                ]
                screen.photograph(f"tour-{theme.lower()}-{name}-{number:02}")
    assert faults == []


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
