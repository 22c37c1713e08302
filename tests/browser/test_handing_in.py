"""A pupil answers and saves, under Lab's own settings, and the teacher reads the notebook."""

import json

from playwright.sync_api import expect

import gin_widget as gin
from tests.browser.screen import Screen

QUIZ = """
chance = gin.Exercise(question="Three outs in 31 cards?", answers=3 / 31, tolerance=0.005)
gin.Quiz([chance, "789h", gin.Exercise(question="And then?", answers=4711)], name="Outs")
"""
IN_A_BOX = """
import ipywidgets
later, button = ipywidgets.Output(), ipywidgets.Button(description="More")
button.on_click(later.capture()(lambda _: display(gin.Exercise("7h 7c 7d", name="Sets"))))
ipywidgets.VBox([gin.Exercise("Qs Ks As", name="Runs"), button, later])
"""


def test_a_saved_notebook_carries_answers_given_before_and_after_a_reload(notebook):
    screen = Screen.after_running(notebook, QUIZ.strip())
    box = screen.root.get_by_label("Your answer")
    expect(box).to_have_attribute("inputmode", "text")
    box.fill("9,7")
    screen.changing(lambda: box.press("Enter"))
    expect(screen.part("feedback")).to_contain_text("Did you mean 9.7%?")
    screen.photograph("exercise-number")
    screen.changing(lambda: screen.press("Next"))

    notebook.run(1, IN_A_BOX.strip())
    boxed = notebook.page.locator(".widget-vbox .gin-lesson").first
    boxed.wait_for()
    notebook.page.get_by_role("button", name="More", exact=True).click()
    in_an_output = notebook.page.locator(".widget-output .gin-lesson")
    in_an_output.get_by_role("button", name="No", exact=True).click()
    expect(in_an_output).to_contain_text("Not quite.")

    notebook.reload()
    boxed.get_by_role("button", name="No", exact=True).click()
    expect(boxed).to_contain_text("Right.")
    screen = Screen.on(notebook.page, ".gin-lesson")
    screen.changing(lambda: screen.press("Yes"))
    notebook.python("")  # by its reply, all that the kernel sent earlier has arrived
    expect(notebook.page.locator(".gin-still:visible")).to_have_count(0)
    notebook.command("docmanager:save")

    path = notebook.lab.root / notebook.panel("context.path")
    saved = json.loads(path.read_text(encoding="utf-8"))
    assert "widgets" not in saved["metadata"]
    assert "And then" not in json.dumps(saved["cells"][0]["outputs"])
    results = gin.class_results(path)
    assert [(row["answer"], row["correct"]) for row in results.rows()] == [
        ("9.7", False),
        ("Yes", True),
        ("No", True),
        ("No", False),
    ]
    assert list(saved["metadata"]["gin_last_answered"]) == [results.papers[0].writer]
    assert (results.pupils, results.is_trial) == ([path.stem], False)
