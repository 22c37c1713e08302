"""A text past a limit is refused before any of its moves is replayed."""

import pytest

import gin_widget as gin
from gin_widget.records.partial_position import PartialPosition
from gin_widget.records.tags import Tags
from tests.samples import short_record

HEAD, HAND = short_record().dumps().split("Round 1")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"Round\nScore: 0 0{HAND}" + "North draw\n" * 200_000, "200,000 moves"),
        (f"Round{HAND}" + "x" * 1001, "line 26: .* 1,000 characters"),
        (f"Round{HAND}" + "(" * 101, "line 26: .* 100 deep"),
    ],
    ids=["moves", "line", "depth"],
)
def test_no_move_is_replayed(monkeypatch, text, cause):
    monkeypatch.setattr(PartialPosition, "play", lambda *_: pytest.fail("A move was replayed."))
    with pytest.raises(gin.GinError, match=cause):
        gin.loads(HEAD + text)


def test_many_tags_are_not_copied_once_for_each(monkeypatch):
    edits, become = [], Tags.become
    monkeypatch.setattr(Tags, "become", lambda *given: edits.append(become(*given)))
    tags = "".join(f'[Tag{number} "x"]\n' for number in range(500))
    assert (len(gin.loads(tags).tags), len(edits)) == (500, 1)
