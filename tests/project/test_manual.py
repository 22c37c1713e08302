"""The manual builds, its links hold, and its API reference is the docstrings'."""

import re
import subprocess
import sys

import pytest

import gin_widget as gin
from gin_widget import extras
from tests.samples import ROOT
from tools.api_reference import Reference

BY_NAME = re.compile(r"""pip\w* install(\s+-\S+)*[\s\\"']+gin[-_]widget|gin[-_]widget\[""")


def build(source, output, builder):
    """As `make docs` does."""
    options = ["--quiet", "--fail-on-warning", "--builder", builder, "--conf-dir", ROOT / "docs"]
    command = [sys.executable, "-m", "sphinx", *options, source, output]
    return subprocess.run(command, capture_output=True, text=True, encoding="utf-8")


def test_the_api_reference_is_up_to_date_and_has_every_public_name():
    pages, docs = Reference().pages(), ROOT / "docs"
    stored = {
        path.relative_to(docs): path.read_text(encoding="utf-8")
        for path in (docs / "api.md", *docs.glob("api/*"))
    }
    stale = [path for path in {*pages, *stored} if pages.get(path) != stored.get(path)]
    assert stale == [], "Run `make docs`, and commit the result."
    entries = "".join(text for path, text in pages.items() if path.parent.name == "api")
    headings = re.findall(r"^## (?:class )?(\w+)$", entries, re.M)
    assert sorted(headings) == sorted({*gin.__all__, *gin._NEEDS})
    assert "gin.showdown(\n    knocker: Layout | Cards," in entries
    assert "gin.Rules(\n    *,\n    target: int = 100,\n" in entries
    assert '>>> hand = gin.Hand("' in entries
    assert ("**`stock_size`**" in entries, "RoundState" in entries) == (True, False)


@pytest.mark.slow
def test_the_manual_has_no_broken_link(tmp_path):
    """This builder resolves every link, and saves the time of writing the pages."""
    built = build(ROOT, tmp_path, "dummy")
    assert (built.returncode, built.stderr) == (0, "")


@pytest.mark.slow
def test_a_site_has_search_loads_nothing_from_elsewhere_and_fails_on_a_broken_link(tmp_path):
    (tmp_path / "docs").mkdir()
    for name, text in {
        "README.md": "# Top\n\n[a](docs/gone.md) [b](docs/one.md#nowhere) ![c](lost.png)",
        "docs/README.md": "# Contents\n\n## Pages\n\n- [One](one.md)",
        "docs/one.md": "# One\n\nAn undercut. [d](../missing.ipynb) [e](#absent)",
        "docs/unlisted.md": "# Two",
    }.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    built = build(tmp_path, site := tmp_path / "dist", "html")
    faults = ("gone", "nowhere", "lost.png", "missing.ipynb", "absent", "unlisted")
    assert (built.returncode, [one for one in faults if one not in built.stderr]) == (1, [])

    assert 'href="docs/one.html"' in (site / "index.html").read_text(encoding="utf-8")
    assert "undercut" in (site / "searchindex.js").read_text(encoding="utf-8")
    texts = [
        path.read_text(encoding="utf-8") for path in (*site.rglob("*.html"), *site.rglob("*.css"))
    ]
    loaded = re.findall(
        r"""(?:src=|<link[^>]*href=|url\(|@import )["']?([^"')]*)""", "".join(texts)
    )
    assert "_static/searchtools.js" in " ".join(loaded)
    assert [url for url in loaded if re.match("(https?:)?//", url)] == []


def test_nothing_says_to_install_gin_widget_by_name():
    """It is not published, so pip would fail, or fetch a stranger's package."""
    for wrong in ("pip install gin-widget", r"%pip install -U \"gin_widget[rl]\""):
        assert BY_NAME.search(wrong)
    listing = ["git", "grep", "-I", "--untracked", "-iE", "gin[-_]widget", "--", ":!tests"]
    lines = subprocess.check_output(listing, cwd=ROOT, encoding="utf-8").splitlines()
    assert [line for line in lines if BY_NAME.search(line)] == []


@pytest.mark.parametrize(
    ("call", "wanted"),
    [
        (gin.env, r'"gymnasium>=[\d.]+" "numba>=[\d.]+"( "pettingzoo>=[\d.]+")?'),
        (lambda: gin.vector_env(1), r'"gymnasium>=.*'),
        (gin.openspiel_bot, "open_spiel"),
    ],
)
def test_a_missing_library_is_named_with_a_command_that_installs_it(call, wanted, monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda _: None)
    with pytest.raises(gin.GinError, match=f"not installed.* python -m pip install {wanted}$"):
        call()
