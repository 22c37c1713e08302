"""Random input and long use. GIN_STRESS=1 runs each trial at its full size."""

import random
import statistics

import pytest
from playwright.sync_api import expect

from tests.browser.screen import IN_FULL, NEW_HOME, SCREENSHOTS, ByMouse, Screen

WIDGETS = {
    "table": "gin.play('expert', seed=1, coach=True)",
    "open-hands": "gin.play('easy', seed=2, open_hands=True)",
    "study": "gin.Study(finished_match(gin.Match(seed=2), [gin.bot('easy')] * 2))",
    "entry": "gin.Study(gin.Record(on_offer().view(0)))",
    "inspector": "gin.Inspector('7hdc 89c A23s Kd Qh')",
    "quiz": (
        "gin.Quiz(p for seed in range(999) for k in ('layout', 'layoff', "
        "'score', 'discard') for p in gin.puzzles(k, 1, seed=seed))"
    ),
}
KEYS = [
    *"tpdddkblafnvwegsrcmhoxuiy12?,.[]7h",
    "ArrowLeft",
    "ArrowRight",
    "ArrowRight",
    "Shift+ArrowLeft",
    "ArrowUp",
    "Space",
    "Enter",
    "Escape",
    "Escape",
]
# Full screen is left alone, since the window that the tests share could then not be resized.
TARGETS = """(root) => [...root.querySelectorAll("button, input, textarea")].flatMap((node) => {
    if (node.matches(".gin-full-screen")) return [];
    const { x, y, width } = node.getBoundingClientRect();
    const spot = [x + Math.min(8, width / 2), y + 10];
    return node.contains(document.elementFromPoint(...spot)) ? [spot] : [];
})"""


def do_something(screen, chance):
    mouse, roll = screen.page.mouse, chance.random()
    if roll < 0.35:
        if not screen.root.evaluate("(root) => root.matches(':focus-within')"):
            screen.root.focus()
        screen.keys(chance.choice(KEYS))
        return
    spots = screen.root.evaluate(TARGETS)
    if not spots:
        screen.page.screenshot(path=SCREENSHOTS / "stuck.png")
        pytest.fail("There is nothing left to press. See test-results/stuck.png.")
    if roll < 0.9:
        mouse.click(*chance.choice(spots), click_count=2 if roll < 0.45 else 1)
    else:
        mouse.move(*chance.choice(spots))
        mouse.down()
        mouse.move(*chance.choice(spots), steps=2)
        mouse.up()


def assert_screen_agrees(screen, name):
    desk = "widget._controller" if name in ("study", "entry") else "widget._controller.study"
    if name == "inspector":
        expect(screen.count()).to_have_text(screen.python("widget.deadwood"))
    elif name == "quiz":
        expect(screen.part("page")).to_contain_text(
            screen.python("f'Question {widget._attempt.number}'")
        )
    elif screen.python("bool(widget._scene.get('playout'))") == "True":
        view = f"{desk}._playout._hand.position.view({desk}._playout._start.seat)"
        screen.wait_for(screen.python(f"{view}.phase"))
        assert_cards_agree(screen, view)
    elif screen.root.get_attribute("data-study"):
        if screen.python(f"{desk}.cursor.point") != "None":
            assert_cards_agree(screen, f"{desk}.cursor.view")
    else:
        phase = screen.python("widget.phase")
        screen.wait_for(f"computer|{phase}" if name == "open-hands" else phase)
        assert_cards_agree(screen, "widget.view")


def assert_cards_agree(screen, view):
    expect(screen.root.locator('[data-zone="hand"]').first).to_be_attached()
    assert set(screen.cards("pile")) == set(screen.python(f"*{view}.public.pile").split())
    if screen.python(f"{view}.shown") == "None":  # after a knock, cards may lie on other melds
        assert set(screen.cards()) == set(screen.python(f"{view}.hand").split())


@pytest.mark.parametrize("name", WIDGETS)
def test_random_input_breaks_nothing(notebook, name):
    notebook.page.set_viewport_size({"width": 1280, "height": 1400})
    code = (
        f"{NEW_HOME}\nwidget = {WIDGETS[name]}\nwidget._preferences = "
        f"widget._preferences | {{'pace': 'instant'}}\nwidget"
    )
    screen, chance = Screen.after_running(notebook, code), random.Random(name)
    for _ in range(56 if IN_FULL else 1):
        for _ in range(30):
            do_something(screen, chance)
        screen.root.blur()
        screen.settle("widget")
        assert screen.python("repr(widget.error)") == "None"
        assert_screen_agrees(screen, name)
    assert notebook.panel("content.widgets.length") == 3


