"""Notebooks as pupils save them, each from a computer of their own."""

import json
import os
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import gin_widget as gin


@contextmanager
def at_the_computer_of(someone):
    home = Path(os.environ["GIN_WIDGET_HOME"]).with_name(f"home of {someone}")
    with patch.dict(os.environ, GIN_WIDGET_HOME=str(home)):
        yield


def cell_of(widget, source="quiz"):
    output = {"output_type": "display_data", "data": widget._stand_in(), "metadata": {}}
    return {"cell_type": "code", "source": source, "metadata": {}, "outputs": [output]}


def notebook_of(*cells, **metadata):
    notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4}
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode()


def answered(*answers, name="Week 1"):
    """A cell with a quiz of two questions, whose right answers are "yes" and 3/31."""
    chance = gin.Exercise(question="What is the chance?", answers=3 / 31)
    quiz = gin.Quiz(["789h", chance], name=name)
    quiz.start_again()
    for answer in answers:
        quiz.answer(answer)
        if not quiz.finished:
            quiz.next()
    return cell_of(quiz)


def saved_by(pupil, *answers, name="Week 1"):
    with at_the_computer_of(pupil):
        return notebook_of(answered(*answers, name=name))


def text_by(pupil, *answers, typed=None):
    with at_the_computer_of(pupil):
        answered(*answers)
        return gin.answers().hand_in(typed or pupil)


def write_all(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content)
