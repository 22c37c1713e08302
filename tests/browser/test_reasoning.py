"""Hints, the computer's reasons, "what if" and open hands, with the cards that they light."""

import re

from playwright.sync_api import expect

from tests.browser.screen import NARROW, ByMouse

# Expert throws 6c, since Kc has two outs.
KEEPS_A_KING = "gin1q64afjvarkhibaabfaaaciqb"
# Expert throws 8h. Jd has two outs, and 9s lies near the 9c that they took.
KEEPS_A_JACK = "gin1bubahbmirckkbafcaqeacfib"
# Expert could knock with 1, and plays on for gin.
WAITS = "gin1jnxadam2qcalgiq6aevaeoqbcqbbeajjaivteoqceezq"


def marked(screen, look):
    """The cards on the felt that are raised, ringed or dimmed."""
    selected = ', [aria-pressed="true"][data-card]' if look == "raised" else ""
    cards = screen.part("felt").locator(f"[data-{look}]{selected}")
    return {*cards.evaluate_all("(all) => all.map(({dataset}) => dataset.card)")}


def mapped(screen, selector):
    cells = screen.part("map").locator(f"[data-cell]{selector}")
    return {*cells.evaluate_all("(all) => all.map(({dataset}) => dataset.cell)")}


def lit_buttons(screen):
    return screen.part("actions").locator("[data-primary]:not([aria-disabled]):visible span")


def is_beside_the_board(screen):
    board, reasons = (screen.part(name).bounding_box() for name in ("board", "reasons"))
    return (
        reasons["x"] >= board["x"] + board["width"] or reasons["y"] >= board["y"] + board["height"]
    )


def test_a_hint_is_beside_the_table_and_each_fact_lights_its_own_cards(show):
    screen = show(f"gin.play('expert', start={KEEPS_A_JACK!r}, seed=1)")
    screen.press("Hint")
    expect(screen.part("reason-title")).to_have_text("Hint: discard 8♥")
    assert marked(screen, "raised") == {"8h"}
    assert is_beside_the_board(screen)
    assert mapped(screen, '[data-is="held"]') == {*screen.cards()}
    assert mapped(screen, '[data-is="dead"]') == {*screen.python("*table.view.dead").split()}
    assert mapped(screen, '[data-is~="outs"]') >= {"Jh", "Js"}
    assert mapped(screen, '[data-is="theirs"]') == {"9c"}
    expect(screen.part("map")).to_have_accessible_name(re.compile("They took: 9 of clubs"))
    assert [card for card in screen.cards("opponent") if card] == ["9c"]
    assert screen.root.locator(".gin-card > :not(svg:first-child)").count() == 0
    rule = screen.python("(rule := gin.analyse(table.view).principle).text")
    expect(screen.part("rule")).to_contain_text(rule)
    lesson = re.compile(f"^lessons/{screen.python('rule.lesson')}-.*ipynb$")
    expect(screen.part("rule").get_by_role("link")).to_have_attribute("href", lesson)
    assert screen.python(f"{screen.part('rule').locator('code').text_content()}.close()") == "None"
    screen.photograph("hint")

    screen.keys("Tab")
    sentences = screen.root.locator("[data-sentence]")
    expect(sentences.first).to_be_focused()
    assert "8h" in mapped(screen, "[data-ringed]")
    sentences.filter(has_text="they took").hover()
    assert {"9c", "9s"} <= marked(screen, "ringed") & mapped(screen, "[data-ringed]")
    assert "Jc" in marked(screen, "dimmed") & mapped(screen, "[data-dimmed]")
    screen.photograph("hint-lit")
    screen.keys("Escape")
    expect(screen.part("reasons")).to_be_hidden()
    assert (marked(screen, "dimmed"), {*screen.cards("opponent")}) == (set(), {None})


