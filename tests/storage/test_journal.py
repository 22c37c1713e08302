from dataclasses import dataclass

import pytest

from gin_widget.storage.journal import Journal


@dataclass
class Line:
    text: str


LINES = Journal(Line, "lines")


def test_the_latest_value_is_read_and_a_file_stays_small():
    sizes = []
    for number in range(100):
        LINES.put("one", line := Line(f"{number}\n{'é' * 200}"))
        assert LINES.get("one") == line
        sizes.append(LINES.path("one").stat().st_size)
    assert sizes[1] == 2 * sizes[0]
    assert max(sizes) < 34_000 < sum(sizes[:1] * 100)


def test_a_write_that_is_cut_short_anywhere_loses_only_itself():
    LINES.put("one", Line("kept"))
    path = LINES.path("one")
    before = path.stat().st_size
    LINES.put("one", Line("cut short"))
    data = path.read_bytes()
    for end in range(before, len(data)):
        path.write_bytes(data[:end])
        assert LINES.get("one") == Line("kept")
        LINES.put("one", Line("next"))
        assert LINES.get("one") == Line("next")


@pytest.mark.parametrize("data", [b"", b"{", b'{"format": 1, "text": "old"}\nnonsense\n'])
def test_a_damaged_file_is_set_aside_and_no_earlier_value_stands_in(data):
    LINES.put("one", Line("kept"))
    LINES.path("one").write_bytes(data)
    with pytest.warns(UserWarning, match="set aside as one.damaged.jsonl"):
        assert LINES.get("one") is None
