"""A host in JupyterLab, and a friend who has only a browser."""

import json
from contextlib import closing
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

import gin_widget as gin
from tests.browser.caddy import Caddy
from tests.browser.contrast import faint_text
from tests.browser.screen import CORNER, LAPTOP, Screen, restart_kernel
from tests.browser.test_every_screen import AXE, CLIPPED, SERIOUS
from tests.samples import DEFENDER, KNOCKER, drawn
from tests.server.relay import Relay

BUTTONS = {"knock": "(Knock|Gin)", "big": "Big Gin", "layoff": "Lay off"}


@pytest.fixture
def invite(notebook, show):
    """Shows `gin.invite(arguments)`. Afterwards it closes the table, which a rerun would keep."""
    yield lambda arguments="", **options: show(f"gin.invite({arguments})", **options)
    notebook.python("table.close()")


def link_on(host):
    box = host.root.get_by_label("The link", exact=True).locator("visible=true")
    expect(box).not_to_have_value("")
    return box.input_value()


def from_menu(screen, item):
    screen.press("Menu$")
    screen.part("corner").get_by_role("button", name=item).click()


def menu_of(screen):
    screen.press("Menu$")
    items = (
        screen.part("corner")
        .locator(".gin-menu-item:visible")
        .evaluate_all("(items) => items.map((item) => item.firstChild.textContent)")
    )
    screen.keys("Escape")
    return items


def check_look(screen, name):
    """Photographs a screen, and holds it to what every other screen is held to."""
    screen.photograph(f"link/{name}")
    if not screen.page.evaluate("!!window.axe"):
        screen.page.evaluate(AXE.read_text(encoding="utf-8"))
    faults = [fault for check in (SERIOUS, CLIPPED) for fault in screen.root.evaluate(check)]
    assert faults + faint_text(screen) + screen.overflowing() == []


def press_move(screen, move):
    kind, *cards = str(move).split(" on ")[0].split(" showing ")[0].split()
    for card in cards if kind in ("discard", "knock", "layoff") else ():
        screen.card(card).click(position=CORNER)
    screen.button(BUTTONS.get(kind, kind.title())).click()


def shows(screen, match, seat):
    """Waits until a seat's screen is at this point of the match."""
    position = match.position
    screen.wait_for("other player" if position.turn == 1 - seat else position.view(seat).phase)
    if position.turn == seat:
        hand = screen.root.locator('[data-zone="hand"]')
        expect(hand).to_have_count(len(position.hands[seat]))
        assert sorted(screen.cards()) == sorted(map(str, position.hands[seat]))


def through_trouble(friend, relay, way, act):
    """Either the command or its answer is lost, and then the connection drops."""
    relay.silence(way)
    act()
    assert relay.has_swallowed.wait(10)
    with friend.page.expect_websocket():
        relay.cut()


def play_match(host, friend, relay, match, lost):
    """Standard chooses the moves. The friend reloads, and loses the line, once in each phase."""
    troubled, player = [], gin.bot("standard")
    while not match.result:
        position = match.position
        phase, seat = position.view(1).phase, 1 if position.outcome else position.turn
        is_troubled = seat == 1 and phase not in troubled
        if is_troubled:
            troubled.append(phase)
            shows(friend, match, 1)
            friend.page.reload()
        mover = (host, friend)[seat]
        shows(mover, match, seat)
        move = None if position.outcome else player(position.view(seat))

        def act(mover=mover, move=move):
            return press_move(mover, move) if move else mover.press("Next hand")

        through_trouble(friend, relay, lost, act) if is_troubled else act()
        if not move:
            expect(host.part("prompt")).to_have_text("Ben is ready for the next hand.")
            expect(friend.part("prompt")).to_have_text("Waiting for Ana to be ready…")
            host.press("Next hand")
        match = match.play(move) if move else match.next_round()
        shows(mover, match, seat)
    assert sorted(troubled) == ["discard", "draw", "layoff", "offer", "over"]
    shows(host, match, 0)
    friend.page.reload()
    shows(friend, match, 1)
    return match


