"""A link that a cell can show without its token being saved in the notebook."""

from typing import Any

import anywidget
from IPython.core.getipython import get_ipython

from gin_widget.widgets.base import bundled
from gin_widget.widgets.reruns import close_on_rerun


class _LinkCard(anywidget.AnyWidget):
    """Each view asks for the link, which comes as a message and so is in no saved state."""

    def __init__(self, link: str) -> None:
        self._esm, self._css, self._link = bundled("link.js"), bundled("link.css"), link
        super().__init__()
        self.on_msg(self._answer)
        close_on_rerun(self)

    def _answer(self, _widget: object, content: object, _buffers: object) -> None:
        from gin_widget.server.qr_code import qr_code  # JupyterLite has no segno

        if isinstance(content, dict) and content.get("action") == "show link":
            card = {"link": self._link, "qr": qr_code(self._link)}
            self.send({"sender": content.get("sender"), "card": card})


class SecretLink(str):
    """It is the whole link as text. Only the ways in which a notebook displays it are changed."""

    __slots__ = ()

    def __repr__(self) -> str:
        if get_ipython() is None:
            return super().__repr__()
        return f"<A link to {self.partition('#')[0]}. Its secret part is shown only live.>"

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = _LinkCard(str(self))._repr_mimebundle_(**options) or ({}, {})
        return data | {"text/plain": repr(self)}, metadata
