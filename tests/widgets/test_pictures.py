import base64
import re
from xml.etree import ElementTree

import nbconvert
import nbformat
import pytest

import gin_widget as gin
from tests.samples import DEFENDER, KNOCKER, at_the_wall, drawn, random_round


def html_of(value):
    return value._repr_mimebundle_()["text/html"]


def svg_of(value):
    return base64.b64decode(re.search(r"base64,([^\"]+)", html_of(value))[1]).decode()


def cards_drawn(value):
    return set(re.findall(r"#gin-([2-9TJQKA][cdhs])\"", svg_of(value)))


@pytest.mark.parametrize(
    ("value", "sentence"),
    [
        (gin.Hand(), "0 cards, deadwood 0."),
        (gin.Hand(KNOCKER), "10 cards, deadwood 10."),
        (gin.Hand(DEFENDER).layouts()[0], "Deadwood: 1 + 5 + 6 + 10 = 22."),
        (drawn(KNOCKER, "4d").view(0), "Your turn to discard"),
        (drawn(KNOCKER, "4d").view(1), "Your opponent to discard"),
        (gin.showdown("789h 2cds JQKs 9c", "56h 456c 3dhs Ads"), "Undercut: the defender scores"),
        (gin.showdown("789h 2cds JQKs 4d", DEFENDER), "Laid off: 6 of hearts, 5 of hearts."),
        (at_the_wall().play(at_the_wall().legal_moves[0]).outcome, "Void. Only two cards"),
        (gin.score_match([(0, 60), (0, 45)]), "The first player wins, 360 to 0."),
    ],
)
def test_a_value_draws_itself_as_a_whole_image_with_real_text(value, sentence):
    html, svg = html_of(value), svg_of(value)
    assert sentence in html
    assert not re.search("[Ss]eat [01]", html + svg)
    assert set(re.findall(r"<(\w+)", html)) == {"div", "img", "p"}
    defined = {node.get("id") for node in ElementTree.fromstring(svg).iter()} - {None}
    assert defined == set(re.findall(r'href="#([\w-]+)"', svg))


@pytest.mark.parametrize("seed", range(4))
def test_a_views_picture_shows_its_hand_and_no_unseen_card(seed):
    for position in random_round(seed):
        view = position.view(seed % 2)
        assert set(view.hand) <= cards_drawn(view)
        assert cards_drawn(view).isdisjoint(view.unseen)


def test_a_tables_picture_survives_nbconvert():
    output = nbformat.v4.new_output("display_data", gin.play(seed=1)._repr_mimebundle_()[0])
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("", outputs=[output])])
    page, _ = nbconvert.HTMLExporter().from_notebook_node(notebook)
    assert "You, holding" in page
    assert "Seat " not in page
    assert "data:image/svg+xml;base64" in page
