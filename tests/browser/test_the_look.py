"""The fit on a laptop and a phone, the players, and an ending as an event."""

import pytest
from playwright.sync_api import expect

from tests.browser.screen import LAPTOP, NARROW, PHONE, SCREENSHOTS, ByMouse, Screen

DRAWN = "gin.play('expert', start=drawn('789h 2cds Kc Qd 4s 5c', 'Ad'))"
PEOPLE = "gin.play('person', names=('Ana', 'Ben'), start=drawn('789h 2cds Kc Qd 4s 5c', 'Ad'))"
WINNING = "gin.play(start=drawn(KNOCKER, 'Th', DEFENDER, rules=gin.Rules(target=40)))"


def test_every_button_is_in_sight_on_a_laptop_with_a_hint_open(show, notebook):
    notebook.page.set_viewport_size(LAPTOP)
    screen = show(DRAWN)
    expect(screen.part("plate").first).to_have_text("1700DealerExpert0 / 100")
    expect(screen.button("Big Gin")).to_have_count(0)
    expect(screen.part("layouts")).to_be_hidden()
    screen.changing(lambda: screen.press("Hint"))
    screen.root.evaluate("(root) => root.scrollIntoView({ block: 'nearest' })")
    for name in ("Full screen", "Menu", "Discard", "Knock", "Hint", "Steps", "Close"):
        expect(screen.button(name)).to_be_in_viewport(ratio=1)
    screen.page.screenshot(path=SCREENSHOTS / "laptop-hint.png")


def test_a_phone_plays_in_full_screen_and_is_refused_at_the_finger(show, notebook):
    screen = show(DRAWN)
    screen.press("Full screen")
    expect(screen.button("Exit full screen")).to_be_visible()
    assert screen.root.evaluate("(root) => root.matches(':fullscreen')")
    screen.press("Exit full screen")
    expect(screen.button("Full screen")).to_be_visible()

    # As on an iPhone, which has no full screen for a page.
    notebook.page.evaluate(
        "Object.defineProperty(document, 'fullscreenEnabled', { configurable: true }) && 0"
    )
    screen.press("Full screen")
    notebook.page.set_viewport_size(PHONE)
    notebook.page.wait_for_function("document.querySelector('.gin-felt').offsetHeight === 740")
    assert screen.root.bounding_box() == {"x": 0, "y": 0, **PHONE}
    screen.select("Qd")
    screen.button("Knock").tap(force=True)
    note, knock = screen.part("note").bounding_box(), screen.button("Knock").bounding_box()
    expect(screen.part("note")).to_contain_text("a knock needs 10 or less")
    assert 0 < knock["y"] - (note["y"] + note["height"]) < 20
    assert screen.overflowing() == []
    screen.page.screenshot(path=SCREENSHOTS / "phone-full-screen.png")
    screen.press("Exit full screen")
    notebook.page.evaluate("delete document.fullscreenEnabled")
    assert screen.root.bounding_box()["width"] < 360


def test_a_won_match_is_counted_up_and_says_how_it_was_played(show, notebook):
    screen = show(WINNING)
    screen.select("Kc")
    notebook.page.emulate_media(reduced_motion="no-preference")
    try:
        screen.changing(lambda: screen.press("Gin"))
        total = screen.part("match-result").locator("b")
        assert total.text_content() == "0"
        expect(screen.part("result").locator("b")).to_have_text("47")
        expect(total).to_have_text("219")
        expect(screen.part("match-result")).to_contain_text("You win the match")
        expect(screen.part("prompt")).to_have_text("No rating yet")
        expect(screen.part("note")).to_contain_text("You made no mistakes in 2 decisions.")
        screen.photograph("won-match")
    finally:
        notebook.page.emulate_media(reduced_motion="reduce")
    screen.changing(lambda: screen.press("New match"))
    expect(screen.part("match-result")).to_be_hidden()
    assert screen.python("table.score") == "(0, 0)"


def test_the_cover_does_not_wait_for_a_busy_kernel(show, notebook):
    for button in ("Cover", "Discard"):
        screen = show(PEOPLE)
        screen.changing(lambda screen=screen: screen.press("Show Ana"))
        screen.select("Kc")
        screen.python("table._lock.acquire()")  # as a long job at the table would
        screen.press(button)
        try:
            assert set(screen.cards()) == {None}
            expect(screen.part("counter").last).to_be_hidden()
        finally:
            screen.python("table._lock.release()")
        screen.wait_for("uncovering")
        expect(screen.button("Show Ana" if button == "Cover" else "Show Ben")).to_be_visible()


