"""The inspector, the exercises and coaching, as a learner meets them."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.screen import CORNER, NARROW, SCREENSHOTS, Screen, restart_kernel
from tests.samples import EXERCISES


@pytest.fixture
def lesson(notebook):
    return lambda code: Screen.after_running(notebook, f"widget = {code}\nwidget")


def pick(screen, cards):
    for card in cards.split():
        screen.root.locator(f'button[data-card="{card}"]').click(position=CORNER)


def answer(screen, kind, text):
    if kind in ("deadwood", "score", "match"):
        screen.root.get_by_label("Your answer").fill(text)
    elif kind == "layout":
        for group in text.split(","):
            pick(screen, group)
            screen.press("Group")
    elif kind in ("layoff", "discard"):
        pick(screen, text.removeprefix("Discard"))
    label = text.split()[0]
    screen.press(label if label.isalpha() else "Check")


@pytest.mark.parametrize("kind", EXERCISES)
def test_each_kind_is_answered_wrongly_and_then_rightly(lesson, kind):
    code, wrong, right = EXERCISES[kind]
    screen = lesson(code)
    screen.press("Hint")
    expect(screen.part("feedback")).to_contain_text("Hint.")
    answer(screen, kind, wrong)
    expect(screen.part("feedback")).to_contain_text("Not quite.")
    assert screen.python("widget.result") == "False"
    screen.changing(lambda: screen.press("Try again"))
    answer(screen, kind, right)
    expect(screen.part("feedback")).to_contain_text("Right.")
    assert screen.python("widget.result") == "True"
    screen.photograph(f"exercise-{kind}")


def test_a_quiz_goes_on_to_its_score(lesson):
    screen = lesson("gin.Quiz(['7h 8h 9h', 'Qs Ks As'])")
    screen.press("Yes", "Next")
    expect(screen.root).to_contain_text("Question 2 of 2")
    screen.press("Yes", "Show answer")
    expect(screen.root).to_contain_text("Finished: 1 of 2 right at the first try.")


def test_the_inspector_follows_typing_picking_paging_and_grouping(lesson):
    screen = lesson("gin.Inspector()")
    screen.root.get_by_label("Cards", exact=True).press_sequentially("777hdc", delay=5)
    screen.root.get_by_label("Cards", exact=True).fill("7hdc 8c 9c A23s Kd")
    screen.root.locator('[data-pick="Qh"]').first.click()
    expect(screen.count()).to_have_text("34")
    expect(screen.root).to_contain_text("In the set it leaves 37 deadwood, and in the run 34.")
    screen.press("Next")
    expect(screen.root).to_contain_text("Deadwood 37")
    screen.photograph("inspector")
    screen.press("Group it myself")
    pick(screen, "7h 8c 9c")
    screen.press("Group$")
    expect(screen.root).to_contain_text("Not a meld: a set is all of one rank")
    assert screen.python("widget.deadwood, len(widget.hand)") == "34 10"


def test_the_inspector_shows_a_showdown_under_any_rules(lesson):
    screen = lesson("gin.Inspector('789h 2cds JQKs 9c', '65h 456c 3dhs Ad As')")
    screen.field("Undercut").fill("10")
    expect(screen.root).to_contain_text("9 − 2 + 10 undercut bonus = 17")
    expect(screen.root.locator("[data-ringed]")).to_have_count(2)
    screen.photograph("inspector-showdown")
    screen.root.get_by_label("Cards", exact=True).fill("789Th 2cds TJQKs")
    expect(screen.root).to_contain_text("Big Gin bonus")
    screen.field("Allow Big Gin").click()
    expect(screen.root).to_contain_text("Big Gin is switched off")
    expect(screen.field("Allow Big Gin")).not_to_be_checked()


def test_the_coach_stops_me_and_lets_me_take_it_back(show):
    screen = show("gin.play(start=on_offer())")
    screen.press("Options")
    screen.field("Coach").check()
    screen.keys("Escape", "p")
    expect(screen.part("reasons")).to_contain_text("Taking 9♥ beats passing")
    screen.changing(lambda: screen.press("Choose again"))
    screen.changing(lambda: screen.press("Take 9"))
    assert screen.python("*table.position.moves") == "take"


@pytest.mark.parametrize(
    "viewport", [{"width": 1280, "height": 900}, NARROW], ids=["wide", "phone"]
)
def test_the_guide_cuts_no_caption_in_half(notebook, viewport):
    notebook.page.set_viewport_size(viewport)
    screen = Screen.of(notebook, "gin.play(guided=True)")
    for name in ("Take", "Discard", "Draw", "Knock", "Now defend"):
        screen.changing(lambda name=name: screen.press(name))
        guide = screen.part("callout").bounding_box()
        edges = guide["y"], guide["y"] + guide["height"]
        captions = screen.root.locator(".gin-pile-name, .gin-limit, .gin-caption, .gin-prompt")
        for caption in captions.filter(visible=True).all():
            box = caption.bounding_box()
            cut = [edge for edge in edges if box["y"] + 2 < edge < box["y"] + box["height"] - 2]
            assert cut == [], (name, caption.inner_text(), box)
    screen.photograph(f"guided-{viewport['width']}")


def test_the_guided_hand_is_played_by_doing_what_it_says(show):
    screen = show("gin.play(seed=1)")
    for name in ("Practice", "Guide me", "Take"):
        screen.changing(lambda name=name: screen.press(name))
    screen.select("7h")
    expect(screen.part("callout")).to_contain_text("Select K♣, and then press Discard.")
    screen.select("Kc")
    expect(screen.part("callout")).to_contain_text("K♣ is selected")
    for name in ("Discard", "Draw", "Knock"):
        screen.changing(lambda name=name: screen.press(name))
    expect(screen.root.locator("[data-primary]:visible")).to_have_text([re.compile("^Now defend")])
    screen.changing(lambda: screen.press("Now defend"))
    expect(screen.part("callout")).to_contain_text("Select 6♥ 5♥")
    screen.select("6h", "5h")
    screen.photograph("guided")
    for name in ("Lay off", "Done", "Play a match"):
        screen.changing(lambda name=name: screen.press(name))
    expect(screen.part("practice")).to_be_hidden()


def test_a_miss_is_marked_on_the_cards_and_a_double_click_does_not_wipe_its_reply(lesson):
    screen = lesson("gin.Quiz([gin.situation('789h 2cds Ah 4d 45s Kc'), '789h'])")
    pick(screen, "5s")
    place = screen.button("Discard").bounding_box()
    screen.changing(lambda: screen.press("Discard"))
    screen.page.mouse.click(place["x"] + 20, place["y"] + 15)
    screen.settle("widget")
    expect(screen.part("feedback")).to_contain_text("Throwing 5♠ gives away")
    expect(screen.part("feedback")).not_to_contain_text("K♣")
    expect(screen.root.locator('[data-card="5s"]')).to_have_attribute("data-ringed", "true")
    expect(screen.root.locator('[data-cell="6s"]')).to_have_attribute("data-is", "outs")
    assert screen.python("widget.attempts") == "1"
    screen.photograph("exercise-miss")
    screen.changing(lambda: screen.press("Hint"))
    expect(screen.root.locator(".gin-lying[data-ringed]")).to_have_count(8)
    screen.changing(lambda: screen.press("Show answer"))
    expect(screen.root.locator('[data-card="Kc"]')).to_have_attribute("data-raised", "true")


def test_a_knock_in_a_quiz_can_show_another_layout(lesson):
    screen = lesson("gin.Quiz([gin.situation('Acdh 23c 789TJs Jd')])")
    pick(screen, "Jd")
    screen.root.get_by_label("Layout to knock with").select_option(index=1)
    screen.changing(lambda: screen.press("Knock"))
    assert screen.python("widget.rows()[0]['answer']").startswith("knock Jd showing")


def test_work_survives_a_restart_and_a_saved_notebook_shows_only_the_question(notebook):
    code = "import gin_widget as gin\ngin.Quiz(['789h', 'Qs Ks As'], name='Saved')"
    screen, still = Screen.after_running(notebook, code), notebook.page.locator(".gin-still")
    screen.changing(lambda: screen.press("Yes"))
    expect(still).to_be_attached()
    expect(still).to_be_hidden()

    restart_kernel(notebook)
    notebook.reload()
    output = notebook.page.locator(".jp-OutputArea").first
    expect(output.get_by_text("Is this a meld? This is question 1 of 2.")).to_be_visible()
    expect(output).not_to_contain_text("Right")
    expect(output.locator("img")).to_be_visible()
    expect(output.get_by_text("model not found")).to_be_attached()
    expect(output.get_by_text("model not found")).to_be_hidden()
    output.screenshot(path=SCREENSHOTS / "exercise-saved.png")
    screen = Screen.after_running(notebook, code)
    expect(screen.root).to_contain_text("Question 2 of 2 · 1 of 1 right so far")
    screen.press("Start again")
    screen.changing(lambda: screen.press("Forget my answers"))
    expect(screen.root).to_contain_text("Question 1 of 2")


def test_a_refusal_shows_as_its_message_and_my_own_line(notebook):
    notebook.run(0, "table = gin.play(start=on_offer(), open_hands=True)\ntable.step()")
    expect(notebook.page.locator(".jp-OutputArea").first).to_have_text(
        "Line 2: table.step() GinError: The computer has nothing to think about: it is your turn."
    )


def test_habits_are_a_tab_of_high_scores_and_lead_to_my_own_hand(show):
    screen = show("with_a_habit()")
    screen.press("High scores", "Habits")
    expect(screen.part("habit").first).to_contain_text("Take what melds")
    screen.photograph("habits")
    screen.press("Example 1")
    expect(screen.part("reasons")).to_contain_text("Taking")
