"""From a click to a changed table, beside a bare anywidget's echo; and what is sent."""

import json
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

import numpy as np

import gin_widget as gin
from benchmarks.measure import ratio
from tests.browser.lab import Lab, Notebook, chromium
from tests.browser.screen import SET_UP, ByMouse, Screen
from tests.widgets.wire import Wire

CLICKS = 100
BARE = '''
import anywidget, traitlets

class Echo(anywidget.AnyWidget):
    _esm = """export default { render({ model, el }) {
        const button = el.appendChild(document.createElement("button"));
        button.className = "echo";
        button.textContent = "Echo";
        button.onclick = () => model.send({});
        model.on("change:count", () => { button.dataset.revision = model.get("count") });
    } }"""
    count = traitlets.Int().tag(sync=True)

echo = Echo()
echo.on_msg(lambda *_: setattr(echo, "count", echo.count + 1))
echo
'''
STOPWATCH = """() => {
    window.times = { gin: [], echo: [] };
    let clicked;
    addEventListener("click", () => { clicked = performance.now() }, true);
    for (const name of ["gin", "echo"]) {
        new MutationObserver(() => {
            if (clicked) times[name].push(performance.now() - clicked);
            clicked = undefined;
        }).observe(document.querySelector(`.${name}`), { attributeFilter: ["data-revision"] });
    }
}"""


class Unhurried(ByMouse):
    """Like a person, it lets the cards come to rest before it presses a button."""

    def command(self, name: str) -> None:
        self.screen.page.wait_for_timeout(350)
        super().command(name)


def click_times() -> dict[str, list[float]]:
    with tempfile.TemporaryDirectory() as folder, Lab(Path(folder)) as lab, chromium() as browser:
        notebook = Notebook(
            lab, browser, lab.write_notebook(["", BARE]), viewport={"width": 1280, "height": 1400}
        )
        notebook.python(SET_UP)
        screen = Screen.of(notebook, "gin.play(rules=gin.Rules(target=9999), seed=1)", pace="fast")
        notebook.run(1)
        echo, player = notebook.page.locator(".echo"), Unhurried(screen)
        echo.wait_for()
        notebook.page.evaluate(STOPWATCH)
        for _ in range(CLICKS):
            screen.wait_for("offer|draw|discard|layoff|over")
            if screen.python("table.phase") == "over":
                screen.changing(lambda: player.command("Next hand"))
            else:
                player.make(screen.python("gin.bot()(table.view)"))
            notebook.page.wait_for_timeout(350)
            echo.click()
        return dict(notebook.page.evaluate("times"))


def scenes() -> Iterator[tuple[str, object]]:
    """Each with its kind, over 30 matches."""
    for seed in range(30):
        table = gin.play(seed=seed, save=False)
        wire = Wire(table)
        while not table.match.result:
            if table.phase == "over":
                table.next_round()
            else:
                wire.command("explain hint")
                yield "a hint's steps", wire.scene
                wire.command("dismiss")
                table.play(gin.bot()(table.view))
            yield "play", wire.scene
        study = Wire(gin.Study(table.record))
        for number in range(1, table.match.round_number + 1):
            study.command("round", number=number)
            yield "a study", study.scene


def main() -> None:
    for bundle in sorted(files("gin_widget.widgets").joinpath("static").iterdir(), key=str):
        print(f"{bundle.name}: {len(bundle.read_bytes()) / 1000:.0f} KB")
    by_kind = defaultdict(list)
    for kind, scene in scenes():
        by_kind[kind].append(len(json.dumps(scene, separators=(",", ":"))))
    for kind, sizes in by_kind.items():
        median, largest = np.median(sizes), max(sizes)
        print(f"{len(sizes):,} scenes of {kind}: median {median:.0f} bytes, largest {largest}")
    times = click_times()
    print(
        f"click to change {np.median(times['gin']):.1f} ms; echo {np.median(times['echo']):.1f} ms"
    )
    print(f"  ratio: {ratio(times['gin'], times['echo'])}")


if __name__ == "__main__":
    main()