def test_options_keeps_a_refused_form_and_tells_the_truth_about_saving(show):
    screen = show(PEOPLE[:-1] + ", save=False)")
    screen.press("Options")
    expect(screen.field("Save my matches")).not_to_be_checked()
    expect(screen.field("Save my matches")).to_be_disabled()
    screen.field("Second player").fill("Ana")
    screen.press("Close")
    expect(screen.part("refused")).to_contain_text("Ana")
    expect(screen.field("Second player")).to_have_value("Ana")
    screen.field("Second player").fill("Anabel")
    screen.press("Close")
    expect(screen.part("dialog")).to_be_hidden()
    expect(screen.part("name").first).to_have_text("Anabel")


def test_new_match_waits_for_a_rating_that_exists_and_then_shows_the_table(show):
    screen = show("gin.play(seed=1)")
    screen.press("Options")
    assert screen.field("Opponent").bounding_box()["width"] > 180  # for "Adaptive (your rating)"
    screen.changing(lambda: screen.field("Opponent").select_option(label="A rating…"))
    screen.field("Its rating").fill("2500")
    screen.press("New match")
    expect(screen.field("Its rating")).to_be_focused()
    screen.field("Its rating").fill("1300")
    screen.press("New match")
    expect(screen.part("dialog")).to_be_hidden()
    expect(screen.part("level").first).to_have_text("1300")


def test_two_bots_have_a_counter_each_and_the_piles_stay_still(notebook):
    screen = Screen.of(notebook, "gin.watch('expert', 'easy', seed=3, paused=True)")
    places = set()
    for _ in range(4):
        easy, expert = (screen.python(f"table.position.hands[{s}].deadwood") for s in (1, 0))
        expect(screen.part("counter")).to_have_text(
            [f"Easy's deadwood{easy}", f"Expert's deadwood{expert}"]
        )
        places.add(str(screen.part("piles").bounding_box()))
        screen.changing(lambda: screen.press("Step$"))
    assert len(places) == 1


def test_the_menu_is_worked_by_keys_and_a_hand_ends_with_a_line_on_the_play(show):
    screen = show("gin.play(start=defending())")
    screen.button("Menu").focus()
    screen.keys("Enter", "ArrowDown", "ArrowDown", "Enter")
    expect(screen.part("title")).to_have_text("Score sheet")
    screen.keys("Escape")
    screen.press("Menu")
    screen.keys("Escape")
    expect(screen.part("dropdown")).to_be_hidden()
    ByMouse(screen).make("done")
    review = "gin.review(table.record).summaries[0]"
    mistakes, decisions = screen.python(f"{review}.mistakes, {review}.decisions").split()
    expect(screen.part("prompt")).to_contain_text(f"You made {mistakes} mistake")
    expect(screen.part("prompt")).to_contain_text(f" in {decisions} decisions, which cost")


def test_the_piles_stay_put_beside_a_hint_and_the_dealers_badge_clears_the_face(show, notebook):
    screen = show("gin.play(start=drawn(KNOCKER, '4d'), seed=1)")
    for width in (1280, 1366, 1500, 1900):
        notebook.page.set_viewport_size(LAPTOP | {"width": width})
        screen.root.scroll_into_view_if_needed()
        before = screen.part("slot").first.bounding_box()
        screen.changing(lambda: screen.press("Hint"))
        assert screen.part("slot").first.bounding_box() == pytest.approx(before, abs=1)
        assert screen.overflowing() == []
        screen.photograph(f"piles-beside-a-hint-{width}")
        screen.changing(lambda: screen.press("Close"))
    for window in (LAPTOP, NARROW):
        notebook.page.set_viewport_size(window)
        plate = screen.part("plate").filter(has=notebook.page.locator(".gin-dealer:visible"))
        badge, face = (plate.locator(f".gin-{part}").bounding_box() for part in ("dealer", "face"))
        assert screen.root.bounding_box()["y"] < badge["y"] <= face["y"] + 2 - badge["height"]