def test_asking_why_not_leaves_the_lit_button_on_the_hinted_move(show):
    screen = show(f"gin.play('expert', start={KEEPS_A_KING!r}, seed=1)")
    screen.changing(lambda: screen.press("Hint"))
    screen.select("Qd")
    expect(screen.part("reason-title")).to_have_text("Why not discard Q♦?")
    expect(lit_buttons(screen)).to_have_text(["Discard 6♣"])
    assert (marked(screen, "raised"), "Qd" in marked(screen, "ringed")) == ({"6c"}, True)
    screen.photograph("why-not")
    screen.part("row").filter(has_text="discard 4♠").click()
    expect(screen.part("reason-title")).to_have_text("Why not discard 4♠?")
    screen.changing(lambda: screen.keys("ArrowLeft"))
    screen.changing(lambda: screen.press("Discard"))
    assert {"Qd", "4s"} <= {*screen.cards()}
    assert "6c" not in screen.cards()


def test_a_second_press_or_a_double_click_plays_the_card_that_was_asked_about(show):
    screen = show(f"gin.play('expert', start={KEEPS_A_KING!r}, seed=1)")
    screen.changing(lambda: screen.press("Hint"))
    screen.changing(lambda: screen.select("Qd"))
    expect(screen.part("note")).to_have_text("To play Q♦ instead, press it again.")
    screen.keys("Space")
    expect(screen.button("Discard")).to_contain_text("Discard Q♦")
    expect(lit_buttons(screen)).to_have_count(0)
    screen.card("Kc").dblclick(position={"x": 8, "y": 20})
    screen.wait_for("draw|layoff|over")
    assert "Kc" not in screen.cards()


def test_the_steps_turn_by_key_and_leave_the_hand_in_sight_even_when_narrow(show, notebook):
    notebook.page.set_viewport_size(NARROW)
    screen = show(f"gin.play('expert', start={WAITS!r}, seed=1)")
    screen.press("Hint", "Steps")
    for number, title in enumerate(
        screen.python("*(s.heading for s in gin.analyse(table.view).steps), sep=','").split(",")
    ):
        expect(screen.part("step-title")).to_have_text(title)
        expect(lit_buttons(screen)).to_have_text(["Discard J♥"])
        assert is_beside_the_board(screen)
        assert screen.overflowing() == []
        screen.photograph(f"step-{number}-narrow")
        screen.keys("ArrowRight")
    assert mapped(screen, '[data-is~="outs"]') >= {"As", "2h", "5s", "6h", "8c"}
    screen.press("Reason")
    expect(screen.part("reason-title")).to_have_text("Hint: discard J♥")


def test_why_shows_the_table_as_it_was_and_closing_it_goes_back_to_the_move_last_shown(show):
    screen = show("gin.play('expert', seed=2)")
    player = ByMouse(screen)
    for _ in range(3):
        player.make(screen.python("gin.bot()(table.view)"))
    screen.press("Moves")
    expect(screen.part("why")).to_have_count(0)
    screen.keys("Escape")
    player.finish_hand()
    screen.press(r"Why\?")
    second = screen.root.get_by_role("button", name="Why it discarded").nth(1)
    thrown = screen.python(
        f"table.position.view(1).history[{second.get_attribute('data-event')}].card"
    )
    second.click()
    expect(screen.part("reason-title")).to_contain_text("Why Expert played “discard")
    expect(screen.part("dialog")).to_be_hidden()
    assert (len(screen.cards("opponent")), marked(screen, "raised")) == (11, {thrown})
    screen.page.wait_for_timeout(400)
    screen.photograph("why")
    screen.press("Steps", "Next step", "Next step")
    expect(screen.part("map")).to_contain_text("the chance in 100")
    screen.photograph("why-their-hand")
    screen.changing(lambda: screen.keys("z"))
    while screen.button("Later").is_enabled():
        screen.changing(lambda: screen.keys("2"))
    last = screen.part("reason-title").text_content()
    screen.keys("2", "2")
    screen.changing(lambda: screen.keys("1"))
    screen.changing(lambda: screen.keys("2"))
    expect(screen.part("reason-title")).to_have_text(last)
    screen.press("Close")
    expect(screen.part("why").last).to_be_focused()
    screen.keys("Escape")
    expect(screen.part("result")).to_be_visible()


