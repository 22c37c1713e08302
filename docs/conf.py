"""How Sphinx builds the manual as a site. Its source is the whole repository, so that the links
between the README, the changelog and docs/ are the same on the site as they are there."""

import re
import shutil
from pathlib import Path

from sphinx.application import Sphinx

project = html_title = "gin-widget"
extensions = ["myst_parser"]
root_doc = "README"
include_patterns = ["README.md", "CHANGELOG.md", "docs/**"]
exclude_patterns = [".*", "dist", "js"]  # large folders, which need not be searched
myst_heading_anchors = 4
html_theme = "furo"
html_static_path = ["style.css"]
html_css_files = ["style.css"]
html_theme_options = {
    "light_css_variables": {"color-brand-primary": "#17724d", "color-brand-content": "#12623f"},
    "dark_css_variables": {"color-brand-primary": "#6fd3a2", "color-brand-content": "#6fd3a2"},
}
html_copy_source = html_show_copyright = html_show_sphinx = html_use_index = False


def _menu(caption: str, pages: list[str]) -> str:
    options = [":hidden:", f":caption: {caption}"] if caption else [":hidden:"]
    return "\n".join(["", "", "```{toctree}", *options, *pages, "```"])


def _add_menus(app: Sphinx, page: str, source: list[str]) -> None:
    """The menus come from the contents page, so that the Markdown needs nothing of Sphinx's."""
    if page == root_doc:
        contents = (app.srcdir / "docs/README.md").read_text(encoding="utf-8")
        source[0] += _menu("", ["docs/README"])
        for section in contents.split("\n## ")[1:]:
            pages = re.findall(r"^- \[.*?\]\((.*?)\)", section, re.M)
            source[0] += _menu(section.partition("\n")[0], [f"docs/{one}" for one in pages])
    elif page == "docs/api":
        source[0] += _menu("", [*dict.fromkeys(re.findall(r"\((api/\w+)\.md", source[0]))])


def _add_front_page(app: Sphinx, error: Exception | None) -> None:
    if app.builder.name == "html" and not error:
        shutil.copy(Path(app.outdir, "README.html"), Path(app.outdir, "index.html"))


def setup(app: Sphinx) -> None:
    app.connect("source-read", _add_menus)
    app.connect("build-finished", _add_front_page)
