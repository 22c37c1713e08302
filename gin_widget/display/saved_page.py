"""Saves a web page, for the `to_html` methods."""

from pathlib import Path

from gin_widget.files import write_safely


class SavedPage(str):
    """A page's text. A cell that ends in it shows the file's name, and not pages of source."""

    path: Path

    def __repr__(self) -> str:
        return f"Saved the page as {self.path}"


def save_page(page: str, path: Path) -> SavedPage:
    write_safely(path, page.encode())
    saved = SavedPage(page)
    saved.path = path
    return saved
