"""The cards, the counter and the panels."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.screen import CORNER, NARROW, Screen

OFFER = "gin.play(knocking_at_once, start=on_offer())"
DRAWN = "gin.play(knocking_at_once, start=drawn('789h 2cds Kc Qd 4s 5c', 'Ad'))"


def test_the_counter_answers_a_selection_without_the_kernel(show, notebook):
    screen = show(DRAWN)
    expect(screen.count()).to_have_text("30")
    expect(screen.card("Ad")).to_have_accessible_name("ace of diamonds, drawn")
    screen.in_step()
    notebook.frames.clear()
    for card, left in [("Kc", "20"), ("7h", "47")]:
        screen.select(card)
        assert screen.count("Deadwood left").inner_text() == left
    assert not any(b"comm_msg" in frame for frame in notebook.frames)
    expect(screen.button("Knock")).to_be_disabled()
    expect(screen.part("note")).to_have_text(
        "Throwing 7♥ leaves 47 deadwood; a knock needs 10 or less."
    )


def test_a_card_just_taken_says_why_it_cannot_go_back(show):
    screen = show(OFFER)
    screen.changing(lambda: screen.press("Take 9 of hearts"))
    screen.card("9h").dblclick(position=CORNER)
    expect(screen.part("note")).to_contain_text("cannot go back this turn")
    expect(screen.button("Discard")).to_be_disabled()
    expect(screen.root.get_by_role("log")).to_contain_text("You took 9 of hearts.")


def test_the_hand_is_grouped_sorted_or_kept_in_my_own_order(show):
    screen = show(DRAWN)
    assert " ".join(screen.cards()) == "7h 8h 9h 2c 2d 2s Ad 4s 5c Qd Kc"
    screen.press("Sort by suit")
    assert " ".join(screen.cards()) == "2c 5c Kc Ad 2d Qd 2s 4s 7h 8h 9h"
    screen.press("Sort by rank")
    screen.drag(screen.card("Qd"), screen.card("Ad"))
    screen.select("Kc")
    screen.changing(lambda: screen.press("Discard"))
    screen.changing(lambda: screen.press("Draw"))
    assert " ".join(screen.cards()[:10]) == "Qd Ad 2c 2d 2s 4s 5c 7h 8h 9h"
    screen.press("Group melds")
    assert screen.cards()[0] != "Qd"


def test_a_slip_throws_nothing_but_a_drag_or_a_double_click_does(show):
    screen = show(DRAWN)
    screen.drag(screen.card("Kc"), screen.part("prompt"))
    screen.select("Qd", "Kc")
    assert screen.python("table.phase") == "discard"
    screen.changing(lambda: screen.drag(screen.card("Kc"), screen.part("slot").nth(1)))
    screen.changing(lambda: screen.button("Stock").click())
    screen.changing(lambda: screen.card("Qd").dblclick(position=CORNER))
    thrown = "*[e.card for e in table.view.history if e.seat == 0 and e.kind == 'discard']"
    assert screen.python(thrown) == "Kc Qd"


def test_the_computers_moves_are_paced_and_logged(show):
    screen = show(DRAWN, pace="slow")
    screen.select("Kc")
    screen.press("Discard")
    expect(screen.part("last-turn")).to_contain_text("drew from the stock.")
    assert len(screen.cards("opponent")) == 11
    screen.wait_for("draw")
    expect(screen.part("last-turn")).to_contain_text("from the stock, then discarded")
    screen.press("Moves")
    expect(screen.part("dialog").locator("li").nth(2)).to_have_text(
        "You drew A♦, then discarded K♣."
    )


def test_changing_a_rule_asks_before_it_abandons_the_match(show):
    screen = show(DRAWN)
    screen.press("Options")
    screen.field("Rules").select_option("Oklahoma")
    expect(screen.part("question")).to_contain_text("Abandon this match")
    screen.press("Keep playing")
    expect(screen.field("Rules")).to_have_value("Classic")
    assert screen.python("table.phase") == "discard"
    screen.field("Opponent").select_option("easy")
    screen.field("Rules").select_option("Traditional")
    screen.root.get_by_text("More rules").click()
    screen.field("Target").fill("250")
    screen.root.get_by_role("checkbox", name="Big Gin").uncheck()
    screen.photograph("options")
    screen.changing(lambda: screen.press("Start new match"))
    rules = "gin.Rules(target=250, gin_bonus=20, undercut_bonus=10, line_bonus=20, big_gin=False)"
    assert screen.python(f"table.match.rules == {rules}") == "True"
    screen.press("Rules")
    expect(screen.part("dialog")).to_contain_text(re.compile(r"difference plus 10.*Big Gin is off"))
    expect(screen.part("dialog")).to_contain_text("reach 250 ends the match, and gets a bonus")
    expect(screen.part("dialog")).to_contain_text("The loser of a hand deals the next. A void")
    screen.photograph("rules-in-force")


def test_the_four_colour_deck_tells_diamonds_from_hearts(show):
    screen = show(DRAWN)

    def colours():
        script = "(node) => getComputedStyle(node).color"
        return {screen.card(card).evaluate(script) for card in ("7h", "2c", "2d", "2s")}

    assert len(colours()) == 2
    screen.press("Options")
    screen.field("Four-colour").check()
    assert len(colours()) == 4


def test_a_practice_hand_has_undo_and_leaves_the_match_alone(show):
    screen = show(DRAWN[:-1] + ", seed=2)")
    held = screen.cards()
    screen.changing(lambda: screen.press("Practice"))
    practice = screen.cards()
    screen.changing(lambda: screen.press("Take"))
    screen.changing(lambda: screen.press("Undo"))
    assert screen.cards() == practice != held
    screen.changing(lambda: screen.press("End practice"))
    assert screen.cards() == held


def test_python_and_two_views_are_one_game(show, notebook):
    first = show(OFFER)
    boxed = (
        "label = ipywidgets.IntText()\nipywidgets.dlink((table, 'deadwood'), (label, 'value'))\n"
    )
    second = Screen.after_running(notebook, boxed + "ipywidgets.VBox([label, table])", cell=1)
    notebook.python("table.play('take')")
    second.wait_for("discard")
    second.select("Kc")
    second.changing(lambda: second.press("Discard"))
    first.in_step()
    assert first.cards() == second.cards()
    expect(notebook.page.locator(".widget-text input")).to_have_value("20")


def test_a_table_in_a_hidden_tab_lays_itself_out_when_shown(notebook):
    notebook.run(0, f"ipywidgets.Tab([ipywidgets.Label(), {DRAWN}], titles=['Notes', 'Cards'])")
    notebook.page.get_by_text("Cards", exact=True).click()
    screen = Screen(notebook, notebook.page.locator(".gin"))
    screen.select("Kc")
    assert screen.root.bounding_box()["width"] > 700
    assert len({screen.card(card).bounding_box()["x"] for card in screen.cards()}) == 11


STILL = "document.querySelector('.gin').getAnimations({subtree: true}).length === 0"
COUNTING = """() => {
    const names = ["AudioContext", "setTimeout", "clearTimeout", "setInterval", "clearInterval"];
    window.uncounted = Object.fromEntries(names.map((name) => [name, window[name]]));
    window.heard = [];
    window.AudioContext = class extends AudioContext {
        constructor() { super(); heard.push(this) }
    };
    window.ourTimers = new Set();
    for (const kind of ["Timeout", "Interval"]) {
        const [set, clear] = [window[`set${kind}`], window[`clear${kind}`]];
        window[`set${kind}`] = (job, wait, ...rest) => {
            const timer = set(job, wait, ...rest);
            if (wait > 3000 && new Error().stack.includes("blob:")) ourTimers.add(timer);
            return timer;
        };
        window[`clear${kind}`] = (timer) => { ourTimers.delete(timer); clear(timer) };
    }
    addEventListener("transitionrun", (event) => {
        window.glided ||= event.target.matches(".gin-card");
    });
}"""


@pytest.fixture
def counting_page(notebook):
    """The page allows motion, and counts what a widget starts: sound, timers and glides."""
    notebook.page.evaluate(COUNTING)
    notebook.page.emulate_media(reduced_motion="no-preference")
    yield notebook.page
    notebook.page.emulate_media(reduced_motion="reduce")
    notebook.page.evaluate("() => { Object.assign(window, uncounted) }")


def test_nothing_sounds_before_a_click_and_motion_follows_the_setting(notebook, counting_page):
    page, screen = counting_page, Screen.of(notebook, OFFER, pace="fast")
    screen.wait_for("offer")
    page.wait_for_function("window.glided")
    assert page.evaluate("heard.length") == 0

    page.emulate_media(reduced_motion="reduce")
    page.wait_for_function(STILL)
    page.evaluate("window.glided = false")
    screen.changing(lambda: screen.press("Take"))
    screen.press("Options")
    expect(screen.field("Music")).not_to_be_checked()
    screen.field("Music").check()
    assert page.evaluate("[heard.length, glided, ourTimers.size]") == [1, False, 1]
    notebook.command("notebook:clear-all-cell-outputs")
    page.wait_for_function("heard[0].state === 'closed' && ourTimers.size === 0")


def test_cards_jump_and_do_not_glide_when_the_window_is_resized(show, counting_page):
    screen = show(DRAWN)
    counting_page.wait_for_function(STILL)
    counting_page.evaluate("window.glided = false")
    before = screen.card("Kc").get_attribute("style")
    counting_page.set_viewport_size(NARROW)
    expect(screen.card("Kc")).not_to_have_attribute("style", before)
    counting_page.wait_for_function(STILL)
    assert not counting_page.evaluate("glided")