def assert_same_match(record, match):
    def moves(one):
        return [[str(node.move) for node in hand.mainline] for hand in one.rounds]

    assert moves(record) == moves(gin.Record(match))


def downloaded(screen, act):
    with screen.page.expect_download() as download:
        act()
    assert download.value.suggested_filename.endswith(".gin")
    return gin.load(download.value.path())


def test_a_match_with_a_phone_loses_no_move_when_the_answers_are_lost(invite, guests):
    with closing(Relay()) as relay:
        address = f"port={relay.target}, url='http://127.0.0.1:{relay.port}/'"
        host = invite(f"gin.Rules(target=20), name='Ana', seed=325, {address}")
        friend = guests(link_on(host))
        friend.says("Ana invites you")
        expect(friend.root).to_contain_text("Classic rules, to 20 points.")
        expect(friend.root).to_contain_text("The host chose the seed")
        check_look(friend, "door")
        friend.sit_down("Ben")
        friend.photograph("link/first-turn")
        match = play_match(host, friend, relay, gin.Match(gin.Rules(target=20), 325), "down")
        expect(host.part("match-result")).to_contain_text("You win the match")
        expect(friend.part("match-result")).to_contain_text("Ana wins the match")
        assert host.python("table.match.result.totals") == str(match.result.totals)
        assert_same_match(downloaded(host, lambda: from_menu(host, "Download")), match)

        friend.press("Review")
        expect(friend.part("pane").locator("th", has_text="Ben")).to_be_in_viewport()
        expect(friend.button("Back to the table")).to_be_in_viewport()
        friend.photograph("link/review")
        assert_same_match(downloaded(friend, lambda: friend.press("Download")), match)
        host.press("Rematch")
        expect(friend.part("note")).to_have_text("Ana asks for a rematch.")
        friend.press("Back to the table")
        check_look(friend, "rematch")
        friend.press("Accept")
        for screen in (host, friend):
            screen.wait_for("offer|other player")
            expect(screen.part("points")).to_have_text(["0 / 20", "0 / 20"])


def test_a_match_behind_a_proxy_makes_each_lost_move_once(invite, guests, tmp_path):
    with closing(Relay()) as relay, Caddy(tmp_path, relay.port) as proxy:
        address = f"port={relay.target}, url={proxy.url!r}"
        host = invite(f"gin.Rules(target=20), name='Ana', seed=319, {address}")
        link = link_on(host)
        assert link.startswith(f"{proxy.url}#")
        friend = guests(link, color_scheme="dark").sit_down("Ben")
        match = play_match(host, friend, relay, gin.Match(gin.Rules(target=20), 319), "up")
        expect(friend.part("match-result")).to_contain_text("You win the match")
        expect(friend.part("match-result")).to_contain_text("Last hand: You")
        assert set(friend.sockets) == {proxy.url.replace("https:", "wss:") + "socket"}
        assert all(url.startswith(proxy.url) for url in friend.requests)

        from_menu(host, "Close the table")
        host.part("dialog").get_by_role("button", name="Close the table").click()
        friend.says("The table is closed")
        expect(host.button("Hint")).to_be_visible()
        friend.photograph("link/closed")
        assert_same_match(downloaded(friend, lambda: friend.press("Download")), match)
        friend.press("Review")
        expect(friend.part("pane").locator("th", has_text="Ben")).to_be_visible()
        friend.press("Back")
        friend.says("The table is closed")


def test_the_friends_review_outlasts_a_host_who_leaves_without_a_word(guests):
    start = drawn(KNOCKER, "4d", DEFENDER, rules=gin.Rules(target=1))
    with (
        closing(Relay()) as relay,
        closing(
            gin.invite(start=start, port=relay.target, url=f"http://127.0.0.1:{relay.port}")
        ) as table,
    ):
        friend = guests(table.link).sit_down("Ben")
        with friend.page.expect_websocket() as socket:
            friend.page.reload()
        table.play("knock Kc")
        with socket.value.expect_event("framereceived", lambda frame: '"replay":' in frame):
            friend.press("Done")
        relay.is_down = True
        relay.cut()
        expect(friend.part("banner")).to_contain_text("Trying to reconnect")
        friend.press("Review")
        expect(friend.button("Back to the table")).to_be_in_viewport()
        assert_same_match(downloaded(friend, lambda: friend.press("Download")), table.match)


