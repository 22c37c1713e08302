"""A newcomer's way in: from the command, through the start page, to the end of a lesson."""

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.lab import Notebook
from tests.browser.screen import CORNER, LAPTOP, NARROW, SCREENSHOTS, Screen
from tests.browser.test_every_screen import faults_on, load_axe
from tests.samples import ROOT


def lesson_on(notebook, title):
    root = notebook.page.locator(".gin-lesson:visible", has_text=title)
    root.locator(".gin-pages").wait_for()
    return Screen(notebook, root)


def reply(screen, *buttons):
    for name in buttons:
        screen.changing(lambda name=name: screen.press(name))
    return screen.part("feedback").first


def typed(screen, text):
    screen.root.get_by_label("Your answer").fill(text)
    screen.changing(lambda: screen.keys("Enter"))
    return screen.part("feedback").first


def open_lesson_one(notebook):
    """Takes the start page as it opens, on a laptop. Nothing is run, and nothing is scrolled."""
    page = notebook.page
    table = Screen(notebook, page.locator(".gin").first)
    table.wait_for("offer|draw|layoff")
    for part in (table.part("hand"), table.button("Hint"), table.button("Full screen")):
        expect(part).to_be_in_viewport(ratio=1)
    expect(page.locator(".jp-CodeCell:visible").get_by_text("import gin_widget")).to_be_hidden()
    expect(signpost := page.get_by_role("button", name="Never played?")).to_be_in_viewport(ratio=1)
    page.screenshot(path=SCREENSHOTS / "first-sight.png")
    signpost.click()
    screen = lesson_on(notebook, "Lesson 1")
    expect(screen.root).to_be_in_viewport(ratio=1)
    expect(screen.root.locator(".gin-lying")).to_have_count(3)
    expect(page.get_by_text("To start, choose").locator("visible=true")).to_have_count(0)
    return screen


def finish_lesson_one(screen):
    expect(reply(screen, "Yes")).to_contain_text("Right.")
    expect(reply(screen, "Go on", "Yes")).to_contain_text("look at their suits")
    expect(reply(screen, "Back")).to_contain_text("You said: Yes")
    reply(screen, "Next", "No", "Go on", "No", "Go on", "Yes", "Go on", "Next")
    expect(screen.root).to_contain_text("6 of 9")
    expect(typed(screen, "30")).to_contain_text("You said: 30")
    expect(typed(screen, "30")).to_contain_text("Try 2: 30")
    expect(typed(screen, "12")).to_contain_text("Right.")
    screen.changing(lambda: screen.keys("Enter"))
    typed(screen, "8")
    reply(screen, "Go on", "Next")
    for meld in ("6h 7h 8h", "9c 9d 9h"):
        for card in meld.split():
            screen.root.locator(f'button[data-card="{card}"]').click(position=CORNER)
        screen.press("Group")
    reply(screen, "Check", "Go on")
    expect(screen.root).to_contain_text("You got 5 of 7 right at the first try.")
    expect(screen.root.get_by_role("link", name="Next lesson")).to_be_in_viewport(ratio=1)


def listing_on(page):
    """Lab draws a cell only once it is in sight."""
    page.locator(".jp-CodeCell:visible").nth(1).scroll_into_view_if_needed()
    (listing := page.locator(".gin-course")).scroll_into_view_if_needed()
    return listing


def assert_the_start_page_knows(screen):
    screen.root.get_by_role("link", name="Start page").click()
    listing = listing_on(screen.page)
    expect(listing).to_contain_text("1 of 11 lessons done")
    return listing


@pytest.mark.usefixtures("every_extension")
def test_a_newcomer_is_dealt_a_hand_and_finishes_a_lesson_without_running_anything(lab, browser):
    notebook = Notebook(lab, browser, viewport=LAPTOP, reduced_motion="reduce")
    page = notebook.page
    # Opening a lesson must not run a file that someone has put beside it.
    (impostor := lab.root / "lessons/gin_widget.py").write_text("1 / 0", encoding="utf-8")
    screen = open_lesson_one(notebook)
    impostor.unlink()
    expect(page.get_by_text("Jupyter news")).to_have_count(0)
    page.screenshot(path=SCREENSHOTS / "lesson-first-sight.png")
    finish_lesson_one(screen)
    screen.photograph("lesson-end")
    listing = assert_the_start_page_knows(screen)
    listing.get_by_text("Send my answers").click()
    listing.get_by_label("Your name").fill("Zoë")
    listing.get_by_role("button", name="Hand in").click()
    expect(listing).to_contain_text("Gin Rummy: Zoë, 5 right of 7")
    listing.screenshot(path=SCREENSHOTS / "course.png")

    # A reload finds the table that the kernel still has, and does not deal another.
    notebook.python("dealt = table")
    notebook.reload()
    expect(page.get_by_role("button", name="Never played?")).to_be_visible()
    expect(page.locator("[data-gin-starting]")).to_have_count(0)
    assert notebook.python("print(dealt is table)") == "True"

    # Code that we did not ship is never run on opening, whatever its name and its tags.
    edited = nbformat.read(path := lab.root / "lessons/2-a-turn.ipynb", as_version=4)
    edited.cells[0].source = edited.cells[0].source.replace("First, pick up", "My own words on")
    nbformat.write(edited, path)
    listing = listing_on(page)
    listing.get_by_role("link", name="Go on with lesson 2").click()
    expect(page.get_by_text("To start, choose").locator("visible=true")).to_be_in_viewport()
    notebook.wait_for_kernel()
    assert notebook.python("print('pages' in globals())") == "False"
    notebook.command("notebook:run-all-cells")
    expect(lesson_on(notebook, "My own words").root).to_be_in_viewport(ratio=1)
    assert [error for error in notebook.errors if "blob:" in error or "opener" in error] == []
    page.context.close()
    for session in lab.api("sessions"):
        if session["path"].startswith(("start", "lessons/")):
            lab.api(f"sessions/{session['id']}", "DELETE")


def test_a_lesson_suits_a_phone_and_the_dark_theme_and_can_hold_a_table(notebook):
    (cell,) = nbformat.read(ROOT / "notebooks/lessons/3-knocking.ipynb", as_version=4).cells
    screen = Screen.after_running(notebook, cell.source)
    notebook.use_theme("Dark")
    reply(screen, "Step 5,")
    screen.root.locator('button[data-card="Ks"]').click()
    expect(reply(screen, "Discard")).to_contain_text("Not quite.")
    screen.press("Discard")
    expect(screen.part("feedback").first).to_contain_text("the answer that you gave before")
    load_axe(notebook.page)
    assert faults_on(screen) == []
    screen.photograph("lesson-dark")
    notebook.page.set_viewport_size(NARROW)
    expect(reply(screen, "Knock")).to_contain_text("Right.")
    assert screen.overflowing() + faults_on(screen) == []
    screen.photograph("lesson-phone")
    notebook.page.set_viewport_size(LAPTOP)
    reply(screen, "Step 8,")
    table = Screen(notebook, notebook.page.locator(".gin:not(.gin-lesson)"))
    expect(table.button("Take")).to_be_enabled()  # a click that has to wait scrolls the page
    table.changing(lambda: table.press("Take"))
    for part in (table.button("Hint"), screen.button("Next"), screen.part("lesson-text").first):
        expect(part).to_be_in_viewport(ratio=1)
    notebook.page.screenshot(path=SCREENSHOTS / "lesson-with-table.png")
    reply(screen, "Next")
    expect(table.root).to_have_count(0)
