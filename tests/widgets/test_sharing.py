"""What a shared page holds, and what it leaves out."""

import json
import re
from html.parser import HTMLParser

import pytest

import gin_widget as gin
from gin_widget.engine.text.cards import in_symbols
from tests.samples import club_hand, finished_match, short_record
from tests.storage.person import study
from tests.widgets.test_entering import delivered


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.sources, self.text, self.scripts = [], set(), "", []
        self.feed(html)
        self.data = json.loads(self.scripts[0])

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.sources |= {value for name, value in attributes if name in ("src", "href")}

    def handle_data(self, data):
        if self.cdata_elem == "script":
            self.scripts.append(data)
        elif self.cdata_elem is None:
            self.text += data


@pytest.fixture(scope="module")
def match():
    return finished_match(gin.Match(seed=2), [gin.bot("easy"), gin.bot()])


def test_it_stands_alone_and_keeps_text_as_text():
    record, attack = short_record(), "</script></title><script>alert(1)</script> As & \ud83d"
    record.tags["South"] = record.tags["Event"] = record.mainline[1].comment = attack
    page = Page(gin.review(record).to_html().encode().decode())
    assert page.tags.count("script") == 2
    assert {source[:5] for source in page.sources} == {"data:", "#gin-"}
    assert page.text.count(attack[:-1] + "?") > 3


def test_it_reads_as_an_annotated_game_with_no_script():
    record = short_record()
    record.tags["South"] = "Zoë"
    record.mainline[0].add_variation("take").comment = "A run."
    record.mainline[3].mark = "?!"
    text = " ".join(Page(gin.review(record).to_html()).text.split())
    for part in (
        "Hand 1, dealt by North",
        "Zoë: 2♣ 2♦ 2♠;",
        "Or: 1. Zoë takes 9♥ Note: A run.",
        "2. Zoë draws J♣, throws K♣ ?!",
        "Expert: Taking 9♥",
        "unfinished",
    ):
        assert part in text


@pytest.mark.parametrize("seat", [0, 1])
def test_the_other_hand_is_not_in_the_file(seat):
    position = gin.deal(seed=4)
    for _ in range(9):
        position = position.play(gin.bot("easy")(position.view(position.turn)))
    record, hidden = (
        gin.Record(position),
        set(map(str, position.hands[1 - seat])) & set(position.view(seat).unseen),
    )
    theirs = next(
        node for node in record.mainline if node.seat != seat and node.move.kind == "discard"
    )
    secret = min(card for card in hidden if card in theirs.view.hand)
    theirs.add_variation(f"discard {secret}")
    theirs.expert_note, theirs.highlights = f"Throwing {secret} is better.", secret
    mine = next(
        node for node in record.mainline if node.seat == seat and node.move.kind == "discard"
    )
    wire = study(record)
    wire.widget.node = mine.add_variation(
        next(move for move in mine.view.legal_moves if move != mine.move)
    )
    wire.command("computer plays", toTheEnd=True)
    for html in (record.to_html(seat=seat), delivered(wire, "share", seat=seat, withReview=True)):
        page = Page(html)
        drawn = set(re.findall(r'href="#gin-(..)"', html.partition("<main>")[2]))
        named = set(re.findall(r"\b[2-9TJQKA][cdhs]\b", json.dumps(page.data["points"])))
        assert hidden.isdisjoint(drawn | named)
        assert set(map(str, position.hands[seat])) <= named
        # A map lists every out of the seat's own hand, wherever that card may really be.
        text = re.sub(r"A map of the deck;[^.]*", "", page.text)
        for *_, reason in page.data["reasons"].values():
            del reason["deck"]["outs"]
        assert not any(in_symbols(card) in text for card in hidden)
        assert secret not in json.dumps(page.data)
    assert all(in_symbols(card) in Page(record.to_html(seat=None)).text for card in hidden)


def test_the_heading_says_whose_score_is_whose_and_when():
    assert "Score at the end: Ana 0, Ben 39." in Page(club_hand().to_html()).text


def test_a_seat_whose_cards_are_unknown_is_refused():
    with pytest.raises(gin.GinError, match="Hand 1 does not have South's cards"):
        gin.Record(gin.deal(seed=1).view(1)).to_html()


def test_a_match_with_a_note_on_every_move_is_small_and_agrees_with_the_study(match):
    record = gin.review(match, seat=None).annotate()
    for node in record.mainline:
        node.comment = node.comment or "A remark of an ordinary length, such as a person makes."
    wire = study(record)
    html = delivered(wire, "share", seat=None, withReview=True)
    assert len(record.mainline) > 180
    assert len(html.encode()) < 600_000
    wire.command("tab", tab="review")
    assert Page(html).data["review"]["summary"] == wire.scene["study"]["tab"]["content"]["summary"]
    assert "wins the match" in Page(html).text
