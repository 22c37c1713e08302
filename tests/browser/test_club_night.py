"""The whole story: a hand from paper is entered with slips, corrected, annotated and sent on."""

from playwright.sync_api import expect

import gin_widget as gin
from tests.browser.screen import NEW_HOME, SCREENSHOTS, Screen, restart_kernel
from tests.browser.test_every_screen import faults_on, load_axe
from tests.samples import ROOT


def enter(screen, *texts):
    for text in texts:
        box = screen.root.get_by_label("Cards or a move")
        box.focus()
        screen.changing(lambda text=text: screen.page.keyboard.type(text))


def answer(screen, *names):
    for name in names:
        screen.changing(lambda name=name: screen.press(name))


def test_from_paper_to_a_friends_browser(notebook, browser, tmp_path):
    notebook.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    screen = Screen.after_running(notebook, f"{NEW_HOME}\nstudy = gin.Study()\nstudy")
    screen.root.get_by_label("Cards or a move").fill("78h 2cds Ks Qd 4s 5c Ad 9h")
    answer(screen, "They dealt")
    enter(screen, "9h", "ks", "js", "3c", "2c", "t\n", "9s")
    picks = screen.root.locator("[data-pick]:visible")
    rows = picks.evaluate_all("(all) => all.map((pick) => pick.getBoundingClientRect().y)")
    assert len({*map(round, rows)}) == 4

    screen.press("Step back", "Step back", "Step back", "Step back", "Step back")
    screen.in_step("study")
    enter(screen, "jc")
    expect(screen.part("callout")).to_contain_text("but the record has “discard J♠”")
    screen.photograph("study-correcting")
    answer(screen, "Correction")
    screen.root.get_by_text("Correct or delete this hand").click()
    screen.field("Dealt to South").fill("78h 2cds Kc Qd 4s 5c Ad")
    screen.photograph("study-deal")
    answer(screen, "Correct the deal", "Change it there too", "Undo")
    expect(screen.part("note")).to_have_text("Undid the correction of the deal.")
    answer(screen, "Redo", "To the end")
    enter(screen, "ah", "qd", "knock 6s 345d 678d TJQs 2c\n", "done\n")
    answer(screen, "Moves")
    screen.changing(lambda: screen.root.get_by_label("Comment").fill("Pipped at the post."))

    restart_kernel(notebook)
    screen = Screen.after_running(notebook, "study = gin.Study()\nstudy")
    answer(screen, "File")
    screen.changing(lambda: screen.root.get_by_label("Search").fill("pipped post"))
    expect(screen.part("row")).to_have_count(1)
    answer(screen, "Draft", "File")
    screen.field("Second player").fill("Zoë with a very long name indeed")
    screen.changing(lambda: screen.keys("Tab"))
    screen.changing(lambda: screen.root.get_by_label("Search").fill(""))
    screen.photograph("study-library")
    answer(screen, "Review")
    load_axe(notebook.page)
    screen.photograph("study-long-names")
    assert faults_on(screen) + screen.overflowing() == []
    answer(screen, "Share")
    screen.press("Picture")
    expect(screen.root.get_by_role("status").last).to_have_text("The picture is copied.")
    screen.press("Hand as text")
    expect(screen.root.get_by_role("status").last).to_have_text("The hand is copied.")
    copied = gin.loads(notebook.page.evaluate("navigator.clipboard.readText()"))
    assert [str(node.move) for node in copied.mainline[1:4]] == ["discard Kc", "draw", "discard Jc"]
    with notebook.page.expect_download() as download:
        screen.press("Download the page")
    download.value.save_as(path := tmp_path / "page.html")
    screen.photograph("study-share")
    answer(screen, "File")
    screen.changing(
        lambda: screen.root.locator("[type=file]").set_input_files(ROOT / "notebooks/sample.gin")
    )
    assert screen.python("study.record == gin.load('sample.gin')") == "True"

    phone = browser.new_page(
        offline=True,
        has_touch=True,
        viewport={"width": 360, "height": 740},
        reduced_motion="reduce",
    )
    errors = []
    phone.on("pageerror", lambda error: errors.append(error))
    phone.goto(path.as_uri())
    friend = Screen.on(phone)
    assert "Kc" in friend.cards()
    friend.button("Step forward").tap()
    friend.keys("ArrowRight")
    expect(friend.part("last-turn")).to_have_text("South took 9♥, then discarded K♣.")
    friend.part("move").last.tap()
    expect(friend.part("result")).to_contain_text("Zoë")
    expect(friend.part("moves")).to_contain_text("Pipped at the post.")
    friend.press("Review", "Worst mistake")
    expect(friend.part("reasons")).to_contain_text("South throws 2♣")
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    assert (friend.overflowing(), errors) == ([], [])
    phone.screenshot(
        path=SCREENSHOTS / "page-phone.png",
        clip={"x": 0, "y": 0, "width": 360, "height": 1100},
        full_page=True,
    )
    phone.set_viewport_size({"width": 1000, "height": 700})
    friend.press("Moves")
    phone.screenshot(path=SCREENSHOTS / "page-wide.png")
    phone.emulate_media(media="print")
    expect(friend.root).to_be_hidden()
    phone.context.close()

    mail = browser.new_page(
        offline=True, java_script_enabled=False, viewport={"width": 700, "height": 900}
    )
    mail.goto(path.as_uri())
    expect(mail.locator("article")).to_contain_text("South draws 3♣, throws 2♣")
    expect(mail.locator("figure svg").first).to_be_visible()
    mail.screenshot(path=SCREENSHOTS / "page-no-scripts.png", full_page=True)
    mail.context.close()