def test_with_open_hands_each_step_marks_the_table_and_then_the_move_is_made(show):
    screen = show("gin.play('expert', start=drawn(DEFENDER, 'Qh', seat=1), open_hands=True)")
    assert None not in screen.cards("opponent")
    for _ in range(int(screen.python("len(gin.analyse(table.position.view(1)).steps)"))):
        title = screen.python("(step := table.step()).title")
        expect(screen.part("step-title")).to_have_text(title)
        assert mapped(screen, '[data-is="held"]') == {*screen.cards("opponent")}
        assert screen.root.locator(".gin-lying").count() == 0 or title == "What they may hold"
    screen.photograph("open-hands")
    screen.press("Back a step")
    expect(screen.part("step-title")).not_to_have_text(title)
    screen.press("Next step")
    screen.wait_for("draw")
    assert len(screen.cards("opponent")) == 10


def test_a_what_if_in_the_study_moves_the_ranking_and_can_be_played_out(show):
    screen = show(f"gin.Study(gin.Record(gin.deal_from({WAITS!r}, seed=1)))")
    screen.press("To the end", "Expert")
    expect(screen.part("reason-title")).to_have_text("Expert would discard J♥")
    expect(screen.part("curves")).to_contain_text("as the stock runs down")
    screen.photograph("study-expert")
    screen.root.get_by_text("What if…?").click()
    screen.field("Dead cards").fill("J♥")
    screen.press("Ask Expert")
    expect(screen.part("what-if")).to_contain_text("J♥ cannot be dead: it is in your hand.")
    screen.field("Dead cards").fill("8c 2h 6h 5s")
    screen.field("My score").fill("97")
    screen.keys("Enter")
    expect(screen.part("reason-title")).to_have_text("Expert would knock, throwing J♥")
    expect(screen.part("points").last).to_contain_text("97")
    expect(screen.part("ranking")).to_contain_text("(was +")
    assert screen.cards()[-2:] == ["Ac", "Jh"]
    screen.photograph("study-what-if")
    screen.field("Stock").fill("9")
    screen.changing(lambda: screen.keys("Enter"))
    screen.changing(lambda: screen.press("Play it out"))
    screen.changing(lambda: screen.press("Hint"))
    assert len(mapped(screen, '[data-is="invented"]')) > 8
    assert mapped(screen, '[data-is~="outs"]') >= {"As"}
    screen.photograph("study-played-out")
    screen.press("Moves")
    expect(screen.part("dialog").locator("li").last).to_contain_text("Invented: You drew")
    screen.keys("Escape")
    screen.changing(lambda: screen.press("Knock"))
    screen.changing(lambda: screen.press("Back to the study"))
    expect(screen.part("points").last).to_contain_text("97")
    screen.press("Back to the real hand")
    expect(screen.part("reason-title")).to_have_text("Expert would discard J♥")
    screen.part("row").filter(has_text="knock J♥").click()
    screen.changing(lambda: screen.press("Add this move"))
    assert screen.python("table.node.move") == "knock Jh"


def test_expert_is_among_the_options_and_standard_is_the_default(show):
    screen = show("gin.play(seed=1)")
    screen.press("Options")
    expect(screen.field("Opponent")).to_have_value("standard")
    screen.field("Opponent").select_option("expert")
    expect(screen.part("name").first).to_have_text("Expert")


def test_a_hint_keeps_its_tip_on_a_weak_level_apart(show):
    cards = "456c JQKh As 2d 3h 4s Kc"
    screen = show(f"gin.play('easy', start=gin.situation({cards!r}, stock_size=21), seed=1)")
    screen.press("Hint")
    expect(screen.part("reasons")).to_contain_text("Hint: knock K♣")
    expect(screen.part("tip")).to_contain_text("Against Easy, throwing K♣ and playing on")
    screen.photograph("hint-against-easy")
