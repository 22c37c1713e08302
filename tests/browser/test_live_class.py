"""A teacher in JupyterLab and pupils on phones; and the page of `gin-widget serve`."""

import pytest
from playwright.sync_api import expect

import gin_widget as gin
from tests.browser.screen import LAPTOP, NARROW, Screen, restart_kernel
from tests.browser.test_play_by_link import check_look, from_menu, link_on
from tests.server.guests import Guest
from tests.server.pupils import finish_hand, finish_match
from tests.server.serving import Served

CLASS = [
    *("Amara", "Ben", "Chen Wei", "Dmitri", "Elif", "Farah", "Gus", "Hana", "Ibrahim", "Jo"),
    *("Kofi", "Lucía", "Mateo", "Noor", "Olu", "Priya", "Quinn", "Rosa", "Sven", "Tariq", "Uma"),
    *("Vik", "Wanjiru", "Xavier", "Yuki", "Zoë", "Maximiliana Featherstonehaugh", "<b>Poo</b>"),
]


@pytest.fixture
def classroom(notebook):
    def run(arguments=""):
        notebook.run(0, f"room = gin.classroom({arguments})\nroom")
        notebook.page.locator(".gin-room").wait_for()
        return Screen(notebook, notebook.page.locator(".gin-room"))

    yield run
    notebook.python("room._close_widget()")


def by_socket(link, name):
    return Guest(link).do("claim", name=name)


def in_seat_of(page, link):
    """A socket at the same seat as a page, to play its hand out quickly."""
    token = page.page.evaluate("JSON.parse(localStorage['gin-seats']).at(-1).token")
    return Guest(link, token)


def test_a_lesson_from_the_link_to_the_study(notebook, classroom, guests):
    notebook.page.set_viewport_size(LAPTOP)
    teacher = classroom("gin.Rules(target=25), seed=3")
    link = link_on(teacher)
    expect(teacher.part("room-class")).to_contain_text("Nobody has joined yet")
    phone = guests(link).sit_down("Ana")
    pupils = [by_socket(link, name) for name in CLASS]
    finish_match(pupils[0]), finish_hand(pupils[1], gin.bot("easy")), finish_hand(pupils[2])
    pupils[2].drop()

    tablet = guests(link)
    tablet.give_name("ana")
    tablet.says("Someone called ana has joined already")
    check_look(tablet, "class-same-name")
    tablet.press("No, I am a different")
    expect(teacher.part("room-pupil")).to_have_count(30)
    grid = teacher.part("room-pupils")
    assert grid.evaluate("(node) => node.scrollHeight <= node.clientHeight")
    assert teacher.root.bounding_box()["height"] <= 520
    check_look(teacher, "class-of-30")
    teacher.press("Full screen")
    expect(teacher.root).to_have_attribute("data-full", "")
    assert teacher.part("qr").bounding_box()["height"] > LAPTOP["height"] / 2
    check_look(teacher, "class-projected")
    teacher.press("Exit full screen")

    teacher.press("<b>Poo")
    teacher.root.get_by_label("The pupil's name").fill("Pip")
    teacher.keys("Enter")
    teacher.press("ana \\(2\\)", "Remove", "Yes, remove")
    tablet.says("closed")
    teacher.press("Stop joining")
    expect(teacher.button("Pip")).to_be_visible()
    expect(teacher.part("room-class")).to_contain_text("joining is stopped")

    cards = phone.cards()
    tablet.press("Try again")
    tablet.give_name("Ana")
    tablet.press("No, I am a different")
    expect(tablet.part("refused")).to_contain_text("stopped new pupils")
    tablet.keys("Enter")
    tablet.press("Yes, bring my match here")
    tablet.says("Ask your teacher")
    notebook.use_theme("Dark")
    teacher.press("Zoë")
    check_look(teacher, "class-request-dark")
    teacher.press("Move Ana's match")
    phone.says("given away")
    tablet.wait_for("offer|draw")
    assert tablet.cards() == cards

    finish_match(in_seat_of(tablet, link))
    expect(tablet.root).to_contain_text("when the teacher closes the room")
    check_look(tablet, "class-review-waits")
    teacher.press("Close the room")
    expect(teacher.part("room-foot")).to_contain_text("still playing")
    teacher.press("Yes, close it")
    expect(teacher.part("room-standings").locator("tbody tr")).to_have_count(4, timeout=60_000)
    expect(teacher.part("room-foot")).to_contain_text("Chen Wei")
    check_look(teacher, "class-standings-dark")
    notebook.use_theme("Light")
    check_look(teacher, "class-standings")

    expect(tablet.button("Review your play")).to_be_visible(timeout=60_000)
    teacher.press("Stop the link")
    expect(teacher.part("room-foot")).to_contain_text("The link has stopped")
    check_look(tablet, "class-closed")
    with tablet.page.expect_download() as download:
        tablet.press("Download the record")
    assert gin.load(download.value.path()).names == ("Ana", "Standard")
    tablet.press("Review your play")
    expect(tablet.root).to_have_attribute("data-study", "true")

    teacher.press("Study Ana's match")
    desk = Screen(notebook, notebook.page.locator(".gin-desk"))
    study = Screen(notebook, desk.root.locator("[data-study]"))
    expect(study.root).to_be_focused()
    expect(teacher.root).to_be_hidden()
    assert sorted(study.cards()) == sorted(cards)
    study.changing(lambda: study.keys("ArrowRight"))
    assert desk.root.bounding_box()["height"] <= 520
    desk.photograph("link/class-study")
    desk.press("Back to the standings")
    notebook.page.set_viewport_size(NARROW)
    check_look(teacher, "class-standings-narrow")


