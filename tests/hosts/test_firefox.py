"""A hand in JupyterLab in the system's Firefox, which Playwright cannot drive."""

import shutil

from marionette_driver import By, Wait, errors
from marionette_driver.marionette import Marionette

from tests.browser.lab import Lab
from tests.browser.screen import SCREENSHOTS
from tests.hosts.test_hosts import CELL

READY = """return window.jupyterapp?.shell.currentWidget?.sessionContext
    ?.session?.kernel?.status === "idle"
    && !document.querySelector("#jupyterlab-splash")"""


def test_a_hand_is_played_in_firefox(tmp_path):
    firefox = shutil.which("firefox-esr") or shutil.which("firefox")
    assert firefox, "Install Firefox, such as Debian's firefox-esr."
    with Lab(tmp_path) as lab:
        still = {"ui.prefersReducedMotion": 1}
        browser = Marionette(
            bin=firefox, headless=True, prefs=still, gecko_log=str(tmp_path / "firefox.log")
        )
        try:
            browser.start_session()
            browser.set_window_rect(width=1280, height=1000)
            browser.navigate(lab.address(lab.write_notebook([CELL])))
            play_a_hand(browser)
        finally:
            browser.cleanup()


def play_a_hand(browser):
    wait = Wait(browser, 60, ignored_exceptions=errors.NoSuchElementException)
    wait.until(lambda _: browser.execute_script(READY, sandbox=None))
    browser.execute_script("jupyterapp.commands.execute('notebook:run-all-cells')", sandbox=None)
    wait.until(lambda _: browser.find_element(By.CSS_SELECTOR, '.gin [data-zone="hand"]'))
    table = browser.find_element(By.CSS_SELECTOR, ".gin")

    def state():
        return table.get_attribute("data-revision"), table.get_attribute("data-waiting-for")

    while (before := state())[1] != "over":
        if before[1] == "discard":
            max(
                table.find_elements(By.CSS_SELECTOR, '[data-zone="hand"]'),
                key=lambda card: card.rect["x"],
            ).click()
            table.send_keys("d")
        else:
            usable = ".gin-actions button:not([hidden], [aria-disabled])"
            table.find_elements(By.CSS_SELECTOR, usable)[-1].click()
        wait.until(lambda _, before=before: state()[0] != before[0] and state()[1] != "computer")
    assert table.find_element(By.CSS_SELECTOR, ".gin-result").is_displayed()
    SCREENSHOTS.mkdir(exist_ok=True)
    (SCREENSHOTS / "host-firefox.png").write_bytes(browser.screenshot(table, format="binary"))
