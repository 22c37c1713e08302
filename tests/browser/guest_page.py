"""The page that a link opens, in a browser that has never seen the host's Jupyter."""

import re

from playwright.sync_api import expect

from tests.browser.screen import PHONE, SCREENSHOTS, Screen

AT_ONCE = """localStorage["gin-preferences"] ??= '{"pace": "instant"}'"""


class GuestPage(Screen):
    """Its `root` is the table, or the hall while there is no table."""

    def __init__(self, browser, link, viewport=PHONE, **context):
        is_phone = viewport["width"] < 500
        options = {"is_mobile": is_phone, "has_touch": is_phone, "reduced_motion": "reduce"}
        self.context = browser.new_context(
            viewport=viewport, ignore_https_errors=True, **options | context
        )
        self.context.add_init_script(f"if (location.host) {AT_ONCE}")
        self.errors, self.requests, self.sockets = [], [], []
        self.open(link)

    def open(self, link):
        """In a new tab."""
        self.page = self.context.new_page()
        self.root = self.page.locator(".gin")
        self.page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("websocket", lambda socket: self.sockets.append(socket.url))
        self.page.goto(link)

    def says(self, title):
        expect(self.page.get_by_role("heading", level=1)).to_have_text(re.compile(title))

    def give_name(self, name):
        expect(self.field("Your name")).to_be_focused()
        self.page.keyboard.type(name)
        self.keys("Enter")

    def sit_down(self, name):
        self.give_name(name)
        expect(self.part("bottom").locator(".gin-name")).to_have_text(name)
        return self

    def photograph(self, name):
        self.page.screenshot(path=SCREENSHOTS / f"{name}.png")

    def close(self):
        self.context.close()
        assert not self.errors, self.errors
