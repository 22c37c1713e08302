"""A second output that stands in for a widget wherever the widget cannot be shown.

Jupyter saves outputs and not widgets. This output is redrawn after every answer, so a notebook that
is opened again shows where the pupil left off.
"""

from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

from gin_widget.coaching.classroom.notebooks import answers_output
from gin_widget.coaching.exercises.quiz_attempt import QuizAttempt
from gin_widget.display.html_templates import filled
from gin_widget.widgets.base import STILL, C, SceneWidget, bundled
from gin_widget.widgets.containers import live_containers

_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
_OWNER = "application/vnd.gin-widget.owner"


class WithStandIn(SceneWidget[C]):
    """A widget of the lessons' bundle, which is displayed together with its still picture."""

    _esm = bundled("lessons.js")
    _css = bundled("lessons.css")

    def __init__(self) -> None:
        self._stills: list[Any] = []
        self._carrier: Any = None
        super().__init__()
        if shell := get_ipython():
            shell.events.register("post_run_cell", self._after_cell)

    def _attempts(self) -> list[QuizAttempt]:
        """Return the quizzes whose answers a saved notebook should carry."""
        return []

    def _outermost(self) -> Any:
        """Return the widget to display, which may be a box that holds this one."""
        return self

    def _stand_in(self) -> dict[str, str]:
        html = filled("still", picture=self._still_picture(STILL))
        carried = answers_output(attempts) if (attempts := self._attempts()) else {}
        return {"text/plain": repr(self), "text/html": str(html)} | carried

    def _carried(self) -> dict[str, str]:
        return {"text/plain": "", _OWNER: self.model_id} | answers_output(self._attempts())

    def _after_cell(self, _result: object) -> None:
        """A widget in a box has no output of its own, so add an empty one to carry its answers."""
        shell: Any = get_ipython()
        shell.events.unregister("post_run_cell", self._after_cell)
        if self._stills or self.comm is None or not self._attempts():
            return
        if any(self in box.children and box is not self._outermost() for box in live_containers()):
            self._carrier = display(self._carried(), raw=True, display_id=True)

    def _update_stand_ins(self) -> None:
        if self._carrier and self.comm is not None:
            self._carrier.update(carried := self._carried(), raw=True)
            self.send({"standIn": carried})
        if self._stills and self.comm is not None:
            stand_in = self._stand_in()
            for still in self._stills:
                still.update(stand_in, raw=True)
            # A page that was reloaded ignores those updates, so there the widget makes them.
            self.send({"widget": self._outermost().model_id, "standIn": stand_in})

    def _ipython_display_(self) -> None:
        """Show the widget, and a still picture in a second output that follows the answers."""
        data, metadata = self._repr_mimebundle_()
        if self.comm is None or get_ipython() is None:
            display(data, metadata=metadata, raw=True)
            return
        view = data[_WIDGET_VIEW] | {"model_id": self._outermost().model_id}
        display({_WIDGET_VIEW: view, "text/plain": ""}, metadata=metadata, raw=True)
        self._stills.append(display(self._stand_in(), raw=True, display_id=True))
