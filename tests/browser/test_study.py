"""The study as one screen: on a laptop in Lab, and as a shared page on a phone."""

import pytest
from playwright.sync_api import expect

import gin_widget as gin
from tests.browser.screen import NEW_HOME, PHONE, SCREENSHOTS, Screen
from tests.browser.test_club_night import answer, enter
from tests.samples import club_hand

LAPTOP = {"width": 1366, "height": 641}
ROOM_IN_LAB = 520  # pixels, under its menus and the notebook's toolbar
LINE = "', '.join(str(node.played.drawn or node.move) for node in study.record.mainline)"


def shown(notebook, code):
    notebook.page.set_viewport_size(LAPTOP)
    return Screen.after_running(notebook, f"{NEW_HOME}\nstudy = gin.Study({code})\nstudy")


def edit(screen, deed):
    screen.press("Edit")
    answer(screen, deed)


def test_the_moves_the_choices_the_note_and_the_graph_are_in_sight_together(notebook):
    screen = shown(notebook, "club_hand()")
    assert screen.root.bounding_box()["height"] <= ROOM_IN_LAB
    screen.root.evaluate("(root) => root.scrollIntoView()")
    mark = screen.part("graph").locator(".gin-mark").first.bounding_box()
    screen.changing(lambda: screen.page.mouse.click(mark["x"] + 7, mark["y"] + 7))
    assert screen.python("study.node.comment") == "I kept Qs, hoping for Js."
    turn = screen.root.locator(".gin-turn:has([aria-current])")
    expect(turn.locator(".gin-person-note")).to_have_text("Ana: I kept Q♠, hoping for J♠.")
    expect(screen.part("choice")).to_have_count(3)
    for part in (turn, *map(screen.part, ("choices", "graph", "tools", "steppers"))):
        expect(part).to_be_in_viewport(ratio=0.99)
    screen.photograph("study")
    screen.changing(screen.part("choice").filter(has_text="played").click)
    expect(screen.part("reason-title")).to_contain_text("Why not ")


def test_turns_left_out_and_swapped_discards_are_mended_on_screen(notebook):
    screen = shown(notebook, "")
    for label, name in (("Your name", "Ana"), ("Their name", "Ben")):
        screen.root.locator(".gin-names").get_by_label(label).fill(name)
        screen.changing(lambda: screen.keys("Tab"))
    screen.root.get_by_label("Cards or a move").fill("78h 2cds Kc Qd 4s 5c Ad 9h")
    answer(screen, "They dealt")
    enter(screen, "9h", "kc", "jc", "th")
    screen.keys("k", "s")
    expect(screen.part("mend").last).to_have_text("K♠ is not in Ana's hand.")
    enter(screen, "qd", "9s")  # the refused text is selected, so this replaces it
    before = screen.python(LINE)
    assert before == "take, discard Kc, draw, discard Jc, Th, discard Qd, draw, discard 9s"

    answer(screen, "Moves", "Ben throws jack of clubs")
    edit(screen, "Insert turns")
    for card in ("6s", "6s", "9c"):
        screen.changing(lambda card=card: screen.page.keyboard.type(card))
    expect(screen.part("inserted")).to_contain_text("Ana draws 6♠, throws 6♠Ben draws, throws 9♣")
    screen.photograph("study-inserting")
    answer(screen, "Insert")
    assert "discard Jc, 6s, discard 6s, draw, discard 9c, Th" in screen.python(LINE)

    answer(screen, "Moves", "Ana throws king of clubs")
    edit(screen, "Swap")
    answer(screen, "Q♦, turn 3")
    assert screen.python(LINE).startswith("take, discard Qd")
    answer(screen, "Undo", "Undo")
    assert screen.python(LINE) == before


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_on_a_phone_each_note_is_in_sight_while_stepping(browser, tmp_path, theme):
    record = club_hand()
    gin.review(record).to_html(path := tmp_path / "page.html")
    options = {"has_touch": True, "reduced_motion": "reduce", "color_scheme": theme}
    phone = browser.new_page(offline=True, viewport=PHONE, **options)
    phone.goto(path.as_uri())
    friend, now = Screen.on(phone), phone.locator(".gin-now")
    place = friend.button("Step forward").bounding_box()
    for node in record.mainline:
        phone.touchscreen.tap(place["x"] + 9, place["y"] + 9)
        if node.comment:
            expect(now).to_contain_text(f"Ana: {node.comment[:6]}")
            phone.screenshot(path=SCREENSHOTS / f"page-note-{theme}.png")
        if node.comment or node.expert_note:
            expect(now).to_be_in_viewport(ratio=0.99)
    expect(friend.part("result")).to_be_in_viewport()
    assert (phone.evaluate("scrollY"), friend.overflowing()) == (0, [])
    phone.context.close()
