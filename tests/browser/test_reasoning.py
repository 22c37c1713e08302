"""Hints, the computer's reasons, and open hands."""

from playwright.sync_api import expect

from tests.browser.screen import ByMouse


def test_a_hint_names_experts_move_selects_its_card_and_opens_its_steps(show):
    screen = show("gin.play(start=drawn(KNOCKER, 'Th'))")
    screen.press("Hint")
    expect(screen.part("callout")).to_contain_text("Hint: gin, throwing K♣")
    expect(screen.card("Kc")).to_have_attribute("aria-pressed", "true")
    screen.photograph("hint")
    screen.press("Steps")
    expect(screen.part("dialog")).to_contain_text("My hand.")
    screen.keys("ArrowRight", "ArrowRight", "ArrowRight")
    expect(screen.part("dialog")).to_contain_text("The choice. Going gin beats")
    screen.keys("Escape", "k")
    screen.wait_for("over")


def test_why_explains_a_move_only_once_the_hand_is_over(show):
    screen = show("gin.play('expert', seed=2)")
    player = ByMouse(screen)
    for _ in range(3):
        player.make(screen.python("gin.bot()(table.view)"))
    screen.press("Moves")
    expect(screen.part("why")).to_have_count(0)
    screen.keys("Escape")
    player.finish_hand()
    screen.press(r"Why\?")
    screen.photograph("why-which")
    screen.root.get_by_role("button", name="Why it discarded").nth(1).click()
    expect(screen.part("title")).to_contain_text("Why Expert played “discard")
    screen.press("Next step", "Next step")
    expect(screen.part("dialog").locator(".gin-grid > div")).to_have_count(52)
    screen.photograph("why-beliefs")


def test_with_open_hands_each_step_shows_on_the_table_and_then_the_move(show, notebook):
    screen = show("gin.play('expert', start=drawn(DEFENDER, 'Qh', seat=1), open_hands=True)")
    assert None not in screen.cards("opponent")
    for _ in range(int(screen.python("len(gin.analyse(table.position.view(1)).steps)"))):
        title = screen.python("table.step().title")
        expect(screen.part("thinking")).to_contain_text(f"{title}.")
        assert len(screen.cards("opponent")) == 11
    screen.photograph("open-hands")
    screen.press("Next step")
    screen.wait_for("draw")
    assert len(screen.cards("opponent")) == 10


def test_expert_is_among_the_options_and_standard_is_the_default(show):
    screen = show("gin.play(seed=1)")
    screen.press("Options")
    expect(screen.field("Level")).to_have_value("standard")
    screen.field("Level").select_option("expert")
    expect(screen.part("name").nth(1)).to_have_text("Expert")
