import pytest

import gin_widget as gin
from tests.samples import ROOT

LOG = (ROOT / "tests/cases/eaai.txt").read_text(encoding="utf-8")


def test_a_log_gives_each_move_and_score():
    (record,) = gin.from_eaai(LOG)
    assert record.rules == gin.Rules.named("eaai")
    assert [str(node.move) for node in record.rounds[0].mainline] == [
        *("pass", "pass", "draw", "discard Qs", "take", "knock Kd", "layoff 4c on Ac", "done")
    ]
    assert [round_.result for round_ in record.rounds] == [(0, 29, "knock"), (0, 88, "gin")]
    assert (record.result.totals, record.tags.get("Differences")) == ((117, 0), None)
    assert gin.loads(record.dumps()) == record


@pytest.mark.parametrize(
    "saved",
    [
        LOG.replace("\n", "\r\n").encode("utf-16"),
        "\ufeff" + LOG.replace("\n", "\n\n").replace("\t", "   "),
        "Playing games...\n" + LOG.replace(".\n", ".\nmy bot's estimate: 0.25\n"),
        LOG.lower(),
    ],
)
def test_it_reads_the_same_however_it_was_saved(saved):
    assert gin.from_eaai(saved) == gin.from_eaai(LOG)


def test_games_are_told_apart_and_one_cut_short_keeps_what_it_has():
    cut = LOG[: LOG.index("Player 0 draws QS")]
    forfeit = cut + "Player 0 draws QS.\nPlayer 0 discards QS illegally and forfeits.\n"
    records = gin.from_eaai(LOG + forfeit + cut + LOG)
    assert [len(record.mainline) for record in records] == [10, 5, 4, 10]
    assert records[1].tags["Differences"] == "Hand 1: Player 0 discards QS illegally and forfeits."


def test_a_score_that_differs_is_noted():
    (record,) = gin.from_eaai(LOG.replace("difference of 29", "difference of 43"))
    assert "gave Player 0 43 points. Here Player 0 scores 29" in record.tags["Differences"]


def test_a_cancelled_hand_is_void():
    position = gin.deal(dealer=1, seed=1, rules=gin.Rules.named("eaai"))
    lines = [f"Player {n} is dealt [{', '.join(map(str, position.hands[n]))}]." for n in (0, 1)]
    lines += ["Player 0 starts.", f"The initial face up card is {position.deal.upcard}."]
    lines += [f"Player {seat} declines {position.deal.upcard}." for seat in (0, 1)]
    for turn, card in enumerate(position.stock[:29]):
        lines += [f"Player {turn % 2} {deed} {card}." for deed in ("draws", "discards")]
    lines.append(
        "The draw pile was reduced to two cards without knocking, so the hand is cancelled."
    )
    (record,) = gin.from_eaai("\n".join([*lines, LOG]))
    assert [round_.result.kind for round_ in record.rounds] == ["void", "knock", "gin"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("log.txt", "not the name of its file"),
        (None, "Give the log's text"),
        (LOG.replace("Player 1 discards QS.\n", ""), "Line 9: It is Player 1's turn"),
        (LOG.replace("discards QS", "discards 7H"), "Line 8: 7h is not in Player 1's hand"),
        (
            LOG.replace("draws 2D", "draws 2D and"),
            "Line 7: .* is not in a form that the referee writes",
        ),
        (LOG.replace("Player 1 starts.\n", ""), "Line 1: A hand begins with both deals"),
        (LOG.replace("AC, 2C, ", "2C, ", 1), "Line 1: Each of the two players is dealt ten"),
    ],
)
def test_a_fault_is_named_with_its_line(text, cause):
    with pytest.raises(gin.GinError, match=cause):
        gin.from_eaai(text)


@pytest.mark.parametrize("printed", ["thinking...", "Player 0 thinks. ", "é"])
def test_a_bots_print_with_no_line_end_hides_none_of_the_referees_words(printed):
    log = "".join(printed + line for line in LOG.splitlines(keepends=True))
    assert gin.from_eaai(log.encode("cp1252")) == gin.from_eaai(LOG)


def test_a_terminals_colours_are_passed_over():
    assert gin.from_eaai(LOG.replace("\n", "\x1b[0m\n\x1b[1;32m")) == gin.from_eaai(LOG)
