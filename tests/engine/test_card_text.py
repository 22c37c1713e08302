import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gin_widget as gin
from tests.samples import cases
from tests.slow_solver import DECK

MORE_OF_EACH_KIND = {
    "\ufeff 7H\u00a08H\u200b\r\n9H ": "7h 8h 9h",
    "７ｈ １０Ｓ": "7h Ts",
    "A❤️ 2♦︎": "Ah 2d",
    "♠ K Q J ♥ 10 9": "Ks Qs Js Th 9h",
    "Spades: K Q J\nHearts: -\nClubs: 2": "Ks Qs Js 2c",
    "♠K Q♥": "Ks Qh",
    "7 8 9h": "7h 8h 9h",
    "8910d": "8d 9d Td",
    "10-Qs": "Ts Js Qs",
    "9—7 of clubs": "9c 8c 7c",
    "4d to 6d": "4d 5d 6d",
    "4d-5d": "4d 5d",
    "7hdc": "7h 7d 7c",
    "the Ace of Spades and the deuce of clubs.": "As 2c",
    "“Kd”, ‘Qh’": "Kd Qh",
    "- 7h\n- 2c": "7h 2c",
    "": "",
}


@pytest.mark.parametrize(
    ("text", "cards"),
    [(case["text"], case["cards"]) for case in cases("card-text.json", "read")]
    + list(MORE_OF_EACH_KIND.items()),
)
def test_text_reads_as_its_cards(text, cards):
    assert str(gin.Hand(text)) == cards


@pytest.mark.parametrize(
    ("text", "named"),
    [(case["text"], case["message_names"]) for case in cases("card-text.json", "refuse")]
    + [("K 7h", '"K"'), ("7h ♠", "♠"), ("11h", "11h"), ("🃏", "🃏"), ("7h to 9c", "7h to 9c")]
    + [("joker", "joker"), ("7-9c 8c", "8c"), ("K-2s", "aces are low"), (7, "7"), (b"7h", "7h")],
)
def test_a_refusal_names_what_is_wrong(text, named):
    with pytest.raises(gin.GinError) as refusal:
        gin.Hand(text)
    assert named in str(refusal.value)


def test_two_cards_or_a_run_shows_both_spellings():
    with pytest.raises(gin.GinError, match=r'"7c 9c".*"7-9c"'):
        gin.Hand("7c-9c")


SYMBOLS = dict(zip("cdhs", "♣♦♥♠", strict=True))
STYLES = [
    str.upper,
    str.lower,
    lambda card: card.replace("T", "10"),
    lambda card: card[0] + SYMBOLS[card[1]] + "\ufe0f",
    lambda card: SYMBOLS[card[1]] + card[0].replace("T", "10"),
    lambda card: card[::-1].upper(),
    lambda card: gin.Card(card).name.title(),
]


@given(
    st.lists(st.sampled_from(DECK), unique=True, max_size=11),
    st.sampled_from(STYLES),
    st.sampled_from([" ", ", ", ";", "\r\n", "\t", " / ", "\u00a0"]),
)
def test_any_hand_in_any_style_reads_the_same(cards, style, gap):
    assert list(gin.Hand(gap.join(map(style, cards)))) == cards


@given(st.text("AKQJT0123789cdhs♠♥ofto-–,.[] ", max_size=16))
def test_any_text_gives_a_hand_that_reads_back_or_a_gin_error(text):
    try:
        hand = gin.Hand(text)
    except gin.GinError:
        return
    assert gin.Hand(str(hand)) == hand


def test_a_card_is_a_value():
    card = gin.Card("Q♦")
    assert (card.rank, card.suit, card.points, str(card)) == (12, "d", 10, "Qd")
    assert pickle.loads(pickle.dumps(card)) is card
    assert {card: 1}["Qd"] == 1
    with pytest.raises(AttributeError):
        card.rank = 1
    with pytest.raises(gin.GinError, match="names 2"):
        gin.Card("Qd Kd")
