"""The rating, and the opponents that play at one."""

from playwright.sync_api import expect

from tests.browser.screen import Screen

PLAY = """
def finish(level):
    while not table.match.result:
        table.next_round() if table.phase == 'over' else table.play(gin.bot(level)(table.view))
"""


def test_the_rating_is_shown_after_a_match_in_high_scores_and_in_a_cell(show, notebook):
    notebook.python(
        f"{PLAY}table = gin.play('easy', rules=gin.Rules(target=50), seed=1)\n"
        "for level in ('easy', 'greedy', 'standard'):\n"
        "    finish(level)\n"
        "    table.new_match()"
    )
    screen = show("table", fresh=False)
    notebook.python("finish(1600)")
    screen.in_step()
    value = screen.python("gin.rating().value")
    screen.press("Final score")
    expect(screen.part("rating")).to_contain_text(f"Your rating: {value}, up")
    expect(screen.part("rating")).to_contain_text("You played this match at about")
    expect(screen.part("rating")).to_be_in_viewport(ratio=0.95)
    screen.photograph("rating-after-a-match")
    screen.keys("Escape")
    screen.press("High scores")
    expect(screen.part("rating")).to_contain_text(f"Your rating: {value}")
    expect(screen.part("chart")).to_contain_text("Standard 1500")
    screen.photograph("rating-over-time")

    notebook.run(1, "gin.rating()")
    output = notebook.page.locator(".jp-Cell").nth(1).locator(".jp-OutputArea")
    expect(output).to_contain_text(f"Your rating is {value}")
    Screen(notebook, output).photograph("rating-in-a-cell")


def test_options_offer_any_rating_and_an_adaptive_opponent(show):
    screen = show("gin.play(seed=1)")
    screen.press("Options")
    screen.changing(lambda: screen.field("Opponent").select_option("rated"))
    box = screen.root.get_by_label("Its rating")
    box.fill("1250")
    screen.changing(lambda: box.press("Enter"))
    assert "against Rated 1250" in screen.python("table")
    screen.photograph("options-rated")
    screen.field("Opponent").select_option("adaptive")
    expect(box).to_be_hidden()
    screen.keys("Escape")
    expect(screen.root).to_contain_text("Adaptive plays this match at 1200")
    screen.photograph("adaptive")
