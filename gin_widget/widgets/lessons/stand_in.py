"""A second output that stands in for a widget wherever the widget cannot be shown.

Jupyter saves outputs and not widgets, so this output also carries the pupil's answers. Its picture
never shows them, since a teacher who has tried a quiz may hand out that very notebook.
"""

from typing import Any

import traitlets
from IPython.core.getipython import get_ipython
from IPython.display import display

from gin_widget.coaching.classroom.notebooks import ANSWERS_TYPE, carried_answers
from gin_widget.coaching.exercises.quiz_attempt import QuizAttempt
from gin_widget.display.html_templates import filled
from gin_widget.widgets.base import STILL, C, SceneWidget, bundled

_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


class WithStandIn(SceneWidget[C]):
    """A widget of the lessons' bundle, which is displayed together with its still picture."""

    _esm = bundled("lessons.js")
    _css = bundled("lessons.css")
    # For js/src/lessons/carried-answers.ts, which reaches outputs that the kernel cannot.
    _carried: Any = traitlets.Dict().tag(sync=True)

    def __init__(self) -> None:
        self._stills: list[Any] = []
        super().__init__()

    def _attempts(self) -> list[QuizAttempt]:
        """Return the quizzes whose answers a saved notebook should carry."""
        return []

    def _outermost(self) -> Any:
        """Return the widget to display, which may be a box that holds this one."""
        return self

    def _stand_in(self) -> dict[str, str]:
        html = filled("still", picture=self._still_picture(STILL))
        carried = {ANSWERS_TYPE: self._carried["answers"]} if self._carried else {}
        return {"text/plain": repr(self), "text/html": str(html)} | carried

    def _update_stand_ins(self) -> None:
        if self.comm is None:
            return
        if attempts := self._attempts():
            self._carried = carried_answers(attempts) | {"widget": self._outermost().model_id}
        for still in self._stills:
            still.update(self._stand_in(), raw=True)

    def _ipython_display_(self) -> None:
        """Show the widget, and a still picture in a second output."""
        data, metadata = self._repr_mimebundle_()
        if self.comm is None or get_ipython() is None:
            display(data, metadata=metadata, raw=True)
            return
        view = data[_WIDGET_VIEW] | {"model_id": self._outermost().model_id}
        display({_WIDGET_VIEW: view, "text/plain": ""}, metadata=metadata, raw=True)
        self._stills.append(display(self._stand_in(), raw=True, display_id=True))
