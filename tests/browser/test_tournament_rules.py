"""The eleven-card deal and the fiftieth card, on screen."""

from playwright.sync_api import expect

from tests.browser.screen import ByMouse

ELEVEN = "gin.Rules(eleven_card_deal=True)"


def test_options_refuse_the_eleven_card_deal_with_oklahoma_and_a_named_set_clears_it(show):
    screen = show("gin.play(rules=gin.Rules.named('oklahoma'), seed=1)")
    screen.press("Options")
    screen.root.get_by_text("More rules").click()
    screen.field("Eleven-card deal").click()
    expect(screen.part("clash")).to_contain_text("cannot be mixed with Oklahoma or Spades double")
    expect(screen.field("Eleven-card deal")).not_to_be_checked()
    screen.photograph("rules-that-clash")
    screen.changing(lambda: screen.field("Rules").select_option("Classic"))
    screen.changing(lambda: screen.field("Eleven-card deal").check())
    assert screen.python(f"table.match.rules == {ELEVEN}") == "True"
    screen.changing(lambda: screen.field("Rules").select_option("Oklahoma"))
    assert screen.python("table.match.rules == gin.Rules.named('oklahoma')") == "True"


def test_an_eleven_card_deal_starts_with_a_discard_onto_an_empty_pile(show):
    screen = show(f"gin.play(start=gin.deal(rules={ELEVEN}, dealer=1, seed=1))")
    expect(screen.part("prompt")).to_contain_text("You were dealt eleven cards.")
    assert (len(screen.cards()), screen.cards("pile")) == (11, [])
    screen.photograph("eleven-card-deal")
    ByMouse(screen).make(f"discard {screen.cards()[0]}")
    assert len(screen.cards()) == 10
    screen.press("Rules")
    expect(screen.root.get_by_text("No card is turned up.")).to_be_visible()
    screen = show(f"gin.play(start=gin.deal(rules={ELEVEN}, dealer=0, seed=1))", pace="fast")
    expect(screen.part("prompt")).to_contain_text("or draw from the stock")
    assert screen.cards("opponent") == [None] * 10


def test_the_fiftieth_card_is_thrown_offered_and_taken_to_knock(show):
    screen = show("gin.play('person', start=before_the_last_discard('4d'), names=('Ana', 'Ben'))")
    screen.changing(lambda: screen.press("Show Ana's cards"))
    expect(screen.part("prompt")).to_contain_text("they may take your discard to knock")
    ByMouse(screen).make("discard 4d")
    screen.changing(lambda: screen.press("Show Ben's cards"))
    expect(screen.part("prompt")).to_contain_text("to knock, or pass for a void hand")
    screen.photograph("fiftieth-card-offered")
    ByMouse(screen).make("take")
    screen.select("Kc")
    expect(screen.button("Discard")).to_be_disabled()
    screen.photograph("fiftieth-card-taken")
    screen.changing(lambda: screen.press("Knock"))
    assert screen.python("table.position.phase") == "layoff"