def test_a_class_in_pairs_outlasts_a_rerun_a_reload_and_a_restart(notebook, classroom, guests):
    notebook.page.set_viewport_size(NARROW)
    link = link_on(classroom(pairs := 'opponent="person"'))
    shared = guests(link)
    shared.give_name("Ana")
    expect(shared.part("waiting")).to_be_visible()
    check_look(shared, "class-no-partner")
    by_socket(link, "Ben")
    expect(shared.part("top")).to_contain_text("Ben")
    cards = shared.cards()
    from_menu(shared, "I am not Ana")
    shared.give_name("Cy")

    teacher = classroom(pairs)
    assert link_on(teacher) == link
    teacher.press("Cy Needs a partner")
    check_look(teacher, "class-pairs-narrow")
    teacher.press("Play Standard")
    expect(shared.part("top")).to_contain_text("Standard")

    notebook.command("docmanager:save")
    saved = (notebook.lab.root / notebook.panel("context.path")).read_text(encoding="utf-8")
    state = notebook.python("print(ipywidgets.Widget.get_manager_state())")
    assert "A classroom" in saved
    assert [text for text in (saved, state) if link.partition("#")[2] in text] == []
    assert "data:image/svg" not in saved

    restart_kernel(notebook)
    teacher = classroom()
    expect(shared.root).to_contain_text("Waiting for the teacher to resume")
    notebook.page.set_viewport_size(LAPTOP)
    check_look(teacher, "class-resume")
    teacher.press("Resume that class")
    expect(teacher.root.get_by_label("The link", exact=True)).to_have_value(link)
    expect(teacher.button("Cy v Standard Hand 1")).to_be_visible()
    from_menu(shared, "I am not Cy")
    shared.press("Continue as Ana")
    expect(shared.part("top")).to_contain_text("Ben")
    assert shared.cards() == cards


def test_the_served_page_opens_tables_that_outlast_the_command(home, guests):
    with Served(home) as served:
        ana = guests(served.link)
        ana.says("Play Gin Rummy")
        check_look(ana, "lobby")
        ana.field("Opponent").select_option("easy")
        ana.field("Rules").select_option(label="Oklahoma")
        ana.field("Your name").focus()
        ana.sit_down("Ana")
        expect(ana.part("top")).to_contain_text("Easy")
        expect(ana.part("bottom").locator(".gin-target")).to_contain_text("150")
        cards = ana.cards()

        from_menu(ana, "Back to the lobby")
        ana.field("Opponent").select_option("person")
        ana.field("Your name").focus()
        ana.give_name("Ana")
        link = link_on(ana)
        check_look(ana, "lobby-invitation")
        ben = guests(link, viewport=LAPTOP, color_scheme="dark")
        ben.says("Ana invites you")
        ben.sit_down("Ben")
        cy = by_socket(link, "Cy")
        expect(ana.root).to_contain_text("Cy")
        check_look(ana, "lobby-second-claim")
        cy.drop()
        served.stop()
    expect(ben.root).to_contain_text("The server has stopped")
    with Served(home):
        expect(ben.root).not_to_contain_text("The server has stopped")
        ana.open(served.link)
        ana.page.emulate_media(color_scheme="dark")
        expect(ana.button("Resume Ana against Ben")).to_be_visible()
        check_look(ana, "lobby-dark")
        ana.press("Resume Ana against Easy")
        ana.wait_for("offer|draw")
        assert ana.cards() == cards
