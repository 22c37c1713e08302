"""A table on screen, handled as a person would: by what its buttons and cards are called."""

import os
import re
from types import SimpleNamespace

from playwright.sync_api import expect

from tests.samples import ROOT

STEADY_LUCK = f"""
import sys
sys.path[:] = dict.fromkeys([{str(ROOT)!r}, *sys.path])
from tests.steady_luck import steady_luck
steady_luck("kernel")
"""
SET_UP = f"""{STEADY_LUCK}
import os, tempfile, time
import ipywidgets
import gin_widget as gin
from tests.samples import *
"""
# In a folder of their own, since hundreds of rows in Lab's file browser slow every page.
NEW_HOME = (
    "os.makedirs('homes', exist_ok=True); "
    "os.environ['GIN_WIDGET_HOME'] = tempfile.mkdtemp(dir=os.path.abspath('homes'))"
)
CORNER = {"x": 8, "y": 20}  # the part of a fanned card that shows
NARROW = {"width": 796, "height": 1100}  # leaves the widget 360 px, with Lab's sidebar open
PHONE = {"width": 360, "height": 740}  # and 244 px, with it closed
LAPTOP = {"width": 1366, "height": 641}
IN_THE_MENU = (
    "Options",
    "Score",
    "Moves",
    "Rules",
    "Practice",
    "High",
    "All keys",
    "Sort",
    "Group m",
)
IN_FULL = bool(os.environ.get("GIN_STRESS"))  # whether each trial runs at its full size
SCREENSHOTS = ROOT / "test-results"

expect.set_options(timeout=15_000)


def restart_kernel(notebook):
    """Start a new kernel that is set up like the old one, and finds what the old one saved."""
    home = notebook.python("print(os.environ['GIN_WIDGET_HOME'])")
    notebook.panel("sessionContext.restartKernel()")
    notebook.wait_for_kernel()
    notebook.python(f"{SET_UP}os.environ['GIN_WIDGET_HOME'] = {home!r}")


class Screen:
    def __init__(self, notebook, root):
        self.notebook, self.page, self.root = notebook, notebook.page, root

    @classmethod
    def of(cls, notebook, code, pace="instant", cell=0, fresh=True):
        """Show `table = <code>` in a cell. Unless `fresh` is off, nothing has been saved before."""
        lines = [
            NEW_HOME if fresh else "",
            f"table = {code}",
            f"table._preferences = table._preferences | {{'pace': {pace!r}}}",
            "table",
        ]
        return cls.after_running(notebook, "\n".join(lines), cell)

    @classmethod
    def after_running(cls, notebook, code, cell=0):
        notebook.run(cell, code)
        screen = cls(notebook, notebook.page.locator(".jp-Cell").nth(cell).locator(".gin").first)
        screen.root.locator("[data-zone], .gin-page, .gin-sheet").first.wait_for(state="attached")
        return screen

    @classmethod
    def on(cls, page, selector=".gin"):
        """The first widget on a page with no kernel to ask."""
        page.locator(selector).first.wait_for(timeout=120_000)
        return cls(SimpleNamespace(page=page), page.locator(selector).first)

    def part(self, name):
        return self.root.locator(f".gin-{name}")

    def button(self, name):
        return self.root.get_by_role("button", name=re.compile(f"^{name}")).first

    def field(self, label):
        labels = self.root.locator("label:not([inert] *)", has_text=label)  # not behind a panel
        return labels.locator("input, select, textarea").first

    def count(self, label="Deadwood"):
        return self.root.get_by_label(label, exact=True)

    def card(self, card):
        return self.root.locator(f'.gin-card[data-card="{card}"]')

    def cards(self, zone="hand"):
        """From left to right; None is a card face down."""
        return self.root.locator(f'[data-zone="{zone}"]').evaluate_all(
            """(nodes) => nodes
                .sort((a, b) => a.getBoundingClientRect().x - b.getBoundingClientRect().x)
                .map((node) => node.dataset.card ?? null)"""
        )

    def press(self, *names):
        """Opens the table's menu first, for a button that is in it."""
        for name in names:
            menu = self.button("Menu$")
            if name.startswith(IN_THE_MENU) and not self.button(name).count() and menu.count():
                menu.click()
            self.button(name).click()

    def select(self, *cards):
        for card in cards:
            self.card(card).click(position=CORNER)

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def drag(self, source, target):
        start, end = source.bounding_box(), target.bounding_box()
        self.page.mouse.move(start["x"] + 8, start["y"] + 20)
        self.page.mouse.down()
        self.page.mouse.move(end["x"] + 8, end["y"] + 20, steps=4)
        self.page.mouse.up()

    def wait_for(self, phase):
        expect(self.root).to_have_attribute("data-waiting-for", re.compile(f"^({phase})$"))

    def python(self, expression):
        return self.notebook.python(f"print({expression})")

    def in_step(self, widget="table"):
        """Wait until the screen shows the kernel's latest scene."""
        expect(self.root).to_have_attribute(
            "data-revision", self.python(f"{widget}._scene['revision']")
        )

    def settle(self, widget):
        """The same, while commands may still be on their way."""
        seen = None
        while seen != (seen := self.python(f"{widget}._scene['revision']")):
            self.page.wait_for_timeout(500)
        expect(self.root).to_have_attribute("data-revision", seen)

    def changing(self, action):
        """Do something, and wait for the kernel's whole answer."""
        before = self.root.get_attribute("data-revision")
        action()
        root = self.root.element_handle()
        self.page.wait_for_function(
            """([{ dataset }, before]) =>
                dataset.revision !== before && dataset.waitingFor !== "computer"
            """,
            arg=[root, before],
        )
        root.dispose()

    def overflowing(self):
        """The controls and text that reach outside the widget."""
        return self.root.evaluate(
            """(root) => {
                const frame = root.getBoundingClientRect();
                return [...root.querySelectorAll("button, select, output, span, .gin-prompt")]
                    .filter((node) => {
                        const { left, right, bottom } = node.getBoundingClientRect();
                        const outside =
                            left < frame.left || right > frame.right || bottom > frame.bottom;
                        const scrolls = node.closest(".gin-dialog-body, .gin-scrolls");
                        return node.checkVisibility() && outside && !scrolls;
                    })
                    .map((node) => node.outerHTML);
            }"""
        )

    def photograph(self, name):
        self.root.screenshot(path=SCREENSHOTS / f"{name}.png")


