"""A page that stalls while its widgets load, as a slow one does in Run All, in any Jupyter."""

from playwright.sync_api import expect

from tests.browser.screen import Screen

# anywidget loads each widget's module from a blob. With this, none finishes loading until told to.
# A reloading Lab looks for each output's model on a timer, which here is late, as in a stall.
_HOLD_MODULES = """
window.held = [];
window.Blob = class extends Blob {
    constructor(parts, options) {
        const ours = options?.type === "text/javascript" && String(parts[0]).includes("gin-host");
        const wait = "await new Promise((load) => window.held ? held.push(load) : load());";
        super(ours ? [wait, ...parts] : parts, options);
    }
};
window.late = [];
const onTime = setTimeout;
window.setTimeout = (job, wait, ...rest) =>
    window.late && wait === 100 && new Error().stack.includes("get_model")
        ? void late.push(job)
        : onTime(job, wait, ...rest);
"""
# Longer than the two seconds that anywidget allows a module.
_STALL = """async () => {
    for (const end = Date.now() + 2100; Date.now() < end; );
    await new Promise((done) => AbortSignal.timeout(50).addEventListener("abort", done));
    late.forEach((job) => job());
    window.late = null;
}"""
_LOAD = "() => { held.forEach((load) => load()); window.held = null }"
CELLS = [
    "import ipywidgets\nimport gin_widget as gin\n"
    "start = gin.deal(hands=('78h 2cds Kc Qd 4s 5c Ad', None), upcard='9h', dealer=1, seed=1)",
    "table = gin.play('easy', start=start, seed=1)\ntable",
    "study = gin.Study(gin.Record(start.play('pass').play('pass').play('draw')))\nstudy",
    "pad = gin.ScorePad()\npad",
    "inspector = gin.Inspector('7h 8h 9h 2c')\ninspector",
    "exercise = gin.Exercise('7h 8h 9h')\nexercise",
    "quiz = gin.Quiz(['789h', 'Qs Ks As'])\nipywidgets.Tab([ipywidgets.VBox([quiz])])",
    "inspector",
]
NAMES = ["table", "study", "pad", "inspector", "exercise", "quiz", "second view"]
TAB = {
    "init_script": _HOLD_MODULES,
    "viewport": {"width": 1280, "height": 3600},  # Jupyter draws only the cells that are in sight
    "reduced_motion": "reduce",
}


def stall_and_load(notebook, meanwhile):
    """Let every widget miss its time limit, and Python's changes with it. Returns the screens."""
    notebook.page.wait_for_function("held.length === 6")
    notebook.page.evaluate(_STALL)
    notebook.python(meanwhile)
    notebook.page.evaluate(_LOAD)
    roots = notebook.page.locator(".gin-host > .gin")
    expect(roots).to_have_count(len(NAMES))
    return {name: Screen(notebook, roots.nth(at)) for at, name in enumerate(NAMES)}


def assert_all_recover_in_run_all(notebook):
    """Takes a notebook that holds CELLS, in a tab opened with TAB. Returns the screens."""
    notebook.command("notebook:run-all-cells")
    screens = stall_and_load(
        notebook,
        "table.play('take'); study.node = study.record.mainline[0]; pad.knock(0, 4, 23)\n"
        "inspector.hand = 'Kh Qs 3d'; exercise.answer('no'); quiz.answer('yes')",
    )
    table, study, pad, inspector, exercise, quiz, second_view = screens.values()
    table.wait_for("discard")
    study.in_step("study")
    expect(pad.root).to_contain_text("19")
    expect(inspector.count()).to_have_text("23")
    expect(second_view.count()).to_have_text("23")
    expect(exercise.part("feedback")).to_contain_text("Not quite.")
    quiz.in_step("quiz")

    table.select("Kc")
    table.changing(lambda: table.press("Discard"))
    for screen, button in ((study, "Step forward"), (pad, "Undo"), (exercise, "Try again")):
        screen.changing(lambda screen=screen, button=button: screen.press(button))
    quiz.changing(lambda: quiz.press("Next|Hint"))
    second_view.root.get_by_label("Cards", exact=True).fill("Kh Qs 5d")
    expect(inspector.count()).to_have_text("25")

    study.press("Enter")
    study.root.get_by_label("Cards or a move").fill("nonsense")
    study.keys("Enter")
    expect(study.part("note")).to_contain_text("nonsense")
    study.press("Share")
    with notebook.page.expect_download():
        study.press("Download the page")
    notebook.python("inspector._preferences = inspector._preferences | {'fourColour': True}")
    expect(inspector.root).to_have_attribute("data-four-colour", "true")
    return screens


def assert_all_recover_in_a_reload(notebook):
    """Follows `assert_all_recover_in_run_all`, wherever the kernel outlives the page."""
    notebook.reload()
    screens = stall_and_load(notebook, "inspector.hand = 'Kh Qs 7d'")
    expect(screens["inspector"].count()).to_have_text("27")
    assert not notebook.panel("context.model.dirty")
    buttons = {"table": "Hint", "study": "Step back", "pad": "Redo", "exercise": "Yes"}
    for name, button in (buttons | {"quiz": "Hint"}).items():
        screens[name].changing(lambda name=name, button=button: screens[name].press(button))


def assert_all_tell_of_their_end(notebook):
    notebook.python("pad.close()")
    expect(notebook.page.locator(".gin-closed")).to_contain_text("This widget is closed.")
    notebook.panel("sessionContext.restartKernel()")
    banners = notebook.page.locator(".gin-banner:visible")
    expect(banners).to_contain_text(["The kernel has restarted"] * (len(NAMES) - 1))
