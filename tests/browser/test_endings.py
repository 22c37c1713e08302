import re

import pytest
from playwright.sync_api import expect

from tests.browser.screen import ByMouse


@pytest.mark.parametrize(
    ("start", "move", "result"),
    [
        ("drawn(KNOCKER, '4d', DEFENDER)", "knock Kc", "Knock7 points to you11 − 4 = 7"),
        (
            "drawn(KNOCKER, '9c', '65h 456c 3dhs Ad As')",
            "knock Kc",
            "Undercut!32 points to Standard9 − 2 + 25 undercut bonus = 32",
        ),
        (
            "drawn(KNOCKER, 'Th', DEFENDER)",
            "knock Kc",
            "Gin!47 points to you22 deadwood + 25 gin bonus = 47",
        ),
        (
            "drawn('789Th 2cds JQKs', 'Ts', DEFENDER)",
            "big gin",
            "Big Gin!53 points to you22 deadwood + 31 Big Gin bonus = 53",
        ),
    ],
    ids=["knock", "undercut", "gin", "big-gin"],
)
def test_an_ending_shows_both_hands_and_its_sum(show, request, start, move, result):
    screen = show(f"gin.play(start={start})")
    ByMouse(screen).make(move)
    expect(screen.part("result")).to_have_text(result)
    assert None not in screen.cards("opponent")
    screen.photograph(f"ending-{request.node.callspec.id}")


def test_the_computers_layoffs_are_marked_and_the_best_layouts_are_a_press_away(show):
    screen = show("gin.play(start=drawn(KNOCKER, '4d', DEFENDER))")
    ByMouse(screen).make("knock Kc")
    expect(screen.part("note")).to_have_text("Standard laid off 6♥ 5♥.")
    expect(screen.card("6h")).to_have_attribute("data-ringed", "true")
    assert screen.cards()[:5] == ["5h", "6h", "7h", "8h", "9h"]
    screen.press("Best layouts")
    assert "6h" in screen.cards("opponent")
    screen.press("Scored layouts")
    assert "6h" in screen.cards()


def test_a_void_hand_says_why(show):
    screen = show("gin.play(start=at_the_wall())")
    expect(screen.part("prompt")).to_contain_text("Last turn")
    ByMouse(screen).make(f"discard {screen.cards()[-1]}")
    expect(screen.part("result")).to_contain_text("Only two cards were left in the stock")
    screen.photograph("ending-void")


def test_i_lay_off_by_hand_with_the_count_following(show):
    screen = show("gin.play(start=defending())")
    screen.wait_for("layoff")
    screen.press("Run: jack of spades")
    screen.select("6h")
    screen.button("Lay off").click(force=True)
    expect(screen.part("note")).to_have_text("6♥ cannot go on J♠ Q♠ K♠.")
    screen.press("Run: 7 of hearts")
    screen.select("5h")
    expect(screen.count("Deadwood left")).to_have_text("11")
    screen.photograph("laying-off")
    screen.press("Lay off")
    expect(screen.count()).to_have_text("11")
    screen.press("Done")
    expect(screen.part("result")).to_contain_text("11 − 4 = 7")


def test_i_lay_off_by_keyboard_and_a_missed_layoff_stays_missed(show):
    screen = show("gin.play(start=defending())")
    screen.root.focus()
    screen.keys("ArrowDown", *["ArrowRight"] * (screen.cards().index("6h") + 1), "Space")
    screen.changing(lambda: screen.keys("l"))
    screen.keys("f")
    expect(screen.part("result")).to_contain_text("16 − 4 = 12")


def test_done_lays_off_what_is_selected_and_the_hint_names_every_layoff(show):
    screen = show("gin.play(start=defending())")
    screen.changing(lambda: screen.press("Hint"))
    expect(screen.part("reasons")).to_contain_text(re.compile("6♥.*5♥.*11"))
    screen = show("gin.play(start=defending())")
    screen.select("6h", "5h")
    screen.press("Done")
    expect(screen.part("result")).to_contain_text("11 − 4 = 7")


def test_one_button_makes_the_best_layoffs(show):
    screen = show("gin.play(start=defending())")
    screen.press("Best layoffs")
    expect(screen.count()).to_have_text("11")
    expect(screen.button("Best layoffs")).to_be_disabled()


def test_the_layout_menu_knocks_with_another_layout(show):
    screen = show("gin.play(start=drawn('Acdh 23c 789Ts Jd', 'Js'))")
    screen.select("Jd")
    menu = screen.root.get_by_label("Layout to knock with")
    assert [text[:2] for text in menu.locator("option").all_inner_texts()] == ["2 ", "5 "]
    assert screen.cards()[:3] == ["Ac", "2c", "3c"]
    menu.select_option(index=1)
    assert " ".join(screen.cards()) == "7s 8s 9s Ts Js Ac Ad Ah 2c 3c Jd"
    expect(screen.count("Deadwood left")).to_have_text("5")
    screen.changing(lambda: screen.press("Knock with 5"))
    assert screen.python("table.view.shown.unmatched") == "2c 3c"