class ByMouse:
    def __init__(self, screen):
        self.screen = screen

    def push(self, locator, **place):
        locator.click(**place)

    def choose(self, card):
        self.push(self.screen.card(card), position=CORNER)

    def command(self, name):
        self.push(self.screen.button(name))

    def make(self, move):
        kind, *cards = move.split()
        if kind in ("discard", "knock"):
            self.choose(cards[0])
        names = {"knock": "(Knock|Gin)", "big": "Big Gin", "layoff": "Best layoffs"}
        self.screen.changing(lambda: self.command(names.get(kind, kind.title())))

    def finish_hand(self):
        screen = self.screen
        while screen.root.get_attribute("data-waiting-for") != "over":
            self.make(screen.python("gin.bot('standard')(table.view)"))

    def finish_match(self):
        self.finish_hand()
        while self.screen.button("Next hand").is_visible():
            self.screen.changing(lambda: self.command("Next hand"))
            self.finish_hand()
        self.command("Final score")


def play_a_hand_by_sight(screen):
    """With no word from Python: draw, throw the last card of the deadwood, and knock if allowed."""
    player = ByMouse(screen)
    screen.wait_for("offer|draw|layoff")
    while (phase := screen.root.get_attribute("data-waiting-for")) != "over":
        if phase == "discard":
            player.choose(screen.cards()[-1])
        names = {"offer": ["Pass"], "draw": ["Draw"], "layoff": ["Done"]}.get(
            phase, ["(Knock|Gin)", "Discard"]
        )
        name = next(name for name in names if screen.button(name).is_enabled())
        screen.changing(lambda name=name: player.command(name))
    expect(screen.part("result")).to_be_visible()


class ByTouch(ByMouse):
    def push(self, locator, **place):
        # Far quicker than a finger, two taps on one spot would count as a double tap.
        self.screen.page.touchscreen.tap(self.screen.page.viewport_size["width"] - 5, 5)
        locator.tap(**place)


class ByKeyboard(ByMouse):
    def choose(self, card):
        self.screen.keys(*["ArrowRight"] * (self.screen.cards().index(card) + 1))

    def command(self, name):
        keys = {"(Knock|Gin)": "k", "Best layoffs": "a", "Done": "f", "Final score": "n"}
        self.screen.keys(keys.get(name, name[0].lower()))
