"""A long evening on the score pad, put right on screen, and then kept in the club's file."""

from playwright.sync_api import expect

from tests.browser.screen import NEW_HOME, Screen
from tests.browser.test_every_screen import faults_on, load_axe

EVENING = f"""{NEW_HOME}
pad = gin.ScorePad(names=("Ana", "Benedict"))
for hand in range(21):
    pad.knock(hand % 3 % 2, hand % 5 * 2, 6 + hand % 4 * 5)
pad"""


def is_in_sight(screen, hand):
    return screen.button(rf"Correct hand {hand}\.").evaluate(
        """(line) => {
            const [box, frame] = [line, line.closest(".gin-pad-sheets")].map(
                (one) => one.getBoundingClientRect());
            const head = line.closest("table").tHead.offsetHeight;
            return box.top >= frame.top + head - 1 && box.bottom <= frame.bottom + 1;
        }"""
    )


def test_a_long_sheet_is_put_right_with_each_change_in_sight(notebook):
    notebook.page.set_viewport_size({"width": 1366, "height": 641})
    put_it_right(notebook, "pad-laptop")


def test_the_same_on_a_phone_in_the_dark(notebook):
    notebook.use_phone()
    notebook.use_theme("Dark")
    put_it_right(notebook, "pad-phone")


def put_it_right(notebook, name):
    screen = Screen.after_running(notebook, EVENING)
    notice = screen.part("pad-notice")
    screen.photograph(f"{name}-long")
    assert (is_in_sight(screen, 1), is_in_sight(screen, 21)) == (False, True)

    screen.press(r"Correct hand 2\.")
    screen.photograph(f"{name}-correcting")
    screen.changing(lambda: screen.press("Give it to Ana"))
    expect(notice).to_contain_text("Hand 2 now goes to Ana.")
    assert is_in_sight(screen, 2)
    screen.press(r"Correct hand 2\.", "Insert a hand above")
    screen.root.get_by_role("radio", name="Benedict").check()
    screen.field("0 for gin").fill("3")
    screen.field("after layoffs").fill("8")
    screen.changing(lambda: screen.press("Insert$"))
    expect(screen.root.locator("[data-changed]")).to_have_text("2. Knock5")
    assert is_in_sight(screen, 2)
    screen.photograph(f"{name}-inserted")

    screen.root.get_by_text("Players and rules").click()
    screen.field("Rules").select_option("Oklahoma")
    expect(screen.part("scope")).to_have_count(3)
    screen.photograph(f"{name}-rules")
    load_axe(notebook.page)
    assert faults_on(screen) == []
    screen.press("Cancel")
    expect(screen.field("Rules")).to_have_value("Classic")
    screen.field("Rules").select_option("Straight gin")
    screen.press("For the whole sheet")
    expect(notice).to_contain_text("does not fit the new rules")
    screen.changing(lambda: screen.press("From the next match on"))
    expect(screen.part("scope-question")).to_be_hidden()
    expect(screen.root).to_contain_text("to 100. Next match: to 100, Knock limit 0")
    screen.changing(lambda: screen.press("Undo"))
    expect(screen.field("Rules")).to_have_value("Classic")


def test_one_record_of_the_clubs_file_is_opened_and_saved_in_its_place(notebook):
    code = f"""{EVENING}
gin.save_all([gin.deal(seed=1), pad.record, gin.deal(seed=2)], "evening.gin")
study = gin.Study()
study"""
    screen = Screen.after_running(notebook, code)
    for name in ("File", "evening.gin, record 2", "File"):
        screen.changing(lambda name=name: screen.press(name))
    expect(screen.button("evening.gin, record 2")).to_contain_text(
        "346 to 34; 409 to 217; 31 to 13"
    )
    screen.changing(lambda: screen.press("Save$"))
    expect(screen.root).to_contain_text("Saved as record 2 of evening.gin.")
    screen.photograph("study-club-file")
    assert screen.python("len(gin.load_all('evening.gin')), os.remove('evening.gin')") == "3 None"