def test_a_reload_in_every_phase_loses_no_move_and_repeats_none(notebook):
    screen = Screen.of(notebook, "gin.play(guided=True)")
    for number, name in enumerate(["Take", "Discard", "Draw", "Knock", "Now defend", "Done"]):
        if IN_FULL or number == 5:
            notebook.reload()
        if name in ("Discard", "Knock"):
            screen.select(screen.python("gin.bot()(table.view).card"))
        screen.changing(lambda name=name: screen.button(name).dblclick())
    assert screen.python("*table.position.moves") == "take knock Kc done"


MEMORY = "__import__('gc').collect() * 0 + sys.getallocatedblocks()"
LEFTOVERS = 1000  # nodes; Lab keeps a few for each closed widget, and a whole one has over 3,000
TIME_A_HINT = """(root) => new Promise((done) => {
    const hint = [...root.querySelectorAll("button")].find((one) => /^Hint/.test(one.textContent));
    const start = performance.now();
    const changes = new MutationObserver(() => {
        changes.disconnect();
        done(performance.now() - start);
    });
    changes.observe(root, { attributeFilter: ["data-revision"] });
    hint.click();
})"""


def living_nodes(page):
    """Those off the page too, which is where a closed table would linger."""
    tools = page.context.new_cdp_session(page)
    for _ in range(3):
        tools.send("HeapProfiler.collectGarbage")
    return tools.send("Memory.getDOMCounters")["nodes"]


def test_a_closed_widget_leaves_no_cards_in_the_browsers_memory(notebook):
    counts = []
    for rounds in (1, 2):
        for name in ["study", "inspector", "quiz"] * rounds:
            Screen.after_running(notebook, WIDGETS[name])
        counts.append(living_nodes(notebook.page))
    assert counts[1] < counts[0] + LEFTOVERS


def test_long_use_levels_off(notebook):
    # The first 200 hands fill the cache of judged moves, so it is the next 200 that must be flat.
    hands, reruns, crowd = (200, 50, 20) if IN_FULL else (3, 2, 4)
    autoplay = """
for _ in range({}):
    while table.phase != "over":
        table.play(gin.bot()(table.view))
    table.new_match() if table.match.result else table.next_round()
"""

    def measured(screen):
        screen.settle("table")
        times, root = [], screen.root.element_handle()
        for _ in range(31 if IN_FULL else 1):
            notebook.page.wait_for_timeout(150)
            times.append(root.evaluate(TIME_A_HINT))
        root.dispose()
        shown = notebook.page.evaluate("document.querySelectorAll('.jp-Notebook *, head *').length")
        nodes = living_nodes(notebook.page)
        return int(screen.python(MEMORY)), shown, nodes, round(statistics.median(times))

    screen, after = Screen.of(notebook, "gin.play('easy', seed=1)"), []
    notebook.python("from gin_widget.simulator.jit import wait_for_compiler; wait_for_compiler()")
    for _ in range(2):
        notebook.python(autoplay.format(hands))
        after.append(measured(screen))
    for _ in range(2):
        for _ in range(reruns):
            screen = Screen.of(notebook, "gin.play('easy', seed=1)")
        after.append(measured(screen))
    print("Kernel blocks, nodes on the page, all nodes, ms a click; hands, then re-runs:", after)
    for earlier, later in (after[:2], after[2:]):
        (blocks, shown, nodes, _), (more_blocks, more_shown, more_nodes, _) = earlier, later
        assert more_blocks < 1.03 * blocks
        assert more_shown < shown + 40
        assert more_nodes < nodes + LEFTOVERS

    others = "gin.play(), gin.Study(on_offer()), gin.Inspector(KNOCKER), gin.Exercise(KNOCKER)"
    boxed = f"[one for _ in range({crowd // 4}) for one in ({others})]"
    notebook.run(1, f"ipywidgets.VBox([*{boxed}, gin.play(start=on_offer())])")
    expect(notebook.page.locator(".gin")).to_have_count(crowd + 2)
    if IN_FULL:
        print(f"With {crowd} more widgets:", measured(screen))
    last = Screen(notebook, notebook.page.locator(".gin").last)
    ByMouse(last).make("take")
    assert len(last.cards()) == 11
