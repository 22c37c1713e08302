"""What a notebook does to a widget: short cuts, busy and restarted kernels, reloads and re-runs."""

import nbformat
import pytest
from playwright.sync_api import expect

import gin_widget as gin
from tests.browser.screen import Screen
from tests.browser.test_handling import DRAWN, OFFER
from tests.samples import ROOT


def test_keys_stay_at_the_table_but_shift_enter_reaches_the_notebook(show, notebook):
    screen = show(DRAWN)
    expect(screen.part("focused")).to_be_hidden()
    screen.part("prompt").click()
    expect(screen.part("focused")).to_be_visible()
    screen.keys("d", "d", "k", "j", "a", "b", "z", "1", "ArrowDown", "Escape", "d", "d")
    assert notebook.panel("content.widgets.map((cell) => cell.model.type)") == ["code"] * 3
    assert notebook.panel("content.activeCellIndex") == 0
    screen.keys("Shift+Enter")
    notebook.page.wait_for_function("jupyterapp.shell.currentWidget.content.activeCellIndex === 1")


def test_the_space_bar_in_a_panel_does_not_scroll_the_notebook(show, notebook):
    screen = show(DRAWN)
    screen.press("Score")
    place = screen.root.bounding_box()
    screen.keys("Space")
    notebook.page.wait_for_timeout(400)
    assert screen.root.bounding_box() == place


def test_the_focus_stays_when_the_focused_button_goes(show):
    screen = show(OFFER)
    screen.button("Take").focus()
    screen.changing(lambda: screen.keys("Enter"))
    assert screen.root.evaluate("(root) => root.matches(':focus-within')")


def test_a_busy_kernel_is_announced_and_plays_an_impatient_move_once(show, notebook):
    screen = show(OFFER)
    hold = (
        "with table._lock: time.sleep(5.5)"  # where subshells are on, sleeping alone blocks nothing
    )
    notebook.panel(f"sessionContext.session.kernel.requestExecute({{code: {hold!r}}}) && 0")
    notebook.page.wait_for_timeout(300)
    screen.press("Pass", "Pass", "Take")
    expect(screen.part("banner")).to_contain_text("The kernel has not answered")
    screen.wait_for("draw")
    expect(screen.part("banner")).to_be_hidden()
    assert screen.python("*table.position.moves") == "pass pass"


def test_a_failing_bot_is_reported_without_its_cards(show, notebook):
    notebook.python("def clumsy(view): raise KeyError(f'secret {view.hand}')")
    screen = show("gin.play(clumsy, start=gin.deal(dealer=1, seed=1))")
    notebook.frames.clear()
    screen.press("Pass")
    expect(screen.part("note")).to_contain_text("clumsy failed (KeyError)")
    assert not any(b"secret" in frame for frame in notebook.frames)


def test_rerunning_a_cell_closes_its_table_and_says_so_in_other_views(show, notebook):
    live = "len(ipywidgets.widgets.widget._instances)"
    screen = show(DRAWN)
    count = screen.python(live)
    Screen.after_running(notebook, "old = table\nold", cell=1)
    for _ in range(3):
        screen = show(OFFER)
    assert screen.python(live) == count
    expect(notebook.page.locator(".gin-closed")).to_have_text(
        "This widget is closed. Run its cell again for a new one."
    )
    assert screen.python("old.view.hand.deadwood") == "30"


def test_pictures_show_in_an_untrusted_notebook_with_no_widget_state(notebook):
    bundles = [gin.Hand("7h 8h 9h")._repr_mimebundle_(), gin.play(seed=1)._repr_mimebundle_()[0]]
    cells = [
        nbformat.v4.new_code_cell("", outputs=[nbformat.v4.new_output("display_data", bundle)])
        for bundle in bundles
    ]
    with notebook.reading(cells) as outputs:
        images = outputs.locator("img")
        expect(images).to_have_count(2)
        assert images.evaluate_all("(all) => all.every((image) => image.naturalWidth && image.alt)")
        expect(outputs.get_by_text("3 cards, deadwood 0.")).to_be_visible()


def test_a_league_draws_its_ratings_and_its_cross_table(notebook):
    bots = {"my $bot$ with a very long name": "standard", "easy": "easy", "random": "random"}
    bots["model"] = gin.text_bot(lambda prompt: "Move: draw")
    options = {"rules": gin.Rules(target=30), "workers": 1, "on_error": "forfeit"}
    html = gin.league(bots, 4, **options)._repr_html_()
    shown = nbformat.v4.new_output("display_data", {"text/html": html})
    with notebook.reading([nbformat.v4.new_code_cell(outputs=[shown])]) as output:
        expect(output.locator("img")).to_be_visible()
        expect(output.get_by_role("row").last).to_contain_text("model")
        expect(output.get_by_text("model forfeited 12 of 12 matches")).to_be_visible()
        expect(output.get_by_role("row").first).to_contain_text("my $bot$ with")
        output.screenshot(path=ROOT / "test-results/league.png")