@pytest.mark.usefixtures("invite")
def test_a_friend_is_invited_from_the_menu_and_the_host_says_who_sits(notebook, show, guests):
    notebook.page.set_viewport_size(LAPTOP)
    notebook.page.context.grant_permissions(["clipboard-read"])
    host = show("gin.play(seed=1)")
    notebook.python("os.environ['COLAB_RELEASE_TAG'] = 'any'")
    from_menu(host, "Invite a friend")
    try:
        expect(host.part("dialog")).to_contain_text("Colab lets nobody connect")
    finally:
        notebook.python("del os.environ['COLAB_RELEASE_TAG']")
    host.press("Close$")
    from_menu(host, "Invite a friend")
    link = link_on(host)
    expect(host.part("waiting")).to_contain_text("will not work on your friend’s device")
    expect(host.part("waiting")).to_contain_text("can open this link")
    assert host.part("qr").evaluate("(image) => image.decode().then(() => image.naturalWidth)")
    host.press("Copy")
    assert notebook.page.evaluate("navigator.clipboard.readText()") == link
    assert host.python("table.link") == link
    check_look(host, "waiting")

    friend = guests(link + ").", viewport=LAPTOP)
    friend.says("You are invited")
    host.field("Your name").fill("Ana")
    host.keys("Enter")
    friend.says("Ana invites you")
    expect(friend.root).not_to_contain_text("chose")
    friend.give_name(" ")
    expect(friend.root.get_by_role("alert")).to_have_text("Type your name first.")
    friend.sit_down("<b>Th</b>")
    expect(host.root.get_by_role("log")).to_contain_text("<b>Th</b> has joined.")
    assert menu_of(friend) == [
        "Options",
        "Score",
        "Moves",
        "Rules",
        "All keys",
        "I am not <b>Th</b>",
    ]
    assert {"Practice", "High scores"}.isdisjoint(menu_of(host))
    for screen in (host, friend):
        expect(screen.button("Hint")).to_have_count(0)

    friend.keys("q", "ArrowDown", "Enter")
    expect(host.part("top").locator(".gin-bubble")).to_have_text("Good luck")
    expect(host.root.get_by_role("log")).to_contain_text("says: Good luck.")
    host.photograph("link/phrase")
    friend.photograph("link/laptop")

    other = guests(link)
    other.says("This seat is taken")
    other.give_name("Cy")
    other.says("You have asked for the seat")
    expect(host.part("callout")).to_contain_text("they take over from <b>Th</b>, and")
    check_look(host, "claim")
    host.press("Refuse")
    other.says("You were not given the seat")
    other.page.reload()
    from_menu(host, "Invitation")
    other.give_name("Cy")
    host.press("Allow")
    expect(other.root.locator('[data-zone="hand"]')).to_have_count(10)
    friend.says("Your seat was given away")

    hand = other.cards()
    from_menu(other, "I am not Cy")
    other.says("This seat is taken")
    other.press("Continue as Cy")
    other.wait_for("offer|other player")
    expect(other.root.locator('[data-zone="hand"]')).to_have_count(10)
    assert other.cards() == hand

    friend.press("Ask for the seat again")
    friend.says("This seat is taken")
    from_menu(host, "Invitation")
    assert link_on(host) == link
    host.photograph("link/invitation")
    host.press("Withdraw the link")
    friend.says("This link no longer works")
    friend.photograph("link/withdrawn")
    host.press("Make a new link")
    assert link_on(host) != link
    host.press("Close$")

    # The seat is the browser's, whatever becomes of the link.
    other.page.close()
    expect(host.part("top").locator(".gin-plate")).to_contain_text("Away")
    host.photograph("link/away")
    other.open(link)
    expect(host.root.get_by_role("log")).to_contain_text("Cy has dropped out.Cy is back.")

    notebook.page.evaluate("dispatchEvent(new Event('pagehide'))")
    expect(other.part("top").locator(".gin-plate")).to_contain_text("Away")
    notebook.page.evaluate("dispatchEvent(new Event('pageshow'))")
    expect(other.root.get_by_role("log")).to_contain_text("Ana is back.")

    host.press("Options")
    host.field("Rules").select_option("Oklahoma")
    host.press("Offer a new match")
    expect(other.part("callout")).to_contain_text("Oklahoma rules, to 150 points.")
    other.photograph("link/offer")
    other.press("Accept")
    expect(host.part("points")).to_have_text(["0 / 150", "0 / 150"])
    host.python("table.close()")
    other.says("The table is closed")


