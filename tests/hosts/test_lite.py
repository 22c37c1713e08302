"""The site that `make site` builds, served from the loopback address with no other network."""

import json
import statistics

from playwright.sync_api import expect

from tests.browser import stalling
from tests.browser import test_the_course as course
from tests.browser.lab import Lab, Notebook, Site
from tests.browser.screen import LAPTOP, SCREENSHOTS, SET_UP, Screen, play_a_hand_by_sight
from tests.browser.test_every_screen import WINDOWS, every_screen
from tests.browser.test_site import WITH_FILES, assert_files_are_kept
from tests.samples import ROOT

TIME_EXPERT = """
import time
times = []
for seed in range(3):
    position = gin.deal(seed=seed)
    while position.turn is not None:
        start = time.perf_counter()
        getattr(analysis := gin.analyse(position.view(position.turn)), {part!r})
        times.append(time.perf_counter() - start)
        position = position.play(analysis.best)
print(*times)
"""
DRILL = """
hands = [gin.deal(hands=("78h", None), upcard="9h", dealer=1, seed=seed) for seed in range(8)]
gin.analyse(gin.deal_from(hands[0].view(0)).view(0), rollouts=2)
drills = gin.progress([gin.Record(hand.play("pass")) for hand in hands]).drills()
print(drills.answer("take") and not drills._scene["notice"])
"""


def test_the_site_plays_reviews_teaches_and_keeps_a_match(browser, tmp_path):
    with Site(tmp_path, ROOT / "dist/site") as site:
        notebook = Notebook(site, browser, reduced_motion="reduce")
        page = notebook.page
        page.set_default_timeout(120_000)
        page.locator(".gin-card[data-card]").first.wait_for()
        for level in ("easy", "standard", "expert"):
            screen = Screen.of(notebook, f"gin.play({level!r}, seed=3)", cell=1, fresh=False)
            play_a_hand_by_sight(screen)
        screen.press("Review")
        screen.root.get_by_text("Loss per decision").wait_for()
        screen.photograph("host-lite")
        screen.press("Back to the table", "Next hand")
        screen.press("Take")
        screen.wait_for("discard")
        held = screen.cards()
        notebook.python(WITH_FILES)

        for part in ("best", "reason", "steps"):
            times = [float(time) for time in notebook.python(TIME_EXPERT.format(part=part)).split()]
            print(
                f"Expert's {part}: median {statistics.median(times):.2f} s, "
                f"most {max(times):.2f} s, n = {len(times)}"
            )

        notebook.command("docmanager:save")
        page.reload()
        notebook.wait_for_kernel()
        assert_files_are_kept(notebook)
        screen = Screen.after_running(notebook, "gin.play()", cell=1)
        screen.changing(lambda: screen.press("Resume"))
        assert screen.cards() == held

        page.goto(site.address("lessons/1-melds.ipynb"))
        notebook.wait_for_kernel()
        lesson = course.lesson_on(notebook, "Lesson 1")
        lesson.press("Yes")
        expect(lesson.part("feedback").first).to_contain_text("Right.")
        notebook.command("docmanager:save")
        page.reload()
        notebook.wait_for_kernel()
        expect(course.lesson_on(notebook, "Lesson 1").root).to_contain_text("You said: Yes")
        assert notebook.python(DRILL) == "True"
        assert notebook.outside_requests == []


def test_a_newcomer_finishes_a_lesson_without_running_anything(browser, tmp_path):
    with Site(tmp_path, ROOT / "dist/site") as site:
        notebook = Notebook(site, browser, viewport=LAPTOP, reduced_motion="reduce")
        notebook.page.set_default_timeout(120_000)
        notebook.page.locator(".gin-card[data-card]").first.wait_for()
        lesson = course.open_lesson_one(notebook)
        course.finish_lesson_one(lesson)
        course.assert_the_start_page_knows(lesson)


def test_every_widget_recovers_from_a_stall(browser, tmp_path):
    with Site(tmp_path, ROOT / "dist/site") as site:
        notebook = Notebook(site, browser, "write-your-own-bot.ipynb", **stalling.TAB)
        notebook.page.set_default_timeout(120_000)
        cells = [{"cell_type": "code", "source": code, "metadata": {}} for code in stalling.CELLS]
        count = notebook.panel("model.cells.length")
        notebook.panel(f"model.sharedModel.insertCells(0, {json.dumps(cells)}).length")
        notebook.panel(f"model.sharedModel.deleteCellRange({len(cells)}, {len(cells) + count})")
        stalling.assert_all_recover_in_run_all(notebook)
        notebook.page.screenshot(path=SCREENSHOTS / "host-lite-stalled.png")
        stalling.assert_all_tell_of_their_end(notebook)


def test_every_screen_reads_as_it_does_in_jupyterlab(browser, tmp_path):
    def texts(notebook, host):
        # The announcements differ, since a slower kernel has time to report its progress.
        notebook.page.add_style_tag(content=".gin [role=log] { display: none }")
        shown = {}
        for name, screen in every_screen(notebook, cell=1):
            screen.root.blur()
            shown[name] = screen.root.inner_text()
            screen.photograph(f"hosts/{name}-{host}")
        return shown

    look = {"reduced_motion": "reduce", "viewport": WINDOWS["wide"]}
    with Lab(tmp_path) as lab:
        notebook = Notebook(lab, browser, lab.write_notebook(["", ""]), **look)
        notebook.python(SET_UP)
        in_lab = texts(notebook, "lab")
    with Site(tmp_path, ROOT / "dist/site") as site:
        notebook = Notebook(site, browser, **look)
        notebook.page.set_default_timeout(120_000)
        notebook.page.locator(".gin-card[data-card]").first.wait_for()
        samples = (ROOT / "tests/samples.py").read_text(encoding="utf-8")
        notebook.python(f"import os, tempfile\n__file__ = 'samples.py'\n{samples}")
        assert texts(notebook, "lite") == in_lab