def test_a_levels_name_is_whole_at_every_width(show):
    screen = show("gin.play('standard', start=drawn(KNOCKER, 'Th', DEFENDER))")
    screen.python("table.play('knock Kc')")
    screen.wait_for("over")
    cut_short = """(root, width) => {
        root.style.width = `${width}px`;
        const names = [...root.querySelectorAll(".gin-name")];
        return names.some((name) => name.scrollWidth > name.clientWidth);
    }"""
    assert [width for width in range(360, 900, 40) if screen.root.evaluate(cut_short, width)] == []


@pytest.mark.parametrize("theme", ["Dark", "Light"])
def test_the_table_fits_at_every_width_in_labs_own_colours(notebook, theme):
    notebook.use_theme(theme)
    screen = Screen.of(notebook, "gin.play(start=drawn(KNOCKER, '4d'))")
    screen.select("Kc")
    paper = screen.root.evaluate("(root) => getComputedStyle(root).backgroundColor")
    assert (paper == "rgb(255, 255, 255)") == (theme == "Light")
    for window in (1280, 1024, 796):
        notebook.page.set_viewport_size({"width": window, "height": 900})
        notebook.page.wait_for_timeout(300)
        assert screen.root.bounding_box()["height"] <= (510 if window > 800 else 670)
        assert screen.overflowing() == []
        screen.photograph(f"table-{theme.lower()}-{window}")


@pytest.mark.parametrize("key", ["Tab", "Shift+Tab"])
def test_the_focus_stays_in_an_open_panel(show, notebook, key):
    screen = show(DRAWN)
    for panel, presses in (("Score", 4), ("Options", 16)):
        screen.press(panel)
        visited = set()
        for _ in range(presses):
            screen.keys(key)
            assert screen.part("dialog").evaluate("(panel) => panel.matches(':focus-within')")
            visited.add(notebook.page.evaluate("document.activeElement.tagName"))
        assert {"BUTTON", "DIV"} <= visited
        screen.keys("d", "d", "Escape")
    assert {"SELECT", "INPUT", "SUMMARY"} <= visited
    assert notebook.panel("content.widgets.length") == 3


def test_options_has_every_rule_and_can_clear_one(show):
    screen = show("gin.play(rules=gin.Rules(knock_limit=5), seed=1)")
    screen.press("Options")
    expect(screen.field("Knock limit")).to_be_hidden()
    screen.root.get_by_text("More rules").click()
    expect(screen.field("Knock limit")).to_have_value("5")
    screen.photograph("options-more-rules")
    for typed in ("101", "10"):
        screen.field("Knock limit").fill(typed)
        screen.keys("Enter")
    screen.keys("Tab", "4", "0", "Tab", "5", "0", "Tab")
    screen.field("Target").fill("250")
    screen.keys("Enter")
    expect(screen.part("target").first).to_have_text("/ 250")
    expect(screen.part("dialog")).to_be_visible()
    wanted = "gin.Rules(target=250, big_gin_bonus=40, game_bonus=50)"
    assert screen.python(f"table.match.rules == {wanted}") == "True"


def test_a_rerun_of_a_table_in_a_box_or_made_only_once_survives_a_reload(notebook):
    boxed = "table = gin.play(seed=1)\nipywidgets.VBox([table])"
    once = "if 'mine' not in dir():\n    mine = gin.play(seed=2)\nmine"
    for _ in range(2):
        screens = [
            Screen.after_running(notebook, code, at) for at, code in enumerate((boxed, once))
        ]
    notebook.reload()
    for screen in screens:
        screen.changing(lambda screen=screen: screen.press("Take"))
    assert notebook.python("print(table.phase, mine.phase)") == "discard discard"


def test_pages_keep_their_titles_and_stay_open_when_a_rerun_closes_one_of_them(show, notebook):
    show(OFFER)
    notebook.run(
        1,
        "kinds = ipywidgets.Tab, ipywidgets.Accordion, ipywidgets.Stack\n"
        "pages = {'children': [table, gin.ScorePad()], 'titles': ['Play', 'Score']}\n"
        "paged = [kind(**pages, selected_index=1) for kind in kinds]\n"
        "ipywidgets.VBox(paged)",
    )
    output = notebook.page.locator(".jp-OutputArea").nth(1)
    pads = output.get_by_text("Score pad").filter(visible=True)
    expect(pads).to_have_count(3)
    show(OFFER)
    expect(output.get_by_text("This widget is closed.")).to_have_count(2)
    expect(pads).to_have_count(3)
    assert notebook.python("print(*(one.selected_index for one in paged))") == "1 1 1"
    output.get_by_role("tab", name="Play").click()
    expect(output.get_by_text("This widget is closed.").first).to_be_visible()
