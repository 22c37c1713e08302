import pytest

import gin_widget as gin
from tests.samples import finished_match, on_offer, played, random_round, short_record


@pytest.fixture
def record():
    return gin.Record(played(on_offer(), "pass", "pass", "draw", "discard Kc"))


def test_a_node_has_its_move_and_the_movers_view_before_it(record):
    node = record.mainline[3]
    assert (node.move, node.seat) == ("discard Kc", 0)
    assert node.view == played(on_offer(), "pass", "pass", "draw").view(0)


def test_variations_are_added_promoted_and_deleted(record):
    node, before = record.mainline[0], record.dumps()
    other = node.add_variation("take")
    deeper = other.play("discard Qd")
    assert (node.variations, node.add_variation("TAKE")) == ([other], other)
    deeper.promote()
    assert record.mainline == [other, deeper]
    other.delete()
    assert record.dumps() == before


def test_a_refusal_changes_nothing(record):
    node, before = record.mainline[0], record.dumps()
    for change in (
        lambda: node.add_variation("draw"),
        lambda: setattr(node, "mark", "!!!"),
        lambda: setattr(node, "comment", 3),
        lambda: setattr(node, "highlights", "1x"),
        lambda: record.tags.update(Target="250"),
        lambda: record.tags.update({"a]b": "c"}),
    ):
        with pytest.raises(gin.GinError):
            change()
    assert record.dumps() == before


def test_records_are_equal_by_content(record):
    twin = gin.loads(record.dumps())
    assert twin == record
    twin.mainline[0].comment = "Hm."
    assert twin != record


def test_changing_an_early_round_loses_none_of_the_later_ones():
    record = gin.Record(finished_match(gin.Match(seed=1), [gin.bot()] * 2))
    result, first = record.result, record.mainline[0]
    first.add_variation("take" if first.move == "pass" else "pass").promote()
    assert gin.loads(record.dumps()).result == result


@pytest.mark.parametrize("seed", range(24))
def test_a_record_from_one_seat_replays_to_that_view_and_names_nothing_unseen(seed):
    positions = list(random_round(seed))
    for position in (positions[len(positions) // 2], *positions[-3:]):
        view = position.view(seed % 2)
        text = gin.Record(view).dumps()
        assert gin.loads(text).rounds[0].end.board.any_view == view
        assert set(text.split()).isdisjoint(view.unseen)


def test_the_printed_form_of_a_record_names_no_card_and_keeps_names_as_text(record):
    record.tags["South"] = "<b>As</b> $x$"
    html = record._repr_mimebundle_()["text/html"]
    assert "&lt;b&gt;As&lt;/b&gt; <span>$</span>x" in html
    assert not any(str(card) in repr(record) for card in on_offer().hands[1] if card != "As")


@pytest.mark.parametrize(
    "remove",
    [
        lambda record: record.mainline[0].delete(),
        lambda record: record.mainline[1].delete(),
        lambda record: record.rounds[0].delete(),
    ],
)
@pytest.mark.parametrize(
    "edit",
    [
        lambda node: node.promote(),
        lambda node: node.delete(),
        lambda node: node.replace("take", drop_illegal=True),
        lambda node: node.continuation[0].play("discard Qd"),
        lambda node: setattr(node, "comment", "Into thin air."),
    ],
)
def test_a_move_that_is_gone_cannot_be_edited_until_it_is_brought_back(remove, edit):
    record = short_record()
    node = record.mainline[1]
    remove(record)
    text = record.dumps()
    with pytest.raises(gin.GinError, match="no longer in its record"):
        edit(node)
    assert record.dumps() == text
    record.undo()
    edit(node)
    assert gin.loads(record.dumps()) == record
