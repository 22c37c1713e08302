"""Hints, the computer's reasons, "what if" and open hands, with their marks on the cards."""

from playwright.sync_api import expect

from tests.browser.screen import NARROW, ByMouse

# Expert throws 6c, since Kc has two outs.
KEEPS_A_KING = "gin1q64afjvarkhibaabfaaaciqb"
# Expert throws 8h. Jd has two outs, and 9s lies near the 9c that they took.
KEEPS_A_JACK = "gin1bubahbmirckkbafcaqeacfib"
# Expert could knock with 1, and plays on for gin.
WAITS = "gin1jnxadam2qcalgiq6aevaeoqbcqbbeajjaivteoqceezq"


def marks(screen, lit=""):
    """By card. Those that are not in sight have a small card of their own."""
    return dict(
        screen.part("felt")
        .locator(f"[data-mark]{lit}")
        .evaluate_all("(all) => all.map(({dataset: d}) => [d.card ?? d.small, d.mark])")
    )


def is_beside_the_board(screen):
    board, reasons = (screen.part(name).bounding_box() for name in ("board", "reasons"))
    return (
        reasons["x"] >= board["x"] + board["width"] or reasons["y"] >= board["y"] + board["height"]
    )


def test_a_hint_is_beside_the_table_and_each_fact_lights_its_own_cards(show):
    screen = show(f"gin.play('expert', start={KEEPS_A_JACK!r}, seed=1)")
    screen.press("Hint")
    expect(screen.part("reasons")).to_contain_text("I throw 8♥ and keep J♦.")
    expect(screen.card("8h")).to_have_attribute("aria-pressed", "true")
    assert is_beside_the_board(screen)
    shown = {"8h": "chosen", "Jd": "rival", "Jh": "out", "Js": "out", "9c": "taken"}
    assert marks(screen).items() >= shown.items()
    assert [card for card in screen.cards("opponent") if card] == ["9c"]
    screen.page.wait_for_timeout(300)
    screen.photograph("hint")

    screen.keys("Tab")
    expect(screen.root.locator("[data-fact]").first).to_be_focused()
    screen.root.locator("[data-fact]", has_text="two outs").hover()
    assert {"Jh", "Js"} <= marks(screen, '[data-lit="true"]').keys()
    assert "9c" in marks(screen, '[data-lit="false"]')
    screen.root.locator("[data-fact]", has_text="they took").focus()
    assert "9c" in marks(screen, '[data-lit="true"]')
    assert "Jh" in marks(screen, '[data-lit="false"]')
    screen.photograph("hint-lit")
    screen.keys("Escape")
    expect(screen.part("reasons")).to_be_hidden()
    assert (marks(screen), {*screen.cards("opponent")}) == ({}, {None})


def test_picking_a_card_in_a_hint_asks_why_not_and_a_double_click_still_throws_it(show):
    screen = show(f"gin.play('expert', start={KEEPS_A_KING!r}, seed=1)")
    screen.changing(lambda: screen.press("Hint"))
    screen.page.wait_for_timeout(300)
    screen.select("Qd")
    expect(screen.part("reasons")).to_contain_text("Why not discard Q♦?")
    expect(screen.part("reasons")).to_contain_text("would break up 10♦ J♦ Q♦ K♦")
    screen.part("row").filter(has_text="discard 4♠").click()
    expect(screen.part("reasons")).to_contain_text("Throwing 6♣ beats throwing 4♠ by")
    screen.photograph("why-not")
    screen.card("Kc").dblclick(position={"x": 8, "y": 20})
    screen.wait_for("draw|layoff|over")
    assert "Kc" not in screen.cards()


