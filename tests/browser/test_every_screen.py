"""A tour of every screen, which is photographed and checked by axe-core and for its layout.

Each screen is seen once: light in a wide window, or dark on a phone. With GIN_STRESS=1, each is
seen in each theme at each width.
"""

from itertools import pairwise

import pytest

from tests.browser.contrast import faint_text
from tests.browser.screen import IN_FULL, NARROW, NEW_HOME, ByMouse, Screen
from tests.samples import EXERCISES, ROOT

AXE = ROOT / "js/node_modules/axe-core/axe.min.js"
# The sprite only defines the card faces, and is half of all the nodes. Selectors are slow to make.
SERIOUS = """async (root) => (
        await axe.run(
            { include: root, exclude: ".gin-sprite" },
            {
                resultTypes: ["violations"], selectors: false, preload: false,
                rules: {
                    ...Object.fromEntries(axe._audit.rules
                        .filter(({ impact }) => impact === "minor" || impact === "moderate")
                        .map(({ id }) => [id, { enabled: false }])),
                    "color-contrast": { enabled: false },  // contrast.py measures it
                    // On purpose, "K♣" is spoken as "king of clubs", and a key is not in a name.
                    "label-content-name-mismatch": { enabled: false },
                },
            },
        )
    ).violations
    .flatMap(({ id, nodes }) => nodes.map((one) => `${id}: ${one.html} ${one.failureSummary}`))"""
# Cards are drawn to their own scale.
OFF_THE_TYPE_SCALE = """(root) => [...root.querySelectorAll("*:not(.gin-card *, .gin-sprite *)")]
    .filter((node) => [...node.childNodes].some((child) => child.nodeType === Node.TEXT_NODE))
    .filter((node) => !/^(10|12|14|16|22|28|44)px$/.test(getComputedStyle(node).fontSize))
    .map((node) => `${getComputedStyle(node).fontSize}: ${node.outerHTML}`)"""
CLIPPED = """(root) => [...root.querySelectorAll(
        "button:not(.gin-card), .gin-score, .gin-counter, .gin-prompt, .gin-note, .gin-last-turn, "
        + ".gin-map-grid > div, .gin-pane tbody th")]
    .filter((node) => node.scrollWidth > node.clientWidth + 1
        || node.scrollHeight > node.clientHeight + 2)
    .map((node) => `clipped: ${node.outerHTML}`)"""
SCROLLS_SIDEWAYS = """(root) => [...root.querySelectorAll(".gin-dialog-body, .gin-tab-body")]
    .filter((node) => node.scrollWidth > node.clientWidth + 1)
    .map((node) => `scrolls sideways: ${node.textContent}`)"""
WINDOWS = {"wide": {"width": 1280, "height": 1100}, "narrow": NARROW}
LOOKS = [("Light", "wide"), ("Dark", "phone")]
if IN_FULL:
    LOOKS += [("Dark", "wide"), ("Light", "phone"), ("Light", "narrow"), ("Dark", "narrow")]

PLAYED = "gin.Record(finished_round(gin.Match(seed=2), [gin.bot('easy'), gin.bot()]))"
ENDING = "drawn(KNOCKER, 'Th', DEFENDER, rules=gin.Rules(target=10))"
RETURNING = """(
    earlier := gin.play('easy', rules=gin.Rules(target=1), seed=1),
    [earlier.play(gin.bot()(earlier.view)) for _ in iter(lambda: earlier.phase, 'over')],
    earlier.new_match(),
    earlier.play(gin.bot()(earlier.view)),
    gin.play(seed=2),
)[-1]"""
SCORE_PAD = """(
    pad := gin.ScorePad(CLUB, names=('Ana', 'Benedict')),
    [pad.knock(*hand) for hand in [(0, 0, 45), (1, 3, 20), (1, 9, 2), (1, 0, 12)]],
)[0]"""
# The widget, and the buttons that lead from each of its screens to the next.
TOURS = {
    "table": (
        "gin.play(start=drawn(KNOCKER, '4d'), seed=1)",
        "Hint, Steps, Next step, Next step, Reason, Close, Rules, Close, Options, New match, "
        "Close, All keys, Close, Practice, Guide me",
    ),
    "defence": (
        "gin.play(start=defending(), coach=True, seed=1)",
        "Done, Choose again, Best layoffs, Done, Why, Close, Score",
    ),
    "ending": (f"gin.play(start={ENDING}, seed=1)", "Hint, Gin, Final score, Review"),
    "undercut": (
        "gin.play(start=drawn(KNOCKER, '9c', '65h 456c 3dhs Ad As', upcard='7s', rules=CLUB))",
        "Hint, Knock, Score",
    ),
    "people": ("gin.play('person', names=('Ana', 'Benedict'), seed=3)", "Show, Options"),
    "watch": ("gin.watch(seed=3, paused=True)", ""),
    "pad": (SCORE_PAD, "Correct hand 2"),
    "returning": (RETURNING, "High scores, Habits"),
    "open-hands": ("gin.play('expert', start=defending(), open_hands=True, seed=1)", "Next step"),
    "study": (
        f"gin.Study({PLAYED})",
        "To the end, Review, Worst mistake, Expert, Play it out, Back to the study, "
        "Enter, File, Share",
    ),
    "notes": ("gin.Study(club_hand().mainline[5])", "Edit"),
    "empty-study": ("gin.Study()", ""),
    "inspector": (
        "gin.Inspector('7hdc 89c A23s Kd Qh', '456h 456d 9TJs Ks')",
        "Layouts, Pick, Group it",
    ),
    "quiz": (f"gin.Quiz([{EXERCISES['draw'][0]}, '789h'])", "Hint, Draw, Show answer, Start again"),
    **{kind: (EXERCISES[kind][0], "") for kind in ("layout", "layoff", "score", "match")},
}
GOING_BACK = ("Close", "Reason", "Choose again", "Back to the study")  # to a screen already seen
ON_THE_PHONE = ("table", "ending", "people", "pad", "notes", "quiz", "layoff", "match")