def test_a_link_that_leads_nowhere_and_a_full_server_each_say_so(notebook, invite, guests):
    link = link_on(invite())
    guest = guests(link[:-3])
    guest.says("No table was found")
    guest.photograph("link/mistyped")
    guest.page.goto(link.partition("#")[0])
    guest.says("This link is not complete")

    notebook.python(
        "from gin_widget.server import limits\nroom, limits.MOST_SOCKETS = limits.MOST_SOCKETS, 0"
    )
    try:
        guest.page.goto(link)
        guest.says("The server is too busy")
        guest.photograph("link/full")
    finally:
        notebook.python("limits.MOST_SOCKETS = room")
    guest.says("You are invited")


def test_the_friend_finds_the_way_back_after_a_silent_drop_and_a_restart(notebook, invite, guests):
    with closing(Relay()) as relay:
        arguments = f"name='Ana', port={relay.target}, url='http://127.0.0.1:{relay.port}'"
        host = invite(f"{arguments}, seed=2")
        match = gin.Match(seed=2)
        friend = guests(link_on(host)).sit_down("Ben")
        assert match.position.turn == 1

        # As when a phone changes network: nothing arrives, and nothing says so.
        relay.silence("up", "down")
        relay.is_down = True
        friend.press("Take")
        expect(friend.part("banner")).to_contain_text("Trying to reconnect… Your move is kept")
        friend.photograph("link/reconnecting")
        relay.cut()
        relay.is_down = False
        friend.page.reload()
        shows(friend, match := match.play("take"), 1)

        host = invite(f"{arguments}, seed=2", fresh=False)
        expect(host.part("last-turn")).to_contain_text("Ben took")
        restart_kernel(notebook)
        expect(friend.part("banner")).to_contain_text("Trying to reconnect")
        host = invite(arguments, fresh=False)
        expect(friend.part("banner")).to_have_text("Waiting for Ana to resume the match.")
        host.photograph("link/resume")
        host.press("Resume")
        expect(friend.part("banner")).to_be_hidden()
        move = gin.bot()(match.position.view(1))
        press_move(friend, move)
        shows(host, match.play(move), 0)


def test_a_notebook_that_is_saved_with_its_widgets_holds_no_link(notebook, invite):
    notebook.use_phone(height=1500)
    host = invite("name='Ana'")
    link = link_on(host)
    notebook.run(1, "table.link")
    alone = Screen(notebook, notebook.page.locator(".gin-link-widget"))
    assert link_on(alone) == link
    assert host.overflowing() == alone.overflowing() == []
    host.photograph("link/waiting-narrow")
    alone.photograph("link/link-alone")
    code = host.part("qr").get_attribute("src")

    keep_state = "@jupyter-widgets/jupyterlab-manager:saveWidgetState"
    notebook.command(keep_state)
    try:
        notebook.reload()
    finally:
        notebook.command(keep_state)
        notebook.panel("model.deleteMetadata('widgets')")
    assert link_on(host) == link_on(alone) == link
    text = (notebook.lab.root / notebook.panel("context.path")).read_text(encoding="utf-8")
    (state,) = json.loads(text)["metadata"]["widgets"].values()
    assert any('"linked":{' in one["state"].get("_scene", "") for one in state["state"].values())
    middle = code[len(code) // 2 :][:40]
    for secret in (link.partition("#")[2], middle, quote(middle)):
        assert secret not in text