def test_the_steps_turn_by_key_and_leave_the_hand_in_sight_even_when_narrow(show, notebook):
    notebook.page.set_viewport_size(NARROW)
    screen = show(f"gin.play('expert', start={WAITS!r}, seed=1)")
    screen.press("Hint", "Steps")
    for number, title in enumerate(
        screen.python("*(s.title for s in gin.analyse(table.view).steps), sep=','").split(",")
    ):
        expect(screen.part("reason")).to_contain_text(f"{title}.")
        assert is_beside_the_board(screen)
        assert screen.overflowing() == []
        screen.photograph(f"step-{number}-narrow")
        screen.keys("ArrowRight")
    assert marks(screen, '[data-mark="out"]').keys() == {
        "As",
        "2h",
        "5s",
        "6h",
        "8c",
    }


def test_why_shows_the_table_as_it_was_and_closing_it_goes_back_to_the_same_move(show):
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
    assert (len(screen.cards("opponent")), marks(screen)[thrown]) == (11, "chosen")
    screen.page.wait_for_timeout(400)
    screen.photograph("why")
    screen.press("Steps", "Next step", "Next step")
    expect(screen.part("grid").locator("> div")).to_have_count(52)
    screen.photograph("why-their-hand")
    screen.press("Close")
    expect(second).to_be_focused()
    screen.keys("Escape")
    expect(screen.part("result")).to_be_visible()


def test_with_open_hands_each_step_marks_the_table_and_then_the_move_is_made(show):
    screen = show("gin.play('expert', start=drawn(DEFENDER, 'Qh', seat=1), open_hands=True)")
    assert None not in screen.cards("opponent")
    for _ in range(int(screen.python("len(gin.analyse(table.position.view(1)).steps)"))):
        title = screen.python("(step := table.step()).title")
        expect(screen.part("reason")).to_contain_text(f"{title}.")
        assert {*marks(screen)} == {*screen.python("*(mark.card for mark in step.marks)").split()}
        assert screen.root.locator(".gin-lying").count() == 0 or title == "What they may hold"
    screen.photograph("open-hands")
    screen.press("Next step")
    screen.wait_for("draw")
    assert len(screen.cards("opponent")) == 10


def test_a_what_if_in_the_study_moves_the_ranking_and_a_slip_is_named(show):
    screen = show(f"gin.Study(gin.Record(gin.deal_from({WAITS!r}, seed=1)))")
    screen.press("To the end", "Expert")
    expect(screen.part("reason-title")).to_have_text("Expert plays discard J♥")
    expect(screen.part("curves")).to_contain_text("as the stock runs down")
    screen.photograph("study-expert")
    screen.root.get_by_text("What if…?").click()
    screen.field("Dead cards").fill("J♥")
    screen.press("Ask Expert")
    expect(screen.part("what-if")).to_contain_text("J♥ cannot be dead: it is in your hand.")
    screen.field("Dead cards").fill("8c 2h 6h 5s")
    screen.field("My score").fill("97")
    screen.keys("Enter")
    expect(screen.part("reason-title")).to_have_text("Expert plays knock J♥")
    expect(screen.part("points").first).to_contain_text("97")
    expect(screen.part("ranking")).to_contain_text("(was +")
    assert screen.cards()[-2:] == ["Ac", "Jh"]
    screen.photograph("study-what-if")
    screen.press("Back to the real hand")
    expect(screen.part("reason-title")).to_have_text("Expert plays discard J♥")
    screen.part("row").filter(has_text="knock J♥").click()
    screen.changing(lambda: screen.press("Play it"))
    assert screen.python("table.node.move") == "knock Jh"


def test_expert_is_among_the_options_and_standard_is_the_default(show):
    screen = show("gin.play(seed=1)")
    screen.press("Options")
    expect(screen.field("Opponent")).to_have_value("standard")
    screen.field("Opponent").select_option("expert")
    expect(screen.part("name").nth(1)).to_have_text("Expert")


def test_a_hint_says_which_level_it_expects(show):
    screen = show(f"gin.play('easy', start={WAITS!r}, seed=1)")
    screen.press("Hint")
    expect(screen.part("reasons")).to_contain_text("Judged against Easy.")
    screen.photograph("hint-against-easy")
