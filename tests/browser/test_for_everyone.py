"""Play by ear, and play by thumb."""

import re
from itertools import combinations

from playwright.sync_api import expect

from tests.browser.screen import ByMouse, ByTouch, Screen


def test_a_hand_is_played_from_the_announcements_alone(show):
    screen = show("gin.play('easy', seed=15)")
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


def test_a_screen_reader_is_told_each_move_and_each_control_has_a_name(show):
    screen = show("gin.play(knocking_at_once, start=on_offer())")
    log = screen.root.get_by_role("log")
    expect(log).to_have_attribute("aria-live", "polite")
    screen.changing(lambda: screen.press("Take 9 of hearts"))
    ByMouse(screen).make("discard Kc")
    expect(log).to_contain_text(
        "You discarded king of clubs."
        "knocking_at_once drew from the stock."
        "knocking_at_once discarded jack of clubs."
        "Your deadwood is 20."
    )
    told = screen.root.aria_snapshot()
    assert re.search(r'button "7 of hearts[^"]*run', told, re.IGNORECASE)
    assert not re.search(r"- button(:|$)", told, re.MULTILINE)
    assert not re.search(r"[♣♦♥♠]", log.text_content())


# Each sound that starts: a tone's pitch, or "noise" for a card.
LISTENER = """
    window.sounds = [];
    for (const kind of [OscillatorNode, AudioBufferSourceNode]) {
        const { start } = kind.prototype;
        kind.prototype.start = function (...when) {
            sounds.push(this.frequency ? Math.round(this.frequency.value) : "noise");
            start.apply(this, when);
        };
    }
"""


def test_a_card_a_knock_and_a_win_each_sound_until_effects_are_off(show, notebook):
    notebook.page.evaluate(f"() => {{ {LISTENER} }}")

    def heard(move):
        notebook.page.evaluate("sounds.length = 0")
        ByMouse(screen).make(move)
        notebook.page.wait_for_timeout(100)
        return notebook.page.evaluate("sounds")

    start = "played(gin.deal(hands=(KNOCKER, DEFENDER), stock='4d', dealer=1), 'pass', 'pass')"
    screen = show(f"gin.play(start={start})")
    assert heard("draw") == ["noise"]
    sounds = heard("knock Kc")
    assert (sounds[:2], sounds[-4:]) == ([150, 150], [523, 659, 784, 1047])
    screen = show(f"gin.play(start={start})")
    screen.press("Options")
    screen.field("Sound effects").uncheck()
    screen.press("Close")
    assert heard("draw") == heard("knock Kc") == []


def test_a_hand_is_played_by_thumb_in_a_window_of_360_px(notebook):
    notebook.use_phone()
    screen = Screen.of(notebook, "gin.play(start=drawn('789h 2cds 345c Kd', 'Qs'))")
    frame = screen.root.bounding_box()
    assert frame["width"] < 260
    assert frame["x"] + frame["width"] <= 360
    assert screen.overflowing() == []
    places = [screen.card(card).bounding_box() for card in screen.cards()]
    for one, other in combinations(places, 2):
        assert max(abs(one[axis] - other[axis]) for axis in "xy") >= 24

    screen.card("Qs").scroll_into_view_if_needed()
    drag_by_finger(screen, screen.card("Qs"), screen.part("slot").nth(1))
    expect(screen.part("last-turn")).to_contain_text("Standard")
    assert screen.python("table.position.moves[3]") == "discard Qs"
    ByTouch(screen).finish_hand()
    expect(screen.part("result")).to_be_visible()
    assert screen.overflowing() == []


def drag_by_finger(screen, source, target):
    tools = screen.page.context.new_cdp_session(screen.page)
    start, end = source.bounding_box(), target.bounding_box()

    def touch(kind, *shares):
        points = [
            {axis: start[axis] + (end[axis] - start[axis]) * share + 15 for axis in "xy"}
            for share in shares
        ]
        tools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touch("touchStart", 0)
    for share in (0.25, 0.5, 0.75, 1):
        touch("touchMove", share)
    touch("touchEnd")
