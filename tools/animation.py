"""Records the README's animation, by playing one hand in a real JupyterLab.

The page's clock is stopped, and moved on by hand for each frame. So the animation is as smooth on
a slow machine as on a fast one.
"""

import io
import tempfile
import time
from pathlib import Path

from PIL import Image
from playwright.sync_api import Locator

from tests.browser.lab import Lab, Notebook, chromium
from tests.browser.screen import SET_UP, Screen
from tests.samples import ROOT

TABLE = """gin.play("expert", start=gin.deal(
    hands=("78h 2cds JQKs Kd 4c", "456d 9cds Ac 3s 7c 5h"),
    upcard="9h", stock="Jc Th", dealer=1, score=(38, 45), seed=1,
))"""
OUTPUT = ROOT / "docs/images/play.webp"  # a GIF has too few colours for the felt
ENCODING = {"quality": 70, "kmax": 0}  # with no key frames, only what moves is stored
WINDOW = {"width": 1336, "height": 900}  # any wider, and a hint would widen the table
FRAME_MS = 60
# A screenshot leaves out the real pointer.
POINTER = """() => {
    const pointer = Object.assign(document.createElement("div"), { id: "pointer" });
    pointer.style.cssText = `position: fixed; z-index: 9999; width: 26px; height: 26px;
        margin: -15px; border: 2px solid #222; border-radius: 50%; background: #fffb;
        pointer-events: none`;
    pointer.hidden = true;
    document.body.append(pointer);
}"""
MOVE_POINTER = """([x, y]) => {
    Object.assign(pointer.style, { left: `${x}px`, top: `${y}px` });
    pointer.hidden = false;
}"""
ADVANCE = """(ms) => document.getAnimations().forEach((one) => {
    one.currentTime += ms;
    if (one.currentTime >= one.effect.getComputedTiming().endTime) one.finish();
})"""


class Film:
    """The frames so far, and the pointer that is playing."""

    def __init__(self, screen: Screen) -> None:
        self._screen, self._page = screen, screen.page
        self._frames: list[Image.Image] = []
        self._durations: list[int] = []
        self._box = box = screen.root.bounding_box()
        self._at = box["x"] + box["width"] * 0.8, box["y"] + box["height"] * 0.5
        self._page.evaluate(POINTER)
        self._page.clock.pause_at(time.time() + 60)
        browser = self._page.context.new_cdp_session(self._page)
        browser.send("Animation.enable")
        browser.send("Animation.setPlaybackRate", {"playbackRate": 0})

    def roll(self, ms: int, then_hold: int = 0) -> None:
        for _ in range(ms // FRAME_MS):
            self._page.clock.run_for(FRAME_MS)
            self._page.evaluate(ADVANCE, FRAME_MS)
            picture = self._page.screenshot(clip=self._box)
            self._frames.append(Image.open(io.BytesIO(picture)).convert("RGB"))
            self._durations.append(FRAME_MS)
        self._durations[-1] += then_hold

    def press(self, target: Locator) -> None:
        box, (x, y) = target.bounding_box(), self._at
        self._at = box["x"] + box["width"] / 2, box["y"] + box["height"] * 0.6
        for share in (0.15, 0.5, 0.85, 1):
            place = x + (self._at[0] - x) * share, y + (self._at[1] - y) * share
            self._page.evaluate(MOVE_POINTER, place)
            self.roll(FRAME_MS, then_hold=200 if share == 1 else 0)
        self._page.mouse.click(*self._at)
        self._page.mouse.move(0, 0)
        self._page.evaluate("pointer.hidden = true")
        self._screen.python("None")  # the kernel answers this after it has answered the click

    def save(self, path: Path) -> None:
        first, *rest = self._frames
        first.save(path, save_all=True, append_images=rest, duration=self._durations, **ENCODING)


def play(screen: Screen) -> Film:
    film = Film(screen)
    film.roll(FRAME_MS, then_hold=1200)
    film.press(screen.card("9h"))
    film.roll(480, then_hold=500)
    film.press(screen.button("Hint"))
    film.roll(480, then_hold=3800)
    film.press(screen.button("Discard"))
    film.roll(2100, then_hold=200)
    film.press(screen.button("Draw"))
    film.roll(480, then_hold=500)
    film.press(screen.card("4c"))
    film.roll(240, then_hold=400)
    film.press(screen.button("Gin"))
    film.roll(2400, then_hold=2500)
    if screen.python("table.position.outcome.kind") != "gin":
        raise SystemExit("The hand no longer ends in gin. Choose another deal for TABLE.")
    return film


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Lab(Path(folder)) as lab, chromium() as browser:
        notebook = Notebook(lab, browser, lab.write_notebook(), viewport=WINDOW)
        notebook.python(SET_UP)
        screen = Screen.of(notebook, TABLE, pace="normal")
        screen.wait_for("offer")
        screen.page.wait_for_timeout(2000)  # for the deal to finish
        play(screen).save(OUTPUT)
    print(f"{OUTPUT.relative_to(ROOT)} is {OUTPUT.stat().st_size // 1000} KB.")


if __name__ == "__main__":
    main()
