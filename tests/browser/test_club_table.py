"""Club rules, two people, two bots and the score pad, on screen."""

import re

from playwright.sync_api import expect

from tests.browser.screen import ByMouse, Screen, restart_kernel

PEOPLE = "gin.play('person', names=('Ana', 'Ben'), seed=3)"
PAD = "pad = gin.ScorePad(gin.Rules.named('hollywood'), names=('Ana', '<b>Ben</b>'))\npad"


def test_options_lead_with_the_named_sets_and_a_head_start_is_one_click_in(show):
    screen = show("gin.play(seed=1)")
    screen.press("Options")
    expect(screen.field("Spades double")).to_be_hidden()
    screen.changing(lambda: screen.field("Rules").select_option("Oklahoma"))
    expect(screen.part("set-summary")).to_contain_text("a spade doubles the hand. To 150.")
    screen.root.get_by_text("More rules").click()
    screen.field("Head start for you").fill("30")
    screen.changing(lambda: screen.press("Close"))
    assert screen.python("table.match.rules == gin.Rules.named('oklahoma')") == "True"
    assert screen.python("table.score") == "(30, 0)"


def test_closing_options_on_an_unanswered_change_asks(show):
    screen = show("gin.play(start=drawn(KNOCKER, '4d'))")
    screen.press("Options")
    screen.field("Rules").select_option("Hollywood")
    screen.press("Close")
    expect(screen.part("question")).to_contain_text("Your change needs a new match.")
    screen.changing(lambda: screen.press("Start new match"))
    assert screen.python("table.match.rules.hollywood") == "True"


def test_a_doubled_hand_shows_from_the_deal_to_hollywoods_three_columns(show):
    screen = show("gin.play(start=drawn(KNOCKER, 'Th', DEFENDER, upcard='7s', rules=CLUB))")
    expect(screen.part("doubled")).to_be_visible()
    ByMouse(screen).make("knock Kc")
    expect(screen.part("result")).to_contain_text("94 points and 2 boxes to you")
    screen.press("Score")
    sheet = screen.part("sheet")
    expect(sheet.locator("th[scope=colgroup]")).to_have_text(["Game 1", "Game 2", "Game 3"])
    expect(sheet.locator("tbody tr").first).to_have_text("1. Gin 94, +2 boxes94")
    expect(show("gin.play(start=on_offer())").part("doubled")).to_be_hidden()


def test_two_people_never_have_both_hands_in_the_browser(show, notebook):
    screen = show(PEOPLE)
    for _ in range(4):
        screen.wait_for("uncovering")
        assert set(screen.cards()) == set(screen.cards("opponent")) == {None}
        expect(screen.root.get_by_role("log")).not_to_contain_text("You hold")
        hidden = screen.python(
            "*table.position.hands[1 - table.view.seat] - table.view.opponent_known"
        ).split()
        notebook.frames.clear()
        screen.changing(lambda: screen.press("Show (Ana|Ben)'s cards"))
        assert set(screen.cards()) == set(screen.python("table.hand").split())
        screen.drag(screen.card(screen.cards()[0]), screen.card(screen.cards()[4]))
        sent = b"".join(frame for frame in notebook.frames if b"comm_msg" in frame)
        here = sent.decode("latin-1") + " ".join(filter(None, screen.cards("opponent")))
        assert b"_scene" in sent
        assert set(re.findall(r"(?<![\w-])[2-9TJQKA][cdhs](?![\w-])", here)).isdisjoint(hidden)
        while screen.root.get_attribute("data-waiting-for") != "uncovering":
            ByMouse(screen).make(screen.python("gin.bot()(table.view)"))


def test_two_bots_are_stepped_with_a_reason_for_each_move_and_then_play_on(show):
    screen = show("gin.watch('expert', 'easy', start=on_offer(), paused=True)")
    assert None not in screen.cards() + screen.cards("opponent")
    expect(screen.part("reasons")).to_contain_text("9♥")
    screen.press("Step$")
    expect(screen.card("9h")).to_have_attribute("data-zone", "hand")
    assert screen.python("*table.position.moves") == "take"
    screen.press("Play on")
    expect(screen.part("result")).to_be_visible()


def test_a_pad_takes_counts_or_points_is_corrected_and_outlasts_a_restart(notebook):
    screen = Screen.after_running(notebook, f"import gin_widget as gin\n{PAD}")
    notice = screen.part("pad-notice")

    def by_counts(knocker, mine, theirs):
        screen.root.get_by_role("radio", name=knocker).check()
        screen.field("0 for gin").fill(mine)
        screen.field("after layoffs").fill(theirs)
        screen.keys("Enter")

    by_counts("Ana", "23", "4")
    expect(notice).to_contain_text("a knock needs 10 or less")
    expect(screen.field("0 for gin")).to_have_value("23")
    by_counts("Ana", "4", "23")
    expect(notice).to_have_text("Hand 1: Ana scores 23 − 4 = 19.")
    screen.press("By points")
    screen.root.get_by_role("radio", name="Ana").check()
    screen.field("Points, with").fill("40")
    screen.changing(lambda: screen.press("Add"))
    screen.press("Correct hand 1")
    screen.root.get_by_role("radio", name="<b>Ben</b>").check()
    screen.changing(lambda: screen.press("Correct$"))
    scores = ["40", "19", "0", "0", "0", "0"]
    expect(screen.part("total").locator("td")).to_have_text(scores)

    restart_kernel(notebook)
    notebook.run(0)
    expect(notice).to_have_text("This is the sheet as you left it.")
    expect(screen.part("total").locator("td")).to_have_text(scores)


def test_a_correction_by_counts_knows_who_knocked_and_asks_about_doubling(notebook):
    pad = "(pad := gin.ScorePad(CLUB, names=('Ana', 'Ben'), name='slip'))"
    screen = Screen.after_running(notebook, f"{pad}.knock(0, 7, 3, doubled=True)\npad")
    screen.press("Correct hand 1", "By deadwood")
    expect(screen.root.get_by_role("radio", name="Ana")).to_be_checked()
    screen.field("0 for gin").fill("8")
    screen.field("after layoffs").fill("3")
    screen.press("Correct$")
    expect(screen.field("Doubled")).to_be_focused()
    screen.field("Doubled").select_option("Yes")
    screen.changing(lambda: screen.press("Correct$"))
    assert screen.python("pad.score") == "(0, 60)"


def test_a_misspelt_name_is_put_right_without_a_new_match(show):
    screen = show(PEOPLE)
    screen.python("table.play('pass')")
    screen.press("Options")
    screen.field("First player").fill("Great-aunt Wilhelmina")
    screen.changing(lambda: screen.press("Close"))
    expect(screen.part("dialog")).to_be_hidden()
    expect(screen.part("name").get_by_text("Ben")).to_be_visible()
    assert screen.python("*table.position.moves") == "pass"
    assert screen.python("gin.saved_matches()[-1].player") == "Great-aunt Wilhelmina"