def load_axe(page):
    """Lab's body has no height and hides its overflow, so axe would take everything as hidden."""
    if not page.evaluate("'axe' in window"):
        page.add_script_tag(path=AXE)
        page.add_style_tag(content="body { height: 100vh }")


def faults_on(screen):
    checks = (SERIOUS, OFF_THE_TYPE_SCALE, CLIPPED, SCROLLS_SIDEWAYS)
    return [fault for check in checks for fault in screen.root.evaluate(check)] + faint_text(screen)


def every_screen(notebook, cell=0, names=TOURS):
    """Yields a name and the screen, while it shows."""
    instant = "widget._preferences = widget._preferences | {'pace': 'instant'}"
    for name in names:
        code, buttons = TOURS[name]
        lines = f"{NEW_HOME}\nwidget = {code}\n{instant}\nwidget"
        screen = Screen.after_running(notebook, lines, cell)
        for number, button in enumerate([None, *filter(None, buttons.split(", "))]):
            if button:
                dialog = screen.part("dialog")
                (Screen(notebook, dialog) if dialog.is_visible() else screen).press(button)
            notebook.page.wait_for_timeout(150)
            screen.in_step("widget")
            if button not in GOING_BACK:
                yield f"{name}-{number:02}", screen


@pytest.mark.parametrize(("theme", "window"), LOOKS)
def test_no_screen_has_a_serious_fault_or_spills_out(notebook, theme, window):
    if window == "phone":
        notebook.use_phone(height=1500)  # tall, so that a photograph has the whole widget
    else:
        notebook.page.set_viewport_size(WINDOWS[window])
    notebook.use_theme(theme)
    load_axe(notebook.page)
    faults = set()
    names = [name for name in TOURS if IN_FULL or (name in ON_THE_PHONE) == (window == "phone")]
    for name, screen in every_screen(notebook, names=names):
        faults |= {f"{name}: {one}" for one in faults_on(screen) + screen.overflowing()}
        screen.photograph(f"tour/{name}-{window}-{theme.lower()}")
    assert not faults, "\n".join(sorted(faults))


def test_faint_text_is_found_wherever_it_is_planted(show):
    screen = show("gin.play(start=drawn(KNOCKER, '4d'), seed=1)")
    load_axe(screen.page)
    screen.changing(lambda: screen.press("Hint"))
    assert faint_text(screen) == []
    plants = {
        ".gin-reason-title": "color: #ccc",  # on paper
        ".gin-prompt": "color: #4d9a7a",  # on the felt's gradient
        ".gin-pile-name": "opacity: 0.3",
        '[data-cell="9s"]': "color: #bbb",  # one character
    }
    for selector, style in plants.items():
        screen.root.locator(selector).first.evaluate("(one, css) => one.style = css", style)
    found = faint_text(screen)
    assert sorted(name for name in plants for one in found if name.strip(".[]") in one) == sorted(
        plants
    )
    assert len(found) == len(plants)


@pytest.mark.parametrize("window", WINDOWS)
def test_nothing_jumps_as_the_phase_changes(notebook, window):
    notebook.page.set_viewport_size(WINDOWS[window])
    screen = Screen.of(notebook, "gin.play(knocking_at_once, start=on_offer())")
    parts = ("top", "opponent", "piles", "words", "hand", "bottom")
    places = {}
    while True:
        phase = screen.root.get_attribute("data-waiting-for")
        places[phase] = [screen.part(name).bounding_box() for name in parts]
        if phase == "over":
            break
        ByMouse(screen).make(screen.python("gin.bot()(table.view)"))
    assert places == dict.fromkeys(["offer", "draw", "discard", "over"], places["offer"])


def test_captions_stand_apart_over_a_row_crowded_with_layoffs(notebook):
    notebook.page.set_viewport_size(NARROW)
    crowded = "drawn('789h JQKs 2cds Kc', 'Td', '456Th 9Ts Ad 35c Kd')"
    screen = Screen.of(notebook, f"gin.play(start={crowded})")
    screen.python("table.play('knock Kc')")
    screen.wait_for("over")
    words = screen.root.locator(".gin-caption:visible").evaluate_all(
        """(captions) => captions.map((caption) => {
            const range = new Range();
            range.selectNodeContents(caption);
            return range.getBoundingClientRect().toJSON();
        })"""
    )
    screen.photograph("crowded-captions")
    gaps = [b["left"] - a["right"] for a, b in pairwise(words) if a["top"] == b["top"]]
    assert len(gaps) >= 3
    assert min(gaps) >= 10
